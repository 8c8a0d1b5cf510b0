/* Calls libdxcompiler as an engine does. Every last release must return 0, so a leaked reference fails the test. */
#include "api/dxc/interfaces.h"
#include "tests/unit/request.h"

#include <pthread.h>
#include <wchar.h>

#ifdef _WIN32
void *CoTaskMemAlloc(size_t size);
void CoTaskMemFree(void *memory);
#else
#define CoTaskMemAlloc malloc
#define CoTaskMemFree free
#endif

#define WIDE(...) ((const wchar_t *const[]){__VA_ARGS__, NULL})

static const char SHADER[] = "RWStructuredBuffer<uint> o; [numthreads(1, 1, 1)] void run() { o[0] = VALUE; }\n";

static void *create(const Guid *class_id, const Guid *id)
{
    void *object = NULL;
    CHECK(DxcCreateInstance(class_id, id, &object) == S_OK);
    return object;
}

static void *compile_on(void *compiler, const char *source, const wchar_t *const *arguments, void *handler)
{
    void *result = NULL;
    uint32_t count = 0;
    while (arguments[count])
        count++;
    Buffer text = {source, strlen(source) + 1, CODE_PAGE_DEFAULT};
    CHECK(METHODS(Compiler, compiler)->compile(compiler, &text, arguments, count, handler, &ID_RESULT, &result) ==
          S_OK);
    return result;
}

static void *compile(const char *source, const wchar_t *const *arguments, void *handler)
{
    void *compiler = create(&CLASS_COMPILER, &ID_COMPILER_3);
    void *result = compile_on(compiler, source, arguments, handler);
    CHECK(!release(compiler));
    return result;
}

/* The result keeps the text alive. */
static const void *text_of(void *result, uint32_t kind, const Guid *id)
{
    void *blob = NULL;
    CHECK(METHODS(Result, result)->output(result, kind, id, &blob, NULL) == S_OK);
    const void *text = METHODS(Blob, blob)->string(blob);
    CHECK(release(blob) == 1);
    return text;
}

static Status status_of(void *result)
{
    Status status = S_FALSE;
    CHECK(METHODS(Result, result)->status(result, &status) == S_OK);
    return status;
}

/* Releases the result, and returns its module, which must be what hlslc.h gives for SHADER with VALUE=7. */
static void *take_module(void *result)
{
    void *module = NULL;
    CHECK_TEXT(text_of(result, OUT_ERRORS, &ID_BLOB_UTF8), "");
    CHECK(status_of(result) == S_OK && METHODS(Result, result)->primary(result, &module) == S_OK && !release(result));
    hlslc_result *expected = compile_text(SHADER, ARGUMENTS("-Tcs_6_0", "-Erun", "-DVALUE=7"));
    size_t size = METHODS(Blob, module)->size(module);
    CHECK(size == hlslc_result_word_count(expected) * 4);
    CHECK(!memcmp(METHODS(Blob, module)->data(module), hlslc_result_words(expected), size));
    hlslc_result_free(expected);
    return module;
}

static void test_objects(void)
{
    void *compiler = NULL, *version = NULL, *first = NULL, *second = NULL, *none = &none;
    CHECK(DxcCreateInstance2(NULL, &CLASS_COMPILER, &ID_COMPILER_2, &compiler) == S_OK);
    CHECK(query(compiler, &ID_VERSION_2, &version) == S_OK);
    CHECK(query(compiler, &ID_UNKNOWN, &first) == S_OK && query(version, &ID_UNKNOWN, &second) == S_OK &&
          first == second);
    CHECK(query(compiler, &ID_BLOB, &none) == E_NOINTERFACE && !none);
    CHECK(DxcCreateInstance(&ID_BLOB, &ID_UNKNOWN, &none) == E_NO_SUCH_CLASS);
    uint32_t major = 0, minor = 0, count = 0;
    char *hash = NULL;
    CHECK(METHODS(Version, version)->version(version, &major, &minor) == S_OK && major == 1 && minor >= 8);
    CHECK(METHODS(Version, version)->commit(version, &count, &hash) == S_OK);
    CHECK_CONTAINS(hash, hlslc_version());
    CoTaskMemFree(hash);
    CHECK(release(first) == 3 && release(second) == 2 && release(compiler) == 1 && !release(version));
}

