#include "api/dxc/translate.h"

#include "api/dxc/blob.h"
#include "api/dxc/system.h"
#include "api/dxc/unicode.h"
#include "api/dxil.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const char DXIL_NOTE[] =
    "note: calls without -spirv go to the real DXC when it can be loaded from beside this library, as '" REAL_LIBRARY
    "'\n";

typedef struct Includer {
    void *handler;
    char *latest; /* the text that hlslc is reading */
} Includer;

/* DXC asks for every relative path with "./" before it, and never doubles a slash. */
static wchar_t *path_as_dxc_asks(const char *path)
{
    bool is_anchored = path[0] == '/' || !strncmp(path, "./", 2) || (path[0] && path[1] == ':');
    char *asked = malloc(strlen(path) + sizeof "./");
    if (!asked)
        return NULL;
    size_t length = is_anchored ? 0 : 2;
    memcpy(asked, "./", sizeof "./");
    for (; *path; path++) {
        if (*path != '/' || length < 2 || asked[length - 1] != '/')
            asked[length++] = *path;
    }
    wchar_t *wide = unicode_widen(asked, length, NULL);
    free(asked);
    return wide;
}

static int load_include(void *user_data, const char *path, const void **data, size_t *size)
{
    Includer *includer = user_data;
    wchar_t *asked = includer->handler ? path_as_dxc_asks(path) : NULL;
    void *blob = NULL;
    free(includer->latest);
    includer->latest = NULL;
    if (asked && METHODS(Include, includer->handler)->load(includer->handler, asked, &blob) >= 0 && blob) {
        includer->latest = unicode_to_utf8(blob_contents(blob), size);
        release(blob);
    }
    free(asked);
    *data = includer->latest;
    return includer->latest != NULL;
}

/* Returns the index after the last argument that is this flag, or 0. */
static size_t find_flag(const hlslc_request *request, const char *name)
{
    size_t after = request->argument_count;
    for (; after; after--) {
        const char *argument = request->arguments[after - 1];
        size_t dashes = argument[0] == '/' ? 1 : strspn(argument, "-");
        if (dashes && !strcmp(argument + dashes, name))
            break;
    }
    return after;
}

static uint32_t text_code_page(const hlslc_request *request)
{
    size_t value = find_flag(request, "encoding");
    if (!value || value == request->argument_count)
        return CODE_PAGE_UTF8;
    const char *name = request->arguments[value];
    const char *wide_name = sizeof(wchar_t) == 2 ? "utf16" : "utf32";
    return strcmp(name, "wide") != 0 && strcmp(name, wide_name) != 0 ? CODE_PAGE_UTF8 : CODE_PAGE_WIDE;
}

static const char *output_path(const hlslc_result *result, hlslc_output_kind kind)
{
    const hlslc_output *output = hlslc_result_find_output(result, kind);
    return output ? output->path : NULL;
}

static void add_text_outputs(Outputs *outputs, const hlslc_result *result)
{
    static const struct {
        hlslc_output_kind ours;
        uint32_t theirs;
        bool can_be_primary;
    } kinds[] = {
        {HLSLC_OUTPUT_PREPROCESSED, OUT_HLSL, true}, {HLSLC_OUTPUT_LISTING, OUT_DISASSEMBLY, true},
        {HLSLC_OUTPUT_DEPENDENCIES, OUT_TEXT, true}, {HLSLC_OUTPUT_HELP, OUT_TEXT, true},
        {HLSLC_OUTPUT_INCLUDES, OUT_REMARKS, false}, {HLSLC_OUTPUT_TIMES, OUT_TIME_REPORT, false},
    };
    for (size_t i = 0; i < sizeof kinds / sizeof *kinds; i++) {
        const hlslc_output *output = hlslc_result_find_output(result, kinds[i].ours);
        if (!output)
            continue;
        outputs_add(outputs, kinds[i].theirs, output->data, output->size, output->path);
        if (kinds[i].can_be_primary && outputs->primary_kind == OUT_NONE)
            outputs->primary_kind = kinds[i].theirs;
    }
}

