/* Turning a shader's names into names that C and C++ accept. */
#ifndef HLSLC_API_REFLECT_C_NAMES_H
#define HLSLC_API_REFLECT_C_NAMES_H

#include "support/names.h"

const char *c_identifier(Arena *arena, const char *text);

/* As c_identifier, and numbered if `taken` holds the name already. Adds it to `taken`. */
const char *c_unique_identifier(Arena *arena, NameTable *taken, const char *text);

#endif
