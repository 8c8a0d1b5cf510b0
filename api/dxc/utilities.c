/* IDxcUtils, the older IDxcLibrary, and the default include handler. None has any state. */
#include "api/dxc/blob.h"
#include "api/dxc/classes.h"
#include "api/dxc/real.h"
#include "api/dxc/unicode.h"
#include "support/platform.h"

#include <stdlib.h>
#include <string.h>

static Status fail(Status status, void **result)
{
    if (result)
        *result = NULL;
    return status;
}

static Status slice(void *self, void *blob, uint32_t offset, uint32_t size, void **result)
{
    (void)self;
    if (!blob)
        return fail(E_POINTER, result);
    Buffer whole = blob_contents(blob);
    if (!offset && !size)
        size = (uint32_t)whole.size;
    if (offset > whole.size || size > whole.size - offset)
        return fail(E_INVALIDARG, result);
    Buffer part = {size ? (const char *)whole.data + offset : NULL, size, whole.code_page};
    return object_hand_over(blob_pin(part, blob), &ID_BLOB, result);
}

static Status pin(void *self, const void *data, uint32_t size, uint32_t code_page, void **blob)
{
    (void)self;
    return object_hand_over(blob_pin((Buffer){data, data ? size : 0, code_page}, NULL), &ID_BLOB, blob);
}

static Status copy(void *self, const void *data, uint32_t size, uint32_t code_page, void **blob)
{
    (void)self;
    return object_hand_over(blob_copy((Buffer){data, data ? size : 0, code_page}), &ID_BLOB, blob);
}

static Status adopt(void *self, void *data, void *allocator, uint32_t size, uint32_t code_page, void **blob)
{
    (void)self;
    Buffer contents = {data, data ? size : 0, code_page};
    return object_hand_over(blob_adopt(contents, data, allocator ? allocator : blob_shared_allocator()), &ID_BLOB,
                            blob);
}

/* Zeros follow the contents, for callers who take them for a string. */
static void *file_blob(const FileContents *file, uint32_t code_page)
{
    void *memory = calloc(1, file->size + sizeof(uint32_t));
    return memory ? blob_adopt((Buffer){memcpy(memory, file->data, file->size), file->size, code_page}, memory, NULL)
                  : NULL;
}

static Status load_file(void *self, const wchar_t *wide_path, const uint32_t *code_page, void **blob)
{
    (void)self;
    char *path = wide_path ? unicode_narrow(wide_path) : NULL;
    if (!path)
        return fail(wide_path ? E_OUTOFMEMORY : E_POINTER, blob);
    Arena arena = {0};
    FileContents file;
    int error = platform_read_file(&arena, path, &file);
    Status status =
        error ? fail(E_FROM_ERRNO(error), blob)
              : object_hand_over(file_blob(&file, code_page ? *code_page : CODE_PAGE_UNKNOWN), &ID_BLOB, blob);
    arena_free(&arena);
    free(path);
    return status;
}

static Status load_include(void *self, const wchar_t *path, void **blob)
{
    return load_file(self, path, NULL, blob);
}

static Status create_include_handler(void *self, void **handler)
{
    static const IncludeMethods methods = {UNKNOWN_METHODS, load_include};
    static const Class class = {sizeof(Object), NULL, {{&methods, {&ID_INCLUDE_HANDLER}}}};
    (void)self;
    return object_hand_over(object_create(&class), &ID_INCLUDE_HANDLER, handler);
}

static Status as_stream(void *self, void *blob, void **stream)
{
    (void)self;
    return blob ? object_hand_over(stream_create(blob), &ID_STREAM, stream) : fail(E_POINTER, stream);
}

static Status convert(void *blob, uint32_t code_page, void **text)
{
    return blob ? object_hand_over(blob_convert(blob_contents(blob), code_page), &ID_BLOB, text)
                : fail(E_POINTER, text);
}

static Status as_utf8(void *self, void *blob, void **text)
{
    (void)self;
    return convert(blob, CODE_PAGE_UTF8, text);
}

static Status as_wide(void *self, void *blob, void **text)
{
    (void)self;
    return convert(blob, CODE_PAGE_WIDE, text);
}

/* These three read DXIL, so they are the real DXC's. */
static Status container_part(void *self, const Buffer *container, uint32_t part, void **data, uint32_t *size)
{
    (void)self;
    void *real = real_object(&CLASS_UTILITIES, &ID_UTILITIES);
    return real ? real_finish(real, METHODS(Utilities, real)->container_part(real, container, part, data, size))
                : E_NOTIMPL;
}

static Status create_reflection(void *self, const Buffer *data, const Guid *id, void **reflection)
{
    (void)self;
    void *real = real_object(&CLASS_UTILITIES, &ID_UTILITIES);
    return real ? real_finish(real, METHODS(Utilities, real)->create_reflection(real, data, id, reflection))
                : E_NOTIMPL;
}

static Status debug_contents(void *self, void *debug_blob, void **hash, void **container)
{
    (void)self;
    void *real = real_object(&CLASS_UTILITIES, &ID_UTILITIES);
    return real ? real_finish(real, METHODS(Utilities, real)->debug_contents(real, debug_blob, hash, container))
                : E_NOTIMPL;
}

static const UtilitiesMethods UTILITIES_METHODS = {
    .unknown = UNKNOWN_METHODS,
    .slice = slice,
    .pin = pin,
    .adopt = adopt,
    .copy = copy,
    .load_file = load_file,
    .as_stream = as_stream,
    .create_include_handler = create_include_handler,
    .as_utf8 = as_utf8,
    .as_wide = as_wide,
    .container_part = container_part,
    .create_reflection = create_reflection,
    .build_arguments = arguments_build,
    .debug_contents = debug_contents,
};

static const LibraryMethods LIBRARY_METHODS = {
    UNKNOWN_METHODS, object_not_implemented, slice,     load_file, pin,     copy,
    adopt,           create_include_handler, as_stream, as_utf8,   as_wide,
};

void *utilities_create(void)
{
    static const Class class = {
        sizeof(Object), NULL, {{&UTILITIES_METHODS, {&ID_UTILITIES}}, {&LIBRARY_METHODS, {&ID_LIBRARY}}}};
    return object_create(&class);
}
