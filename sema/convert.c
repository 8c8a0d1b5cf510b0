/* Conversions: which exist, what they cost in overload resolution, and the nodes that perform them. */
#include "sema/expressions.h"
#include "sema/vulkan.h"

/* Each kind of change outweighs any number of those before it. An argument and its parameter are compared through
 * their common type: the argument is promoted to that, changes its sign or is converted, and the parameter differs
 * from it in sign or is narrower. */
#define COST_SPLAT ((Cost)1)
#define COST_PROMOTION ((Cost)1 << 8)
#define COST_PARAMETER_SIGN ((Cost)1 << 16)
#define COST_ARGUMENT_SIGN ((Cost)1 << 24)
#define COST_NARROWING ((Cost)1 << 32)
#define COST_CONVERSION ((Cost)1 << 40)
#define COST_TRUNCATION ((Cost)1 << 48)

static ScalarKind unsigned_counterpart(ScalarKind kind)
{
    if (kind == SCALAR_MIN12INT || kind == SCALAR_MIN16INT)
        return SCALAR_MIN16UINT;
    if (kind == SCALAR_INT16 || kind == SCALAR_INT64)
        return kind == SCALAR_INT16 ? SCALAR_UINT16 : SCALAR_UINT64;
    return kind == SCALAR_INT || kind == SCALAR_INT8_PACKED || kind == SCALAR_UINT8_PACKED ? SCALAR_UINT : kind;
}

ScalarKind convert_common_scalar(const Checker *c, ScalarKind a, ScalarKind b)
{
    ScalarKind low = MINIMUM(a, b), high = MAXIMUM(a, b);
    if (low == high || low == SCALAR_LITERAL_FLOAT)
        return high;
    if (high == SCALAR_LITERAL_FLOAT)
        return low == SCALAR_LITERAL_INT ? high : SCALAR_FLOAT;
    if (low <= SCALAR_LITERAL_INT)
        return high == SCALAR_LITERAL_INT ? SCALAR_INT : high;
    if (high == SCALAR_HALF && !c->types->has_16bit)
        return SCALAR_FLOAT;
    /* Unlike in C, an unsigned operand makes even a wider result unsigned. */
    bool is_unsigned = !scalar_is_signed(low) || !scalar_is_signed(high);
    return scalar_is_integer(high) && is_unsigned ? unsigned_counterpart(high) : high;
}

static bool is_line(const Type *type)
{
    return type->rows == 1 || type->columns == 1;
}

static bool shape_converts(const Type *from, const Type *to)
{
    if (from->leaf_count == 1 || to->leaf_count == 1)
        return true;
    if (from->kind == to->kind)
        return to->rows <= from->rows && to->columns <= from->columns;
    return to->leaf_count == from->leaf_count || (to->leaf_count < from->leaf_count && is_line(from) && is_line(to));
}

const Type *convert_common_shape(const Type *a, const Type *b)
{
    if (b->leaf_count == 1)
        return a->leaf_count > 1 || a->kind == TYPE_VECTOR || a->kind == TYPE_MATRIX ? a : b;
    if (a->leaf_count == 1)
        return b;
    if (shape_converts(b, a))
        return a;
    return shape_converts(a, b) ? b : NULL;
}

static bool is_minimum_precision(ScalarKind kind)
{
    return kind == SCALAR_MIN12INT || kind == SCALAR_MIN16INT || kind == SCALAR_MIN16UINT ||
           kind == SCALAR_MIN10FLOAT || kind == SCALAR_MIN16FLOAT;
}

static bool differs_in_sign(ScalarKind kind, ScalarKind common)
{
    return !is_minimum_precision(kind) && kind != SCALAR_LITERAL_INT && unsigned_counterpart(kind) == common;
}

