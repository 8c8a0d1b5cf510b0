/* Declarations as the compiler understood them: with macros and typedefs seen through, and constants computed. */
#include "api/analysis/state.h"
#include "sema/intrinsic_table.h"
#include "support/floats.h"

#include <inttypes.h>
#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_LEAVES_SHOWN = 16, LEAST_HEXADECIMAL = 256, LEAST_WITH_EXPONENT = 1000000000, DOUBLE_DIGITS = 17 };

static const char *spelling(Analysis *a, const Type *type)
{
    return type_spelling(a->context, type);
}

/* With the fewest digits that give the number back, but as 100 rather than 1e+02. */
static const char *real_text(Analysis *a, double value, unsigned width)
{
    bool wants_no_exponent = fabs(value) >= 1 && fabs(value) < LEAST_WITH_EXPONENT;
    for (int digits = 1;; digits++) {
        const char *text = text_real(a->arena, value, digits);
        bool is_exact = floats_round(strtod(text, NULL), width) == value;
        if (digits == DOUBLE_DIGITS || (is_exact && !(wants_no_exponent && strchr(text, 'e'))))
            return text;
    }
}

static const char *scalar_text(Analysis *a, Scalar value, const Type *type)
{
    if (scalar_is_float(type->scalar))
        return real_text(a, value.real, type->width);
    if (type->scalar == SCALAR_BOOL)
        return value.integer ? "true" : "false";
    return scalar_is_signed(type->scalar) ? text_format(a->arena, "%" PRId64, (int64_t)value.integer)
                                          : text_format(a->arena, "%" PRIu64, value.integer);
}

static void append_value(Analysis *a, Text *text, const Type *type, const Scalar *leaves)
{
    bool is_single = type->kind == TYPE_SCALAR || type->kind == TYPE_ENUM;
    if (is_single) {
        text_printf(a->arena, text, " = %s", scalar_text(a, *leaves, type));
        if (scalar_is_integer(type->scalar) && (int64_t)leaves->integer >= LEAST_HEXADECIMAL)
            text_printf(a->arena, text, " // 0x%" PRIX64, leaves->integer);
        return;
    }
    text_printf(a->arena, text, " = %s%s", type_is_numeric(type) ? spelling(a, type) : "",
                type_is_numeric(type) ? "(" : "{");
    for (uint32_t i = 0; i < MINIMUM(type->leaf_count, MOST_LEAVES_SHOWN); i++)
        text_printf(a->arena, text, "%s%s", i ? ", " : "", scalar_text(a, leaves[i], type_leaf(type, i)));
    text_printf(a->arena, text, "%s%s", type->leaf_count > MOST_LEAVES_SHOWN ? ", ..." : "",
                type_is_numeric(type) ? ")" : "}");
}

static void append_modifiers(Analysis *a, Text *text, Modifiers modifiers)
{
    static const struct {
        Modifiers bits;
        const char *word;
    } words[] = {
        {MODIFIER_STATIC, "static"},
        {MODIFIER_GROUPSHARED, "groupshared"},
        {MODIFIER_IN | MODIFIER_OUT, "inout"},
        {MODIFIER_OUT, "out"},
        {MODIFIER_CONSTEXPR | MODIFIER_CONST, "constexpr"},
        {MODIFIER_CONST, "const"},
        {MODIFIER_PRECISE, "precise"},
        {MODIFIER_GLOBALLYCOHERENT, "globallycoherent"},
        {MODIFIER_NOINTERPOLATION, "nointerpolation"},
        {MODIFIER_ROW_MAJOR, "row_major"},
        {MODIFIER_COLUMN_MAJOR, "column_major"},
    };
    for (size_t i = 0; i < COUNT(words); i++) {
        if ((modifiers & words[i].bits) == words[i].bits) {
            text_printf(a->arena, text, "%s ", words[i].word);
            modifiers &= ~words[i].bits;
        }
    }
}

static void append_semantic(Analysis *a, Text *text, const Declared *declared)
{
    FOR_LIST (const AstAnnotation, annotation, declared->annotations) {
        if (annotation->kind == AST_SEMANTIC)
            text_printf(a->arena, text, " : %s", annotation->name->text);
    }
}

