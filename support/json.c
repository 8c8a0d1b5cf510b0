#include "support/json.h"

#include <string.h>

size_t utf8_character_size(const char *text, size_t room)
{
    const unsigned char *bytes = (const unsigned char *)text;
    if (bytes[0] < 0x80)
        return 1;
    size_t size = bytes[0] < 0xe0 ? 2 : bytes[0] < 0xf0 ? 3 : 4;
    if (bytes[0] < 0xc2 || bytes[0] > 0xf4 || size > room)
        return 0;
    uint32_t code = bytes[0] & (0x7fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        code = code << 6 | (bytes[i] & 0x3f);
    }
    bool shortest = size == 2 || code >= (size == 3 ? 0x800u : 0x10000u);
    return shortest && code <= 0x10ffff && (code < 0xd800 || code >= 0xe000) ? size : 0;
}

void json_put_string(Arena *arena, Text *output, const char *text)
{
    text_put(arena, output, "\"");
    for (size_t room = strlen(text), size; room; text += size, room -= size) {
        size = utf8_character_size(text, room);
        if (*text == '"' || *text == '\\') {
            text_printf(arena, output, "\\%c", *text);
        } else if (size && (unsigned char)*text >= ' ') {
            text_append(arena, output, text, size);
        } else {
            text_printf(arena, output, "\\u%04x", (unsigned char)*text);
            size = 1;
        }
    }
    text_put(arena, output, "\"");
}
