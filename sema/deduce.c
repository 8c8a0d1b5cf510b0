/* Deducing a template's arguments by matching forms. Matching one template's forms against another's, whose
 * parameters then stand only for themselves, tells which of the two is the more special. */
#include "sema/expressions.h"
#include "sema/template.h"

typedef struct Deduction {
    Checker *c;
    Form *deduced; /* by parameter */
    uint32_t count;
    uint32_t written; /* how many of the first arguments were given, and so are not deduced */
} Deduction;

static Deduction start(Checker *c, const Pattern *pattern)
{
    return (Deduction){c, ARENA_ARRAY(c->arena, Form, pattern->parameter_count), pattern->parameter_count, 0};
}

static bool match(Deduction *d, const Form *form, Form actual);

static bool match_parameter(Deduction *d, const Form *form, Form actual)
{
    if (form->position < d->written)
        return true;
    Form *known = &d->deduced[form->position];
    if (known->kind == FORM_UNKNOWN)
        *known = actual;
    return forms_are_equal(known, &actual);
}

static bool match_parts(Deduction *d, const Form *form, Form actual)
{
    actual = form_open(d->c, actual);
    if (actual.kind != form->kind || actual.parts.count < form->parts.count)
        return false;
    /* The defaults of a built-in template are not among the parts of a form. */
    const Template *template = form->kind == FORM_INSTANCE ? actual.parts.items[0].fixed.template : NULL;
    if (actual.parts.count > form->parts.count && !(template && template->builtin))
        return false;
    FOR_ARRAY (i, &form->parts) {
        Form part = actual.parts.items[i];
        part.qualifiers |= i ? 0 : actual.qualifiers; /* an array's are its element's */
        if (!match(d, &form->parts.items[i], part))
            return false;
    }
    return true;
}

static bool match(Deduction *d, const Form *form, Form actual)
{
    context_check_stack(d->c->context, 0);
    if (form->kind == FORM_COMPUTED)
        return true;
    if (form->kind == FORM_FIXED)
        return forms_are_equal(form, &actual);
    bool is_reference = actual.qualifiers & MODIFIER_REFERENCE;
    if (form->qualifiers & ~actual.qualifiers || (is_reference && (form->qualifiers || form->kind != FORM_PARAMETER)))
        return false;
    actual.qualifiers &= ~form->qualifiers;
    if (form->kind == FORM_PARAMETER)
        return match_parameter(d, form, actual);
    return (form->kind == FORM_ARRAY || !actual.qualifiers) && match_parts(d, form, actual);
}

static TemplateArguments arguments_of(const Deduction *d)
{
    TemplateArguments arguments = {ARENA_ARRAY(d->c->arena, TemplateArgument, d->count), d->count};
    for (uint32_t i = 0; i < d->count; i++) {
        arguments.items[i] = d->deduced[i].fixed;
        arguments.items[i].qualifiers = d->deduced[i].qualifiers;
    }
    return arguments;
}

/* ---- Functions ---- */

static bool deduces_anything(const Deduction *d, const Form *form)
{
    FOR_ARRAY (i, &form->parts) {
        if (deduces_anything(d, &form->parts.items[i]))
            return true;
    }
    return form->kind == FORM_PARAMETER && form->position >= d->written;
}

/* What an argument is taken for if its own type does not fit: its base, or a ConstantBuffer's contents. Or NULL. */
static const Type *next_guise(const Type *type)
{
    if (type_is_class(type, CLASS_CONSTANT_BUFFER))
        return type->element;
    return type->field_count && type->fields->is_base ? type->fields->declared.type : NULL;
}

static Form type_form(const Type *type)
{
    return form_fixed((TemplateArgument){ARGUMENT_TYPE, .type = type});
}

