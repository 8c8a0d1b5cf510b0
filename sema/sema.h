/* Semantic analysis: from syntax to a checked program in which every conversion is explicit. */
#ifndef HLSLC_SEMA_SEMA_H
#define HLSLC_SEMA_SEMA_H

#include "sema/program.h"

/* Marks the names that built-ins have. Comes before parsing, for which sema_classify_builtin reads the marks. */
void sema_declare_builtin_names(Arena *arena, NameTable *names);
NameClass sema_classify_builtin(Context *context, BuiltinScope scope, const Name *name);

typedef struct Checker Checker;

Checker *sema_begin(Context *context);

/* A checker that goes on from where another stopped, perhaps in another compilation, and leaves that one as it is. */
Checker *sema_continue(Context *context, const Checker *earlier);

/* Checks the next declarations of the global scope, also after syntax errors. */
void sema_check_globals(Checker *checker, const AstDecl *globals);

/* The result may be lowered only if no error has been reported. */
Program *sema_finish(Checker *checker);

#endif
