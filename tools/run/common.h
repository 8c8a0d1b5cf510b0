/* Memory, files and fatal errors for hlslc-run. */
#ifndef HLSLC_RUN_COMMON_H
#define HLSLC_RUN_COMMON_H

#include <stdbool.h>
#include <stddef.h>
#include <stdint.h>

#define COUNT(table) (sizeof(table) / sizeof((table)[0]))
#define LARGER(a, b) ((a) > (b) ? (a) : (b))

/* 77 is the status that test drivers take for "skipped". */
enum { STATUS_FAILED = 1, STATUS_UNSUPPORTED = 77 };

_Noreturn void stop(int status, const char *format, ...) __attribute__((format(printf, 2, 3)));
#define FAIL(...) stop(STATUS_FAILED, __VA_ARGS__)

/* Zeroed memory that is freed all at once. */
typedef struct Pool {
    union PoolBlock *blocks;
} Pool;

void *pool_alloc(Pool *pool, size_t size);
char *pool_format(Pool *pool, const char *format, ...) __attribute__((format(printf, 2, 3)));
void pool_free(Pool *pool);

#define POOL_ARRAY(pool, T, count) ((T *)pool_alloc((pool), sizeof(T) * (size_t)(count)))

#define LIST(T)                                                                                                        \
    struct {                                                                                                           \
        T *items;                                                                                                      \
        uint32_t count;                                                                                                \
    }

/* Returns `items`, or a copy of them, with room for one more. */
void *list_grow(Pool *pool, void *items, uint32_t count, size_t item_size);

/* Appends a zeroed item and gives its address, which holds until the next is added. */
#define LIST_ADD(pool, list)                                                                                           \
    ((list)->items = list_grow((pool), (list)->items, (list)->count, sizeof(*(list)->items)),                          \
     &(list)->items[(list)->count++])

#define FOR_ARRAY(index, list) for (uint32_t index = 0; index < (list)->count; index++)

typedef LIST(const char *) Strings;

bool strings_contain(const Strings *strings, const char *text);

/* The contents are followed by a zero byte. */
void *read_file(Pool *pool, const char *path, size_t *size);

/* Writes the file whole, or leaves the old one alone. */
void write_file(Pool *pool, const char *path, const void *bytes, size_t size);

bool ends_with(const char *text, const char *suffix);

/* Splits at any of the separators, and drops empty pieces. */
Strings split(Pool *pool, const char *text, const char *separators);

/* Reads up to `limit` whole numbers with a comma or an x between them. Returns how many, or 0 for any other text. */
uint32_t parse_counts(const char *text, uint32_t *counts, uint32_t limit);

#endif
