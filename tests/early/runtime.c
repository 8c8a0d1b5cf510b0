/* The stand-ins for <string.h>, <math.h> and the heap that the program uses before the C library starts. */
#define _DEFAULT_SOURCE
#include "tests/unit/check.h"
#include "tools/hlslc/early/early.h"

#include <math.h>
#include <stdint.h>
#include <sys/mman.h>

bool early_library_started = true;

void early_start_library(void)
{
}

static int sign(int number)
{
    return (number > 0) - (number < 0);
}

static void test_moves(void)
{
    static const size_t sizes[] = {0, 1, 2, 3, 4, 7, 8, 9, 15, 16, 17, 31, 32, 33, 100, 4095, 4096, 4097, 5000};
    static char ours[5200], theirs[sizeof ours];
    for (size_t i = 0; i < sizeof sizes / sizeof *sizes; i++) {
        for (size_t to = 0; to < 80; to++) {
            for (size_t j = 0; j < sizeof ours; j++)
                ours[j] = theirs[j] = (char)(j * 7 + j / 256);
            CHECK(early_memmove(ours + to, ours + 40, sizes[i]) == ours + to);
            memmove(theirs + to, theirs + 40, sizes[i]);
            CHECK(!memcmp(ours, theirs, sizeof ours));
            CHECK(early_memset(ours + to, 0x1a5, sizes[i]) == ours + to);
            memset(theirs + to, 0xa5, sizes[i]);
            CHECK(!memcmp(ours, theirs, sizeof ours));
        }
    }
}

/* Every pair of ends of a text, which meets each alignment. */
static void test_searches(void)
{
    static const char text[] = "abracadabra, \xe9\xe9 and abracadabrx in a line of more than three blocks: abra";
    for (const char *a = text; a < text + sizeof text; a++) {
        CHECK(early_strlen(a) == strlen(a));
        for (const char *b = text; b < text + sizeof text; b++) {
            size_t shorter = strlen(a > b ? a : b);
            CHECK(early_strchr(a, *b) == strchr(a, *b) && early_strrchr(a, *b) == strrchr(a, *b));
            CHECK(early_memchr(a, *b, shorter) == memchr(a, *b, shorter));
            CHECK(sign(early_strcmp(a, b)) == sign(strcmp(a, b)));
            CHECK(sign(early_strncmp(a, b, 10)) == sign(strncmp(a, b, 10)));
            CHECK(sign(early_memcmp(a, b, shorter)) == sign(memcmp(a, b, shorter)));
            CHECK(early_strspn(a, b) == strspn(a, b) && early_strcspn(a, b) == strcspn(a, b));
            CHECK(early_strpbrk(a, b) == strpbrk(a, b) && early_strstr(a, b) == strstr(a, b));
        }
    }
}

/* Texts that end just before a page that cannot be read. */
static void test_comparing_at_page_end(void)
{
    enum { LONGEST = 40 };
    char *page = mmap(NULL, 2 * PAGE, PROT_READ | PROT_WRITE, MAP_PRIVATE | MAP_ANONYMOUS, -1, 0);
    CHECK(page != MAP_FAILED && !mprotect(page + PAGE, PAGE, PROT_NONE));
    memset(page, 'a', PAGE - 1);
    page[LONGEST] = 0;
    for (int i = 0; i <= LONGEST; i++) {
        for (int j = 0; j <= LONGEST; j++) {
            const char *last = page + PAGE - 1 - i, *first = page + LONGEST - j;
            CHECK(sign(early_strcmp(last, first)) == sign(i - j) && sign(early_strcmp(first, last)) == sign(j - i));
        }
    }
    munmap(page, 2 * PAGE);
}

static bool is_same(double ours, double theirs)
{
    return isnan(theirs) ? isnan(ours) : ours == theirs && !signbit(ours) == !signbit(theirs);
}

