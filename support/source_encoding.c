/* A byte-order mark names a file's encoding; without one the bytes are taken as they are. */
#include "support/source_cache.h"

#include <string.h>

typedef struct Encoding {
    char mark[5];
    uint8_t mark_size, unit_size;
    bool big_endian;
} Encoding;

/* UTF-32's little-endian mark starts with UTF-16's, so it comes first. */
static const Encoding encodings[] = {
    {"\xef\xbb\xbf", 3, 1, false}, {"\xff\xfe\0\0", 4, 4, false}, {"\0\0\xfe\xff", 4, 4, true},
    {"\xff\xfe", 2, 2, false},     {"\xfe\xff", 2, 2, true},
};

enum { CONTROL_Z = 0x1a, REPLACEMENT_CHARACTER = 0xfffd };

static uint32_t read_unit(const Encoding *encoding, const char *bytes)
{
    uint32_t unit = 0;
    for (unsigned i = 0; i < encoding->unit_size; i++)
        unit = unit << 8 | (unsigned char)bytes[encoding->big_endian ? i : encoding->unit_size - 1 - i];
    return unit;
}

static char *write_utf8(char *out, uint32_t code)
{
    static const unsigned char lead[] = {0, 0xc0, 0xe0, 0xf0};
    if (code > 0x10ffff || (code >= 0xd800 && code < 0xe000))
        code = REPLACEMENT_CHARACTER;
    unsigned following = (code >= 0x80) + (code >= 0x800) + (code >= 0x10000);
    *out++ = (char)(lead[following] | code >> 6 * following);
    while (following--)
        *out++ = (char)(0x80 | (code >> 6 * following & 0x3f));
    return out;
}

static void convert_to_utf8(Arena *arena, const Encoding *encoding, FileContents *contents)
{
    char *text = arena_alloc(arena, contents->size / 2 * 3 + FILE_PADDING), *out = text;
    size_t step = encoding->unit_size;
    for (size_t i = 0; i + step <= contents->size; i += step) {
        uint32_t code = read_unit(encoding, contents->data + i);
        uint32_t low = read_unit(encoding, contents->data + i + step);
        if (step == 2 && (code & 0xfc00) == 0xd800 && (low & 0xfc00) == 0xdc00) {
            code = 0x10000 + ((code & 0x3ff) << 10) + (low & 0x3ff);
            i += step;
        }
        out = write_utf8(out, code);
    }
    contents->data = text;
    contents->size = (size_t)(out - text);
}

void source_decode(Arena *arena, FileContents *contents)
{
    for (const Encoding *encoding = encodings; encoding < encodings + COUNT(encodings); encoding++) {
        if (contents->size < encoding->mark_size || memcmp(contents->data, encoding->mark, encoding->mark_size) != 0)
            continue;
        contents->data += encoding->mark_size;
        contents->size -= encoding->mark_size;
        if (encoding->unit_size > 1)
            convert_to_utf8(arena, encoding, contents);
        break;
    }
    /* Old editors end a file with Ctrl-Z, and callers often count a string's terminator. */
    while (contents->size && (contents->data[contents->size - 1] == CONTROL_Z || !contents->data[contents->size - 1]))
        contents->data[--contents->size] = 0;
}