static Cost widening_cost(ScalarKind from, ScalarKind common)
{
    if (from == common)
        return 0;
    if (from == SCALAR_BOOL || scalar_is_float(from) != scalar_is_float(common))
        return COST_CONVERSION;
    if (scalar_is_literal(from))
        return is_minimum_precision(common) ? COST_CONVERSION : COST_PROMOTION;
    if (scalar_is_float(from))
        return COST_PROMOTION;
    if (differs_in_sign(from, common))
        return COST_ARGUMENT_SIGN;
    bool keeps_sign = scalar_is_signed(from) == scalar_is_signed(common);
    bool gains_bits = common >= SCALAR_INT || is_minimum_precision(common);
    return !is_minimum_precision(from) || (keeps_sign && gains_bits) ? COST_PROMOTION : COST_CONVERSION;
}

static Cost scalar_cost(const Checker *c, ScalarKind from, ScalarKind to)
{
    if (scalar_is_literal(from) && (to == SCALAR_BOOL || (from == SCALAR_LITERAL_FLOAT && !scalar_is_float(to))))
        return COST_NARROWING;
    ScalarKind common = convert_common_scalar(c, from, to);
    Cost cost = widening_cost(from, common);
    return to == common ? cost : cost + (differs_in_sign(to, common) ? COST_PARAMETER_SIGN : COST_NARROWING);
}

static bool number_converts(const Type *from, const Type *to)
{
    bool is_scoped = from->kind == TYPE_ENUM && from->record->is_scoped_enum;
    return !is_scoped && to->kind != TYPE_ENUM && shape_converts(from, to);
}

static Cost numeric_cost(const Checker *c, const Type *from, const Type *to)
{
    if (!number_converts(from, to))
        return COST_IMPOSSIBLE;
    Cost cost = from->kind == TYPE_ENUM ? COST_CONVERSION : scalar_cost(c, from->scalar, to->scalar);
    if (from->leaf_count == to->leaf_count)
        return cost;
    return cost + (from->leaf_count < to->leaf_count ? COST_SPLAT : COST_TRUNCATION);
}

/* A base, or an anonymous struct: its members are named as if they were the outer struct's. */
static bool is_transparent(const Field *field)
{
    return !field->declared.name && !field->bit_width;
}

/* How many steps lead from a struct to its base, or -1. */
static int base_distance(const Type *derived, const Type *base)
{
    if (derived == base)
        return 0;
    for (uint32_t i = 0; i < derived->field_count && derived->record->scope->opened; i++) {
        int distance = is_transparent(&derived->fields[i]) ? base_distance(derived->fields[i].declared.type, base) : -1;
        if (distance >= 0)
            return distance + 1;
    }
    return -1;
}

Expr *convert_to_base(Checker *c, Expr *expr, const Type *base)
{
    if (base_distance(expr->type, base) < 0)
        return NULL;
    while (expr->type != base) {
        const Field *field = expr->type->fields;
        while (!is_transparent(field) || base_distance(field->declared.type, base) < 0)
            field++;
        expr = access_field(c, expr, field, expr->location);
    }
    return expr;
}

static bool is_aggregate(const Type *type)
{
    return type->kind == TYPE_STRUCT || type->kind == TYPE_ARRAY;
}

/* Buffers of matrices convert whatever their orientation; the value keeps its own layout. */
static bool is_same_object(const Type *a, const Type *b)
{
    return a->kind == TYPE_OBJECT && b->kind == TYPE_OBJECT && a->object == b->object && a->length == b->length &&
           a->element && a->element->plain == b->element->plain;
}

