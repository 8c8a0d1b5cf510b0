#include "tools/lsp/positions.h"

#include "support/encoding.h"

typedef struct Character {
    uint32_t bytes, units;
} Character;

/* A byte that is not UTF-8 is one character, as in an editor that reads the file as Latin-1. */
static Character read_character(const char *text, uint32_t room, Encoding encoding)
{
    enum { BEYOND_16_BITS = 4 };
    uint32_t bytes = *text & 0x80 ? MAXIMUM((uint32_t)encoding_read_utf8(text, room, NULL), 1) : 1;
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

TextIndex position_index(Arena *arena, const char *text, uint32_t size, Encoding encoding)
{
    TextIndex index = {0};
    ARRAY_PUSH(arena, &index.line_starts, 0);
    ARRAY_PUSH(arena, &index.wide_ends, 0);
    ARRAY_PUSH(arena, &index.surplus, 0);
    for (uint32_t offset = 0, surplus = 0; offset < size;) {
        if (ends_line(text + offset))
            ARRAY_PUSH(arena, &index.line_starts, offset + 1);
        Character character = read_character(text + offset, size - offset, encoding);
        offset += character.bytes;
        if (character.bytes > character.units) {
            surplus += character.bytes - character.units;
            ARRAY_PUSH(arena, &index.wide_ends, offset);
            ARRAY_PUSH(arena, &index.surplus, surplus);
        }
    }
    return index;
}

/* The index of the last item that is at most the offset. */
static uint32_t last_up_to(const Words *offsets, uint32_t offset)
{
    uint32_t found = 0;
    FIND_LAST(found, offsets->count, i, offsets->items[i] <= offset)
    return found;
}

static uint32_t units_before(const TextIndex *index, uint32_t offset)
{
    return offset - index->surplus.items[last_up_to(&index->wide_ends, offset)];
}

LineColumn position_of_offset(const TextIndex *index, uint32_t offset)
{
    uint32_t line = last_up_to(&index->line_starts, offset);
    return (LineColumn){line, units_before(index, offset) - units_before(index, index->line_starts.items[line])};
}
