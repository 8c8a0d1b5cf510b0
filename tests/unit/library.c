#include "tests/unit/request.h"

static const char SHADER[] = "#include \"value.h\"\n"
                             "RWStructuredBuffer<uint> output;\n"
                             "[numthreads(4, 2, 1)] void main() { output[0] = VALUE; }\n";

/* Appends each path that it is asked for to `log`. */
static int serve(void *log, const char *path, const void **data, size_t *size)
{
    size_t length = strlen(log);
    snprintf((char *)log + length, 256 - length, "%s;", path);
    *data = "#define VALUE 7\n";
    *size = strlen(*data);
    return !strcmp(path, "include/value.h");
}

static hlslc_result *compile_shader(char *log, uint64_t flags)
{
    hlslc_request request = make_request(SHADER, ARGUMENTS("-T", "cs_6_0", "-I", "include", "-Fo", "never.spv"));
    request.source_name = "shaders/a.hlsl";
    request.include = serve;
    request.include_user_data = log;
    request.flags = flags;
    return hlslc_compile(&request);
}

static void test_success(void)
{
    char log[256] = "";
    hlslc_result *result = compile_shader(log, HLSLC_WANT_REFLECTION | HLSLC_WANT_LISTING);
    CHECK_TEXT(hlslc_result_messages(result), "");
    CHECK(hlslc_result_status(result) == HLSLC_SUCCESS && hlslc_result_words(result)[0] == 0x07230203);
    CHECK_TEXT(log, "shaders/value.h;include/value.h;");
    CHECK_TEXT(hlslc_result_dependency(result, 0), "shaders/a.hlsl");
    CHECK_TEXT(hlslc_result_dependency(result, 1), "include/value.h");
    CHECK(hlslc_result_dependency_count(result) == 2 && !hlslc_result_dependency(result, 2));

    const hlslc_output *module = hlslc_result_find_output(result, HLSLC_OUTPUT_MODULE);
    CHECK_TEXT(module->path, "never.spv");
    CHECK(module->size == hlslc_result_word_count(result) * 4 && !fopen("never.spv", "rb"));
    const char *json = hlslc_result_find_output(result, HLSLC_OUTPUT_REFLECTION)->data;
    CHECK_CONTAINS(json, "\"workgroup_size\": [4, 2, 1]");
    CHECK_CONTAINS(hlslc_result_find_output(result, HLSLC_OUTPUT_LISTING)->data, "LocalSize 4 2 1");
    CHECK(!hlslc_result_find_output(result, HLSLC_OUTPUT_HOST_HEADER));

    hlslc_result *again =
        hlslc_inspect(hlslc_result_words(result), hlslc_result_word_count(result), HLSLC_WANT_REFLECTION);
    CHECK_TEXT(hlslc_result_find_output(again, HLSLC_OUTPUT_REFLECTION)->data, json);
    hlslc_result_free(again);
    hlslc_result_free(result);
}

static void test_diagnostics(void)
{
    const char *source = "float2 shorten(float3 v) { return v; }\n[numthreads(1, 1, 1)] void main() { missing = 1; }\n";
    hlslc_result *result = compile_text(source, ARGUMENTS("-T", "cs_6_0", "a.hlsl", "-Fo", "a.spv"));
    CHECK(hlslc_result_status(result) == HLSLC_ERROR_SOURCE);
    CHECK(!hlslc_result_words(result) && !hlslc_result_output_count(result));
    const hlslc_diagnostic *warning = hlslc_result_diagnostic(result, 0), *error = hlslc_result_diagnostic(result, 1);
    CHECK(warning->severity == HLSLC_SEVERITY_WARNING && warning->line == 1);
    CHECK_TEXT(warning->name, "conversion");
    CHECK(error->severity == HLSLC_SEVERITY_ERROR && error->line == 2 && error->column == 37 && !error->name);
    CHECK_TEXT(error->file, "a.hlsl");
    CHECK_CONTAINS(error->message, "missing");
    CHECK_CONTAINS(hlslc_result_messages(result), "a.hlsl:2:37: error: ");
    hlslc_result_free(result);
}

static void expect_status(const hlslc_request *request, hlslc_status status)
{
    hlslc_result *result = hlslc_compile(request);
    CHECK(hlslc_result_status(result) == status);
    CHECK((hlslc_result_diagnostic_count(result) != 0) == (status != HLSLC_SUCCESS));
    hlslc_result_free(result);
}

static void test_requests(void)
{
    struct {
        hlslc_request known;
        char later_fields[64];
    } newer = {make_request("[numthreads(1, 1, 1)] void main() {}", ARGUMENTS("-Tcs_6_0")), {0}};
    newer.known.struct_size = sizeof newer;
    expect_status(&newer.known, HLSLC_SUCCESS);
    newer.known.struct_size = 0;
    expect_status(&newer.known, HLSLC_ERROR_ARGUMENTS);
    expect_status(NULL, HLSLC_ERROR_ARGUMENTS);

    hlslc_request request = make_request(NULL, ARGUMENTS("-Tcs_6_0", "no-such-file.hlsl"));
    expect_status(&request, HLSLC_ERROR_SOURCE);
    request = make_request("", ARGUMENTS("-Tcs_6_0", "-nonsense"));
    expect_status(&request, HLSLC_ERROR_ARGUMENTS);
    CHECK(hlslc_result_status(NULL) == HLSLC_ERROR_MEMORY && !hlslc_result_output(NULL, 0));
}

/* Each word in turn is replaced. Whatever comes of it, a result has either its outputs or an error. */
static void test_damaged_modules(void)
{
    char log[256] = "";
    hlslc_result *good = compile_shader(log, 0);
    size_t count = hlslc_result_word_count(good);
    uint32_t *words = malloc(count * sizeof *words);
    const uint32_t values[] = {0, 1, 3, 9, 0xffffffff};
    for (size_t i = 0; i < count * 5; i++) {
        memcpy(words, hlslc_result_words(good), count * sizeof *words);
        words[i / 5] = values[i % 5];
        hlslc_result *result = hlslc_inspect(words, count, HLSLC_WANT_REFLECTION | HLSLC_WANT_HOST_HEADER);
        CHECK(hlslc_result_status(result) ? *hlslc_result_messages(result) : hlslc_result_output_count(result) == 3);
        hlslc_result_free(result);
    }
    free(words);
    hlslc_result_free(good);
}

static int validates(const hlslc_result *result)
{
    const hlslc_output *times = hlslc_result_find_output(result, HLSLC_OUTPUT_TIMES);
    return times && strstr(times->data, "validate");
}

static void test_earlier_module(void)
{
    hlslc_request request =
        make_request("[numthreads(1, 1, 1)] void main() {}", ARGUMENTS("-Tcs_6_0", "-ftime-report"));
    hlslc_result *first = hlslc_compile(&request);
    request.earlier_module = hlslc_result_words(first);
    request.earlier_module_size = hlslc_result_word_count(first) * sizeof(uint32_t);
    hlslc_result *same = hlslc_compile(&request);
    request.source = "[numthreads(2, 1, 1)] void main() {}";
    hlslc_result *other = hlslc_compile(&request);
    CHECK(same_module(first, same) && !validates(same));
    CHECK(!same_module(first, other) && validates(other) == validates(first));
    hlslc_result_free(first);
    hlslc_result_free(same);
    hlslc_result_free(other);
}

int main(void)
{
    test_success();
    test_diagnostics();
    test_requests();
    test_damaged_modules();
    test_earlier_module();
    return 0;
}
