/* The operators. */
#include "sema/expressions.h"

enum { IS_ARITHMETIC = 1 << 0, NEEDS_INTEGERS = 1 << 1, IS_SHIFT = 1 << 2, IS_INCREMENT = 1 << 3 };

static const struct {
    char spelling[3];
    uint8_t traits;
} operators[OPERATOR_COUNT] = {
    [OPERATOR_ADD] = {"+", IS_ARITHMETIC},
    [OPERATOR_SUBTRACT] = {"-", IS_ARITHMETIC},
    [OPERATOR_MULTIPLY] = {"*", IS_ARITHMETIC},
    [OPERATOR_DIVIDE] = {"/", IS_ARITHMETIC},
    [OPERATOR_REMAINDER] = {"%", IS_ARITHMETIC},
    [OPERATOR_SHIFT_LEFT] = {"<<", NEEDS_INTEGERS | IS_SHIFT},
    [OPERATOR_SHIFT_RIGHT] = {">>", NEEDS_INTEGERS | IS_SHIFT},
    [OPERATOR_BIT_AND] = {"&", NEEDS_INTEGERS},
    [OPERATOR_BIT_OR] = {"|", NEEDS_INTEGERS},
    [OPERATOR_BIT_XOR] = {"^", NEEDS_INTEGERS},
    [OPERATOR_LESS] = {"<", 0},
    [OPERATOR_GREATER] = {">", 0},
    [OPERATOR_LESS_EQUAL] = {"<=", 0},
    [OPERATOR_GREATER_EQUAL] = {">=", 0},
    [OPERATOR_EQUAL] = {"==", 0},
    [OPERATOR_NOT_EQUAL] = {"!=", 0},
    [OPERATOR_AND] = {"&&", 0},
    [OPERATOR_OR] = {"||", 0},
    [OPERATOR_COMMA] = {",", 0},
    [OPERATOR_PLUS] = {"+", 0},
    [OPERATOR_NEGATE] = {"-", 0},
    [OPERATOR_NOT] = {"!", 0},
    [OPERATOR_COMPLEMENT] = {"~", NEEDS_INTEGERS},
    [OPERATOR_PRE_INCREMENT] = {"++", IS_INCREMENT},
    [OPERATOR_PRE_DECREMENT] = {"--", IS_INCREMENT},
    [OPERATOR_POST_INCREMENT] = {"++", IS_INCREMENT},
    [OPERATOR_POST_DECREMENT] = {"--", IS_INCREMENT},
};

static bool has_trait(Operator op, unsigned trait)
{
    return operators[op].traits & trait;
}

static bool is_scoped_enum(const Type *type)
{
    return type->kind == TYPE_ENUM && type->record->is_scoped_enum;
}

static bool accepts(Operator op, const Type *type)
{
    return type_is_numeric(type) && !is_scoped_enum(type) &&
           !(has_trait(op, NEEDS_INTEGERS) && scalar_is_float(type->scalar)) &&
           !(op == OPERATOR_REMAINDER && type->scalar == SCALAR_DOUBLE);
}

/* Arithmetic on bools is done in int. */
static ScalarKind promoted(ScalarKind kind)
{
    return kind == SCALAR_BOOL ? SCALAR_INT : kind;
}

static Expr *with_operator(Expr *expr, Operator op)
{
    expr->op = (uint8_t)op;
    return expr;
}

static Expr *check_increment(Checker *c, Operator op, Expr *place, Location location)
{
    if (place->type->scalar == SCALAR_BOOL || place->type->kind == TYPE_ENUM)
        return report_error(c, location, "'%s' cannot be applied to '%s'", operators[op].spelling,
                            spell(c, place->type));
    if (!expr_write(c, place, location))
        return c->error;
    Expr *expr = expr_create(c, EXPR_INCREMENT, place->type, location, OPERANDS(place));
    expr->flags |= EXPR_HAS_EFFECTS | (operator_is_postfix(op) ? 0 : EXPR_IS_PLACE);
    return with_operator(expr, op);
}

Expr *check_unary(Checker *c, const AstExpr *ast)
{
    Operator op = ast->op;
    Expr *operand = convert_contents(c, check_expr(c, ast->left));
    if (expr_failed(operand))
        return operand;
    if (!accepts(op, operand->type)) {
        Expr *call = call_operator(c, operators[op].spelling, &operand, 1, ast->location);
        if (call)
            return call;
        report_error(c, ast->location, "'%s' cannot be applied to '%s'", operators[op].spelling,
                     spell(c, operand->type));
        report_range(c, operand);
        return c->error;
    }
    if (has_trait(op, IS_INCREMENT))
        return check_increment(c, op, operand, ast->location);
    ScalarKind kind = op == OPERATOR_NOT ? SCALAR_BOOL : promoted(operand->type->scalar);
    const Type *type = type_with_scalar(c->types, operand->type, kind);
    const Type *result = operand->type->kind == TYPE_ENUM && op != OPERATOR_NOT ? operand->type : type;
    operand = convert_number(c, operand, type);
    if (operand->kind == EXPR_CONSTANT)
        return expr_constant(c, result, scalar_unary(op, expr_scalar(operand), type), ast->location);
    return convert_number(c, with_operator(expr_create(c, EXPR_UNARY, type, ast->location, OPERANDS(operand)), op),
                          result);
}

