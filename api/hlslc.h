/* hlslc: compiles HLSL to SPIR-V.
 *
 *     const char *arguments[] = {"-T", "cs_6_0", "blur.hlsl"};
 *     hlslc_request request = HLSLC_REQUEST_INIT;
 *     request.arguments = arguments;
 *     request.argument_count = 3;
 *     hlslc_result *result = hlslc_compile(&request);
 *     if (hlslc_result_status(result) == HLSLC_SUCCESS)
 *         use(hlslc_result_words(result), hlslc_result_word_count(result));
 *     else
 *         fputs(hlslc_result_messages(result), stderr);
 *     hlslc_result_free(result);
 *
 * The library has no global state, prints nothing and writes no file. Any number of threads may compile at once; each
 * needs 1 MiB of stack. Strings are UTF-8. Whatever a result points to lives until the result is freed.
 *
 * Later releases only append: fields to structs, values to enums, and functions. The struct that you fill begins with
 * its own size, and the structs that the library fills are reached through pointers, one at a time.
 */
#ifndef HLSLC_H
#define HLSLC_H

#include <stddef.h>
#include <stdint.h>

#define HLSLC_VERSION_MAJOR 0
#define HLSLC_VERSION_MINOR 1
#define HLSLC_VERSION_PATCH 0

#if defined(__GNUC__) && !defined(_WIN32)
#define HLSLC_API __attribute__((visibility("default")))
#else
#define HLSLC_API
#endif

