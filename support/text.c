#include "support/text.h"

#include <math.h>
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
    enum { USUAL_LENGTH = 32 }; /* most results are printed only once */
    ARRAY_RESERVE(arena, text, (size_t)text->count + USUAL_LENGTH);
    size_t room = text->capacity - text->count;
    va_list copy;
    va_copy(copy, arguments);
    int printed = vsnprintf(text->items + text->count, room, format, copy);
    va_end(copy);
    size_t length = printed < 0 ? 0 : (size_t)printed;
    if (length >= room) {
        ARRAY_RESERVE(arena, text, text->count + length + 1);
        vsnprintf(text->items + text->count, length + 1, format, arguments);
    }
    text->count += (uint32_t)length;
}

char *text_real(Arena *arena, double value, int digits)
{
    char *text = text_format(arena, "%.*g", digits, value);
    char *point = text + strspn(text, "-0123456789");
    size_t point_size = strcspn(point, "0123456789e");
    if (isfinite(value) && point_size) {
        *point = '.';
        memmove(point + 1, point + point_size, strlen(point + point_size) + 1);
    }
    return text;
}

const char *text_read_number(const char *text, uint32_t *number)
{
    uint64_t value = 0;
    const char *end = text;
    for (; *end >= '0' && *end <= '9' && value <= UINT32_MAX; end++)
        value = value * 10 + (uint64_t)(*end - '0');
    *number = (uint32_t)value;
    return end == text || value > UINT32_MAX ? NULL : end;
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