/* A parameter that deduces nothing takes whatever converts to it. */
static bool match_argument(Deduction *d, const Form *form, const Type *type)
{
    if (!deduces_anything(d, form))
        return true;
    if (form->kind == FORM_ARRAY && form->parts.count == 1 && type->kind == TYPE_ARRAY)
        return match(d, &form->parts.items[0], type_form(type->element));
    if (form->kind != FORM_INSTANCE)
        return match(d, form, type_form(type));
    for (Form *before = d->deduced; type; type = next_guise(type)) {
        d->deduced = arena_copy(d->c->arena, before, d->count * sizeof *before);
        if (match(d, form, type_form(type)))
            return true;
    }
    return false;
}

Function *deduce_function(Checker *c, Template *template, TemplateArguments written, Signature signature,
                          Location location)
{
    const Forms *forms = form_list(c, template, &template->primary);
    Deduction d = start(c, &template->primary);
    if (written.count > d.count || signature.count >= forms->count)
        return NULL;
    for (; d.written < written.count; d.written++)
        d.deduced[d.written] = form_fixed(written.items[d.written]);
    for (uint32_t i = 0; i < signature.count; i++) {
        if (!match_argument(&d, &forms->items[i], convert_settled_type(c, signature.parameters[i])))
            return NULL;
    }
    if (signature.result && !match_argument(&d, &ARRAY_LAST(forms), signature.result->plain))
        return NULL;
    TemplateArguments arguments = arguments_of(&d);
    for (uint32_t i = 0; i < arguments.count; i++) {
        if (arguments.items[i].kind == ARGUMENT_TYPE && arguments.items[i].type->kind == TYPE_PARTIAL) {
            report_error(c, template->primary.decl->location, "a descriptor heap cannot be a template's argument");
            return NULL;
        }
    }
    return instance_function(c, template, arguments, location);
}

/* ---- Specializations ---- */

/* Whether the pattern's written arguments, with its parameters bound, come out as the given ones. */
static bool reproduces(Checker *c, const Template *template, const Pattern *pattern, TemplateArguments bound,
                       TemplateArguments given)
{
    TemplateArguments again = {0};
    c->at.scope = arguments_bind(c, pattern, bound, pattern->scope);
    if (!arguments_check(c, pattern->arguments, &again) ||
        !arguments_finish(c, template, &again, pattern->arguments->location))
        return false;
    for (uint32_t i = 0; i < given.count; i++) {
        if (!arguments_are_same(again.items[i], given.items[i]))
            return false;
    }
    return true;
}

bool deduce_specialization(Checker *c, const Template *template, const Pattern *pattern, TemplateArguments arguments,
                           TemplateArguments *deduced)
{
    const Forms *forms = form_list(c, template, pattern);
    Deduction d = start(c, pattern);
    if (forms->count != arguments.count)
        return false;
    FOR_ARRAY (i, forms) {
        if (!match(&d, &forms->items[i], form_fixed(arguments.items[i])))
            return false;
    }
    *deduced = arguments_of(&d);
    Template own = {.name = template->name, .primary = *pattern, .first = *pattern};
    Position outside = c->at;
    bool failed = false;
    c->at.failed = &failed;
    bool fits = arguments_finish(c, &own, deduced, pattern->arguments->location) &&
                reproduces(c, template, pattern, *deduced, arguments);
    c->at = outside;
    return fits && !failed;
}

bool deduce_covers(Checker *c, const Template *template, const Pattern *general, const Pattern *special, uint32_t count)
{
    const Forms *forms = form_list(c, template, general), *actual = form_list(c, template, special);
    Deduction d = start(c, general);
    for (uint32_t i = 0; i < count && i < forms->count && i < actual->count; i++) {
        /* A function's plain parameters have been ranked by their conversions. */
        bool are_plain = !template && forms->items[i].kind == FORM_FIXED && actual->items[i].kind == FORM_FIXED;
        if (!are_plain && !match(&d, &forms->items[i], actual->items[i]))
            return false;
    }
    return true;
}