static Text declared_text(Analysis *a, const Declared *declared, const char *qualifier)
{
    Text text = {0};
    const char *base = spelling(a, type_without_arrays(declared->type)), *whole = spelling(a, declared->type);
    append_modifiers(a, &text, declared->modifiers);
    text_put(a->arena, &text, base);
    if (declared->name)
        text_printf(a->arena, &text, " %s%s", qualifier, declared->name->text);
    text_put(a->arena, &text, whole + strlen(base));
    append_semantic(a, &text, declared);
    return text;
}

static const char *variable_text(Analysis *a, const Variable *variable)
{
    const Declared *declared = &variable->declared;
    if (variable->storage == STORAGE_BUFFER)
        return text_format(a->arena, "%s %s", variable->is_texture_buffer ? "tbuffer" : "cbuffer",
                           declared->name->text);
    bool is_local = storage_is_automatic(variable->storage) || variable->is_local_static;
    Text text = declared_text(a, declared, is_local ? "" : variable->qualifier);
    if (variable->value)
        append_value(a, &text, declared->type, variable->value);
    return text.items;
}

static const char *field_text(Analysis *a, const Symbol *symbol)
{
    Text text = declared_text(a, &symbol->field->declared, symbol->scope->qualifier);
    if (symbol->field->bit_width)
        text_printf(a->arena, &text, " : %u", symbol->field->bit_width);
    return text.items;
}

static const char *constant_text(Analysis *a, const Symbol *symbol)
{
    const Expr *constant = symbol->constant;
    Text text = {0};
    text_printf(a->arena, &text, "%s %s", spelling(a, constant->type), symbol->name->text);
    append_value(a, &text, constant->type, &(Scalar){constant->type->scalar, .integer = constant->integer});
    return text.items;
}

static const char *type_text(Analysis *a, const Symbol *symbol)
{
    const Type *type = symbol->type;
    const char *whole = spelling(a, type);
    bool is_own_name = type->name == symbol->name;
    if (is_own_name && (type->kind == TYPE_STRUCT || type->kind == TYPE_ENUM)) {
        const Scope *scope = type->record->scope ? type->record->scope->parent : symbol->scope;
        return text_format(a->arena, "%s %s%s", type->kind == TYPE_ENUM ? "enum" : "struct", scope->qualifier, whole);
    }
    if (!symbol->location)
        return type->kind == TYPE_PARTIAL ? symbol->name->text : whole;
    return text_format(a->arena, "using %s%s = %s",
                       symbol->scope->kind == SCOPE_NAMESPACE ? symbol->scope->qualifier : "", symbol->name->text,
                       whole);
}

static const Type *type_of_symbol(const Symbol *symbol)
{
    if (symbol->kind == SYMBOL_VARIABLE)
        return symbol->variable->declared.type;
    if (symbol->kind == SYMBOL_FIELD)
        return symbol->field->declared.type;
    return symbol->kind == SYMBOL_TYPE ? symbol->type : NULL;
}

const char *describe_symbol(Analysis *a, const Symbol *symbol)
{
    const Type *type = type_of_symbol(symbol);
    switch (type && type->kind == TYPE_ERROR ? SYMBOL_ERROR : (SymbolKind)symbol->kind) {
    case SYMBOL_VARIABLE:
        return variable_text(a, symbol->variable);
    case SYMBOL_FIELD:
        return field_text(a, symbol);
    case SYMBOL_CONSTANT:
        return constant_text(a, symbol);
    case SYMBOL_TYPE:
        return type_text(a, symbol);
    case SYMBOL_NAMESPACE:
        return text_format(a->arena, "namespace %s%s", symbol->scope->qualifier, symbol->name->text);
    case SYMBOL_FUNCTIONS:
        return symbol->overloads ? describe_overload(a, symbol->overloads).label : NULL;
    default:
        if (!symbol->location)
            return text_format(a->arena, "%s%s", symbol->scope->qualifier, symbol->name->text);
        return written_declaration(a, spot_of_name(a, symbol->location, symbol->name), written_kind_of(a, symbol));
    }
}

