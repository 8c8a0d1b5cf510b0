/* Sema's diagnostics, and the spelling of types and functions in them. */
#include "sema/template.h"

#include <inttypes.h>

enum { MOST_INSTANTIATION_NOTES = 8, LONGEST_SPELLING = 400 };

static const char scalar_names[SCALAR_COUNT][16] = {
    "bool",       "literal int", "min12int", "min16int",       "min16uint",
    "int16_t",    "uint16_t",    "int",      "int8_t4_packed", "uint8_t4_packed",
    "uint",       "int64_t",     "uint64_t", "literal float",  "min10float",
    "min16float", "half",        "float",    "double",
};

static void write_type(Arena *arena, Text *text, const Type *type);

static void write_arguments(Arena *arena, Text *text, TemplateArguments arguments)
{
    text_put(arena, text, "<");
    for (uint32_t i = 0; i < arguments.count && text->count < LONGEST_SPELLING; i++) {
        TemplateArgument argument = arguments.items[i];
        text_printf(arena, text, "%s%s", i ? ", " : "", argument.qualifiers & MODIFIER_CONST ? "const " : "");
        if (argument.kind == ARGUMENT_VALUE)
            text_printf(arena, text, "%" PRId64, (int64_t)argument.value);
        else if (argument.kind == ARGUMENT_TEMPLATE)
            text_put(arena, text, argument.template->name->text);
        else
            write_type(arena, text, argument.type);
        text_put(arena, text, argument.qualifiers & MODIFIER_REFERENCE ? " &" : "");
    }
    text_put(arena, text, text->count < LONGEST_SPELLING ? ">" : "...>");
}

static void write_object(Arena *arena, Text *text, const Type *type)
{
    TemplateArgument arguments[] = {{ARGUMENT_TYPE, .type = type->element}, {ARGUMENT_VALUE, .value = type->length}};
    text_put(arena, text, type->object->name);
    if (type->element)
        write_arguments(arena, text, (TemplateArguments){arguments, type->length ? 2 : 1});
    else if (type->object->arguments == ARGUMENTS_FLAGS)
        write_arguments(arena, text, (TemplateArguments){arguments + 1, 1});
}

static void write_type(Arena *arena, Text *text, const Type *type)
{
    const Type *base = type_without_arrays(type);
    if (base->kind == TYPE_OBJECT) {
        write_object(arena, text, base);
    } else if (base->record) {
        text_put(arena, text, base->name ? base->name->text : "(anonymous)");
        if (base->record->template)
            write_arguments(arena, text, base->record->arguments);
    } else if (type_is_numeric(base)) {
        text_put(arena, text, scalar_names[base->scalar]);
        if (base->kind == TYPE_MATRIX)
            text_printf(arena, text, "%ux", base->rows);
        if (base->kind != TYPE_SCALAR)
            text_printf(arena, text, "%u", base->columns);
    } else if (base->kind == TYPE_VOID) {
        text_put(arena, text, "void");
    } else {
        text_put(arena, text, base->kind == TYPE_STRING ? "string" : "(built-in)");
    }
    for (; type != base; type = type->element) {
        if (type->length)
            text_printf(arena, text, "[%u]", type->length);
        else
            text_put(arena, text, type->length_expr ? "[specialized]" : "[]");
    }
}

const char *type_spelling(Context *context, const Type *type)
{
    Text text = {0};
    write_type(&context->arena, &text, type);
    return text.items;
}

const char *spell(Checker *c, const Type *type)
{
    return type_spelling(c->context, type);
}

const char *spell_template(Context *context, const Name *name, TemplateArguments arguments)
{
    Text text = {0};
    text_put(&context->arena, &text, name->text);
    write_arguments(&context->arena, &text, arguments);
    return text.items;
}

const char *spell_function(Checker *c, const Function *function)
{
    Text text = {0};
    text_printf(c->arena, &text, "%s %s%s(", spell(c, function->declared.type), function->qualifier,
                function->declared.name->text);
    for (uint32_t i = function->has_object; i < function->parameter_count; i++) {
        const Declared *parameter = &function->parameters[i]->declared;
        const char *direction = parameter->modifiers & MODIFIER_IN ? "inout " : "out ";
        text_printf(c->arena, &text, "%s%s%s", i > function->has_object ? ", " : "",
                    parameter->modifiers & MODIFIER_OUT ? direction : "", spell(c, parameter->type));
    }
    text_put(c->arena, &text, ")");
    return text.items;
}

static void note_instantiations(Checker *c)
{
    uint32_t shown = 0;
    for (const Instantiation *at = c->at.instantiation; at; at = at->outer) {
        if (shown++ < MOST_INSTANTIATION_NOTES || !at->outer)
            diag_note(c->context, at->location, "in the instantiation of '%s' that is asked for here",
                      spell_template(c->context, at->template->name, at->arguments));
    }
}

#define FORMAT_MESSAGE(c, text, format)                                                                                \
    do {                                                                                                               \
        va_list arguments;                                                                                             \
        va_start(arguments, format);                                                                                   \
        text_vprintf((c)->arena, text, format, arguments);                                                             \
        va_end(arguments);                                                                                             \
    } while (0)

Expr *report_error(Checker *c, Location location, const char *format, ...)
{
    if (c->at.failed) {
        *c->at.failed = true;
        return c->error;
    }
    Text text = {0};
    FORMAT_MESSAGE(c, &text, format);
    diag_error(c->context, location, "%s", text.items);
    note_instantiations(c);
    return c->error;
}

void report_warning(Checker *c, Warning warning, Location location, const char *format, ...)
{
    if (c->at.failed || c->at.is_pattern)
        return;
    Text text = {0};
    FORMAT_MESSAGE(c, &text, format);
    diag_warning(c->context, warning, location, "%s", text.items);
    note_instantiations(c);
}

void report_note(Checker *c, Location location, const char *format, ...)
{
    if (c->at.failed)
        return;
    Text text = {0};
    FORMAT_MESSAGE(c, &text, format);
    diag_note(c->context, location, "%s", text.items);
}

static bool starts_with_operand(const Expr *expr)
{
    bool is_prefix = expr->kind == EXPR_UNARY || (expr->kind == EXPR_INCREMENT && !operator_is_postfix(expr->op));
    bool is_call = expr->kind == EXPR_CALL || expr->kind == EXPR_INTRINSIC || expr->kind == EXPR_CONSTRUCT;
    return expr->count && !is_prefix && !is_call;
}

void report_range(Checker *c, const Expr *expr)
{
    const Expr *first = expr, *last = expr;
    while (starts_with_operand(first))
        first = first->operands[0];
    while (last->count && last->kind != EXPR_FIELD && last->kind != EXPR_SWIZZLE)
        last = last->operands[last->count - 1];
    if (!c->at.failed && first->location && last->location)
        diag_range(c->context, first->location, last->location);
}

void report_redefinition(Checker *c, const Name *name, Location location, Location previous)
{
    report_error(c, location, "redefinition of '%s'", name->text);
    if (previous)
        report_note(c, previous, "the earlier declaration is here");
}

const char *report_suggestion(Checker *c, const Suggestion *suggestion)
{
    return suggestion->best ? text_format(c->arena, "; did you mean '%s'?", suggestion->best) : "";
}