#ifdef __cplusplus
extern "C" {
#endif

/* The linked library's version, as "MAJOR.MINOR.PATCH". */
HLSLC_API const char *hlslc_version(void);

/* Requests */

/* Keeps work from one compilation to the next: the files read from disk, the headers checked and the modules
 * validated. Threads may share one. It never notices that a file on disk has changed, so have it forget its files after
 * edits. What an include callback gives may change at any time. */
typedef struct hlslc_cache hlslc_cache;

/* Returns NULL when memory runs out. */
HLSLC_API hlslc_cache *hlslc_cache_create(void);
HLSLC_API void hlslc_cache_free(hlslc_cache *cache);

/* Files are read again from now on. Checked headers stay, for as long as their text is the same. No compilation may be
 * using the cache during the call. */
HLSLC_API void hlslc_cache_forget_files(hlslc_cache *cache);

/* Stands in for the file system. It is asked for each path at which a file may be, in the order of the search: beside
 * the including file, then in each -I folder. Paths have forward slashes, and "." and ".." are resolved as text. It
 * returns 0 when there is no such file. Otherwise it sets *data and *size, which must stay valid until it is called
 * again or hlslc_compile returns. */
typedef int (*hlslc_include_callback)(void *user_data, const char *path, const void **data, size_t *size);

typedef enum hlslc_request_flag {
    HLSLC_WANT_LISTING = 1 << 0,     /* make HLSLC_OUTPUT_LISTING even without -Fc */
    HLSLC_WANT_REFLECTION = 1 << 1,  /* make HLSLC_OUTPUT_REFLECTION even without --reflect */
    HLSLC_WANT_HOST_HEADER = 1 << 2, /* make HLSLC_OUTPUT_HOST_HEADER even without --host-header */
    HLSLC_COMMAND_LINE = 1 << 3,     /* as the program: "-" reads standard input; no output named means a listing */
    HLSLC_COLOR_TERMINAL = 1 << 4,   /* colour the messages, unless the arguments say otherwise */
    HLSLC_EXACT_PATHS = 1 << 5,      /* leave "." and ".." in the paths that the include callback gets */
    HLSLC_REFUSE_DXIL = 1 << 6       /* as DXC, take a compile without -spirv to ask for DXIL, and so fail */
} hlslc_request_flag;

typedef struct hlslc_request {
    size_t struct_size;           /* sizeof(hlslc_request) */
    const char *const *arguments; /* the command line, without the program's name */
    size_t argument_count;
    const void *source; /* NULL reads the file that the arguments name */
    size_t source_size;
    const char *source_name;        /* used when the arguments name no file; may be NULL */
    hlslc_include_callback include; /* NULL reads the file system */
    void *include_user_data;
    hlslc_cache *cache; /* may be NULL */
    uint64_t flags;     /* of hlslc_request_flag */

    /* What this version of hlslc made earlier from the same arguments, or NULL. An equal module is not validated. */
    const void *earlier_module;
    size_t earlier_module_size; /* in bytes */
} hlslc_request;

#define HLSLC_REQUEST_INIT                                                                                             \
    {                                                                                                                  \
        sizeof(hlslc_request), NULL, 0, NULL, 0, NULL, NULL, NULL, NULL, 0, NULL, 0                                    \
    }

/* Results */

typedef struct hlslc_result hlslc_result;

typedef enum hlslc_status {
    HLSLC_SUCCESS = 0,
    HLSLC_ERROR_SOURCE = 1,    /* the shader has errors, or cannot be read */
    HLSLC_ERROR_ARGUMENTS = 2, /* the request or its arguments are wrong */
    HLSLC_ERROR_MEMORY = 3
} hlslc_status;

/* Returns NULL only when there is no memory for a result. The functions below take NULL as such a failure. */
HLSLC_API hlslc_result *hlslc_compile(const hlslc_request *request);

/* Makes HLSLC_OUTPUT_LISTING of any module, and whatever else `flags` wants. */
HLSLC_API hlslc_result *hlslc_inspect(const uint32_t *words, size_t word_count, uint64_t flags);

HLSLC_API void hlslc_result_free(hlslc_result *result);
HLSLC_API hlslc_status hlslc_result_status(const hlslc_result *result);

/* The module: NULL and 0 after a failure, and when the arguments ask for none (-P, -M, --help). */
HLSLC_API const uint32_t *hlslc_result_words(const hlslc_result *result);
HLSLC_API size_t hlslc_result_word_count(const hlslc_result *result);

/* All diagnostics as the program prints them. Never NULL. */
HLSLC_API const char *hlslc_result_messages(const hlslc_result *result);

typedef enum hlslc_severity { HLSLC_SEVERITY_NOTE, HLSLC_SEVERITY_WARNING, HLSLC_SEVERITY_ERROR } hlslc_severity;

/* Notes follow the error or warning that they belong to. */
typedef struct hlslc_diagnostic {
    hlslc_severity severity;
    const char *message;
    const char *name;              /* a warning's name for -W, or NULL */
    const char *file;              /* NULL when it is about no place in the source */
    uint32_t line, column;         /* from 1; a column counts bytes */
    uint32_t end_line, end_column; /* just past the underlined range */
} hlslc_diagnostic;

HLSLC_API size_t hlslc_result_diagnostic_count(const hlslc_result *result);

/* Like every function that takes an index, returns NULL past the end. */
HLSLC_API const hlslc_diagnostic *hlslc_result_diagnostic(const hlslc_result *result, size_t index);

/* The files that were read, the source first, each once; after a failure, those read so far. */
HLSLC_API size_t hlslc_result_dependency_count(const hlslc_result *result);
HLSLC_API const char *hlslc_result_dependency(const hlslc_result *result, size_t index);

/* The paths at which a file was looked for and none could be read. One that appears there may change the result. */
HLSLC_API size_t hlslc_result_missing_file_count(const hlslc_result *result);
HLSLC_API const char *hlslc_result_missing_file(const hlslc_result *result, size_t index);

typedef enum hlslc_output_kind {
    HLSLC_OUTPUT_MODULE,       /* -Fo */
    HLSLC_OUTPUT_LISTING,      /* -Fc: the disassembly */
    HLSLC_OUTPUT_C_ARRAY,      /* -Fh */
    HLSLC_OUTPUT_PREPROCESSED, /* -P */
    HLSLC_OUTPUT_DEPENDENCIES, /* -M, -MD, -MF */
    HLSLC_OUTPUT_REFLECTION,   /* --reflect: JSON */
    HLSLC_OUTPUT_HOST_HEADER,  /* --host-header */
    HLSLC_OUTPUT_MESSAGES,     /* -Fe */
    HLSLC_OUTPUT_INCLUDES,     /* -H */
    HLSLC_OUTPUT_TIMES,        /* -ftime-report */
    HLSLC_OUTPUT_DUMP,         /* -fdump= */
    HLSLC_OUTPUT_HELP          /* --help, --version */
} hlslc_output_kind;

/* Something that the arguments or the flags asked for. Writing it is up to the caller. */
typedef struct hlslc_output {
    hlslc_output_kind kind;
    const char *path; /* the file that the arguments name for it, or NULL */
    const void *data; /* text is followed by a zero byte, which `size` leaves out */
    size_t size;
} hlslc_output;

HLSLC_API size_t hlslc_result_output_count(const hlslc_result *result);
HLSLC_API const hlslc_output *hlslc_result_output(const hlslc_result *result, size_t index);

/* Returns NULL when there is no output of this kind. */
HLSLC_API const hlslc_output *hlslc_result_find_output(const hlslc_result *result, hlslc_output_kind kind);

#ifdef __cplusplus
}
#endif

#endif
