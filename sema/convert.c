/* Conversions: which exist, what they cost in overload resolution, and the nodes that perform them. */
#include "sema/checker.h"

/* Each kind of change outweighs any number of those before it. */
#define COST_RESHAPE ((Cost)1)
#define COST_SPLAT ((Cost)1 << 7)
#define COST_LITERAL ((Cost)1 << 14)
#define COST_PROMOTION ((Cost)1 << 21)
#define COST_DEMOTION ((Cost)1 << 28)
#define COST_SIGN ((Cost)1 << 35)
#define COST_CONVERSION ((Cost)1 << 42)
#define COST_TRUNCATION ((Cost)1 << 49)

ScalarKind convert_common_scalar(ScalarKind a, ScalarKind b)
{
    ScalarKind low = MINIMUM(a, b), high = MAXIMUM(a, b);
    if (high == SCALAR_LITERAL_FLOAT && !scalar_is_literal(low))
        return SCALAR_FLOAT;
    if (high == SCALAR_LITERAL_INT && low == SCALAR_BOOL)
        return SCALAR_INT;
    if (low != high && (high == SCALAR_INT8_PACKED || high == SCALAR_UINT8_PACKED))
        return SCALAR_UINT;
    return high;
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
    return shape_converts(b, a) ? a : shape_converts(a, b) ? b : NULL;
}

static Cost scalar_cost(ScalarKind from, ScalarKind to)
{
    if (from == to)
        return 0;
    if (from == SCALAR_LITERAL_INT && scalar_is_integer(to))
        return to == SCALAR_INT ? 0 : to == SCALAR_UINT ? COST_LITERAL : COST_PROMOTION;
    if (from == SCALAR_LITERAL_FLOAT && scalar_is_float(to))
        return to == SCALAR_FLOAT ? 0 : COST_PROMOTION;
    if (scalar_is_float(from) && scalar_is_float(to))
        return from < to ? COST_PROMOTION : COST_DEMOTION;
    if (!scalar_is_integer(from) || !scalar_is_integer(to))
        return COST_CONVERSION;
    if (scalar_is_signed(from) != scalar_is_signed(to))
        return COST_SIGN;
    return from < to ? COST_PROMOTION : COST_DEMOTION;
}

static Cost numeric_cost(const Type *from, const Type *to)
{
    bool is_scoped = from->kind == TYPE_ENUM && from->record->is_scoped_enum;
    if (is_scoped || to->kind == TYPE_ENUM || !shape_converts(from, to))
        return COST_IMPOSSIBLE;
    Cost cost = scalar_cost(from->scalar, to->scalar);
    if (from->leaf_count != to->leaf_count)
        return cost + (from->leaf_count < to->leaf_count ? COST_SPLAT : COST_TRUNCATION);
    return cost + (from->kind != to->kind ? COST_RESHAPE : 0);
}

/* How many steps lead from a struct to its base, or -1. */
static int base_distance(const Type *derived, const Type *base)
{
    if (derived == base)
        return 0;
    for (uint32_t i = 0; i < derived->field_count && derived->fields[i].is_base; i++) {
        int distance = base_distance(derived->fields[i].declared.type, base);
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
        while (base_distance(field->declared.type, base) < 0)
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
        return numeric_cost(from, to);
    if (type_is_class(from, CLASS_CONSTANT_BUFFER) && to->kind == TYPE_STRUCT)
        return base_distance(from->element, to) >= 0 ? COST_PROMOTION : COST_IMPOSSIBLE;
    if (from->kind == TYPE_STRUCT && base_distance(from, to) > 0)
        return COST_PROMOTION * (Cost)base_distance(from, to);
    if ((from->kind == TYPE_ARRAY && type_is_unsized(to) && from->element == to->element) || is_same_object(from, to))
        return COST_RESHAPE;
    if (c->options->hlsl_version < 2021 && is_aggregate(from) && is_aggregate(to) &&
        construct_can_flatten(from, to, true))
        return COST_CONVERSION;
    return COST_IMPOSSIBLE;
}

static bool heap_holds(const Expr *heap, const Type *type)
{
    if (heap->kind != EXPR_HEAP || heap->type->kind != TYPE_PARTIAL || !heap->count || type->kind != TYPE_OBJECT)
        return false;
    bool is_sampler = type->object->class == CLASS_SAMPLER;
    return type->object->class <= CLASS_ACCELERATION_STRUCTURE && is_sampler == !!(heap->flags & EXPR_IS_SAMPLER_HEAP);
}

Cost convert_argument_cost(Checker *c, const Expr *argument, const Type *to, Modifiers direction)
{
    const Type *from = argument->type;
    if (!(direction & MODIFIER_OUT))
        return from == to ? 0 : heap_holds(argument, to) ? COST_RESHAPE : convert_cost(c, from, to);
    Cost in = convert_cost(c, from, to), out = convert_cost(c, to->plain, from);
    if (!type_is_numeric(from) || !type_is_numeric(to) || out == COST_IMPOSSIBLE)
        return type_is_numeric(from) ? COST_IMPOSSIBLE : in;
    return direction & MODIFIER_IN ? (in == COST_IMPOSSIBLE ? in : in + out) : out;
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

static void warn_of_loss(Checker *c, const Expr *expr, const Type *to)
{
    const Type *from = expr->type;
    bool narrows = to->width < from->width && !scalar_is_literal(from->scalar) && to->scalar != SCALAR_BOOL &&
                   from->scalar != SCALAR_BOOL && scalar_is_float(from->scalar) == scalar_is_float(to->scalar);
    if (to->leaf_count < from->leaf_count || (narrows && expr->kind != EXPR_CONSTANT)) {
        if (!diag_warning_enabled(c->context, WARNING_CONVERSION, expr->location))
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
                           "implicit conversion to '%s' changes %g to %g", spell(c, to), expr->real, kept);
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
    if (type_is_numeric(expr->type) && type_is_numeric(to) && numeric_cost(expr->type, to) != COST_IMPOSSIBLE) {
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
    Expr *converted = convert_other(c, expr, to);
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
    while (argument->kind == EXPR_CONVERT || (argument->kind == EXPR_CONSTRUCT && argument->flags & EXPR_BY_MEMBERS &&
                                              construct_can_flatten(to, argument->operands[0]->type, true))) {
        if (argument->type->leaf_count != argument->operands[0]->type->leaf_count)
            break;
        argument = argument->operands[0];
    }
    Expr *same = argument->type == to || argument->type->kind == TYPE_PARTIAL ? NULL : convert_other(c, argument, to);
    if (same) {
        argument = same;
        to = same->type;
    }
    if (!expr_write(c, argument, argument->location))
        return c->error;
    Expr *reference = expr_create(c, EXPR_REFERENCE, to, argument->location, OPERANDS(argument));
    reference->flags |= EXPR_HAS_EFFECTS | EXPR_COPIES_OUT | (direction & MODIFIER_IN ? EXPR_COPIES_IN : 0);
    return reference;
}

void convert_for_declaration(Expr *value, const Declared *declared)
{
    if (value->kind == EXPR_HEAP && declared->modifiers & MODIFIER_GLOBALLYCOHERENT)
        value->flags |= EXPR_IS_COHERENT;
}
