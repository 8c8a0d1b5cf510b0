#include "api/dxc/blob.h"

#include "api/dxc/system.h"
#include "api/dxc/unicode.h"

#include <stdlib.h>
#include <string.h>

typedef struct Blob {
    Object object;
    Buffer contents;
    void *memory, *allocator, *owner;
} Blob;

/* What an empty blob points at: a terminator in any encoding. */
static const uint32_t NOTHING[1];

static void free_memory(void *memory, void *allocator)
{
    if (allocator)
        METHODS(Allocator, allocator)->deallocate(allocator, memory);
    else
        free(memory);
}

static void clear_blob(void *object)
{
    Blob *blob = object;
    free_memory(blob->memory, blob->allocator);
    release(blob->allocator);
    release(blob->owner);
}

static const void *get_data(void *self)
{
    const Blob *blob = self;
    return blob->contents.size ? blob->contents.data : NOTHING;
}

static size_t get_size(void *self)
{
    return ((Blob *)self)->contents.size;
}

static Status get_encoding(void *self, Boolean *known, uint32_t *code_page)
{
    const Blob *blob = self;
    if (!known || !code_page)
        return E_POINTER;
    *known = blob->contents.code_page != CODE_PAGE_UNKNOWN;
    *code_page = *known ? blob->contents.code_page : CODE_PAGE_DEFAULT;
    return S_OK;
}

static size_t get_length(void *self)
{
    const Buffer *contents = &((Blob *)self)->contents;
    return contents->size ? contents->size / unicode_unit_size(contents->code_page) - 1 : 0;
}

static const BlobMethods BLOB_METHODS = {UNKNOWN_METHODS, get_data, get_size, get_encoding, get_data, get_length};

static const Class BINARY = {sizeof(Blob), clear_blob, {{&BLOB_METHODS, {&ID_BLOB}}}};
static const Class ENCODED = {sizeof(Blob), clear_blob, {{&BLOB_METHODS, {&ID_BLOB, &ID_BLOB_ENCODING}}}};
static const Class UTF8 = {sizeof(Blob), clear_blob, {{&BLOB_METHODS, {&ID_BLOB, &ID_BLOB_ENCODING, &ID_BLOB_UTF8}}}};
static const Class WIDE = {sizeof(Blob), clear_blob, {{&BLOB_METHODS, {&ID_BLOB, &ID_BLOB_ENCODING, &ID_BLOB_WIDE}}}};

static bool is_string_encoding(uint32_t code_page)
{
    return code_page == CODE_PAGE_UTF8 || code_page == CODE_PAGE_WIDE;
}

static bool is_terminated(Buffer text)
{
    size_t unit = unicode_unit_size(text.code_page);
    return !text.size || (text.size % unit == 0 && !memcmp((const char *)text.data + text.size - unit, NOTHING, unit));
}

static Buffer without_mark(Buffer text)
{
    const char *mark = text.code_page == CODE_PAGE_UTF8 ? "\xef\xbb\xbf" : "\xff\xfe\0";
    size_t size = text.code_page == CODE_PAGE_UTF8 ? 3 : sizeof(wchar_t);
    if (!is_string_encoding(text.code_page) || text.size < size || memcmp(text.data, mark, size) != 0)
        return text;
    return (Buffer){(const char *)text.data + size, text.size - size, text.code_page};
}

void *blob_pin(Buffer contents, void *owner)
{
    contents = without_mark(contents);
    const Class *class = contents.code_page == CODE_PAGE_BINARY ? &BINARY : &ENCODED;
    if (is_string_encoding(contents.code_page) && is_terminated(contents))
        class = contents.code_page == CODE_PAGE_UTF8 ? &UTF8 : &WIDE;
    Blob *blob = object_create(class);
    if (blob) {
        blob->contents = contents;
        blob->owner = retain(owner);
    }
    return blob;
}

void *blob_adopt(Buffer contents, void *memory, void *allocator)
{
    Blob *blob = blob_pin(contents, NULL);
    if (!blob) {
        free_memory(memory, allocator);
        return NULL;
    }
    blob->memory = memory;
    blob->allocator = retain(allocator);
    return blob;
}

static unsigned long count_nothing(void *self)
{
    (void)self;
    return 1;
}

static void free_shared(void *self, void *memory)
{
    (void)self;
    system_shared_free(memory);
}

void *blob_shared_allocator(void)
{
    static const AllocatorMethods methods = {{.retain = count_nothing, .release = count_nothing},
                                             .deallocate = free_shared};
    static const AllocatorMethods *const allocator = &methods;
    return (void *)&allocator;
}

void *blob_copy(Buffer contents)
{
    void *memory = calloc(1, contents.size + sizeof NOTHING);
    if (!memory)
        return NULL;
    contents.data = contents.size ? memcpy(memory, contents.data, contents.size) : memory;
    if (is_string_encoding(contents.code_page) && !is_terminated(contents))
        contents.size += unicode_unit_size(contents.code_page);
    return blob_adopt(contents, memory, NULL);
}

void *blob_convert(Buffer text, uint32_t code_page)
{
    size_t length = 0;
    void *memory = unicode_to_utf8(text, &length);
    if (memory && code_page == CODE_PAGE_WIDE) {
        char *narrow = memory;
        memory = unicode_widen(narrow, length, &length);
        free(narrow);
    }
    size_t size = length ? (length + 1) * unicode_unit_size(code_page) : 0;
    return memory ? blob_adopt((Buffer){memory, size, code_page}, memory, NULL) : NULL;
}

Buffer blob_contents(void *blob)
{
    Buffer contents = {METHODS(Blob, blob)->data(blob), METHODS(Blob, blob)->size(blob), CODE_PAGE_UNKNOWN};
    void *text = NULL;
    Boolean known = false;
    uint32_t code_page = 0;
    if (query(blob, &ID_BLOB_ENCODING, &text) < 0 || !text)
        return contents;
    if (METHODS(Blob, text)->encoding(text, &known, &code_page) >= 0 && known)
        contents.code_page = code_page;
    release(text);
    return contents;
}