Cost convert_cost(Checker *c, const Type *from, const Type *to)
{
    to = to->plain;
    if (from == to || from->kind == TYPE_ERROR || to->kind == TYPE_ERROR)
        return 0;
    if (type_is_numeric(from) && type_is_numeric(to))
        return numeric_cost(c, from, to);
    if (type_is_class(from, CLASS_CONSTANT_BUFFER) && to->kind == TYPE_STRUCT)
        return base_distance(from->element, to) >= 0 ? COST_PROMOTION : COST_IMPOSSIBLE;
    if (from->kind == TYPE_STRUCT && base_distance(from, to) > 0)
        return COST_PROMOTION * (Cost)base_distance(from, to);
    if ((from->kind == TYPE_ARRAY && type_is_unsized(to) && from->element == to->element) || is_same_object(from, to))
        return COST_SPLAT;
    bool are_arrays = from->kind == TYPE_ARRAY && to->kind == TYPE_ARRAY;
    if ((c->options->hlsl_version < 2021 || are_arrays) && is_aggregate(from) && is_aggregate(to) &&
        construct_can_flatten(from, to, true))
        return COST_CONVERSION;
    return COST_IMPOSSIBLE;
}

static bool heap_holds(const Expr *heap, const Type *type)
{
    return heap->kind == EXPR_HEAP && heap->type->kind == TYPE_PARTIAL && heap->count && type->kind == TYPE_OBJECT &&
           object_is_resource(type->object);
}

Cost convert_argument_cost(Checker *c, const Expr *argument, const Type *to, Modifiers direction)
{
    const Type *from = argument->type;
    if (!(direction & MODIFIER_OUT))
        return heap_holds(argument, to) ? COST_SPLAT : convert_cost(c, from, to);
    bool is_resized = type_is_numeric(from) && from->leaf_count > 1 && from->leaf_count != to->leaf_count;
    return is_resized ? COST_IMPOSSIBLE : convert_cost(c, from, to);
}

/* Gives every literal in a tree of literals this type, which is of the tree's own class. */
static Expr *settle(Checker *c, Expr *expr, ScalarKind kind)
{
    const Type *type = type_with_scalar(c->types, expr->type, kind);
    if (expr->kind == EXPR_CONSTANT)
        return expr_constant(c, type, scalar_convert(expr_scalar(expr), type), expr->location);
    context_check_stack(c->context, expr->location);
    for (uint32_t i = 0; i < expr->count; i++) {
        const Type *operand = expr->operands[i]->type;
        if (!type_is_numeric(operand) || !scalar_is_literal(operand->scalar))
            continue;
        bool is_same_class = operand->scalar == expr->type->scalar;
        expr->operands[i] = is_same_class ? settle(c, expr->operands[i], kind) : convert_settled(c, expr->operands[i]);
    }
    expr->type = type;
    return expr;
}

const Type *convert_settled_type(Checker *c, const Type *type)
{
    if (!type_is_numeric(type) || !scalar_is_literal(type->scalar))
        return type;
    return type_with_scalar(c->types, type, type->scalar == SCALAR_LITERAL_INT ? SCALAR_INT : SCALAR_FLOAT);
}

Expr *convert_settled(Checker *c, Expr *expr)
{
    const Type *type = convert_settled_type(c, expr->type);
    return type == expr->type ? expr : settle(c, expr, type->scalar);
}

/* Literal arithmetic is signed, and as wide as its destination. */
static ScalarKind literal_kind(const Type *from, const Type *to)
{
    if (from->scalar == SCALAR_LITERAL_FLOAT)
        return scalar_is_float(to->scalar) ? to->scalar : SCALAR_FLOAT;
    if (!scalar_is_integer(to->scalar))
        return SCALAR_INT;
    return to->width == 64 ? SCALAR_INT64 : SCALAR_INT;
}

static bool only_chooses(const Expr *expr)
{
    if (expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_SELECT)
        return expr->operands[1]->kind == EXPR_CONSTANT && expr->operands[2]->kind == EXPR_CONSTANT;
    return (expr->kind == EXPR_SWIZZLE || expr->kind == EXPR_CONVERT) && expr->operands[0]->kind == EXPR_CONSTANT &&
           expr->operands[0]->type->scalar == expr->type->scalar;
}

