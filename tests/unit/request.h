/* A short way for tests to call the library. */
#ifndef HLSLC_TESTS_UNIT_REQUEST_H
#define HLSLC_TESTS_UNIT_REQUEST_H

#include "api/hlslc.h"
#include "tests/unit/check.h"

#define ARGUMENTS(...) ((const char *const[]){__VA_ARGS__, NULL})

/* `arguments` ends with NULL, and `source` may be NULL. */
static inline hlslc_request make_request(const char *source, const char *const *arguments)
{
    hlslc_request request = HLSLC_REQUEST_INIT;
    request.arguments = arguments;
    while (arguments[request.argument_count])
        request.argument_count++;
    request.source = source;
    request.source_size = source ? strlen(source) : 0;
    return request;
}

static inline hlslc_result *compile_text(const char *source, const char *const *arguments)
{
    hlslc_request request = make_request(source, arguments);
    return hlslc_compile(&request);
}

static inline int same_module(const hlslc_result *a, const hlslc_result *b)
{
    size_t count = hlslc_result_word_count(a);
    return count && count == hlslc_result_word_count(b) &&
           !memcmp(hlslc_result_words(a), hlslc_result_words(b), count * sizeof(uint32_t));
}

#endif
