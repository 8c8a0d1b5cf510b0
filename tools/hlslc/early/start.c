/* The program's start and end. */
#include "tools/hlslc/early/early.h"

#include <linux/mman.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/resource.h>

#ifndef MADV_COLLAPSE
#define MADV_COLLAPSE 25
#endif

enum { RUNS_FOR_EACH_LOOK = 7, USUAL_STACK = 10 << 10 };

int main(int argument_count, char **arguments);

extern const char program_start[] __asm__("__executable_start");

long *early_initial_stack;
char **early_environment;

static long count_faults(void)
{
    struct rusage usage = {0};
    early_system_call(SYS_getrusage, RUSAGE_SELF, (long)&usage, 0, 0, 0);
    return usage.ru_minflt + usage.ru_majflt;
}

/* Asks Linux to keep the start of the program's file, which holds all that a run uses, in one huge page. Later runs
 * then map their code with one fault and not dozens. Asking is dear even when there is nothing to do, so this first
 * sees whether the far half came with the fault that mapped the entry point. */
static void gather_code(void)
{
    long faults = count_faults();
    early_system_call(SYS_madvise, (long)(program_start + HUGE_PAGE / 2), PAGE, MADV_POPULATE_READ, 0, 0);
    if (count_faults() != faults)
        early_system_call(SYS_madvise, (long)program_start, HUGE_PAGE, MADV_COLLAPSE, 0, 0);
}

/* One call is cheaper than a fault for each page. The top one holds the arguments, and so is mapped already. */
static void map_stack(uintptr_t top)
{
    uintptr_t bottom = (top - USUAL_STACK) & -(uintptr_t)PAGE;
    early_system_call(SYS_madvise, (long)bottom, (long)(top - bottom) & -PAGE, MADV_POPULATE_WRITE, 0, 0);
}

/* A small compile reads a quarter of the tables' lines, mostly once, and would wait for each. See Layout.cmake. */
static void fetch_tables(void)
{
    enum { LINE = 64, OUTER_CACHES = 2 };
    extern const char early_tables[] __attribute__((weak)), early_tables_end[] __attribute__((weak));
    for (uintptr_t line = (uintptr_t)early_tables; line < (uintptr_t)early_tables_end; line += LINE)
        __builtin_prefetch((const void *)line, 0, OUTER_CACHES); /* NOLINT(performance-no-int-to-ptr) */
}

/* No destructor has work that outlasts the process. */
_Noreturn void early_run(long *stack)
{
    map_stack((uintptr_t)stack);
    early_map_first_pages();
    early_initial_stack = stack;
    early_environment = (char **)(stack + stack[0] + 2);
    /* The stack's address is random. Not every run looks, since many kernels always refuse. */
    if ((uintptr_t)stack % RUNS_FOR_EACH_LOOK == 0)
        gather_code();
    fetch_tables();
    int status = main((int)stack[0], (char **)(stack + 1));
    if (early_library_started)
        fflush(NULL);
    for (;;)
        early_system_call(SYS_exit_group, status, 0, 0, 0, 0);
}
