#include "tools/run/common.h"

#include <ctype.h>
#include <errno.h>
#include <stdarg.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

union PoolBlock {
    union PoolBlock *next;
    max_align_t alignment;
};

void stop(int status, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    fflush(stdout);
    fputs("hlslc-run: error: ", stderr);
    vfprintf(stderr, format, arguments);
    fputc('\n', stderr);
    va_end(arguments);
    /* The validation layer calls this with its locks held, so no exit handler may run. */
    _Exit(status);
}

void *pool_alloc(Pool *pool, size_t size)
{
    union PoolBlock *block = calloc(1, sizeof *block + size);
    if (!block)
        FAIL("out of memory");
    block->next = pool->blocks;
    pool->blocks = block;
    return block + 1;
}

char *pool_format(Pool *pool, const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    size_t size = (size_t)vsnprintf(NULL, 0, format, arguments) + 1;
    va_end(arguments);
    char *text = pool_alloc(pool, size);
    va_start(arguments, format);
    vsnprintf(text, size, format, arguments);
    va_end(arguments);
    return text;
}

void pool_free(Pool *pool)
{
    while (pool->blocks) {
        union PoolBlock *next = pool->blocks->next;
        free(pool->blocks);
        pool->blocks = next;
    }
}

void *list_grow(Pool *pool, void *items, uint32_t count, size_t item_size)
{
    /* The capacity is the next power of two, so it need not be stored. */
    if (count & (count - 1))
        return items;
    void *grown = pool_alloc(pool, (count ? 2 * (size_t)count : 1) * item_size);
    return count ? memcpy(grown, items, count * item_size) : grown;
}

bool strings_contain(const Strings *strings, const char *text)
{
    FOR_ARRAY (i, strings) {
        if (!strcmp(strings->items[i], text))
            return true;
    }
    return false;
}

void *read_file(Pool *pool, const char *path, size_t *size)
{
    FILE *file = fopen(path, "rb");
    if (!file)
        FAIL("cannot read '%s': %s", path, strerror(errno));
    size_t capacity = 1 << 14;
    char *bytes = pool_alloc(pool, capacity);
    *size = fread(bytes, 1, capacity, file);
    while (*size == capacity) {
        capacity *= 2;
        bytes = memcpy(pool_alloc(pool, capacity), bytes, *size);
        *size += fread(bytes + *size, 1, capacity - *size, file);
    }
    if (ferror(file))
        FAIL("cannot read '%s': %s", path, strerror(errno));
    fclose(file);
    return bytes;
}

void write_file(Pool *pool, const char *path, const void *bytes, size_t size)
{
    struct stat status;
    bool in_place = !lstat(path, &status) && !S_ISREG(status.st_mode);
    const char *draft = in_place ? path : pool_format(pool, "%s.partial", path);
    FILE *file = fopen(draft, "wb");
    if (!file)
        FAIL("cannot write '%s': %s", path, strerror(errno));
    bool written = fwrite(bytes, 1, size, file) == size;
    if (!fclose(file) && written && (in_place || !rename(draft, path)))
        return;
    int reason = errno;
    if (!in_place)
        remove(draft);
    FAIL("cannot write '%s': %s", path, strerror(reason));
}

bool ends_with(const char *text, const char *suffix)
{
    size_t length = strlen(text), suffix_length = strlen(suffix);
    return length >= suffix_length && !strcmp(text + length - suffix_length, suffix);
}

Strings split(Pool *pool, const char *text, const char *separators)
{
    Strings pieces = {0};
    char *rest = NULL;
    for (char *piece = strtok_r(pool_format(pool, "%s", text), separators, &rest); piece;
         piece = strtok_r(NULL, separators, &rest))
        *LIST_ADD(pool, &pieces) = piece;
    return pieces;
}

uint32_t parse_counts(const char *text, uint32_t *counts, uint32_t limit)
{
    for (uint32_t i = 0; i < limit && isdigit((unsigned char)*text); i++) {
        char *end = NULL;
        unsigned long long count = strtoull(text, &end, 10);
        if (count > UINT32_MAX)
            break;
        counts[i] = (uint32_t)count;
        if (!*end)
            return i + 1;
        if (*end != ',' && *end != 'x')
            break;
        text = end + 1;
    }
    return 0;
}