Expr *convert_number(Checker *c, Expr *expr, const Type *to)
{
    if (expr->type == to)
        return expr;
    if (expr->kind == EXPR_CONSTANT) {
        const Type *component = to->kind == TYPE_ENUM ? to : to->element;
        expr = expr_constant(c, component, scalar_convert(expr_scalar(expr), to), expr->location);
    } else if (scalar_is_literal(expr->type->scalar) && expr->type->scalar != to->scalar) {
        if (only_chooses(expr))
            expr = settle(c, expr, to->scalar);
        else if (!scalar_is_literal(to->scalar))
            expr = settle(c, expr, literal_kind(expr->type, to));
    }
    return expr->type == to ? expr : expr_create(c, EXPR_CONVERT, to, expr->location, OPERANDS(expr));
}

static unsigned precision_of(const Type *type)
{
    return type->is_relaxed ? 16 : type->width;
}

static void warn_of_loss(Checker *c, const Expr *expr, const Type *to)
{
    const Type *from = expr->type;
    bool narrows = precision_of(to) < precision_of(from) && !scalar_is_literal(from->scalar) &&
                   to->scalar != SCALAR_BOOL && from->scalar != SCALAR_BOOL;
    if (to->leaf_count < from->leaf_count || narrows) {
        if (!diag_warning_enabled(c->context, WARNING_CONVERSION, expr->location) ||
            (to->leaf_count >= from->leaf_count && evaluate(c, expr)))
            return;
        report_warning(c, WARNING_CONVERSION, expr->location,
                       to->leaf_count < from->leaf_count ? "implicit truncation of '%s' to '%s'"
                                                         : "conversion from '%s' to the smaller '%s' may lose data",
                       spell(c, from), spell(c, to));
        report_range(c, expr);
    } else if (expr->kind == EXPR_CONSTANT && scalar_is_float(from->scalar) && to->kind == TYPE_SCALAR &&
               scalar_is_integer(to->scalar)) {
        double kept = scalar_convert(scalar_convert(expr_scalar(expr), to), from).real;
        if (kept != expr->real)
            report_warning(c, WARNING_LITERAL_CONVERSION, expr->location,
                           "implicit conversion to '%s' changes %s to %s", spell(c, to),
                           text_real(c->arena, expr->real, 6), text_real(c->arena, kept, 6));
    }
}

Expr *convert_contents(Checker *c, Expr *expr)
{
    if (!type_is_class(expr->type, CLASS_CONSTANT_BUFFER))
        return expr;
    Expr *contents = expr_create(c, EXPR_CONTENTS, expr->type->element, expr->location, OPERANDS(expr));
    contents->flags |= EXPR_IS_PLACE | EXPR_IS_READ_ONLY;
    return contents;
}

/* The conversions that are both implicit and explicit, other than numeric ones. NULL if there is none. */
static Expr *convert_other(Checker *c, Expr *expr, const Type *to)
{
    if (heap_holds(expr, to)) {
        expr->type = to;
        return expr;
    }
    if (to->kind == TYPE_STRUCT)
        return convert_to_base(c, convert_contents(c, expr), to);
    bool keeps_own_type = type_is_unsized(to) || is_same_object(expr->type, to);
    return keeps_own_type && convert_cost(c, expr->type, to) != COST_IMPOSSIBLE ? expr : NULL;
}

static Expr *report_conversion(Checker *c, const Expr *expr, const Type *to, Location location, const char *how)
{
    report_error(c, location, "cannot %sconvert from '%s' to '%s'", how, spell(c, expr->type), spell(c, to));
    report_range(c, expr);
    return c->error;
}

Expr *convert_implicit(Checker *c, Expr *expr, const Type *to)
{
    to = to->plain;
    if (expr->type == to)
        return expr;
    if (expr_failed(expr) || to->kind == TYPE_ERROR)
        return c->error;
    if (type_is_numeric(expr->type) && type_is_numeric(to) && number_converts(expr->type, to)) {
        warn_of_loss(c, expr, to);
        return convert_number(c, expr, to);
    }
    Expr *converted = convert_other(c, expr, to);
    if (converted)
        return converted;
    if (convert_cost(c, expr->type, to) != COST_IMPOSSIBLE)
        return construct_flattened(c, expr, to, expr->location);
    return report_conversion(c, expr, to, expr->location, "implicitly ");
}

