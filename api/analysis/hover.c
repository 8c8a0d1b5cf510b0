/* What a name is, and where the host will find it. */
#include "api/analysis/placement.h"
#include "api/analysis/state.h"
#include "sema/intrinsic_table.h"

#include <inttypes.h>
#include <string.h>

enum { MOST_DECLARATIONS = 6 };

static void add_line(Analysis *a, Strings *lines, const char *line)
{
    FOR_ARRAY (i, lines) {
        if (line && !strcmp(lines->items[i], line))
            return;
    }
    if (line)
        ARRAY_PUSH(a->arena, lines, line);
}

/* ---- Bindings and layout ---- */

static Lowering *survey_of(Analysis *a)
{
    if (!a->survey)
        a->survey = placement_survey(a->context, a->observer.program);
    return a->survey;
}

static const char *bytes_text(Analysis *a, Bytes bytes)
{
    return text_format(a->arena, "Offset %" PRIu64 ", size %" PRIu64, bytes.offset, bytes.size);
}

static void add_uniform_facts(Analysis *a, Strings *facts, const Variable *variable)
{
    UniformPlacement placement = placement_of_uniform(survey_of(a), variable);
    if (placement.block)
        add_line(a, facts, text_format(a->arena, "%s in %s", bytes_text(a, placement.bytes), placement.block->text));
    if (placement.is_push_constant)
        add_line(a, facts, "Push constant");
    if (placement.slot.is_bound)
        add_line(a, facts, text_format(a->arena, "Set %u, binding %u", placement.slot.set, placement.slot.binding));
    if (placement.counter.is_bound)
        add_line(a, facts, text_format(a->arena, "Counter at binding %u", placement.counter.binding));
    if (placement.stride)
        add_line(a, facts, text_format(a->arena, "Stride %u", placement.stride));
    if (!placement.block && placement.bytes.size)
        add_line(a, facts, text_format(a->arena, "Size %" PRIu64, placement.bytes.size));
}

/* For the kinds of buffer that hold the struct, or for the usual kinds if none does. Kinds that agree go unnamed. */
static void add_struct_facts(Analysis *a, Strings *facts, const Type *record, const Field *field)
{
    static const char *const names[] = {[BUFFER_CONSTANT] = "a constant buffer",
                                        [BUFFER_TEXTURE] = "a texture buffer",
                                        [BUFFER_STORAGE] = "a structured buffer",
                                        [BUFFER_PUSHED] = "a push constant",
                                        [BUFFER_BYTES] = "a byte-address buffer"};
    const uint32_t unstorable = HOLDS_OBJECT | HOLDS_SIZELESS | HOLDS_SPECIALIZED_ARRAY;
    if (record->kind != TYPE_STRUCT || record->record->progress != PROGRESS_DONE || record->record->has_errors ||
        record->holds & unstorable)
        return;
    unsigned kinds = placement_buffer_kinds(survey_of(a), record);
    if (!kinds)
        kinds = 1 << BUFFER_CONSTANT | 1 << BUFFER_STORAGE | 1 << BUFFER_BYTES;
    Strings different = {0}, named = {0};
    for (BufferKind kind = 0; kind < BUFFER_KIND_COUNT; kind++) {
        if (!(kinds >> kind & 1))
            continue;
        Bytes bytes = placement_in_struct(a->survey, kind, record, field);
        const char *line = field ? bytes_text(a, bytes) : text_format(a->arena, "Size %" PRIu64, bytes.size);
        add_line(a, &different, line);
        add_line(a, &named, text_format(a->arena, "%s in %s", line, names[kind]));
    }
    const Strings *lines = different.count == 1 && named.count > 1 ? &different : &named;
    FOR_ARRAY (i, lines)
        add_line(a, facts, lines->items[i]);
    if (field && field->bit_width)
        add_line(a, facts,
                 text_format(a->arena, "Bits %u to %u", field->bit_offset, field->bit_offset + field->bit_width - 1));
}

static void add_facts(Analysis *a, Strings *facts, const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_FIELD)
        add_struct_facts(a, facts, symbol->scope->record->type, symbol->field);
    else if (symbol->kind == SYMBOL_TYPE)
        add_struct_facts(a, facts, symbol->type, NULL);
    else if (symbol->kind == SYMBOL_VARIABLE && symbol->variable->storage == STORAGE_SPEC_CONSTANT)
        add_line(
            a, facts,
            text_format(a->arena, "Specialization constant %" PRId64,
                        attribute_find(symbol->variable->declared.attributes, ATTRIBUTE_VK_CONSTANT_ID)->integers[0]));
    else if (symbol->kind == SYMBOL_VARIABLE && storage_is_from_host(symbol->variable->storage))
        add_uniform_facts(a, facts, symbol->variable);
}

