/* IDxcBlob and its text forms. Each function returns a new reference, or NULL when memory runs out. */
#ifndef HLSLC_API_DXC_BLOB_H
#define HLSLC_API_DXC_BLOB_H

#include "api/dxc/object.h"

/* The code page of a blob that does not know its encoding, and of one that is not text at all. */
#define CODE_PAGE_UNKNOWN UINT32_MAX
#define CODE_PAGE_BINARY (UINT32_MAX - 1)

/* Points at the caller's memory. Holds a reference to `owner`, which may be NULL. */
void *blob_pin(Buffer contents, void *owner);

/* Frees `memory`, which holds the contents, through `allocator` or else with free; at once if it fails. */
void *blob_adopt(Buffer contents, void *memory, void *allocator);

/* The allocator for memory that a caller gives without one. */
void *blob_shared_allocator(void);

/* UTF-8 and wide text gain a terminator if they lack one. */
void *blob_copy(Buffer contents);

/* Converts to terminated text, in CODE_PAGE_UTF8 or CODE_PAGE_WIDE. */
void *blob_convert(Buffer text, uint32_t code_page);

/* Works on callers' own blobs too. */
Buffer blob_contents(void *blob);

/* IStream, for reading only. */
void *stream_create(void *blob);

#endif