Expr *convert_explicit(Checker *c, Expr *expr, const Type *to, Location location)
{
    to = to->plain;
    if (expr->type == to)
        return expr;
    if (expr_failed(expr) || to->kind == TYPE_ERROR)
        return c->error;
    if (to->kind == TYPE_VOID)
        return expr_create(c, EXPR_CONSTRUCT, to, location, OPERANDS(convert_settled(c, expr)));
    if (type_is_numeric(expr->type) && type_is_numeric(to))
        return shape_converts(expr->type, to) ? convert_number(c, expr, to)
                                              : report_conversion(c, expr, to, location, "");
    Expr *converted = pointer_cast(c, expr, to, location);
    if (!converted)
        converted = convert_other(c, expr, to);
    if (converted)
        return converted;
    expr = convert_contents(c, expr);
    if (type_is_class(to, CLASS_CONSTANT_BUFFER) && expr->type == to->element)
        return expr_create(c, EXPR_CONTENTS, to, location, OPERANDS(expr));
    if (construct_can_flatten(expr->type, to, false))
        return construct_flattened(c, expr, to, location);
    return report_conversion(c, expr, to, location, "");
}

Expr *convert_argument(Checker *c, Expr *argument, const Type *to, Modifiers direction)
{
    if (!(direction & MODIFIER_OUT))
        return convert_implicit(c, argument, to);
    to = to->plain;
    /* A cast in an `out` argument only says what the call would do anyway. */
    if (argument->flags & EXPR_BY_MEMBERS && construct_can_flatten(to, argument->operands[0]->type, true))
        argument = argument->operands[0];
    Expr *same = argument->type == to || argument->type->kind == TYPE_PARTIAL ? NULL : convert_other(c, argument, to);
    if (same) {
        argument = same;
        to = same->type;
    }
    /* A global resource may be passed as `inout`, and whatever the callee assigns to the parameter is lost. */
    const Variable *root = expr_root(argument);
    bool is_global_resource = root && root->storage == STORAGE_UNIFORM && argument->type->holds & HOLDS_OBJECT;
    if (!is_global_resource && !c->at.is_unevaluated && !expr_write(c, argument, argument->location))
        return c->error;
    Expr *reference = expr_create(c, EXPR_REFERENCE, to, argument->location, OPERANDS(argument));
    reference->flags |= EXPR_HAS_EFFECTS | (is_global_resource ? 0 : EXPR_COPIES_OUT) |
                        (direction & MODIFIER_IN || is_global_resource ? EXPR_COPIES_IN : 0);
    return reference;
}

Expr *convert_method_argument(Checker *c, Expr *argument, const Type *to, Modifiers direction)
{
    bool is_constant = (argument->flags & EXPR_PLACE_FLAGS) == EXPR_PLACE_FLAGS;
    if (!(direction & MODIFIER_OUT) || !is_constant || argument->type->holds & HOLDS_OBJECT)
        return convert_argument(c, argument, to, direction);
    /* As in DXC, the method's changes reach a local. No other constant can take them. */
    const Variable *root = expr_root(argument);
    if (root && storage_is_automatic(root->storage) && !root->value) {
        argument->flags &= (uint8_t)~EXPR_IS_READ_ONLY;
        return convert_argument(c, argument, to, direction);
    }
    Expr *reference =
        expr_create(c, EXPR_REFERENCE, to, argument->location, OPERANDS(convert_implicit(c, argument, to)));
    reference->flags |= EXPR_HAS_EFFECTS | EXPR_COPIES_IN;
    return reference;
}

void convert_for_declaration(Expr *value, const Declared *declared)
{
    if (value->kind == EXPR_HEAP && declared->modifiers & MODIFIER_GLOBALLYCOHERENT)
        value->flags |= EXPR_IS_COHERENT;
}
