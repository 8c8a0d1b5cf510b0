#include "support/encoding.h"

#include "support/array.h"

#include <string.h>

enum { FIRST_SURROGATE = 0xd800, FIRST_LOW_SURROGATE = 0xdc00, SURROGATE_BITS = 10 };
enum { REPLACEMENT_CHARACTER = 0xfffd, FIRST_WIDE_CHARACTER = 0x10000, LAST_CHARACTER = 0x10ffff };

/* UTF-32's little-endian mark starts with UTF-16's, so it comes first. */
static const EncodedText marks[] = {
    {"\xef\xbb\xbf", 3, 1, false}, {"\xff\xfe\0\0", 4, 4, false}, {"\0\0\xfe\xff", 4, 4, true},
    {"\xff\xfe", 2, 2, false},     {"\xfe\xff", 2, 2, true},
};

static bool is_character(uint32_t code)
{
    return code <= LAST_CHARACTER && code >> (SURROGATE_BITS + 1) != FIRST_SURROGATE >> (SURROGATE_BITS + 1);
}

/* Past the end, units are zero. */
static uint32_t unit_at(EncodedText text, size_t offset)
{
    uint32_t unit = 0;
    for (size_t i = 0; offset + text.unit_size <= text.size && i < text.unit_size; i++)
        unit = unit << 8 | (unsigned char)text.bytes[offset + (text.big_endian ? i : text.unit_size - 1 - i)];
    return unit;
}

EncodedText encoding_trim(EncodedText text)
{
    for (const EncodedText *mark = marks; mark < marks + COUNT(marks); mark++) {
        if (text.size >= mark->size && !memcmp(text.bytes, mark->bytes, mark->size)) {
            text = (EncodedText){text.bytes + mark->size, text.size - mark->size, mark->unit_size, mark->big_endian};
            break;
        }
    }
    text.size -= text.size % text.unit_size;
    while (text.size && !unit_at(text, text.size - text.unit_size))
        text.size -= text.unit_size;
    return text;
}

size_t encoding_utf8_bound(EncodedText text)
{
    return text.unit_size == 2 ? text.size / 2 * 3 : text.size;
}

static size_t write_character(char *output, uint32_t code)
{
    static const unsigned char leads[] = {0, 0xc0, 0xe0, 0xf0};
    code = is_character(code) ? code : REPLACEMENT_CHARACTER;
    unsigned following = (code >= 0x80) + (code >= 0x800) + (code >= FIRST_WIDE_CHARACTER);
    output[0] = (char)(leads[following] | code >> 6 * following);
    for (unsigned i = 1; i <= following; i++)
        output[i] = (char)(0x80 | (code >> 6 * (following - i) & 0x3f));
    return following + 1;
}

size_t encoding_write_utf8(EncodedText text, char *output)
{
    if (text.unit_size == 1) {
        if (text.size)
            memcpy(output, text.bytes, text.size);
        return text.size;
    }
    size_t size = 0;
    for (size_t offset = 0; offset < text.size; offset += text.unit_size) {
        uint32_t code = unit_at(text, offset);
        uint32_t high = code - FIRST_SURROGATE, low = unit_at(text, offset + text.unit_size) - FIRST_LOW_SURROGATE;
        if (!((high | low) >> SURROGATE_BITS)) {
            code = FIRST_WIDE_CHARACTER + (high << SURROGATE_BITS | low);
            offset += text.unit_size;
        }
        size += write_character(output + size, code);
    }
    return size;
}

size_t encoding_read_utf8(const char *text, size_t room, uint32_t *code)
{
    static const uint32_t least_of_size[] = {0, 0, 0x80, 0x800, FIRST_WIDE_CHARACTER};
    const unsigned char *bytes = (const unsigned char *)text;
    size_t size = 1 + (bytes[0] >= 0xc0) + (bytes[0] >= 0xe0) + (bytes[0] >= 0xf0);
    if ((bytes[0] & 0xc0) == 0x80 || bytes[0] > 0xf4 || size > room)
        return 0;
    uint32_t value = size == 1 ? bytes[0] : bytes[0] & (0x7fu >> size);
    for (size_t i = 1; i < size; i++) {
        if ((bytes[i] & 0xc0) != 0x80)
            return 0;
        value = value << 6 | (bytes[i] & 0x3f);
    }
    if (value < least_of_size[size] || !is_character(value))
        return 0;
    if (code)
        *code = value;
    return size;
}
