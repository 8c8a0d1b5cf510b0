/* Every prefix of every example, cut after each token, compiles or fails with an error, as a half-typed shader must. */
#include "api/hlslc.h"
#include "frontend/lexer.h"
#include "support/platform.h"
#include "tests/unit/check.h"

#define EXAMPLES HLSLC_SOURCE_DIR "/shaders/examples"

typedef struct Entry {
    const char *marker, *profile, *name;
} Entry;

/* An example is compiled as the first row whose marker it holds. */
static const Entry entries[] = {
    {" shade(", "ps_6_0", "shade"}, {" scan_blocks(", "cs_6_0", "scan_blocks"}, {"", "cs_6_0", "main"}};

static bool compile_prefix(const char *path, const char *text, size_t size, const Entry *entry)
{
    const char *arguments[] = {path, "-T", entry->profile, "-E", entry->name};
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
    const Entry *entry = entries;
    while (!strstr(file.data, entry->marker))
        entry++;
    bool compiled = false;
    Token token;
    for (lexer_next(&lexer, &token); token.kind != TOKEN_END; lexer_next(&lexer, &token))
        compiled = compile_prefix(path, file.data, (size_t)(lexer.cursor - file.data), entry);
    if (!compiled)
        check_failed(path, 0, "the whole example compiles", NULL);
}

int main(void)
{
    static Arena arena;
    Strings files = {0};
    unsigned checked = 0;
    CHECK(!platform_list_folder(&arena, EXAMPLES, &files));
    FOR_ARRAY (i, &files) {
        const char *extension = strrchr(files.items[i], '.');
        if (extension && !strcmp(extension, ".hlsl")) {
            check_prefixes(&arena, text_format(&arena, EXAMPLES "/%s", files.items[i]));
            checked++;
        }
    }
    CHECK(checked > 0);
    arena_free(&arena);
    return 0;
}
