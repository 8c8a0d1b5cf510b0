/* Writing text as a JSON string. */
#ifndef HLSLC_SUPPORT_JSON_H
#define HLSLC_SUPPORT_JSON_H

#include "support/text.h"

/* The bytes of the well-formed UTF-8 character that starts `text`, or 0. */
size_t utf8_character_size(const char *text, size_t room);

/* Appends the string between quotes. A byte that is not UTF-8 is taken for Latin-1. */
void json_put_string(Arena *arena, Text *output, const char *text);

#endif
