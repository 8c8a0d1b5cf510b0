#include "support/text.h"

#include <stdio.h>
#include <string.h>

void text_append(Arena *arena, Text *text, const char *characters, size_t length)
{
    ARRAY_RESERVE(arena, text, text->count + length + 1);
    if (length)
        memcpy(text->items + text->count, characters, length);
    text->count += (uint32_t)length;
    text->items[text->count] = 0;
}

void text_put(Arena *arena, Text *text, const char *string)
{
    text_append(arena, text, string, strlen(string));
}

void text_vprintf(Arena *arena, Text *text, const char *format, va_list arguments)
{
    char small[256];
    va_list again;
    va_copy(again, arguments);
    int printed = vsnprintf(small, sizeof small, format, again);
    va_end(again);
    size_t length = printed < 0 ? 0 : (size_t)printed;
    if (length < sizeof small) {
        text_append(arena, text, small, length);
        return;
    }
    ARRAY_RESERVE(arena, text, text->count + length + 1);
    vsnprintf(text->items + text->count, length + 1, format, arguments);
    text->count += (uint32_t)length;
}

void text_printf(Arena *arena, Text *text, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(arena, text, format, arguments);
    va_end(arguments);
}

char *text_format(Arena *arena, const char *format, ...)
{
    Text text = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(arena, &text, format, arguments);
    va_end(arguments);
    return text.items;
}

static int lower_case(char c)
{
    return c >= 'A' && c <= 'Z' ? c - 'A' + 'a' : c;
}

bool text_equal_ignoring_case(const char *a, const char *b)
{
    for (; lower_case(*a) == lower_case(*b); a++, b++) {
        if (!*a)
            return true;
    }
    return false;
}

enum { LONGEST_SUGGESTION = 63 };

/* Insertions, deletions, substitutions and swaps of neighbours cost one each; letter case is free. */
static size_t edit_distance(const char *a, size_t a_length, const char *b, size_t b_length)
{
    size_t rows[3][LONGEST_SUGGESTION + 1] = {{0}};
    for (size_t i = 0; i <= a_length; i++) {
        size_t *row = rows[i % 3];
        const size_t *above = rows[(i + 2) % 3], *two_above = rows[(i + 1) % 3];
        for (size_t j = 0; j <= b_length; j++) {
            if (!i || !j) {
                row[j] = i + j;
                continue;
            }
            size_t best = above[j - 1] + (lower_case(a[i - 1]) != lower_case(b[j - 1]));
            best = MINIMUM(best, MINIMUM(above[j], row[j - 1]) + 1);
            if (i > 1 && j > 1 && a[i - 1] == b[j - 2] && a[i - 2] == b[j - 1])
                best = MINIMUM(best, two_above[j - 2] + 1);
            row[j] = best;
        }
    }
    return rows[a_length % 3][b_length];
}

void suggestion_consider(Suggestion *suggestion, const char *candidate)
{
    size_t written = strlen(suggestion->written), length = strlen(candidate), allowed = written / 3;
    if (written > LONGEST_SUGGESTION || length > LONGEST_SUGGESTION || length + allowed < written ||
        written + allowed < length || !strcmp(candidate, suggestion->written))
        return;
    size_t distance = edit_distance(suggestion->written, written, candidate, length);
    if (distance <= allowed && (!suggestion->best || distance < suggestion->distance)) {
        suggestion->best = candidate;
        suggestion->distance = distance;
    }
}
