/* Semantic analysis: from syntax to a checked program in which every conversion is explicit. */
#ifndef HLSLC_SEMA_SEMA_H
#define HLSLC_SEMA_SEMA_H

#include "sema/program.h"

/* Parses the source and checks each declaration as it arrives, also after syntax errors. The result may be lowered only
 * if no error has been reported. */
Program *sema_check(Context *context);

NameClass sema_classify_builtin(const Context *context, BuiltinScope scope, const Name *name);

/* Comes before any use of sema_classify_builtin. */
void sema_announce_builtins(Context *context);

#endif
