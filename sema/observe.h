/* What checking does only for an observer. Call these only when the context has one. */
#ifndef HLSLC_SEMA_OBSERVE_H
#define HLSLC_SEMA_OBSERVE_H

#include "sema/checker.h"
#include "support/observer.h"

/* Comes before the declaration is checked. */
void observe_declaration(Checker *c, const AstDecl *decl);

/* The same for a struct or an enum. */
void observe_definition(Checker *c, const AstDecl *decl);

/* The segment, which has just been looked up, means this symbol after all. */
void observe_correction(Checker *c, const AstPath *segment, const Symbol *symbol);

/* Looks up the function of a call that is given up because an argument is wrong. `object` may be NULL. */
void observe_callee(Checker *c, const AstExpr *callee, Expr *object);

/* ---- observe_pattern.c ---- */

/* The names in the template arguments of a segment that checking has given up at, and of those after it. */
void observe_arguments(Checker *c, const AstPath *path);

/* The names in the types and defaults of a template's parameters, and in the arguments that it is specialized for. */
void observe_template_head(Checker *c, const AstTemplateParameter *parameters, const AstDecl *decl);

#endif
