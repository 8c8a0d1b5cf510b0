/* Unicode's encodings. Everything inside hlslc is UTF-8. */
#ifndef HLSLC_SUPPORT_ENCODING_H
#define HLSLC_SUPPORT_ENCODING_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef struct EncodedText {
    const char *bytes;
    size_t size;
    size_t unit_size; /* 1 for UTF-8, 2 for UTF-16 and 4 for UTF-32 */
    bool big_endian;
} EncodedText;

/* Drops a byte-order mark, which overrules the stated encoding, and the terminators that callers often count. */
EncodedText encoding_trim(EncodedText text);

/* No more bytes than this are written by encoding_write_utf8. */
size_t encoding_utf8_bound(EncodedText text);

/* Returns the size of the output, which is not terminated. A wide unit that is no character becomes U+FFFD. */
size_t encoding_write_utf8(EncodedText text, char *output);

/* Returns the size of the well-formed UTF-8 character that starts `text`, or 0. `code` may be NULL. */
size_t encoding_read_utf8(const char *text, size_t room, uint32_t *code);

#endif
