/* Writing text as a JSON string. */
#ifndef HLSLC_SUPPORT_JSON_H
#define HLSLC_SUPPORT_JSON_H

#include "support/text.h"

/* Appends the string between quotes. A byte that is not UTF-8 is taken for Latin-1. */
void json_put_string(Arena *arena, Text *output, const char *text);

#endif
