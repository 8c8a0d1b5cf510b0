/* A program that enters main before the C library starts, starts it, and then uses what the start must set up. */
#define _DEFAULT_SOURCE
#include "tests/unit/check.h"
#include "tools/hlslc/early/early.h"

#include <ctype.h>
#include <math.h>
#include <setjmp.h>
#include <stdint.h>
#include <sys/auxv.h>
#include <unwind.h>

static bool is_constructed;
static _Thread_local int threads_own = 7;

__attribute__((constructor)) static void construct(void)
{
    is_constructed = true;
}

/* glibc copies and fills in several ways, by size. */
static void test_large_blocks(void)
{
    for (size_t size = 100; size < 40 << 20; size = size * 5 / 2) {
        unsigned char *block = malloc(2 * size);
        CHECK(block);
        memset(block, 1, size);
        memcpy(block + size, block, size);
        CHECK(is_filled(block, 2 * size, 1));
        memset(block + size, 2, size);
        memmove(block + 3, block + size - 1, size);
        CHECK(is_filled(block, 4, 1) && is_filled(block + 4, 2 * size - 4, 2));
        free(block);
    }
}

static void test_functions(void)
{
    char text[20];
    CHECK(snprintf(text, sizeof text, "%c %.3f", toupper('q'), pow(strtod("1.5", NULL), 2.5)) > 0);
    CHECK_TEXT(text, "Q 2.756");
    CHECK(getauxval(AT_PAGESZ) == PAGE);
    jmp_buf place;
    if (!setjmp(place))
        longjmp(place, 1);
}

static _Unwind_Reason_Code count_frame(struct _Unwind_Context *frame, void *count)
{
    *(int *)count += frame != NULL;
    return _URC_NO_REASON;
}

/* Exceptions need the frames to be found. */
__attribute__((noinline)) static void *test_thread(void *unused)
{
    int frames = 0;
    _Unwind_Backtrace(count_frame, &frames);
    uintptr_t stack_guard = 0;
    __asm__("mov %%fs:0x28, %0" : "=r"(stack_guard));
    CHECK(frames >= 2 && threads_own++ == 7 && stack_guard && !(stack_guard & 0xff));
    test_functions();
    return unused;
}

int main(void)
{
    bool was_constructed = is_constructed;
    early_start_library();
    CHECK(is_constructed && !was_constructed);
    test_large_blocks();
    test_thread(NULL);
    pthread_t thread;
    CHECK(!early_pthread_create(&thread, NULL, test_thread, NULL) && !pthread_join(thread, NULL));
    return 0;
}
