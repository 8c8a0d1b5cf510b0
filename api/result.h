/* Filling in a result. It owns exact copies of everything, so that a caller can keep thousands of them. */
#ifndef HLSLC_API_RESULT_H
#define HLSLC_API_RESULT_H

#include "api/command.h"

typedef struct ResultBlock ResultBlock;

struct hlslc_result {
    hlslc_status status;
    const uint32_t *words;
    size_t word_count;
    const char *messages;
    hlslc_diagnostic *diagnostics;
    size_t diagnostic_count;
    Strings dependencies, missing_files;
    hlslc_output outputs[OUTPUT_KIND_COUNT];
    size_t output_count;
    ResultBlock *blocks;
    jmp_buf *on_exhausted; /* while it is being filled */
};

/* Each copies its arguments. */
void result_set_words(hlslc_result *result, const uint32_t *words, size_t count);
void result_add_output(hlslc_result *result, hlslc_output_kind kind, const char *path, const void *data, size_t size);
void result_set_diagnostics(hlslc_result *result, const Diagnostic *list, const Text *messages);
void result_set_paths(hlslc_result *result, Strings *list, const Strings *paths);

/* Drops the module and every output. */
void result_fail(hlslc_result *result, hlslc_status status);

#endif
