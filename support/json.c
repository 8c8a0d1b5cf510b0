#include "support/json.h"

#include "support/encoding.h"

#include <string.h>

void json_put_string(Arena *arena, Text *output, const char *text)
{
    text_put(arena, output, "\"");
    for (size_t room = strlen(text), size; room; text += size, room -= size) {
        size = encoding_read_utf8(text, room, NULL);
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