static Expr *report_operands(Checker *c, Operator op, const char *suffix, const Expr *left, const Expr *right,
                             Location location)
{
    report_error(c, location, "'%s%s' cannot be applied to '%s' and '%s'", operators[op].spelling, suffix,
                 spell(c, left->type), spell(c, right->type));
    report_range(c, left);
    report_range(c, right);
    return c->error;
}

/* The components' type in which `left op right` is computed. */
static ScalarKind operation_kind(const Checker *c, Operator op, const Expr *left, const Expr *right)
{
    ScalarKind a = left->type->scalar, b = right->type->scalar;
    if (op == OPERATOR_AND || op == OPERATOR_OR)
        return SCALAR_BOOL;
    if (has_trait(op, IS_SHIFT) && a == SCALAR_LITERAL_INT && b != a)
        return b == SCALAR_UINT ? SCALAR_UINT : SCALAR_INT;
    if (has_trait(op, IS_SHIFT))
        return promoted(a);
    ScalarKind common = convert_common_scalar(c, a, b);
    return op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL ? common : promoted(common);
}

/* Changing the components is the operator's own doing, so only a truncation is worth a warning. */
static Expr *convert_operand(Checker *c, Expr *operand, const Type *type)
{
    if (operand->type->leaf_count > type->leaf_count)
        return convert_implicit(c, operand, type);
    return convert_number(c, operand, type);
}

static Expr *short_circuit(Checker *c, Operator op, Expr *left, Expr *right, Location location)
{
    const Type *boolean = scalar_type(c, SCALAR_BOOL);
    if (left->type->leaf_count > 1 || right->type->leaf_count > 1)
        return report_error(c, location, "the operands of '%s' must be scalars in HLSL 2021; use '%s(a, b)'",
                            operators[op].spelling, op == OPERATOR_AND ? "and" : "or");
    left = convert_number(c, left, boolean);
    right = convert_number(c, right, boolean);
    return with_operator(expr_create(c, EXPR_LOGICAL, boolean, location, OPERANDS(left, right)), op);
}

static Expr *numeric_binary(Checker *c, Operator op, Expr *left, Expr *right, Location location)
{
    if ((op == OPERATOR_AND || op == OPERATOR_OR) && c->options->hlsl_version >= 2021)
        return short_circuit(c, op, left, right, location);
    const Type *shape = convert_common_shape(left->type, right->type);
    if (!shape)
        return report_operands(c, op, "", left, right, location);
    const Type *type = type_with_scalar(c->types, shape, operation_kind(c, op, left, right));
    bool is_constant = left->kind == EXPR_CONSTANT && right->kind == EXPR_CONSTANT;
    if (operator_compares(op) && !is_constant)
        type = convert_settled_type(c, type);
    const Type *result = operator_compares(op) ? type_with_scalar(c->types, shape, SCALAR_BOOL) : type;
    left = convert_operand(c, left, type);
    right = convert_operand(c, right, type);
    Scalar folded = {0};
    if (is_constant && scalar_binary(op, expr_scalar(left), expr_scalar(right), type, &folded))
        return expr_constant(c, result, folded, location);
    return with_operator(expr_create(c, EXPR_BINARY, result, location, OPERANDS(left, right)), op);
}

static Expr *check_guarded(Checker *c, const AstExpr *ast, const Expr *condition, bool holds)
{
    Guard guard = {c->at.guard, condition, holds};
    c->at.guard = &guard;
    Expr *expr = check_expr(c, ast);
    c->at.guard = guard.outer;
    return expr;
}

Expr *check_binary(Checker *c, const AstExpr *ast)
{
    Operator op = ast->op;
    Expr *left = op == OPERATOR_COMMA ? check_discarded(c, ast->left) : check_expr(c, ast->left);
    Expr *right = NULL;
    if (op == OPERATOR_AND || op == OPERATOR_OR)
        right = check_guarded(c, ast->right, left, op == OPERATOR_AND);
    else
        right = op == OPERATOR_COMMA ? check_discarded(c, ast->right) : check_expr(c, ast->right);
    if (expr_failed(left) || expr_failed(right))
        return c->error;
    if (op == OPERATOR_COMMA)
        return expr_create(c, EXPR_COMMA, right->type, ast->location, OPERANDS(left, right));
    bool compares_enums = operator_compares(op) && left->type == right->type && left->type->kind == TYPE_ENUM;
    bool keeps_enum = left->type == right->type && left->type->kind == TYPE_ENUM && accepts(op, left->type) &&
                      has_trait(op, IS_ARITHMETIC | NEEDS_INTEGERS);
    if (keeps_enum)
        return convert_number(c, numeric_binary(c, op, left, right, ast->location), left->type);
    if (compares_enums || (accepts(op, left->type) && accepts(op, right->type)))
        return numeric_binary(c, op, left, right, ast->location);
    Expr *call =
        call_operator(c, operators[op].spelling, (Expr *[]){convert_contents(c, left), right}, 2, ast->location);
    return call ? call : report_operands(c, op, "", left, right, ast->location);
}

