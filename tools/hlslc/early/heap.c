/* The heap of a program with one thread: a static pool, which needs no mapping, with a free list for each size of
 * block. The largest block that has been freed is cut up first, which gives the validator a compilation's pages.
 *
 * The C library's heap takes over when the pool is used up or a thread starts. Each thread then keeps the small blocks
 * that it frees, since the validator would ask for them again. */
#include "tools/hlslc/early/early.h"

#include <linux/mman.h>
#include <malloc.h>
#include <stdint.h>
#include <stdlib.h>

enum {
    POOL_SIZE = 20 << 20,
    ALIGNMENT = 16,
    HEADER = sizeof(size_t), /* a block's size, just before its memory */
    FINE_SIZES = 64,         /* multiples of the alignment; then come powers of two */
    LARGEST_REUSED = 1 << 17,
    FIRST_PAGES = 11, /* the variables' page, and an arena's first step */
    MAPPING_STEP = 4 * PAGE,
    HUGE_PAGE_STEPS = 20 /* that cost as much as one huge page */
};

static struct {
    size_t used, mapped, steps;
    char *freed; /* what is left of a large block, whose pages are mapped already */
    size_t freed_size;
    bool has_threads;
    void *free_lists[FINE_SIZES + 8];
} heap;

/* By usable size, in multiples of the alignment. The key frees them when their thread ends. */
static _Thread_local struct {
    void *lists[FINE_SIZES];
    bool has_any;
} kept;
static pthread_key_t kept_key;

/* This section comes after all other data, which thus stays within one page table. */
__attribute__((section(".lbss"))) static _Alignas(ALIGNMENT) char pool[POOL_SIZE];

bool early_pool_holds(const void *memory)
{
    return (uintptr_t)memory - (uintptr_t)pool < POOL_SIZE;
}

void early_map_first_pages(void)
{
    early_system_call(SYS_madvise, (long)pool & -PAGE, FIRST_PAGES * PAGE, MADV_POPULATE_WRITE, 0, 0);
}

bool early_first_pages_hold(const void *memory, size_t size)
{
    return early_pool_holds(memory) && (uintptr_t)memory + size <= ((uintptr_t)pool / PAGE + FIRST_PAGES) * PAGE;
}

static size_t *header_of(void *memory)
{
    return (size_t *)memory - 1;
}

/* Rounding to a power of two pays only for the validator, which asks for the same sizes again. */
static size_t block_size(size_t size)
{
    size += HEADER;
    if (size <= FINE_SIZES * ALIGNMENT || size > LARGEST_REUSED || !early_library_started)
        return (size + ALIGNMENT - 1) & -(size_t)ALIGNMENT;
    return (size_t)2 << (63 - __builtin_clzl(size - 1));
}

static void **free_list(size_t block)
{
    bool is_fine = block <= FINE_SIZES * ALIGNMENT;
    return &heap.free_lists[is_fine ? block / ALIGNMENT
                                    : FINE_SIZES + 63 - (size_t)__builtin_clzl(block / (FINE_SIZES * ALIGNMENT))];
}

/* A block with room for huge pages is used from the first of them on. */
static void offer_freed(char *memory, size_t size)
{
    size_t skipped = size > HUGE_PAGE ? -(uintptr_t)memory % HUGE_PAGE : 0;
    if (size - skipped > heap.freed_size) {
        heap.freed = memory + skipped;
        heap.freed_size = size - skipped;
    }
}

/* An arena maps whole pages from its start on, so the first one starts at the end of a page. The rest of that page
 * then holds a small result, which would otherwise need a page of its own after the arena. */
static void keep_first_page(void)
{
    enum { HEADERS = 4 * ALIGNMENT };
    size_t end = -(uintptr_t)pool % PAGE;
    if (heap.used + HEADERS < end) {
        offer_freed(pool + heap.used, end - HEADERS - heap.used);
        heap.used = end - HEADERS;
    }
}

/* Returns memory that is still zero, or NULL. */
static void *take_fresh(size_t size)
{
    if (size > POOL_SIZE || heap.has_threads)
        return NULL;
    if (size > LARGEST_REUSED)
        keep_first_page();
    if (block_size(size) > POOL_SIZE - ALIGNMENT - heap.used)
        return NULL;
    void *memory = pool + heap.used + ALIGNMENT;
    heap.used += *header_of(memory) = block_size(size);
    return memory;
}

