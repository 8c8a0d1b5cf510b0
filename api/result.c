#include "api/result.h"

#include <stdlib.h>
#include <string.h>

struct ResultBlock {
    ResultBlock *next;
    uint64_t data[];
};

/* A zero byte follows the memory. */
static void *allocate(hlslc_result *result, size_t size)
{
    ResultBlock *block = malloc(sizeof(ResultBlock) + size + 1);
    if (!block)
        longjmp(*result->on_exhausted, ARENA_EXHAUSTED);
    block->next = result->blocks;
    result->blocks = block;
    ((char *)block->data)[size] = 0;
    return block->data;
}

static void *copy(hlslc_result *result, const void *data, size_t size)
{
    void *memory = allocate(result, size);
    return size ? memcpy(memory, data, size) : memory;
}

static const char *copy_string(hlslc_result *result, const char *text)
{
    return text ? copy(result, text, strlen(text)) : NULL;
}

void result_set_words(hlslc_result *result, const uint32_t *words, size_t count)
{
    result->words = copy(result, words, count * sizeof *words);
    result->word_count = count;
}

void result_add_output(hlslc_result *result, hlslc_output_kind kind, const char *path, const void *data, size_t size)
{
    hlslc_output output = {kind, copy_string(result, path), data, size};
    if (!data || data != result->words)
        output.data = copy(result, data, size);
    result->outputs[result->output_count++] = output;
}

void result_set_diagnostics(hlslc_result *result, const Diagnostic *list, const Text *messages)
{
    static const hlslc_severity severities[] = {[SEVERITY_NOTE] = HLSLC_SEVERITY_NOTE,
                                                [SEVERITY_WARNING] = HLSLC_SEVERITY_WARNING,
                                                [SEVERITY_ERROR] = HLSLC_SEVERITY_ERROR};
    size_t count = 0;
    FOR_LIST (const Diagnostic, diagnostic, list)
        count++;
    result->messages = copy(result, messages->items, messages->count);
    result->diagnostics = allocate(result, count * sizeof(hlslc_diagnostic));
    FOR_LIST (const Diagnostic, diagnostic, list) {
        hlslc_diagnostic copied = {
            .severity = severities[diagnostic->severity],
            .message = copy_string(result, diagnostic->message),
            .name = copy_string(result, diagnostic->warning_name),
            .file = copy_string(result, diagnostic->path),
            .line = diagnostic->line,
            .column = diagnostic->column,
            .end_line = diagnostic->line,
            .end_column = MAXIMUM(diagnostic->end_column, diagnostic->column),
        };
        result->diagnostics[result->diagnostic_count++] = copied;
    }
}

void result_set_paths(hlslc_result *result, Strings *list, const Strings *paths)
{
    list->items = allocate(result, paths->count * sizeof(const char *));
    FOR_ARRAY (i, paths) {
        list->items[i] = copy_string(result, paths->items[i]);
        list->count++;
    }
}

void result_fail(hlslc_result *result, hlslc_status status)
{
    result->status = status;
    result->words = NULL;
    result->word_count = 0;
    result->output_count = 0;
}

void hlslc_result_free(hlslc_result *result)
{
    for (ResultBlock *block = result ? result->blocks : NULL, *next; block; block = next) {
        next = block->next;
        free(block);
    }
    free(result);
}

hlslc_status hlslc_result_status(const hlslc_result *result)
{
    return result ? result->status : HLSLC_ERROR_MEMORY;
}

const uint32_t *hlslc_result_words(const hlslc_result *result)
{
    return result ? result->words : NULL;
}

size_t hlslc_result_word_count(const hlslc_result *result)
{
    return result ? result->word_count : 0;
}

const char *hlslc_result_messages(const hlslc_result *result)
{
    return result && result->messages ? result->messages : "error: out of memory\n";
}

size_t hlslc_result_diagnostic_count(const hlslc_result *result)
{
    return result ? result->diagnostic_count : 0;
}

const hlslc_diagnostic *hlslc_result_diagnostic(const hlslc_result *result, size_t index)
{
    return index < hlslc_result_diagnostic_count(result) ? &result->diagnostics[index] : NULL;
}

size_t hlslc_result_dependency_count(const hlslc_result *result)
{
    return result ? result->dependencies.count : 0;
}

const char *hlslc_result_dependency(const hlslc_result *result, size_t index)
{
    return index < hlslc_result_dependency_count(result) ? result->dependencies.items[index] : NULL;
}

size_t hlslc_result_missing_file_count(const hlslc_result *result)
{
    return result ? result->missing_files.count : 0;
}

const char *hlslc_result_missing_file(const hlslc_result *result, size_t index)
{
    return index < hlslc_result_missing_file_count(result) ? result->missing_files.items[index] : NULL;
}

size_t hlslc_result_output_count(const hlslc_result *result)
{
    return result ? result->output_count : 0;
}

const hlslc_output *hlslc_result_output(const hlslc_result *result, size_t index)
{
    return index < hlslc_result_output_count(result) ? &result->outputs[index] : NULL;
}

const hlslc_output *hlslc_result_find_output(const hlslc_result *result, hlslc_output_kind kind)
{
    for (size_t i = 0; i < hlslc_result_output_count(result); i++) {
        if (result->outputs[i].kind == kind)
            return &result->outputs[i];
    }
    return NULL;
}