static void *test_compiling(void *unused)
{
    void *result = compile(
        SHADER, WIDE(L"-spirv", L"", L"-T ps_6_0", L"-T cs_6_0", L"a.hlsl", L"-E", L"run", L"-D VALUE=7"), NULL);
    CHECK(METHODS(Result, result)->primary_kind(result) == OUT_OBJECT);
    CHECK(METHODS(Result, result)->output_kind(result, 1) == OUT_ERRORS &&
          !METHODS(Result, result)->has_output(result, 99));
    void *module = take_module(result), *compiler = create(&CLASS_COMPILER, &ID_COMPILER_3);
    Buffer words = {METHODS(Blob, module)->data(module), METHODS(Blob, module)->size(module), 0};
    CHECK(METHODS(Compiler, compiler)->disassemble(compiler, &words, &ID_RESULT, &result) == S_OK);
    CHECK_CONTAINS(text_of(result, OUT_DISASSEMBLY, &ID_BLOB_UTF8), "OpEntryPoint GLCompute");
    CHECK(!release(result) && !release(compiler) && !release(module));

    result = compile(SHADER, WIDE(L"-P", L"-DVALUE=12345", L"a.hlsl"), NULL);
    CHECK_CONTAINS(text_of(result, OUT_HLSL, &ID_BLOB_UTF8), "12345");
    CHECK(METHODS(Result, result)->primary_kind(result) == OUT_HLSL && !release(result));
    return unused;
}

static void test_failures(void)
{
    void *result = compile(SHADER, WIDE(L"-Tcs_6_0", L"-Erun", L"-DVALUE=7"), NULL);
    CHECK_CONTAINS(text_of(result, OUT_ERRORS, &ID_BLOB_UTF8), "DXIL");
    CHECK_CONTAINS(text_of(result, OUT_ERRORS, &ID_BLOB_UTF8), "dxcompiler-real");
    CHECK(status_of(result) < 0 && !release(result));
    result =
        compile(SHADER, WIDE(L"-spirv", L"-Tcs_6_0", L"-Erun", L"\u00e9\U0001f600.hlsl", L"-encoding", L"wide"), NULL);
    CHECK(wcsstr(text_of(result, OUT_ERRORS, &ID_BLOB_WIDE), L"\u00e9\U0001f600.hlsl:1:"));
    CHECK(status_of(result) == E_FAIL && !release(result));
    result = compile(SHADER, WIDE(L"-spirv", L"-nonsense"), NULL);
    CHECK(status_of(result) == E_INVALIDARG && !release(result));
}

typedef struct Handler {
    const IncludeMethods *methods;
    void *utilities;
    wchar_t log[256];
    const wchar_t *text;
} Handler;

static Status serve(void *self, const wchar_t *path, void **blob)
{
    Handler *handler = self;
    wcscat(wcscat(handler->log, path), L";");
    if (wcscmp(path, L"./../shared/value.h") != 0)
        return E_FAIL;
    uint32_t size = (uint32_t)((wcslen(handler->text) + 1) * sizeof(wchar_t));
    return METHODS(Utilities, handler->utilities)->pin(handler->utilities, handler->text, size, CODE_PAGE_WIDE, blob);
}

static void test_includes(void *utilities)
{
    static const IncludeMethods methods = {.load = serve};
    char source[256];
    snprintf(source, sizeof source, "#include \"value.h\"\n%s", SHADER);
    const wchar_t *const *arguments =
        WIDE(L"-spirv", L"-Tcs_6_0", L"-Erun", L"in/a.hlsl", L"-I", L"..\\shared/", L"-I.");
    Handler own = {&methods, utilities, L"", L"#define VALUE 7\n"};
    CHECK(!release(take_module(compile(source, arguments, &own))));
    CHECK(!wcscmp(own.log, L"./in/value.h;./../shared/value.h;"));

    FILE *file = fopen("value.h", "w");
    CHECK(file && fputs("#define VALUE 7", file) >= 0 && !fclose(file));
    void *standard = NULL, *result = compile(source, arguments, NULL);
    CHECK_CONTAINS(text_of(result, OUT_ERRORS, &ID_BLOB_UTF8), "'value.h' file not found");
    CHECK(METHODS(Utilities, utilities)->create_include_handler(utilities, &standard) == S_OK);
    CHECK(!release(take_module(compile(source, arguments, standard))));
    CHECK(!release(result) && !release(standard) && !remove("value.h"));
}