static void add_messages(Outputs *outputs, const hlslc_result *result, const char *note)
{
    const char *messages = hlslc_result_messages(result);
    size_t size = strlen(messages) + strlen(note);
    char *text = malloc(size + 1);
    if (!text) {
        outputs->status = E_OUTOFMEMORY;
        return;
    }
    snprintf(text, size + 1, "%s%s", messages, note);
    outputs_add(outputs, OUT_ERRORS, text, size, output_path(result, HLSLC_OUTPUT_MESSAGES));
    free(text);
}

/* Frees the result. As in DXC, a failed compile has an empty object. */
static Outputs *translate_result(hlslc_result *result, uint32_t code_page, const char *note)
{
    static const Status statuses[] = {[HLSLC_SUCCESS] = S_OK,
                                      [HLSLC_ERROR_SOURCE] = E_FAIL,
                                      [HLSLC_ERROR_ARGUMENTS] = E_INVALIDARG,
                                      [HLSLC_ERROR_MEMORY] = E_OUTOFMEMORY};
    hlslc_status status = hlslc_result_status(result);
    Outputs *outputs = outputs_create(statuses[status], code_page);
    if (outputs) {
        add_messages(outputs, result, note);
        if (hlslc_result_words(result) || status == HLSLC_ERROR_SOURCE) {
            outputs_add(outputs, OUT_OBJECT, hlslc_result_words(result),
                        hlslc_result_word_count(result) * sizeof(uint32_t), output_path(result, HLSLC_OUTPUT_MODULE));
            outputs->primary_kind = OUT_OBJECT;
        }
        add_text_outputs(outputs, result);
        if (!outputs->blobs[OUT_REMARKS] && status != HLSLC_ERROR_ARGUMENTS)
            outputs_add(outputs, OUT_REMARKS, "", 0, NULL);
    }
    hlslc_result_free(result);
    return outputs;
}

static Outputs *run_request(const hlslc_request *request)
{
    hlslc_result *result = hlslc_compile(request);
    bool was_for_dxil = hlslc_result_status(result) == HLSLC_ERROR_ARGUMENTS && dxil_is_target(request);
    return translate_result(result, text_code_page(request), was_for_dxil ? DXIL_NOTE : "");
}

static void free_arguments(char **arguments)
{
    for (size_t i = 0; arguments && arguments[i]; i++)
        free(arguments[i]);
    free(arguments);
}

/* Returns a list that ends with NULL, or NULL when memory runs out. */
static char **narrow_arguments(const wchar_t *const *arguments, uint32_t count)
{
    char **narrow = calloc((size_t)count + 1, sizeof(char *));
    for (uint32_t i = 0; narrow && i < count; i++) {
        narrow[i] = unicode_narrow(arguments[i] ? arguments[i] : L"");
        if (!narrow[i]) {
            free_arguments(narrow);
            return NULL;
        }
    }
    return narrow;
}

bool translate_targets_dxil(const wchar_t *const *arguments, uint32_t count)
{
    char **narrow = narrow_arguments(arguments, count);
    hlslc_request request = {.arguments = (const char *const *)narrow, .argument_count = count};
    bool targets_dxil = narrow && dxil_is_target(&request);
    free_arguments(narrow);
    return targets_dxil;
}

Outputs *translate_compile(Buffer source, const wchar_t *const *arguments, uint32_t count, void *handler,
                           hlslc_cache *cache)
{
    Includer includer = {handler, NULL};
    hlslc_request request = HLSLC_REQUEST_INIT;
    char **narrow = narrow_arguments(arguments, count);
    char *text = unicode_to_utf8(source, &request.source_size);
    request.arguments = (const char *const *)narrow;
    request.argument_count = count;
    request.source = text;
    request.flags = HLSLC_EXACT_PATHS | HLSLC_REFUSE_DXIL;
    request.include = load_include;
    request.include_user_data = &includer;
    request.cache = cache;
    Outputs *outputs = narrow && text ? run_request(&request) : NULL;
    free_arguments(narrow);
    free(text);
    free(includer.latest);
    return outputs;
}

/* The bytes are copied, since the caller's need not be aligned as words. */
Outputs *translate_disassemble(Buffer module)
{
    uint32_t *words = malloc(module.size + 1);
    if (!words)
        return NULL;
    if (module.size)
        memcpy(words, module.data, module.size);
    hlslc_result *result = hlslc_inspect(words, module.size / sizeof *words, 0);
    free(words);
    return translate_result(result, CODE_PAGE_UTF8, "");
}
