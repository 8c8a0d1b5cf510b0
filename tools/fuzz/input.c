#include "tools/fuzz/input.h"

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_LINE = 1024, MOST_ARGUMENTS = 128 };

static bool ends_with(const char *text, const char *end)
{
    return strlen(text) >= strlen(end) && !strcmp(text + strlen(text) - strlen(end), end);
}

static int include(void *user_data, const char *path, const void **data, size_t *size)
{
    const hlslc_request *request = user_data;
    *data = request->source;
    *size = ends_with(path, "self.h") ? request->source_size : 0;
    return ends_with(path, "self.h") || ends_with(path, "empty.h");
}

/* Response files would read the disk, and -Vd and -Oconfig= would take validation or the optimizer out of our hands. */
static bool is_allowed(const char *word)
{
    return *word != '@' && strcmp(word + 1, "Vd") != 0 && !strstr(word, "Oconfig");
}

static size_t split_words(char *line, const char **words, size_t room)
{
    size_t count = 0;
    for (char *word = strtok(line, " "); word && count < room; word = strtok(NULL, " ")) {
        if (is_allowed(word))
            words[count++] = word;
    }
    return count;
}

static void require(bool holds, const char *rule, const hlslc_result *result)
{
    if (holds)
        return;
    fprintf(stderr, "broken rule: %s\n%s", rule, hlslc_result_messages(result));
    abort();
}

static bool mentions(const hlslc_request *request, const char *words)
{
    for (size_t i = 0; i + strlen(words) <= request->source_size; i++) {
        if (!memcmp((const char *)request->source + i, words, strlen(words)))
            return true;
    }
    return false;
}

static void check_result(const hlslc_request *request, const hlslc_result *result)
{
    static const char admission[] = "this is a bug in hlslc";
    bool has_error = false;
    for (size_t i = 0; i < hlslc_result_diagnostic_count(result); i++) {
        const hlslc_diagnostic *diagnostic = hlslc_result_diagnostic(result, i);
        has_error |= diagnostic->severity == HLSLC_SEVERITY_ERROR;
        /* The fuzzer learns these words, and may have #error say them. */
        bool admits_bug = !strncmp(diagnostic->message, admission, strlen(admission));
        require(!admits_bug || mentions(request, admission), "accepted input gives valid SPIR-V", result);
    }
    hlslc_status status = hlslc_result_status(result);
    require(status != HLSLC_ERROR_MEMORY, "a limit is met before memory runs out", result);
    require(has_error == (status != HLSLC_SUCCESS), "a failure has an error, and a success has none", result);
    require(!has_error || !hlslc_result_words(result), "a failure gives no module", result);
}

void fuzz_compile(const uint8_t *data, size_t size, const char *flag)
{
    static const char prefix[] = "// ARGS: ";
    char line[LONGEST_LINE] = {0};
    if (size)
        memcpy(line, data, size < sizeof line ? size : sizeof line - 1);
    line[strcspn(line, "\r\n")] = 0;
    const char *arguments[MOST_ARGUMENTS] = {"-Tcs_6_0"};
    size_t count = 1;
    if (flag)
        arguments[count++] = flag;
    if (!strncmp(line, prefix, strlen(prefix)))
        count += split_words(line + strlen(prefix), arguments + count, MOST_ARGUMENTS - count);

    hlslc_request request = HLSLC_REQUEST_INIT;
    request.arguments = arguments;
    request.argument_count = count;
    request.source = size ? (const void *)data : "";
    request.source_size = size;
    request.source_name = "input.hlsl";
    request.include = include;
    request.include_user_data = &request;
    request.flags = HLSLC_WANT_REFLECTION;
    hlslc_result *result = hlslc_compile(&request);
    check_result(&request, result);
    hlslc_result_free(result);
}