/* Shaders have the last four functions only in single precision. */
static void check_math(double x, double y)
{
    CHECK(is_same(early_nearbyint(x), nearbyint(x)) && is_same(early_trunc(x), trunc(x)));
    CHECK(is_same(early_floor(x), floor(x)) && is_same(early_ceil(x), ceil(x)));
    CHECK(is_same(early_fmod(x, y), fmod(x, y)));
    x = (float)x;
    CHECK(is_same((float)early_log2(x), (float)log2(x)) && is_same((float)early_exp2(x), (float)exp2(x)));
    CHECK(is_same((float)early_sin(x), (float)sin(x)) && is_same((float)early_cos(x), (float)cos(x)));
}

static void test_math(void)
{
    static const double edges[] = {0,    0x1p-1074, 0x1p-149, 0.3, 0.5,          0.7,    1,     1.5,      2.5,
                                   M_PI, 150,       1e3,      1e5, 0x1p52 - 0.5, 0x1p63, 1e300, INFINITY, NAN};
    const size_t count = sizeof edges / sizeof *edges;
    for (size_t i = 0; i < 2 * count; i++) {
        for (size_t j = 0; j < 2 * count; j++)
            check_math(i % 2 ? -edges[i / 2] : edges[i / 2], j % 2 ? -edges[j / 2] : edges[j / 2]);
    }
    for (int i = -20000; i < 20000; i++) {
        check_math(i / 128.0, 0.1);
        check_math(i % 700 * M_PI_2, i);
        check_math(ldexp(1 + i % 3, i % 160), 3);
    }
}

/* Small blocks fill what a first large one skips, and stop short of it. */
static void test_first_page(void)
{
    enum { LARGE = 320 << 10, SMALL = 40 };
    early_map_first_pages();
    unsigned char *large = early_calloc(1, LARGE), *small = NULL;
    CHECK(early_first_pages_hold(large, PAGE) && !early_first_pages_hold(large, LARGE));
    do {
        small = memset(early_malloc(SMALL), 0xff, SMALL);
        CHECK(small + SMALL < large || small > large + LARGE);
    } while (small < large);
    CHECK(is_filled(large, LARGE, 0));
    early_free(large);
    CHECK(early_malloc(SMALL) == large + 16);
}

/* Takes several times the pool, so that the C library's heap has its turn. */
static void *test_heap(void *unused)
{
    enum { BLOCKS = 251 };
    unsigned char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0};
    for (uint32_t round = 0; round < 20000; round++) {
        uint32_t random = round * 2654435761u, i = (random >> 8) % BLOCKS;
        size_t size = 1 + (random >> 4) % ((size_t)1 << round % 19);
        CHECK(is_filled(blocks[i], sizes[i], (unsigned char)i));
        if (round % 3) {
            early_free(blocks[i]);
            blocks[i] = round % 3 == 1 ? early_malloc(size) : early_calloc(1, size);
            CHECK(round % 3 == 1 || is_filled(blocks[i], size, 0));
        } else {
            blocks[i] = early_realloc(blocks[i], size);
            CHECK(is_filled(blocks[i], size < sizes[i] ? size : sizes[i], (unsigned char)i));
        }
        CHECK(blocks[i] && (uintptr_t)blocks[i] % 16 == 0);
        memset(blocks[i], (int)i, sizes[i] = size);
    }
    CHECK(!early_calloc(SIZE_MAX / 2, 3) && !early_malloc(SIZE_MAX - 4));
    return unused;
}

int main(void)
{
    test_moves();
    test_searches();
    test_comparing_at_page_end();
    test_math();
    test_first_page();
    void *kept = early_pool_take(100);
    CHECK(early_pool_holds(kept) && is_filled(kept, 100, 0) && !early_pool_holds(&kept));
    test_heap(NULL);
    pthread_t thread;
    CHECK(!early_pthread_create(&thread, NULL, test_heap, NULL));
    test_heap(NULL);
    CHECK(!pthread_join(thread, NULL));
    return 0;
}
