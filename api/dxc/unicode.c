#include "api/dxc/unicode.h"

#include "support/encoding.h"

#include <stdlib.h>
#include <wchar.h>

enum { HIGH_SURROGATE = 0xd800, LOW_SURROGATE = 0xdc00, FIRST_PAIRED = 0x10000 };

size_t unicode_unit_size(uint32_t code_page)
{
    return code_page == CODE_PAGE_UTF32 ? 4 : code_page == CODE_PAGE_UTF16 ? 2 : 1;
}

char *unicode_to_utf8(Buffer text, size_t *length)
{
    EncodedText encoded = encoding_trim((EncodedText){text.data, text.size, unicode_unit_size(text.code_page), false});
    char *output = malloc(encoding_utf8_bound(encoded) + 1);
    if (!output)
        return NULL;
    size_t size = encoding_write_utf8(encoded, output);
    output[size] = 0;
    if (length)
        *length = size;
    return output;
}

wchar_t *unicode_widen(const char *text, size_t size, size_t *length)
{
    wchar_t *output = calloc(size + 1, sizeof(wchar_t));
    size_t count = 0;
    for (size_t i = 0; output && i < size;) {
        uint32_t code = (unsigned char)text[i];
        size_t taken = encoding_read_utf8(text + i, size - i, &code);
        if (sizeof(wchar_t) == 2 && code >= FIRST_PAIRED) {
            output[count++] = (wchar_t)(HIGH_SURROGATE + ((code - FIRST_PAIRED) >> 10));
            code = LOW_SURROGATE + (code & 0x3ff);
        }
        output[count++] = (wchar_t)code;
        i += taken ? taken : 1;
    }
    if (length)
        *length = count;
    return output;
}

char *unicode_narrow(const wchar_t *text)
{
    return unicode_to_utf8((Buffer){text, wcslen(text) * sizeof(wchar_t), CODE_PAGE_WIDE}, NULL);
}
