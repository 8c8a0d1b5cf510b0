/* The program's start and end, and the start of the C library in between. */
#include "tools/hlslc/early/early.h"

#include <setjmp.h>
#include <stdio.h>

int main(int argument_count, char **arguments);
int early__setjmp(jmp_buf place) __attribute__((returns_twice)); /* NOLINT(bugprone-reserved-identifier) */
_Noreturn void early_longjmp(jmp_buf place, int value);

/* NOLINTNEXTLINE(bugprone-reserved-identifier): what the usual entry point calls, as the Linux Standard Base has it */
int __libc_start_main(int (*program)(int, char **, char **), int argument_count, char **arguments, void (*init)(void),
                      void (*fini)(void), void (*loader_fini)(void), void *stack_end);

bool early_library_started;
char **early_environment;

/* The kernel's block: the argument count, the arguments, the environment and the auxiliary vector. */
static long *initial_stack;
static jmp_buf library_ready;

/* NOLINTNEXTLINE(bugprone-reserved-identifier): replaces glibc's, which reads /proc/self/exe for the sake of dlopen */
__attribute__((weak)) const char *_dl_get_origin(void)
{
    return (const char *)-1; /* unknown */
}

/* The library takes this for main. Its frames are abandoned, which only pthread_exit in the first thread would mind. */
static int resume(int argument_count, char **arguments, char **environment)
{
    (void)argument_count;
    (void)arguments;
    (void)environment;
    early_longjmp(library_ready, 1);
}

/* The library finds the environment just after the arguments, and would search it dozens of times. Counting it among
 * the arguments leaves the library an empty one. */
void early_start_library(void)
{
    if (early_library_started)
        return;
    early_library_started = true;
    char **arguments = (char **)(initial_stack + 1), **end = early_environment;
    while (*end)
        end++;
    if (!early__setjmp(library_ready))
        __libc_start_main(resume, (int)(end - arguments - 1), arguments, NULL, NULL, NULL, initial_stack);
}

/* No destructor has work that outlasts the process. */
_Noreturn void early_run(long *stack)
{
    initial_stack = stack;
    early_environment = (char **)(stack + stack[0] + 2);
    int status = main((int)stack[0], (char **)(stack + 1));
    if (early_library_started)
        fflush(NULL);
    for (;;)
        early_system_call(SYS_exit_group, status, 0, 0, 0, 0);
}
