/* Checks for unit tests. A failed check prints its place and ends the program. */
#ifndef HLSLC_TESTS_UNIT_CHECK_H
#define HLSLC_TESTS_UNIT_CHECK_H

#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static inline _Noreturn void check_failed(const char *file, int line, const char *what, const char *found)
{
    fprintf(stderr, "%s:%d: failed: %s\n", file, line, what);
    if (found)
        fprintf(stderr, "found: %s\n", found);
    fflush(stdout);
    _Exit(1);
}

static inline void check_text(const char *file, int line, const char *found, const char *expected, int whole)
{
    if (!found || (whole ? strcmp(found, expected) != 0 : !strstr(found, expected)))
        check_failed(file, line, expected, found ? found : "NULL");
}

#define CHECK(condition) ((condition) ? (void)0 : check_failed(__FILE__, __LINE__, #condition, NULL))
#define CHECK_TEXT(found, expected) check_text(__FILE__, __LINE__, (found), (expected), 1)
#define CHECK_CONTAINS(found, expected) check_text(__FILE__, __LINE__, (found), (expected), 0)

static inline bool is_filled(const unsigned char *block, size_t size, unsigned char byte)
{
    return !size || (*block == byte && !memcmp(block, block + 1, size - 1));
}

#endif
