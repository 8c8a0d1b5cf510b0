/* The binary interface of libdxcompiler, declared in C.
 *
 * An object is a pointer to a pointer to its methods, each of which takes the object first. Reference counts are
 * `unsigned long`, and IUnknown has no virtual destructor. 64-bit Windows has only one calling convention. */
#ifndef HLSLC_API_DXC_INTERFACES_H
#define HLSLC_API_DXC_INTERFACES_H

#include "support/extensions.h"

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

typedef int32_t Status; /* HRESULT: negative for a failure */

#define S_OK ((Status)0)
#define S_FALSE ((Status)1)
#define E_NOTIMPL ((Status)0x80004001)
#define E_NOINTERFACE ((Status)0x80004002)
#define E_POINTER ((Status)0x80004003)
#define E_FAIL ((Status)0x80004005)
#define E_OUTOFMEMORY ((Status)0x8007000E)
#define E_INVALIDARG ((Status)0x80070057)
#define E_NO_SUCH_CLASS ((Status)0x80040154)
#define E_FROM_ERRNO(error) ((Status)(0x80070000 | (unsigned)(error)))

enum {
    CODE_PAGE_DEFAULT = 0,
    CODE_PAGE_UTF16 = 1200,
    CODE_PAGE_UTF32 = 12000,
    CODE_PAGE_UTF8 = 65001,
    CODE_PAGE_WIDE = sizeof(wchar_t) == 2 ? CODE_PAGE_UTF16 : CODE_PAGE_UTF32
};

/* BOOL */
#ifdef _WIN32
typedef int32_t Boolean;
#else
typedef bool Boolean;
#endif

/* DXC_OUT_KIND, less the kinds that only DXIL has. */
enum {
    OUT_NONE = 0,
    OUT_OBJECT = 1,
    OUT_ERRORS = 2,
    OUT_DISASSEMBLY = 5,
    OUT_HLSL = 6,
    OUT_TEXT = 7,
    OUT_REMARKS = 11,
    OUT_TIME_REPORT = 12,
    OUT_LIMIT
};

typedef struct Guid {
    uint32_t first;
    uint16_t second, third;
    uint8_t rest[8];
} Guid;

