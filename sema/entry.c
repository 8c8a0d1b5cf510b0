/* Finding the entry points. */
#include "sema/declarations.h"

#include <string.h>

static const char stage_names[STAGE_COUNT][16] = {
    "pixel",  "vertex",     "geometry", "hull",     "domain", "compute",       "", "raygeneration", "intersection",
    "anyhit", "closesthit", "miss",     "callable", "mesh",   "amplification",
};

/* STAGE_LIBRARY if the function has no valid `shader` attribute. */
static Stage stage_of(Checker *c, const Function *function)
{
    const Attribute *attribute = attribute_find(function->declared.attributes, ATTRIBUTE_SHADER);
    for (Stage stage = 0; attribute && stage < STAGE_COUNT; stage++) {
        if (stage != STAGE_LIBRARY && text_equal_ignoring_case(attribute->string, stage_names[stage]))
            return stage;
    }
    if (attribute)
        report_error(c, attribute->location, "shaders of the kind '%s' are not supported", attribute->string);
    return STAGE_LIBRARY;
}

/* The last definition of that name in the namespace `qualifier`, or else the global one. `rival` gets an earlier one.
 */
static const Function *find_definition(Checker *c, const char *qualifier, const char *text, const Function **rival)
{
    const Name *name = context_name(c->context, text);
    const Function *found = NULL;
    FOR_ARRAY (i, &c->definitions) {
        const Function *function = c->definitions.items[i];
        if (function->declared.name == name && !strcmp(function->qualifier, qualifier)) {
            *rival = found;
            found = function;
        }
    }
    return found || !*qualifier ? found : find_definition(c, "", text, rival);
}

static void check_wave_size(Checker *c, const Function *function, Stage stage)
{
    const Attribute *attribute = attribute_find(function->declared.attributes, ATTRIBUTE_WAVE_SIZE);
    if (!attribute)
        return;
    unsigned model = attribute->argument_count > 1 ? 68 : 66;
    if (stage != STAGE_COMPUTE || c->options->shader_model < model)
        report_error(c, attribute->location, "this 'WaveSize' needs a compute shader of model 6.%u", model % 10);
    for (uint32_t i = 0; i < attribute->argument_count; i++) {
        int64_t size = attribute->integers[i];
        if ((size || !i) && (size < 4 || size > 128 || size & (size - 1)))
            report_error(c, attribute->location, "a wave's size must be a power of two from 4 to 128");
    }
}

static void add_entry_point(Checker *c, const Function *function, Stage stage)
{
    EntryPoint entry = {.function = function, .stage = stage};
    const Attribute *patch = attribute_find(function->declared.attributes, ATTRIBUTE_PATCH_CONSTANT_FUNCTION);
    const Function *rival = NULL;
    check_wave_size(c, function, stage);
    if (stage == STAGE_HULL && patch) {
        entry.patch_constant_function = find_definition(c, function->qualifier, patch->string, &rival);
        if (!entry.patch_constant_function)
            report_error(c, patch->location, "the patch constant function '%s' is not defined", patch->string);
    }
    ARRAY_PUSH(c->arena, &c->program->entry_points, entry);
}

static void find_main(Checker *c)
{
    const Function *rival = NULL, *function = find_definition(c, "", c->options->entry_point, &rival);
    if (!function) {
        Suggestion suggestion = {.written = c->options->entry_point};
        FOR_ARRAY (i, &c->definitions)
            suggestion_consider(&suggestion, c->definitions.items[i]->declared.name->text);
        if (!c->context->error_count && !c->options->entry_is_optional)
            report_error(c, 0, "the entry point '%s' is not defined%s", c->options->entry_point,
                         report_suggestion(c, &suggestion));
        return;
    }
    if (rival) {
        report_error(c, function->declared.location, "the entry point '%s' is overloaded", c->options->entry_point);
        report_note(c, rival->declared.location, "another definition is here");
    }
    Stage stage = stage_of(c, function);
    if (stage != STAGE_LIBRARY && stage != c->options->stage)
        report_error(c, attribute_find(function->declared.attributes, ATTRIBUTE_SHADER)->location,
                     "this is a %s shader, but the profile asks for a %s shader", stage_names[stage],
                     stage_names[c->options->stage]);
    add_entry_point(c, function, c->options->stage);
}

void entry_find_all(Checker *c)
{
    if (c->options->lacks_profile)
        return;
    if (c->options->stage != STAGE_LIBRARY) {
        find_main(c);
        return;
    }
    FOR_ARRAY (i, &c->definitions) {
        const Function *function = c->definitions.items[i];
        Stage stage = stage_of(c, function);
        if (stage != STAGE_LIBRARY)
            add_entry_point(c, function, stage);
        else if (function->declared.modifiers & MODIFIER_EXPORT)
            ARRAY_PUSH(c->arena, &c->program->exports, function);
    }
    bool is_empty = !c->program->entry_points.count && !c->program->exports.count;
    if (is_empty && !c->context->error_count && !c->options->entry_is_optional)
        report_error(c, 0, "the library has no function with a 'shader' attribute or 'export'");
}
