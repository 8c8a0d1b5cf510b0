/* Semantic analysis: from syntax to a checked program in which every conversion is explicit. */
#ifndef HLSLC_SEMA_SEMA_H
#define HLSLC_SEMA_SEMA_H

#include "sema/program.h"

/* Marks the names that built-ins have. Comes before parsing, for which sema_classify_builtin reads the marks. */
void sema_declare_builtin_names(Context *context);
NameClass sema_classify_builtin(const Context *context, BuiltinScope scope, const Name *name);

/* Checks the declarations, also after syntax errors. The result may be lowered only if no error has been reported. */
Program *sema_check(Context *context, const AstDecl *globals);

#endif