/* An object checks a header once, for as long as the handler gives the same text. */
static void test_shared_headers(void *utilities)
{
    static const IncludeMethods methods = {.load = serve};
    static const struct {
        const wchar_t *text;
        bool is_reused, fails;
    } rounds[] = {
        {L"enum { VALUE = 7 };", false, false},   {L"enum { VALUE = 7 };", false, false},
        {L"enum { VALUE = 7 };", true, false},    {L"enum { OTHER = 7 };", false, true},
        {L"enum { VALUE = 0x7 };", false, false}, {L"enum { VALUE = 0x7 };", true, false},
    };
    char source[256];
    snprintf(source, sizeof source, "#include <value.h>\n%s", SHADER);
    const wchar_t *const *arguments = WIDE(L"-spirv", L"-Tcs_6_0", L"-Erun", L"-I../shared", L"-ftime-report");
    void *compiler = create(&CLASS_COMPILER, &ID_COMPILER_3);
    for (size_t i = 0; i < sizeof rounds / sizeof *rounds; i++) {
        Handler handler = {&methods, utilities, L"", rounds[i].text};
        void *result = compile_on(compiler, source, arguments, &handler);
        if (rounds[i].fails) {
            CHECK_CONTAINS(text_of(result, OUT_ERRORS, &ID_BLOB_UTF8), "'VALUE'");
            CHECK(!release(result));
            continue;
        }
        CHECK(!strstr(text_of(result, OUT_TIME_REPORT, &ID_BLOB_UTF8), "headers reused: 1") == !rounds[i].is_reused);
        CHECK(!release(take_module(result)));
    }
    CHECK(!release(compiler));
}

static void test_older_interfaces(void)
{
    void *library = create(&CLASS_UTILITIES, &ID_LIBRARY), *compiler = create(&CLASS_COMPILER, &ID_COMPILER_2);
    void *source = NULL, *result = NULL, *listing = NULL, *debug = &debug;
    const OldCompilerMethods *old = METHODS(OldCompiler, compiler);
    const wchar_t *const *flags = WIDE(L"-spirv", L"-E", L"overruled");
    Define value = {L"VALUE", L"7"};
    CHECK(METHODS(Library, library)->copy(library, SHADER, sizeof SHADER - 1, CODE_PAGE_UTF8, &source) == S_OK);
    CHECK(old->compile_with_debug(compiler, source, L"a.hlsl", L"run", L"cs_6_0", flags, 3, &value, 1, NULL, &result,
                                  NULL, &debug) == S_OK &&
          !debug);
    void *module = take_module(result);
    CHECK(old->disassemble(compiler, module, &listing) == S_OK);
    CHECK_CONTAINS(METHODS(Blob, listing)->data(listing), "OpStore");
    CHECK(old->disassemble(compiler, source, &debug) == E_FAIL && !debug);
    CHECK(old->preprocess(compiler, source, L"a.hlsl", NULL, 0, &value, 1, NULL, &result) == S_OK);
    CHECK_CONTAINS(text_of(result, OUT_HLSL, &ID_BLOB_UTF8), "= 7");
    CHECK(!release(result) && !release(listing) && !release(module) && !release(source));
    CHECK(!release(compiler) && !release(library));
}

