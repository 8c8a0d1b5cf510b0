/* What evaluate.c, which knows the operations, and interpret.c, which runs constexpr functions, ask of each other. */
#ifndef HLSLC_SEMA_INTERPRET_H
#define HLSLC_SEMA_INTERPRET_H

#include "sema/expressions.h"

/* Larger values are computed by the shader. */
enum { MOST_LEAVES = 1 << 18 };

/* ---- evaluate.c ---- */

/* An expression that writes nothing itself. Its operands go through evaluate(). */
const Scalar *evaluate_node(Checker *c, const Expr *expr);
const Scalar *evaluate_conversion(Checker *c, const Scalar *operand, const Type *from, const Type *to);

/* ---- interpret.c ---- */

bool interpret_is_running(const Checker *c);

/* Whether the expression calls a constexpr function. */
bool interpret_is_needed(Checker *c, const Expr *expr);

/* Starts a run, whose result stays. NULL if the expression is not constant. */
const Scalar *interpret_run(Checker *c, const Expr *expr);

/* Within a run, a value and room for one. Both last until the statement ends. */
const Scalar *interpret_value(Checker *c, const Expr *expr);
Scalar *interpret_allocate(Checker *c, const Type *type);

#endif