/* ---- Declarations ---- */

static void add_function(Analysis *a, Hover *hover, const Meaning *meaning)
{
    const Function *function = meaning->function;
    if (!function || function->facts->template)
        add_line(a, &hover->code, written_prototype(a, meaning->origin).label);
    if (function)
        add_line(a, &hover->code, describe_function(a, function).label);
}

static void add_macro(Analysis *a, Hover *hover, const Meaning *meaning)
{
    const Sighting *sighting = meaning->sighting;
    const Strings *defines = &a->context->options->defines;
    const char *code = written_declaration(a, meaning->origin, WRITTEN_DECLARATION), *name = sighting->name->text;
    for (uint32_t i = defines->count; !code && sighting->macro && i--;) {
        const char *define = defines->items[i];
        if (strcspn(define, "=(") == sighting->name->length && !strncmp(define, name, sighting->name->length))
            code = text_format(a->arena, "-D %s", define);
    }
    add_line(a, &hover->code, code ? code : name);
    if (!code)
        add_line(a, &hover->facts, sighting->macro ? "A built-in macro" : "Not defined here");
}

static void add_meaning(Analysis *a, Hover *hover, const Meaning *meaning)
{
    const Sighting *sighting = meaning->sighting;
    const Symbol *symbol = sighting_symbol(sighting);
    const Type *object = NULL;
    const Intrinsic *row = meaning->origin.file ? NULL : intrinsic_of_sighting(sighting, &object);
    if (sighting_is_macro(sighting)) {
        add_macro(a, hover, meaning);
    } else if (sighting->kind == SIGHTING_BUILT_IN) {
        const char *text = describe_built_in(a, sighting->name, sighting->expr);
        row = text ? NULL : intrinsic_find(INTRINSIC_SET_GLOBAL, sighting->name);
        add_line(a, &hover->code, text);
    } else if (meaning->function || (symbol && symbol->kind == SYMBOL_FUNCTIONS)) {
        add_function(a, hover, meaning);
    } else if (symbol) {
        add_line(a, &hover->code, describe_symbol(a, symbol));
    }
    for (; row; row = intrinsic_next(row, object))
        add_line(a, &hover->code, intrinsic_prototype(a, row, object).label);
}

/* A function's comment may stand at its prototype, and not at its definition. */
static const char *comment_of(Analysis *a, const Meaning *meaning)
{
    const Symbol *symbol = sighting_symbol(meaning->sighting);
    bool is_function = meaning->function || (symbol && symbol->kind == SYMBOL_FUNCTIONS);
    WrittenKind kind = symbol && !is_function ? written_kind_of(a, symbol) : WRITTEN_DECLARATION;
    const char *comment = written_comment(a, meaning->origin, kind);
    Meanings all = comment || !is_function ? (Meanings){0} : meanings_of_name(a, meaning->sighting->name);
    for (uint32_t i = 0; !comment && i < all.count; i++) {
        if (all.items[i].sighting->kind == SIGHTING_FUNCTION && spots_are_equal(all.items[i].origin, meaning->origin))
            comment = written_comment(a, all.items[i].token, kind);
    }
    return comment;
}

Hover find_hover(Analysis *a, Cursor cursor)
{
    Meanings meanings = meanings_at(a, cursor);
    if (!meanings.count)
        return (Hover){0};
    if (meanings.items[0].sighting->kind == SIGHTING_MACRO_DEFINITION) /* whatever it was before */
        meanings.count = 1;
    Hover hover = {.word = spot_span(a, meanings.items[0].token)};
    const Symbol *only = NULL;
    bool has_several = false;
    for (uint32_t i = 0; i < meanings.count && hover.code.count < MOST_DECLARATIONS; i++) {
        const Meaning *meaning = &meanings.items[i];
        const Symbol *symbol = sighting_symbol(meaning->sighting);
        uint32_t known = hover.code.count;
        add_meaning(a, &hover, meaning);
        if (!hover.comment && hover.code.count > known)
            hover.comment = comment_of(a, meaning);
        if (symbol && symbol->kind != SYMBOL_ERROR) {
            has_several |= only && only->type != symbol->type;
            only = symbol;
        }
    }
    if (only && !has_several && a->observer.program)
        add_facts(a, &hover.facts, only);
    return hover;
}