/* The five groups of digits, as an id is written. */
#define DEFINE_GUID(name, a, b, c, d, e)                                                                               \
    static const Guid name = {0x##a, 0x##b, 0x##c, {0x##d >> 8, 0x##d & 255, GUID_TAIL(0x##e##ull)}}
#define GUID_TAIL(n) (n) >> 40, (n) >> 32 & 255, (n) >> 24 & 255, (n) >> 16 & 255, (n) >> 8 & 255, (n)&255

/* clang-format off */
DEFINE_GUID(CLASS_COMPILER,       73e22d93, e6ce, 47f3, b5bf, f0664f39c1b0);
DEFINE_GUID(CLASS_ARGUMENTS,      3e56ae82, 224d, 470f, a1a1, fe3016ee9f9d);
DEFINE_GUID(CLASS_UTILITIES,      6245d6af, 66e0, 48fd, 80b4, 4d271796748c);
DEFINE_GUID(ID_UNKNOWN,           00000000, 0000, 0000, c000, 000000000046);
DEFINE_GUID(ID_SEQUENTIAL_STREAM, 0c733a30, 2a1c, 11ce, ade5, 00aa0044773d);
DEFINE_GUID(ID_STREAM,            0000000c, 0000, 0000, c000, 000000000046);
DEFINE_GUID(ID_BLOB,              8ba5fb08, 5195, 40e2, ac58, 0d989c3a0102);
DEFINE_GUID(ID_BLOB_ENCODING,     7241d424, 2646, 4191, 97c0, 98e96e42fc68);
DEFINE_GUID(ID_BLOB_WIDE,         a3f84eab, 0faa, 497e, a39c, ee6ed60b2d84);
DEFINE_GUID(ID_BLOB_UTF8,         3da636c9, ba71, 4024, a301, 30cbf125305b);
DEFINE_GUID(ID_INCLUDE_HANDLER,   7f61fc7d, 950d, 467f, b3e3, 3c02fb49187c);
DEFINE_GUID(ID_ARGUMENTS,         73effe2a, 70dc, 45f8, 9690, eff64c02429d);
DEFINE_GUID(ID_LIBRARY,           e5204dc7, d18c, 4c3c, bdfb, 851673980fe7);
DEFINE_GUID(ID_UTILITIES,         4605c4cb, 2019, 492a, ada4, 65f20bb7d67f);
DEFINE_GUID(ID_OPERATION_RESULT,  cedb484a, d4e9, 445a, b991, ca21ca157dc2);
DEFINE_GUID(ID_RESULT,            58346cda, dde7, 4497, 9461, 6f87af5e0659);
DEFINE_GUID(ID_COMPILER,          8c210bf3, 011f, 4422, 8d70, 6f9acb8db617);
DEFINE_GUID(ID_COMPILER_2,        a005a9d9, b8bb, 4594, b5c9, 0e633bec4d37);
DEFINE_GUID(ID_COMPILER_3,        228b4687, 5a6a, 4730, 900c, 9702b2203f54);
DEFINE_GUID(ID_VERSION,           b04f5b50, 2059, 4f12, a8ff, a1e0cde1cc7e);
DEFINE_GUID(ID_VERSION_2,         fb6904c4, 42f0, 4b62, 9c46, 983af7da7c83);
DEFINE_GUID(ID_VERSION_3,         5e13e843, 9d25, 473c, 9ad2, 03b2d0b44b1e);
/* clang-format on */

/* METHODS(Blob, blob)->size(blob) calls a method. */
#define METHODS(Interface, object) (*(const Interface##Methods *const *)(object))

typedef struct Buffer {
    const void *data;
    size_t size;
    uint32_t code_page;
} Buffer;

typedef struct Define {
    const wchar_t *name, *value;
} Define;

typedef struct UnknownMethods {
    Status (*query)(void *self, const Guid *id, void **object);
    unsigned long (*retain)(void *self);
    unsigned long (*release)(void *self);
} UnknownMethods;

/* IMalloc, as far as it is called. */
typedef struct AllocatorMethods {
    UnknownMethods unknown;
    void *(*allocate)(void *self, size_t size);
    void *(*reallocate)(void *self, void *memory, size_t size);
    void (*deallocate)(void *self, void *memory);
} AllocatorMethods;

/* IDxcBlob ends after `size`, and IDxcBlobEncoding after `encoding`. IDxcBlobUtf8 and IDxcBlobWide have all. */
typedef struct BlobMethods {
    UnknownMethods unknown;
    const void *(*data)(void *self);
    size_t (*size)(void *self);
    Status (*encoding)(void *self, Boolean *known, uint32_t *code_page);
    const void *(*string)(void *self);
    size_t (*length)(void *self);
} BlobMethods;

/* STATSTG */
typedef struct StreamFacts {
    wchar_t *name;
    uint32_t type;
    uint64_t size;
    uint32_t times[6], mode, locks;
    Guid class_id;
    uint32_t state, reserved;
} StreamFacts;

/* IStream */
typedef struct StreamMethods {
    UnknownMethods unknown;
    Status (*read)(void *self, void *data, unsigned long size, unsigned long *count);
    Status (*write)(void *self);
    Status (*seek)(void *self, int64_t distance, uint32_t origin, uint64_t *position);
    Status (*unsupported[6])(void *self); /* SetSize to UnlockRegion */
    Status (*describe)(void *self, StreamFacts *facts, uint32_t flags);
    Status (*clone)(void *self, void **stream);
} StreamMethods;

/* IDxcIncludeHandler */
typedef struct IncludeMethods {
    UnknownMethods unknown;
    Status (*load)(void *self, const wchar_t *path, void **blob);
} IncludeMethods;

/* IDxcCompilerArgs */
typedef struct ArgumentsMethods {
    UnknownMethods unknown;
    const wchar_t **(*items)(void *self);
    uint32_t (*count)(void *self);
    Status (*add)(void *self, const wchar_t *const *arguments, uint32_t count);
    Status (*add_utf8)(void *self, const char *const *arguments, uint32_t count);
    Status (*add_defines)(void *self, const Define *defines, uint32_t count);
} ArgumentsMethods;

typedef Status SliceMethod(void *self, void *blob, uint32_t offset, uint32_t size, void **slice);
typedef Status WrapMethod(void *self, const void *data, uint32_t size, uint32_t code_page, void **blob);
typedef Status AdoptMethod(void *self, void *data, void *allocator, uint32_t size, uint32_t code_page, void **blob);
typedef Status LoadMethod(void *self, const wchar_t *path, const uint32_t *code_page, void **blob);
typedef Status ConvertMethod(void *self, void *blob, void **converted);

/* IDxcLibrary */
typedef struct LibraryMethods {
    UnknownMethods unknown;
    Status (*set_allocator)(void *self);
    SliceMethod *slice;
    LoadMethod *load_file;
    WrapMethod *pin, *copy;
    AdoptMethod *adopt;
    Status (*create_include_handler)(void *self, void **handler);
    ConvertMethod *as_stream, *as_utf8, *as_wide;
} LibraryMethods;

/* IDxcUtils */
typedef struct UtilitiesMethods {
    UnknownMethods unknown;
    SliceMethod *slice;
    WrapMethod *pin;
    AdoptMethod *adopt;
    WrapMethod *copy;
    LoadMethod *load_file;
    ConvertMethod *as_stream;
    Status (*create_include_handler)(void *self, void **handler);
    ConvertMethod *as_utf8, *as_wide;
    Status (*container_part)(void *self, const Buffer *container, uint32_t part, void **data, uint32_t *size);
    Status (*create_reflection)(void *self, const Buffer *data, const Guid *id, void **reflection);
    Status (*build_arguments)(void *self, const wchar_t *name, const wchar_t *entry, const wchar_t *profile,
                              const wchar_t *const *arguments, uint32_t count, const Define *defines,
                              uint32_t define_count, void **built);
    Status (*debug_contents)(void *self, void *debug_blob, void **hash, void **container);
} UtilitiesMethods;

/* IDxcOperationResult ends after `errors`. IDxcResult has all. */
typedef struct ResultMethods {
    UnknownMethods unknown;
    Status (*status)(void *self, Status *status);
    Status (*primary)(void *self, void **blob);
    Status (*errors)(void *self, void **blob);
    Boolean (*has_output)(void *self, uint32_t kind);
    Status (*output)(void *self, uint32_t kind, const Guid *id, void **object, void **name);
    uint32_t (*output_count)(void *self);
    uint32_t (*output_kind)(void *self, uint32_t index);
    uint32_t (*primary_kind)(void *self);
} ResultMethods;

/* IDxcCompiler ends after `disassemble`. IDxcCompiler2 has all. */
typedef struct OldCompilerMethods {
    UnknownMethods unknown;
    Status (*compile)(void *self, void *source, const wchar_t *name, const wchar_t *entry, const wchar_t *profile,
                      const wchar_t *const *arguments, uint32_t count, const Define *defines, uint32_t define_count,
                      void *handler, void **result);
    Status (*preprocess)(void *self, void *source, const wchar_t *name, const wchar_t *const *arguments, uint32_t count,
                         const Define *defines, uint32_t define_count, void *handler, void **result);
    ConvertMethod *disassemble;
    Status (*compile_with_debug)(void *self, void *source, const wchar_t *name, const wchar_t *entry,
                                 const wchar_t *profile, const wchar_t *const *arguments, uint32_t count,
                                 const Define *defines, uint32_t define_count, void *handler, void **result,
                                 wchar_t **debug_name, void **debug_blob);
} OldCompilerMethods;

/* IDxcCompiler3 */
typedef struct CompilerMethods {
    UnknownMethods unknown;
    Status (*compile)(void *self, const Buffer *source, const wchar_t *const *arguments, uint32_t count, void *handler,
                      const Guid *id, void **result);
    Status (*disassemble)(void *self, const Buffer *module, const Guid *id, void **result);
} CompilerMethods;

/* IDxcVersionInfo ends after `flags`. IDxcVersionInfo2 has all. The caller frees the strings. */
typedef struct VersionMethods {
    UnknownMethods unknown;
    Status (*version)(void *self, uint32_t *major, uint32_t *minor);
    Status (*flags)(void *self, uint32_t *flags);
    Status (*commit)(void *self, uint32_t *count, char **hash);
} VersionMethods;

/* IDxcVersionInfo3 */
typedef struct VersionTextMethods {
    UnknownMethods unknown;
    Status (*text)(void *self, char **text);
} VersionTextMethods;

EXPORTED Status DxcCreateInstance(const Guid *class_id, const Guid *id, void **object);
EXPORTED Status DxcCreateInstance2(void *allocator, const Guid *class_id, const Guid *id, void **object);

static inline Status query(void *object, const Guid *id, void **result)
{
    return METHODS(Unknown, object)->query(object, id, result);
}

/* Both take NULL. */
static inline void *retain(void *object)
{
    if (object)
        METHODS(Unknown, object)->retain(object);
    return object;
}

static inline unsigned long release(void *object)
{
    return object ? METHODS(Unknown, object)->release(object) : 0;
}

#endif
