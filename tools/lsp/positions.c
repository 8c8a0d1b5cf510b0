#include "tools/lsp/positions.h"

#include "support/encoding.h"

typedef struct Character {
    uint32_t bytes, units;
} Character;

/* A byte that is not UTF-8 is one character, as in an editor that reads the file as Latin-1. */
static Character read_character(const char *text, uint32_t room, Encoding encoding)
{
    enum { BEYOND_16_BITS = 4 };
    uint32_t bytes = MAXIMUM((uint32_t)encoding_read_utf8(text, room, NULL), 1);
    if (encoding == ENCODING_UTF8)
        return (Character){bytes, bytes};
    return (Character){bytes, encoding == ENCODING_UTF16 && bytes == BEYOND_16_BITS ? 2 : 1};
}

static bool ends_line(const char *text)
{
    return *text == '\n' || (*text == '\r' && text[1] != '\n');
}

uint32_t position_to_offset(const char *text, uint32_t size, LineColumn position, Encoding encoding)
{
    uint32_t offset = 0;
    for (uint32_t line = 0; line < position.line && offset < size; offset++)
        line += ends_line(text + offset);
    for (uint32_t left = position.character; offset < size && text[offset] != '\n' && text[offset] != '\r';) {
        Character character = read_character(text + offset, size - offset, encoding);
        if (character.units > left)
            break;
        left -= character.units;
        offset += character.bytes;
    }
    return offset;
}

uint32_t position_count_characters(const char *text, uint32_t size, Encoding encoding)
{
    uint32_t count = 0;
    for (uint32_t offset = 0; offset < size;) {
        Character character = read_character(text + offset, size - offset, encoding);
        count += character.units;
        offset += character.bytes;
    }
    return count;
}

Words position_line_starts(Arena *arena, const char *text, uint32_t size)
{
    Words starts = {0};
    ARRAY_PUSH(arena, &starts, 0);
    for (uint32_t offset = 0; offset < size; offset++) {
        if (ends_line(text + offset))
            ARRAY_PUSH(arena, &starts, offset + 1);
    }
    return starts;
}

LineColumn position_of_offset(const char *text, const Words *line_starts, uint32_t offset, Encoding encoding)
{
    uint32_t line = 0;
    for (uint32_t after = line_starts->count; after - line > 1;) {
        uint32_t middle = line + (after - line) / 2;
        *(line_starts->items[middle] <= offset ? &line : &after) = middle;
    }
    uint32_t start = line_starts->items[line];
    return (LineColumn){line, position_count_characters(text + start, offset - start, encoding)};
}
