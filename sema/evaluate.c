/* Constant expressions. A value is the array of its leaves. */
#include "sema/interpret.h"
#include "sema/intrinsic.h"

#include <math.h>
#include <string.h>

enum { MOST_OPERANDS = 3 };

static Scalar *new_value(Checker *c, const Type *type)
{
    return interpret_is_running(c) ? interpret_allocate(c, type) : ARENA_ARRAY(c->arena, Scalar, type->leaf_count + 1);
}

/* Converts `source` to the leaves of `type`, stepping by `stride`; returns the number of leaves. */
static uint32_t convert_leaves(Scalar *target, const Scalar *source, size_t stride, const Type *type)
{
    uint32_t done = 0;
    if (type->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; i < type->field_count; i++)
            done += convert_leaves(target + done, source + done * stride, stride, type->fields[i].declared.type);
    }
    while (done < type->leaf_count) {
        if (type->kind == TYPE_ARRAY) {
            done += convert_leaves(target + done, source + done * stride, stride, type->element);
        } else {
            target[done] = scalar_convert(source[done * stride], type);
            done++;
        }
    }
    return done;
}

static const Scalar *evaluate_construct(Checker *c, const Expr *expr)
{
    Scalar *leaves = NULL;
    uint32_t count = 0, wanted = expr->type->leaf_count;
    for (uint32_t i = 0; i < expr->count; i++) {
        const Scalar *operand = evaluate(c, expr->operands[i]);
        if (!operand)
            return NULL;
        leaves = leaves ? leaves : new_value(c, expr->type);
        for (uint32_t k = 0; k < expr->operands[i]->type->leaf_count && count < wanted; k++)
            leaves[count++] = operand[k];
    }
    if (leaves)
        convert_leaves(leaves, leaves, 1, expr->type);
    return leaves;
}

const Scalar *evaluate_conversion(Checker *c, const Scalar *operand, const Type *from, const Type *to)
{
    Scalar *result = new_value(c, to);
    if (from->kind != TYPE_MATRIX || to->kind != TYPE_MATRIX || from->leaf_count == 1) {
        convert_leaves(result, operand, from->leaf_count > 1, to);
        return result;
    }
    for (uint32_t i = 0; i < to->leaf_count; i++)
        result[i] = scalar_convert(operand[i / to->columns * from->columns + i % to->columns], to);
    return result;
}

static const Scalar *field_leaves(const Expr *expr, const Scalar *whole)
{
    for (const Field *field = expr->operands[0]->type->fields; field != expr->field; field++)
        whole += field->declared.type->leaf_count;
    return whole;
}

static bool reinterpret(Scalar value, const Type *from, const Type *to, Scalar *result)
{
    uint32_t bits = (uint32_t)value.integer;
    float real = scalar_is_float(from->scalar) ? (float)value.real : 0;
    if (from->width != 32 || to->width != 32 || isnan(real))
        return false;
    if (scalar_is_float(from->scalar))
        memcpy(&bits, &real, sizeof bits);
    memcpy(&real, &bits, sizeof bits);
    if (!scalar_is_float(to->scalar)) {
        *result = scalar_convert((Scalar){.kind = SCALAR_UINT, .integer = bits}, to);
        return true;
    }
    *result = (Scalar){.kind = to->scalar, .real = real};
    return !isnan(real); /* whose payload a double would not keep */
}

static bool evaluate_intrinsic(const Checker *c, const Expr *expr, const Scalar *operands, Scalar *result)
{
    Role role = intrinsic_row(expr->intrinsic)->role;
    const Type *type = expr->type;
    if (role == ROLE_BITCAST)
        return reinterpret(operands[0], expr->operands[0]->type, type, result);
    bool is_abs = role == ROLE_ABS, is_min = role == ROLE_MIN;
    if (!is_abs && !is_min && role != ROLE_MAX)
        return false;
    if (!scalar_is_integer(type->scalar)) {
        double a = operands[0].real, b = operands[1].real;
        *result = (Scalar){.kind = type->scalar, .real = is_abs ? fabs(a) : is_min ? fmin(a, b) : fmax(a, b)};
        return scalar_is_float(type->scalar) && c->options->hlsl_version > 2021; /* which has constexpr */
    }
    Scalar other = is_abs ? operands[0] : operands[1], less = {0};
    if (is_abs && scalar_is_signed(type->scalar))
        other = scalar_unary(OPERATOR_NEGATE, other, type);
    scalar_binary(OPERATOR_LESS, operands[0], other, type, &less);
    *result = (less.integer != 0) == is_min ? operands[0] : other;
    return true;
}

static const Scalar *evaluate_componentwise(Checker *c, const Expr *expr, const Scalar *const *operands)
{
    Scalar *result = new_value(c, expr->type);
    const Type *first = expr->operands[0]->type;
    for (uint32_t i = 0; i < expr->type->leaf_count; i++) {
        Scalar each[MOST_OPERANDS] = {{0}};
        for (uint32_t k = 0; k < expr->count; k++)
            each[k] = operands[k][i < expr->operands[k]->type->leaf_count ? i : 0];
        bool is_known = true;
        if (expr->kind == EXPR_UNARY)
            result[i] = scalar_unary(expr->op, each[0], first);
        else if (expr->kind == EXPR_SELECT)
            result[i] = each[each[0].integer ? 1 : 2];
        else if (expr->kind == EXPR_BINARY)
            is_known = scalar_binary(expr->op, each[0], each[1], first, &result[i]);
        else
            is_known = evaluate_intrinsic(c, expr, each, &result[i]);
        if (!is_known)
            return NULL;
    }
    return result;
}

