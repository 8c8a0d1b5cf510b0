/* Finds the HLSL types behind a module's variables and structs, since the words keep no bit fields and no enums. */
#ifndef HLSLC_API_REFLECT_DECLARATIONS_H
#define HLSLC_API_REFLECT_DECLARATIONS_H

#include "api/reflect/reflect.h"
#include "sema/program.h"

typedef struct Declarations {
    Arena *arena;
    const Program *program; /* NULL when there are only words, and then nothing is found */
    NameTable names;
    ARRAY(const Variable *) uniforms; /* by the id of the name */
} Declarations;

Declarations declarations_index(Arena *arena, const Program *program);

/* The type of the uniform that the module calls so, past any arrays and buffer; or NULL. */
const Type *declarations_uniform(Declarations *declarations, const char *name);

/* Returns `likely` if it has the members of `type`, or else any struct of that name that has; or NULL. */
const Type *declarations_struct(const Declarations *declarations, const Reflected *type, const char *name,
                                const Type *likely);

#endif
