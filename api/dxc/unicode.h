/* Converting between the encodings of DXC's blobs. Each result is terminated, and is the caller's to free; it is NULL
 * when memory runs out. A `length` may be NULL. */
#ifndef HLSLC_API_DXC_UNICODE_H
#define HLSLC_API_DXC_UNICODE_H

#include "api/dxc/interfaces.h"

/* The bytes of one code unit. */
size_t unicode_unit_size(uint32_t code_page);

/* Drops a byte-order mark, which overrules the code page, and any terminators. */
char *unicode_to_utf8(Buffer text, size_t *length);

/* A byte that is not UTF-8 is taken for Latin-1. */
wchar_t *unicode_widen(const char *text, size_t size, size_t *length);

char *unicode_narrow(const wchar_t *text);

#endif
