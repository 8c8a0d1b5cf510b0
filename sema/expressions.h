/* Checking, converting and evaluating expressions. */
#ifndef HLSLC_SEMA_EXPRESSIONS_H
#define HLSLC_SEMA_EXPRESSIONS_H

#include "sema/checker.h"

/* ---- expr.c ---- */

Expr *expr_create(Checker *c, ExprKind kind, const Type *type, Location location, Expr *const *operands,
                  uint32_t count);

/* Expands to the two arguments `operands, count`. */
#define OPERANDS(...) (Expr *const[]){__VA_ARGS__}, sizeof((Expr *const[]){__VA_ARGS__}) / sizeof(Expr *)

Expr *expr_constant(Checker *c, const Type *type, Scalar value, Location location);

Expr *expr_variable(Checker *c, Variable *variable, Location location);

/* The object of the method being checked, or NULL. */
Expr *expr_this(Checker *c, Location location);
Expr *expr_of_symbol(Checker *c, const Symbol *symbol, const AstPath *segment);

/* Reports an expression that cannot be assigned to; otherwise records the write. */
bool expr_write(Checker *c, Expr *place, Location location);

Expr *check_expr(Checker *c, const AstExpr *ast);

/* For the operand of `sizeof` or `__decltype`. */
Expr *check_unevaluated(Checker *c, const AstExpr *ast);

/* For an expression whose value nothing uses. */
Expr *check_discarded(Checker *c, const AstExpr *ast);

static inline bool expr_failed(const Expr *expr)
{
    return expr->type->kind == TYPE_ERROR;
}

static inline Scalar expr_scalar(const Expr *constant)
{
    return (Scalar){.kind = constant->type->scalar, .integer = constant->integer};
}

/* ---- access.c ---- */

Expr *access_field(Checker *c, Expr *object, const Field *field, Location location);

/* The member that `object.path` names in a struct. NULL after an error. */
Symbol *access_find_member(Checker *c, const Expr *object, const AstPath *path);
Expr *access_member(Checker *c, Expr *object, const AstPath *path);

Expr *access_index(Checker *c, Expr *object, Expr *index, Location location);

/* ---- operator.c ---- */

Expr *check_unary(Checker *c, const AstExpr *ast);
Expr *check_binary(Checker *c, const AstExpr *ast);
Expr *check_assign(Checker *c, const AstExpr *ast);
Expr *check_conditional(Checker *c, const AstExpr *ast);

/* To a scalar bool. */
Expr *check_condition(Checker *c, Expr *expr);

/* ---- call.c ---- */

typedef struct Call {
    Expr *object; /* or NULL */
    Expr **arguments;
    uint32_t count;
    const Name *name;
    const AstPath *segment;    /* with any template arguments, or NULL */
    TemplateArguments written; /* those arguments */
    bool is_dependent;         /* on a template's arguments, so that later functions may be found through its own */
    Location location;
} Call;

Expr *check_call(Checker *c, const AstExpr *ast);

/* Calls the operator `spelling` of a struct operand. NULL if there is no such operator. */
Expr *call_operator(Checker *c, const char *spelling, Expr **operands, uint32_t count, Location location);

/* ---- construct.c ---- */

/* A braced list or an expression. For an unsized array, the result's type has the length. */
Expr *check_initializer(Checker *c, const AstExpr *ast, const Type *type);
Expr *check_construct(Checker *c, const AstConstruct *ast);
Expr *construct_value(Checker *c, const Type *type, Expr **arguments, uint32_t count, Location location);

/* A conversion that pairs up leaves, or NULL. `exact` asks for equal leaves on both sides. */
bool construct_can_flatten(const Type *from, const Type *to, bool exact);
Expr *construct_flattened(Checker *c, Expr *expr, const Type *to, Location location);

/* ---- convert.c ---- */

typedef uint64_t Cost;
#define COST_IMPOSSIBLE UINT64_MAX

/* Of an implicit conversion. The costs of a call's arguments add up. */
Cost convert_cost(Checker *c, const Type *from, const Type *to);
Cost convert_argument_cost(Checker *c, const Expr *argument, const Type *to, Modifiers direction);

Expr *convert_implicit(Checker *c, Expr *expr, const Type *to);
Expr *convert_explicit(Checker *c, Expr *expr, const Type *to, Location location);

/* Between numeric types whose shapes allow it, without a warning. */
Expr *convert_number(Checker *c, Expr *expr, const Type *to);

/* For a parameter with these MODIFIER_IN and MODIFIER_OUT bits. */
Expr *convert_argument(Checker *c, Expr *argument, const Type *to, Modifiers direction);

/* The same for a method, which DXC lets take a constant for any parameter. */
Expr *convert_method_argument(Checker *c, Expr *argument, const Type *to, Modifiers direction);

/* A resource from a descriptor heap takes its coherence from the variable, parameter or result that receives it. */
void convert_for_declaration(Expr *value, const Declared *declared);

/* Gives a literal the type that it has when nothing else decides. */
Expr *convert_settled(Checker *c, Expr *expr);
const Type *convert_settled_type(Checker *c, const Type *type);

/* The contents of a ConstantBuffer<T>, and anything else unchanged. */
Expr *convert_contents(Checker *c, Expr *expr);

/* NULL if `base` is neither the expression's type nor a base of it. */
Expr *convert_to_base(Checker *c, Expr *expr, const Type *base);

ScalarKind convert_common_scalar(const Checker *c, ScalarKind a, ScalarKind b);

/* The shape in which two numbers are combined, or NULL. */
const Type *convert_common_shape(const Type *a, const Type *b);

/* ---- evaluate.c ---- */

/* The leaves of a constant expression, or NULL if it is not one. */
const Scalar *evaluate(Checker *c, const Expr *expr);

/* After an error for an expression that is not constant, adds a note on the call or statement that is to blame. */
void evaluate_explain(Checker *c, const Expr *expr);

/* Reports an expression that is not an integer constant; `what` names it in the error. */
bool evaluate_integer(Checker *c, const Expr *expr, const char *what, int64_t *value);

/* Whether the expression depends on a specialization constant, in ways that SPIR-V can express. */
bool evaluate_is_specialized(const Expr *expr);

/* Its value if the host specializes nothing, or 0 if that divides by zero. */
uint64_t evaluate_by_default(Checker *c, const Expr *expr);

#endif
