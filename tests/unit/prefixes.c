/* Every prefix of every example, cut after each token, compiles or fails with an error, as a half-typed shader must. */
#include "api/hlslc.h"
#include "frontend/lexer.h"
#include "support/platform.h"
#include "tests/unit/check.h"

#define EXAMPLES HLSLC_SOURCE_DIR "/shaders/examples"

static bool compile_prefix(const char *path, const char *text, size_t size, bool is_compute)
{
    const char *arguments[] = {path, is_compute ? "-Tcs_6_0" : "-Tps_6_0", is_compute ? "-Emain" : "-Eshade"};
    hlslc_request request = HLSLC_REQUEST_INIT;
    request.arguments = arguments;
    request.argument_count = COUNT(arguments);
    request.source = text;
    request.source_size = size;
    hlslc_result *result = hlslc_compile(&request);
    const char *messages = hlslc_result_messages(result);
    bool compiled = hlslc_result_status(result) == HLSLC_SUCCESS;
    CHECK(compiled == (hlslc_result_word_count(result) > 0));
    if (!compiled) {
        CHECK(hlslc_result_status(result) == HLSLC_ERROR_SOURCE);
        CHECK_CONTAINS(messages, "error: ");
    }
    if (strstr(messages, "bug in hlslc"))
        check_failed(path, (int)size, "this many bytes fail cleanly", messages);
    hlslc_result_free(result);
    return compiled;
}

static void check_prefixes(Arena *arena, const char *path)
{
    FileContents file;
    CHECK(!platform_read_file(arena, path, &file));
    NameTable names = {0};
    Lexer lexer = lexer_open(arena, &names, file.data, file.size, 0);
    bool is_compute = strstr(file.data, "numthreads"), compiled = false;
    Token token;
    for (lexer_next(&lexer, &token); token.kind != TOKEN_END; lexer_next(&lexer, &token))
        compiled = compile_prefix(path, file.data, (size_t)(lexer.cursor - file.data), is_compute);
    if (!compiled)
        check_failed(path, 0, "the whole example compiles", NULL);
}

int main(void)
{
    static Arena arena;
    Strings entries = {0};
    unsigned checked = 0;
    CHECK(!platform_list_folder(&arena, EXAMPLES, &entries));
    FOR_ARRAY (i, &entries) {
        const char *extension = strrchr(entries.items[i], '.');
        if (extension && !strcmp(extension, ".hlsl")) {
            check_prefixes(&arena, text_format(&arena, EXAMPLES "/%s", entries.items[i]));
            checked++;
        }
    }
    CHECK(checked > 0);
    arena_free(&arena);
    return 0;
}
