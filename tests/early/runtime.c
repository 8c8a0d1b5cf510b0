/* The stand-ins for <string.h> and the heap that the program uses before the C library starts. */
#include "tests/unit/check.h"
#include "tools/hlslc/early/early.h"

#include <stdint.h>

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
    test_heap(NULL);
    pthread_t thread;
    CHECK(!early_pthread_create(&thread, NULL, test_heap, NULL));
    test_heap(NULL);
    CHECK(!pthread_join(thread, NULL));
    return 0;
}
