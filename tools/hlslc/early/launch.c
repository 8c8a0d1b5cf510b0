/* Starts glibc in one of two ways.
 *
 * Its own start asks the processor some thirty questions, to choose its string functions. Each one leaves a virtual
 * machine, and together they can cost as much as validating a small module. So for the versions whose other steps are
 * known, this takes those steps itself. glibc then finds no features, and chooses what every x86-64 can run. */
#include "tools/hlslc/early/early.h"

#include <elf.h>
#include <stdint.h>

#if __GLIBC_PREREQ(2, 36) && !__GLIBC_PREREQ(2, 42) && !defined EARLY_UNKNOWN_LIBRARY

#define LIBRARY(name) __asm__(#name)

typedef void Constructor(int argument_count, char **arguments, char **environment);
typedef uintptr_t Chooser(void);

extern char **library_environment LIBRARY(__environ);
extern void *library_stack_end LIBRARY(__libc_stack_end);
extern const unsigned char *library_random_bytes LIBRARY(_dl_random);
extern const Elf64_Rela first_choice[] LIBRARY(__rela_iplt_start), choices_end[] LIBRARY(__rela_iplt_end);
extern Constructor *const first_constructor[] LIBRARY(__init_array_start);
extern Constructor *const constructors_end[] LIBRARY(__init_array_end);
extern long least_uncached_copy LIBRARY(__x86_shared_non_temporal_threshold);
extern long least_uncached_fill LIBRARY(__x86_memset_non_temporal_threshold) __attribute__((weak));

void library_read_auxiliary_vector(Elf64_auxv_t *entries) LIBRARY(_dl_aux_init);
void library_set_up_first_thread(void) LIBRARY(__libc_setup_tls);
void library_set_up_early(bool is_first_copy) LIBRARY(__libc_early_init);
Constructor library_set_up LIBRARY(__libc_init_first);

static void choose_functions(void)
{
    /* These would follow from the size of the processor's cache. */
    least_uncached_copy = HUGE_PAGE;
    if (&least_uncached_fill)
        least_uncached_fill = HUGE_PAGE;
    /* NOLINTBEGIN(performance-no-int-to-ptr) */
    for (const Elf64_Rela *choice = first_choice; choice != choices_end; choice++)
        *(uintptr_t *)choice->r_offset = ((Chooser *)choice->r_addend)();
    /* NOLINTEND(performance-no-int-to-ptr) */
}

/* The thread's block holds the stack protector's value, whose low byte ends any string, and the key for pointers. */
static void set_guards(void)
{
    uint64_t guards[2];
    early_memcpy(guards, library_random_bytes, sizeof guards);
    __asm__ volatile("mov %0, %%fs:0x28\n\tmov %1, %%fs:0x30" : : "r"(guards[0] << 8), "r"(guards[1]));
}

void early_launch_library(int argument_count, char **arguments)
{
    char **environment = library_environment = arguments + argument_count + 1;
    library_stack_end = early_initial_stack;
    library_read_auxiliary_vector((Elf64_auxv_t *)(environment + 1));
    choose_functions();
    library_set_up_first_thread();
    set_guards();
    library_set_up_early(true);
    library_set_up(argument_count, arguments, environment);
    for (Constructor *const *constructor = first_constructor; constructor != constructors_end; constructor++)
        (*constructor)(argument_count, arguments, environment);
}

#else

#include <setjmp.h>

int early__setjmp(jmp_buf place) __attribute__((returns_twice)); /* NOLINT(bugprone-reserved-identifier) */
_Noreturn void early_longjmp(jmp_buf place, int value);

/* NOLINTNEXTLINE(bugprone-reserved-identifier): what the usual entry point calls, as the Linux Standard Base has it */
int __libc_start_main(int (*program)(int, char **, char **), int argument_count, char **arguments, void (*init)(void),
                      void (*fini)(void), void (*loader_fini)(void), void *stack_end);

static jmp_buf library_ready;

/* The library takes this for main. Its frames are abandoned, which only pthread_exit in the first thread would mind. */
static int resume(int argument_count, char **arguments, char **environment)
{
    (void)argument_count;
    (void)arguments;
    (void)environment;
    early_longjmp(library_ready, 1);
}

void early_launch_library(int argument_count, char **arguments)
{
    if (!early__setjmp(library_ready))
        __libc_start_main(resume, argument_count, arguments, NULL, NULL, NULL, early_initial_stack);
}

#endif