static Expr *compound_value(Checker *c, Operator op, Expr *place, Expr *value, Location location)
{
    bool computes_in_bool = place->type->scalar == SCALAR_BOOL && has_trait(op, IS_ARITHMETIC);
    if (!accepts(op, place->type) || !accepts(op, value->type) || computes_in_bool ||
        convert_cost(c, value->type, place->type) == COST_IMPOSSIBLE)
        return report_operands(c, op, "=", place, value, location);
    return convert_operand(c, value, type_with_scalar(c->types, place->type, operation_kind(c, op, place, value)));
}

Expr *check_assign(Checker *c, const AstExpr *ast)
{
    Operator op = ast->op;
    Expr *place = check_expr(c, ast->left);
    Expr *value = check_expr(c, ast->right);
    if (expr_failed(place) || expr_failed(value))
        return c->error;
    if (!expr_write(c, place, ast->location))
        return c->error;
    if (place->type->holds & HOLDS_UNSIZED_ARRAY)
        return report_error(c, ast->location, "an array of unknown length cannot be assigned to");
    value = op ? compound_value(c, op, place, value, ast->location) : convert_implicit(c, value, place->type);
    if (expr_failed(value))
        return value;
    const Expr *named = place;
    while (named->kind == EXPR_INDEX)
        named = named->operands[0];
    if (named->kind == EXPR_VARIABLE || named->kind == EXPR_FIELD)
        convert_for_declaration(value,
                                named->kind == EXPR_FIELD ? &named->field->declared : &named->variable->declared);
    Expr *expr = expr_create(c, EXPR_ASSIGN, place->type, ast->location, OPERANDS(place, value));
    expr->flags |= EXPR_HAS_EFFECTS | EXPR_IS_PLACE;
    return with_operator(expr, op);
}

static bool type_is_condition(const Type *type)
{
    return type_is_numeric(type) && type->leaf_count == 1 && !is_scoped_enum(type);
}

Expr *check_condition(Checker *c, Expr *expr)
{
    if (expr_failed(expr))
        return expr;
    if (type_is_condition(expr->type))
        return convert_number(c, expr, scalar_type(c, SCALAR_BOOL));
    report_error(c, expr->location, "a condition must be a scalar, not '%s'%s", spell(c, expr->type),
                 expr->type->kind == TYPE_VECTOR ? "; use 'any' or 'all'" : "");
    report_range(c, expr);
    return c->error;
}

/* The type of `condition ? a : b`, or NULL. */
static const Type *choice_type(Checker *c, const Type *condition, const Type *a, const Type *b)
{
    if (a == b && condition->leaf_count == 1)
        return type_is_numeric(a) || a->kind == TYPE_OBJECT || a->kind == TYPE_POINTER || a->kind == TYPE_SPIRV ||
                       a->kind == TYPE_VOID
                   ? a
                   : NULL;
    if (!accepts(OPERATOR_ADD, a) || !accepts(OPERATOR_ADD, b))
        return NULL;
    const Type *shape = convert_common_shape(a, b);
    if (shape && condition->leaf_count > 1)
        shape = convert_common_shape(condition, shape);
    return shape ? type_with_scalar(c->types, shape, convert_common_scalar(c, a->scalar, b->scalar)) : NULL;
}

Expr *check_conditional(Checker *c, const AstExpr *ast)
{
    Expr *condition = check_expr(c, ast->left);
    Expr *a = check_guarded(c, ast->right, condition, true), *b = check_guarded(c, ast->right->next, condition, false);
    bool is_lazy = c->options->hlsl_version >= 2021;
    bool is_componentwise = type_is_numeric(condition->type) && condition->type->leaf_count > 1;
    if (is_componentwise && c->options->hlsl_version == 2021)
        return report_error(c, condition->location,
                            "the condition of '?:' must be a scalar in HLSL 2021; use 'select(condition, a, b)'");
    condition = is_componentwise ? condition : check_condition(c, condition);
    if (expr_failed(condition) || expr_failed(a) || expr_failed(b))
        return c->error;
    const Type *type = choice_type(c, condition->type, a->type, b->type);
    if (!type) {
        report_error(c, ast->location, "'?:' cannot choose between '%s' and '%s'", spell(c, a->type),
                     spell(c, b->type));
        report_range(c, a);
        report_range(c, b);
        return c->error;
    }
    if (is_componentwise)
        condition = convert_operand(c, condition, type_with_scalar(c->types, type, SCALAR_BOOL));
    if (type_is_numeric(type)) {
        a = convert_operand(c, a, type);
        b = convert_operand(c, b, type);
    }
    if (condition->kind == EXPR_CONSTANT && a->kind == EXPR_CONSTANT && b->kind == EXPR_CONSTANT)
        return condition->integer ? a : b;
    ExprKind kind = (is_lazy && !is_componentwise) || !type_is_numeric(type) ? EXPR_CONDITIONAL : EXPR_SELECT;
    return expr_create(c, kind, type, ast->location, OPERANDS(condition, a, b));
}