static void *take_freed(size_t block)
{
    void *memory = heap.freed + ALIGNMENT;
    heap.freed += *header_of(memory) = block;
    heap.freed_size -= block;
    return memory;
}

void *early_pool_take(size_t size)
{
    bool is_small = size <= 2 * PAGE && block_size(size) + ALIGNMENT <= heap.freed_size;
    return is_small ? early_memset(take_freed(block_size(size)), 0, size) : take_fresh(size);
}

/* The validator makes thousands of small objects, and mapping their pages together is cheaper than a fault for each. */
static void map_ahead(void)
{
    bool is_large = ++heap.steps > HUGE_PAGE_STEPS;
    size_t step = is_large ? HUGE_PAGE : MAPPING_STEP;
    size_t start = heap.used > heap.mapped ? heap.used : heap.mapped;
    start += -(uintptr_t)(pool + start) % (is_large ? HUGE_PAGE : PAGE);
    heap.mapped = start + step;
    if (heap.mapped > POOL_SIZE)
        return;
    early_system_call(SYS_madvise, (long)(pool + start), (long)step, is_large ? MADV_HUGEPAGE : MADV_POPULATE_WRITE, 0,
                      0);
    if (heap.steps == HUGE_PAGE_STEPS + 1)
        heap.used = start;
}

static void *pop(void **list)
{
    void *memory = *list;
    *list = *(void **)memory;
    return memory;
}

static void push(void **list, void *memory)
{
    *(void **)memory = *list;
    *list = memory;
}

static void free_kept(void *unused)
{
    (void)unused;
    for (size_t i = 0; i < FINE_SIZES; i++) {
        while (kept.lists[i])
            free(pop(&kept.lists[i]));
    }
}

static void keep_or_free(void *memory)
{
    size_t units = heap.has_threads ? malloc_usable_size(memory) / ALIGNMENT : FINE_SIZES;
    if (units < FINE_SIZES && (kept.has_any || (kept.has_any = !pthread_setspecific(kept_key, &kept))))
        push(&kept.lists[units], memory);
    else
        free(memory);
}

void *early_malloc(size_t size)
{
    if (heap.has_threads && size < (size_t)(FINE_SIZES - 1) * ALIGNMENT) {
        size_t units = (size + ALIGNMENT - 1) / ALIGNMENT;
        return kept.lists[units] ? pop(&kept.lists[units]) : malloc(units * ALIGNMENT);
    }
    if (size <= LARGEST_REUSED - HEADER && !heap.has_threads) {
        size_t block = block_size(size);
        void **list = free_list(block);
        if (*list && *header_of(*list) >= block)
            return pop(list);
        if (block + ALIGNMENT <= heap.freed_size)
            return take_freed(block);
        if (early_library_started && heap.used + size + ALIGNMENT > heap.mapped)
            map_ahead();
        void *memory = take_fresh(size);
        if (memory)
            return memory;
    }
    early_start_library();
    return malloc(size);
}

void *early_calloc(size_t count, size_t size)
{
    size_t total = 0;
    void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : take_fresh(total);
    if (memory)
        return memory;
    early_start_library();
    return calloc(count, size);
}

void early_free(void *memory)
{
    if (!early_pool_holds(memory)) {
        if (memory)
            keep_or_free(memory);
        return;
    }
    if (heap.has_threads)
        return;
    size_t block = *header_of(memory);
    if (block <= LARGEST_REUSED)
        push(free_list(block), memory);
    else
        offer_freed(memory, block - HEADER);
}

/* The library's must never see a block of the pool. */
void *early_realloc(void *memory, size_t size)
{
    if (!early_pool_holds(memory))
        return memory ? realloc(memory, size) : early_malloc(size);
    size_t room = *header_of(memory) - HEADER;
    void *moved = early_malloc(size);
    if (moved) {
        early_memcpy(moved, memory, size < room ? size : room);
        early_free(memory);
    }
    return moved;
}

int early_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *), void *argument)
{
    early_start_library();
    if (!heap.has_threads) {
        int error = pthread_key_create(&kept_key, free_kept);
        if (error)
            return error;
        heap.has_threads = true;
    }
    return pthread_create(thread, attributes, function, argument);
}