NameKind describe_kind(const Symbol *symbol)
{
    bool is_member = symbol->scope->kind == SCOPE_RECORD;
    if (symbol->scope->kind == SCOPE_TEMPLATE)
        return NAME_KIND_TEMPLATE_PARAMETER;
    switch ((SymbolKind)symbol->kind) {
    case SYMBOL_VARIABLE:
        return symbol->variable->value ? NAME_KIND_CONSTANT : NAME_KIND_VARIABLE;
    case SYMBOL_CONSTANT:
        return NAME_KIND_ENUMERATOR;
    case SYMBOL_FUNCTIONS:
        return is_member ? NAME_KIND_METHOD : NAME_KIND_FUNCTION;
    case SYMBOL_NAMESPACE:
        return NAME_KIND_NAMESPACE;
    case SYMBOL_TYPE:
        if (symbol->type->kind == TYPE_ENUM)
            return NAME_KIND_ENUM;
        return symbol->type->kind == TYPE_STRUCT ? NAME_KIND_STRUCT : NAME_KIND_TYPE;
    case SYMBOL_TEMPLATE:
        return NAME_KIND_TYPE;
    default:
        return is_member ? NAME_KIND_FIELD : NAME_KIND_VARIABLE;
    }
}

/* ---- Functions ---- */

void prototype_add_parameter(Analysis *a, Prototype *prototype, Text *label, const char *parameter)
{
    text_put(a->arena, label, prototype->parameters.count ? ", " : "");
    uint32_t start = label->count;
    text_put(a->arena, label, parameter);
    ARRAY_PUSH(a->arena, &prototype->parameters, (Span){NULL, start, label->count});
}

static bool lacks_types(const Function *function)
{
    bool lacks = function->declared.type->kind == TYPE_ERROR || function->facts->is_pattern;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        lacks |= function->parameters[i]->declared.type->kind == TYPE_ERROR;
    return lacks;
}

static const char *parameter_text(Analysis *a, const Variable *parameter)
{
    Text text = declared_text(a, &parameter->declared, "");
    const Expr *value = parameter->initializer;
    if (value && value->kind == EXPR_CONSTANT)
        text_printf(a->arena, &text, " = %s",
                    scalar_text(a, (Scalar){value->type->scalar, .integer = value->integer}, value->type));
    else if (value || parameter->default_argument)
        text_put(a->arena, &text, " = ...");
    return text.items;
}

Prototype describe_function(Analysis *a, const Function *function)
{
    const Declared *declared = &function->declared;
    Spot name = spot_of_name(a, declared->location, declared->name);
    Prototype prototype = lacks_types(function) ? written_prototype(a, name) : (Prototype){0};
    if (prototype.label)
        return prototype;
    Text label = {0};
    append_modifiers(a, &label, declared->modifiers & (MODIFIER_STATIC | MODIFIER_PRECISE));
    text_printf(a->arena, &label, "%s %s%s(", spelling(a, declared->type), function->qualifier, declared->name->text);
    for (uint32_t i = function->has_object; i < function->parameter_count; i++)
        prototype_add_parameter(a, &prototype, &label, parameter_text(a, function->parameters[i]));
    text_put(a->arena, &label, function->facts->is_const_method ? ") const" : ")");
    append_semantic(a, &label, declared);
    prototype.label = label.items;
    return prototype;
}

Prototype describe_overload(Analysis *a, const Overload *overload)
{
    return overload->function ? describe_function(a, overload->function)
                              : written_prototype(a, overload_origin(a, overload));
}

const char *describe_built_in(Analysis *a, const Name *name, const Expr *expr)
{
    if (expr->kind == EXPR_SWIZZLE)
        return text_format(a->arena, "%s %s::%s", spelling(a, expr->type), spelling(a, expr->operands[0]->type),
                           name->text);
    if (expr->kind != EXPR_INTRINSIC)
        return NULL;
    bool is_method = intrinsic_is_method(intrinsic_row(expr->intrinsic));
    Text text = {0};
    text_printf(a->arena, &text, "%s %s%s%s(", spelling(a, expr->type),
                is_method ? spelling(a, expr->operands[0]->type) : "", is_method ? "::" : "", name->text);
    for (uint32_t i = is_method; i < expr->count; i++) {
        const Expr *argument = expr->operands[i];
        bool is_written = argument->kind == EXPR_REFERENCE && argument->flags & EXPR_COPIES_OUT;
        text_printf(a->arena, &text, "%s%s%s", i > is_method ? ", " : "", is_written ? "out " : "",
                    spelling(a, argument->type));
    }
    text_put(a->arena, &text, ")");
    return text.items;
}