static void test_encodings(void *utilities)
{
    static const Buffer spellings[] = {
        {"a\xf0\x9f\x98\x80", 5, CODE_PAGE_UTF8},  {"\xef\xbb\xbf\x61\xf0\x9f\x98\x80", 9, CODE_PAGE_DEFAULT},
        {"a\0\x3d\xd8\0\xde", 6, CODE_PAGE_UTF16}, {"\xfe\xff\0a\xd8\x3d\xde\0", 8, CODE_PAGE_DEFAULT},
        {U"a\U0001f600", 8, CODE_PAGE_UTF32},      {L"\ufeffa\U0001f600", sizeof L"\ufeffa\U0001f600", CODE_PAGE_WIDE},
    };
    const UtilitiesMethods *methods = METHODS(Utilities, utilities);
    for (const Buffer *text = spellings; text < spellings + sizeof spellings / sizeof *spellings; text++) {
        void *blob = NULL, *narrow = NULL, *wide = NULL;
        CHECK(methods->pin(utilities, text->data, (uint32_t)text->size, text->code_page, &blob) == S_OK);
        CHECK(methods->as_utf8(utilities, blob, &narrow) == S_OK && methods->as_wide(utilities, blob, &wide) == S_OK);
        CHECK_TEXT(METHODS(Blob, narrow)->string(narrow), "a\xf0\x9f\x98\x80");
        CHECK(METHODS(Blob, narrow)->length(narrow) == 5 && METHODS(Blob, narrow)->size(narrow) == 6);
        CHECK(!wcscmp(METHODS(Blob, wide)->string(wide), L"a\U0001f600") &&
              METHODS(Blob, wide)->length(wide) == wcslen(L"a\U0001f600"));
        CHECK(!release(blob) && !release(narrow) && !release(wide));
    }
}

static void test_blobs(void *utilities)
{
    const UtilitiesMethods *methods = METHODS(Utilities, utilities);
    void *whole = NULL, *part = NULL, *stream = NULL, *none = NULL;
    CHECK(methods->adopt(utilities, memcpy(CoTaskMemAlloc(7), "abcdef", 7), NULL, 6, CODE_PAGE_DEFAULT, &whole) ==
          S_OK);
    CHECK(methods->slice(utilities, whole, 4, 3, &none) == E_INVALIDARG);
    CHECK(methods->slice(utilities, whole, 0, 0, &part) == S_OK);
    CHECK(METHODS(Blob, part)->size(part) == 6 && release(part) == 0);
    CHECK(methods->slice(utilities, whole, 1, 4, &part) == S_OK && release(whole) == 1);
    CHECK(methods->as_stream(utilities, part, &stream) == S_OK && release(part) == 1);
    char bytes[8] = "";
    unsigned long count = 0;
    CHECK(METHODS(Stream, stream)->seek(stream, -3, 2, NULL) == S_OK);
    CHECK(METHODS(Stream, stream)->read(stream, bytes, 7, &count) == S_FALSE && count == 3 && !release(stream));
    CHECK_TEXT(bytes, "cde");
    CHECK(methods->load_file(utilities, L"no-such-file", NULL, &none) == (Status)0x80070002);
    CHECK(methods->load_file(utilities, L".", NULL, &none) < 0);
    CHECK(methods->create_reflection(utilities, &(Buffer){0}, &ID_UNKNOWN, &none) == E_NOTIMPL);
}

static void test_arguments(void *utilities)
{
    const wchar_t *const *expected = WIDE(L"a.hlsl", L"-T", L"cs_6_0", L"-Emain", L"-D", L"A", L"\u00e9");
    void *list = NULL;
    CHECK(METHODS(Utilities, utilities)
              ->build_arguments(utilities, L"a.hlsl", NULL, L"cs_6_0", WIDE(L"-Tps_6_0", L"-Emain"), 2,
                                &(Define){L"A", NULL}, 1, &list) == S_OK);
    const ArgumentsMethods *methods = METHODS(Arguments, list);
    CHECK(methods->add_utf8(list, ARGUMENTS("\xc3\xa9"), 1) == S_OK && methods->count(list) == 7);
    for (uint32_t i = 0; i < 7; i++)
        CHECK(!wcscmp(methods->items(list)[i], expected[i]));
    CHECK(!release(list));
}

int main(void)
{
    void *utilities = create(&CLASS_UTILITIES, &ID_UTILITIES);
    test_objects();
    test_failures();
    test_includes(utilities);
    test_shared_headers(utilities);
    test_older_interfaces();
    test_encodings(utilities);
    test_blobs(utilities);
    test_arguments(utilities);
    CHECK(!release(utilities));

    pthread_t threads[4];
    for (size_t i = 0; i < 4; i++)
        CHECK(!pthread_create(&threads[i], NULL, test_compiling, NULL));
    for (size_t i = 0; i < 4; i++)
        CHECK(!pthread_join(threads[i], NULL));
    return 0;
}
