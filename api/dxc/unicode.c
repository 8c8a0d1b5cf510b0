#include "api/dxc/unicode.h"

#include <stdlib.h>
#include <string.h>
#include <wchar.h>

enum { BYTE_ORDER_MARK = 0xfeff, REPLACEMENT = 0xfffd, LAST_CHARACTER = 0x10ffff };

typedef struct Units {
    const unsigned char *bytes;
    size_t count, size;
    bool big_endian;
} Units;

size_t unicode_unit_size(uint32_t code_page)
{
    return code_page == CODE_PAGE_WIDE ? 4 : code_page == CODE_PAGE_UTF16 ? 2 : 1;
}

/* Past the end, units are zero. */
static uint32_t unit_at(const Units *units, size_t index)
{
    uint32_t unit = 0;
    for (size_t byte = 0; index < units->count && byte < units->size; byte++) {
        size_t place = units->big_endian ? units->size - 1 - byte : byte;
        unit |= (uint32_t)units->bytes[index * units->size + byte] << 8 * place;
    }
    return unit;
}

static Units find_units(Buffer text)
{
    const unsigned char *bytes = text.data;
    for (size_t size = 4; size >= 2; size /= 2) {
        for (int big_endian = 0; big_endian < 2; big_endian++) {
            Units units = {bytes, text.size / size, size, big_endian};
            if (unit_at(&units, 0) == BYTE_ORDER_MARK)
                return (Units){bytes + size, units.count - 1, size, big_endian};
        }
    }
    if (text.size >= 3 && !memcmp(bytes, "\xef\xbb\xbf", 3))
        return (Units){bytes + 3, text.size - 3, 1, false};
    size_t size = unicode_unit_size(text.code_page);
    return (Units){bytes, text.size / size, size, false};
}

static size_t encode(char *output, uint32_t character)
{
    if (character > LAST_CHARACTER || character >> 11 == 0xd800 >> 11)
        character = REPLACEMENT;
    size_t size = character < 0x80 ? 1 : character < 0x800 ? 2 : character < 0x10000 ? 3 : 4;
    for (size_t i = size - 1; i; i--, character >>= 6)
        output[i] = (char)(0x80 | (character & 0x3f));
    output[0] = (char)(size == 1 ? character : 0xff00u >> size | character);
    return size;
}

char *unicode_to_utf8(Buffer text, size_t *length)
{
    Units units = find_units(text);
    while (units.count && !unit_at(&units, units.count - 1))
        units.count--;
    char *output = malloc(units.count * (units.size == 1 ? 1 : 4) + 1);
    if (!output)
        return NULL;
    size_t size = units.size == 1 ? units.count : 0;
    if (size)
        memcpy(output, units.bytes, size);
    for (size_t i = 0; units.size > 1 && i < units.count; i++) {
        uint32_t character = unit_at(&units, i);
        if (character >> 10 == 0xd800 >> 10 && unit_at(&units, i + 1) >> 10 == 0xdc00 >> 10)
            character = 0x10000 + ((character & 0x3ff) << 10 | (unit_at(&units, ++i) & 0x3ff));
        size += encode(output + size, character);
    }
    output[size] = 0;
    if (length)
        *length = size;
    return output;
}

/* Returns the number of bytes taken. */
static size_t decode(const unsigned char *bytes, size_t room, wchar_t *character)
{
    size_t size = *bytes >= 0xf5 ? 1 : *bytes >= 0xf0 ? 4 : *bytes >= 0xe0 ? 3 : *bytes >= 0xc2 ? 2 : 1;
    uint32_t value = *bytes & 0x7fu >> size;
    for (size_t i = 1; i < size; i++) {
        if (i == room || bytes[i] >> 6 != 2)
            size = 1;
        else
            value = value << 6 | (bytes[i] & 0x3fu);
    }
    *character = (wchar_t)(size == 1 ? *bytes : value);
    return size;
}

wchar_t *unicode_widen(const char *text, size_t size, size_t *length)
{
    wchar_t *output = calloc(size + 1, sizeof(wchar_t));
    size_t count = 0;
    for (size_t i = 0; output && i < size;)
        i += decode((const unsigned char *)text + i, size - i, &output[count++]);
    if (length)
        *length = count;
    return output;
}

char *unicode_narrow(const wchar_t *text)
{
    return unicode_to_utf8((Buffer){text, wcslen(text) * sizeof(wchar_t), CODE_PAGE_WIDE}, NULL);
}