static const Scalar *evaluate_operation(Checker *c, const Expr *expr, const Scalar *const *operands)
{
    const Type *first = expr->operands[0]->type;
    Scalar *result = NULL;
    switch (expr->kind) {
    case EXPR_FIELD:
        return field_leaves(expr, operands[0]);
    case EXPR_INDEX:
        if (!expr->type->leaf_count || operands[1]->integer >= first->leaf_count / expr->type->leaf_count)
            return NULL;
        return operands[0] + operands[1]->integer * expr->type->leaf_count;
    case EXPR_SWIZZLE:
        result = new_value(c, expr->type);
        for (uint32_t i = 0; i < expr->type->leaf_count; i++)
            result[i] = operands[0][expr->components[i] / 4 * first->columns + expr->components[i] % 4];
        return result;
    case EXPR_CONVERT:
        return evaluate_conversion(c, operands[0], first, expr->type);
    case EXPR_FILL:
        result = new_value(c, expr->type);
        convert_leaves(result, operands[0], 0, expr->type);
        return result;
    case EXPR_COMMA:
        return operands[1];
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_SELECT:
    case EXPR_INTRINSIC:
        return evaluate_componentwise(c, expr, operands);
    default:
        return NULL;
    }
}

static const Scalar *evaluate_lazily(Checker *c, const Expr *expr)
{
    const Scalar *condition = evaluate(c, expr->operands[0]);
    if (!condition)
        return NULL;
    if (expr->kind == EXPR_CONDITIONAL)
        return evaluate(c, expr->operands[condition->integer ? 1 : 2]);
    return (condition->integer != 0) == (expr->op == OPERATOR_AND) ? evaluate(c, expr->operands[1]) : condition;
}

static const Scalar *evaluate_variable(Checker *c, const Variable *variable)
{
    if (variable->is_specialized && c->at.uses_defaults)
        return evaluate(c, variable->initializer);
    return variable->storage == STORAGE_SPEC_CONSTANT && !c->at.uses_defaults ? NULL : variable->value;
}

const Scalar *evaluate_node(Checker *c, const Expr *expr)
{
    if (expr->kind == EXPR_CONSTANT) {
        Scalar *value = new_value(c, expr->type);
        *value = expr_scalar(expr);
        return value;
    }
    if (expr->kind == EXPR_VARIABLE)
        return evaluate_variable(c, expr->variable);
    if (expr->kind == EXPR_CONSTRUCT)
        return evaluate_construct(c, expr);
    if (expr->kind == EXPR_CONDITIONAL || expr->kind == EXPR_LOGICAL)
        return evaluate_lazily(c, expr);
    if (!expr->count || expr->count > MOST_OPERANDS)
        return NULL;
    const Scalar *operands[MOST_OPERANDS] = {0};
    for (uint32_t i = 0; i < MOST_OPERANDS; i++) {
        operands[i] = i < expr->count ? evaluate(c, expr->operands[i]) : operands[0];
        if (!operands[i])
            return NULL;
    }
    return evaluate_operation(c, expr, operands);
}

const Scalar *evaluate(Checker *c, const Expr *expr)
{
    const Type *type = expr->type;
    if (interpret_is_running(c))
        return interpret_value(c, expr);
    if ((type->holds & ~(uint32_t)HOLDS_ARRAY) != HOLDS_NUMBER || type->leaf_count > MOST_LEAVES)
        return NULL;
    if (expr->flags & EXPR_HAS_EFFECTS)
        return interpret_is_needed(c, expr) ? interpret_run(c, expr) : NULL;
    context_check_stack(c->context, expr->location);
    return evaluate_node(c, expr);
}

bool evaluate_integer(Checker *c, const Expr *expr, const char *what, int64_t *value)
{
    bool is_integer =
        type_is_numeric(expr->type) && expr->type->leaf_count == 1 && !scalar_is_float(expr->type->scalar);
    const Scalar *constant = is_integer ? evaluate(c, expr) : NULL;
    if (constant) {
        *value = (int64_t)constant->integer;
    } else if (!expr_failed(expr)) {
        report_error(c, expr->location, "%s must be an integer constant%s", what,
                     evaluate_is_specialized(expr) ? ", and a specialization constant is not known until later" : "");
        report_range(c, expr);
        evaluate_explain(c, expr);
    }
    return constant;
}

/* OpSpecConstantOp computes with integers and bools only. `budget` bounds the size of the expression. */
static bool is_specializable(const Expr *expr, bool *depends, int *budget)
{
    const Type *type = expr->type;
    bool is_word = type->kind == TYPE_SCALAR && !scalar_is_float(type->scalar) &&
                   (type->width == 32 || type->scalar == SCALAR_LITERAL_INT);
    if (!is_word || --*budget < 0)
        return false;
    if (expr->kind == EXPR_VARIABLE) {
        bool is_specialized = expr->variable->storage == STORAGE_SPEC_CONSTANT || expr->variable->is_specialized;
        *depends |= is_specialized;
        return is_specialized || expr->variable->value;
    }
    const unsigned kinds = 1u << EXPR_CONSTANT | 1u << EXPR_CONVERT | 1u << EXPR_UNARY | 1u << EXPR_BINARY |
                           1u << EXPR_LOGICAL | 1u << EXPR_CONDITIONAL | 1u << EXPR_SELECT;
    bool fits = kinds >> expr->kind & 1;
    for (uint32_t i = 0; fits && i < expr->count; i++)
        fits = is_specializable(expr->operands[i], depends, budget);
    return fits;
}

bool evaluate_is_specialized(const Expr *expr)
{
    bool depends = false;
    int budget = 256;
    return is_specializable(expr, &depends, &budget) && depends;
}

uint64_t evaluate_by_default(Checker *c, const Expr *expr)
{
    c->at.uses_defaults = true;
    const Scalar *value = evaluate(c, expr);
    c->at.uses_defaults = false;
    return value ? value->integer : 0;
}
