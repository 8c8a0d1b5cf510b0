/* Building strings in an arena. */
#ifndef HLSLC_SUPPORT_TEXT_H
#define HLSLC_SUPPORT_TEXT_H

#include "support/array.h"
#include "support/extensions.h"

#include <stdarg.h>
#include <stdbool.h>

/* Once anything is appended, a zero byte follows the `count` characters. */
typedef ARRAY(char) Text;

void text_append(Arena *arena, Text *text, const char *characters, size_t length);
void text_put(Arena *arena, Text *text, const char *string);
void text_vprintf(Arena *arena, Text *text, const char *format, va_list arguments) PRINTF_LIKE(3, 0);
void text_printf(Arena *arena, Text *text, const char *format, ...) PRINTF_LIKE(3, 4);

/* Returns a new string. */
char *text_format(Arena *arena, const char *format, ...) PRINTF_LIKE(2, 3);

/* As `%.*g`, but with a full stop for the point whatever the host's locale. */
char *text_real(Arena *arena, double value, int digits);

/* Reads decimal digits, and returns their end. NULL if there are none, or their value needs more than 32 bits. */
const char *text_read_number(const char *text, uint32_t *number);

/* Letter case is ASCII's, whatever the locale. */
bool text_equal_ignoring_case(const char *a, const char *b);

/* Finds the closest of several candidates, for "did you mean". Start with only `written` set. */
typedef struct Suggestion {
    const char *written;
    const char *best; /* NULL while no candidate is close enough */
    size_t distance;
} Suggestion;

void suggestion_consider(Suggestion *suggestion, const char *candidate);

#endif
