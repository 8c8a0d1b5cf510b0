#include "tools/hlslc/writing.h"

#include <stdatomic.h>

/* Global, since a signal's handler gets nothing else. */
static atomic_int writers;   /* the threads that may have temporary files */
static atomic_int interrupt; /* the signal that is to end the program, or 0 */

static void on_interrupt(int signal_number)
{
    interrupt = signal_number;
    if (!writers)
        platform_end_by_interrupt(signal_number);
}

void writing_start(void)
{
    platform_catch_interrupts(on_interrupt);
}

static void allow_interrupts(void)
{
    if (!--writers && interrupt)
        platform_end_by_interrupt(interrupt);
}

/* After an interrupt no new file is begun: the thread waits for the last writer to end the program. */
static void defer_interrupts(void)
{
    writers++;
    if (!interrupt)
        return;
    allow_interrupts();
    for (;;)
        platform_sleep(1000);
}

static int commit_each(StagedFile *files, uint32_t count, bool in_place, uint32_t *failed)
{
    int error = 0;
    for (uint32_t i = 0; i < count && !error; i++) {
        *failed = i;
        error = files[i].in_place == in_place ? platform_commit_file(&files[i]) : 0;
    }
    return error;
}

int writing_commit(Arena *arena, StagedFile *files, uint32_t count, uint32_t *failed)
{
    /* Devices and pipes go first: a write to one can fail, or wait for as long as its reader likes. */
    int error = commit_each(files, count, true, failed);
    defer_interrupts();
    for (uint32_t i = 0; i < count && !error; i++) {
        *failed = i;
        error = platform_stage_file(arena, &files[i]);
    }
    if (!error)
        error = commit_each(files, count, false, failed);
    for (uint32_t i = 0; i < count; i++)
        platform_discard_file(&files[i]);
    allow_interrupts();
    return error;
}

int writing_replace(Arena *arena, const char *path, const Text *text)
{
    StagedFile file = platform_plan_file(arena, path, text->items, text->count);
    uint32_t failed = 0;
    return writing_commit(arena, &file, 1, &failed);
}
