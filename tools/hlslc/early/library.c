/* The start of the C library, which is spared what would cost it fresh pages. The build has the linker send the callers
 * of each NAME below to __wrap_NAME. */
#include "tools/hlslc/early/early.h"

#include <elf.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <unistd.h>

#define REAL(name) __asm__("__real_" #name) __attribute__((weak))
#define WRAPS(name) __asm__("__wrap_" #name)

void *library_malloc(size_t size) REAL(malloc);
void *library_calloc(size_t count, size_t size) REAL(calloc);
void *library_realloc(void *memory, size_t size) REAL(realloc);
void library_free(void *memory) REAL(free);
void *library_thread_block(size_t size) REAL(_dl_early_allocate);

void *starting_malloc(size_t size) WRAPS(malloc);
void *starting_calloc(size_t count, size_t size) WRAPS(calloc);
void *starting_realloc(void *memory, size_t size) WRAPS(realloc);
void starting_free(void *memory) WRAPS(free);
void *starting_thread_block(size_t size) WRAPS(_dl_early_allocate);
void register_no_frames(void) WRAPS(__register_frame_info);
int register_no_destructor(void) WRAPS(__cxa_atexit);

bool early_library_started;

static bool is_starting;

/* ---- What it allocates meanwhile comes from the pool, so that most runs never set up its heap ---- */

static void *from_pool(size_t size)
{
    return is_starting ? early_pool_take(size) : NULL;
}

void *starting_malloc(size_t size)
{
    void *memory = from_pool(size);
    return memory ? memory : library_malloc(size);
}

void *starting_calloc(size_t count, size_t size)
{
    size_t total = 0;
    void *memory = __builtin_mul_overflow(count, size, &total) ? NULL : from_pool(total);
    return memory ? memory : library_calloc(count, size);
}

void *starting_thread_block(size_t size)
{
    void *memory = from_pool(size);
    return memory ? memory : library_thread_block(size);
}

void *starting_realloc(void *memory, size_t size)
{
    return early_pool_holds(memory) ? early_realloc(memory, size) : library_realloc(memory, size);
}

void starting_free(void *memory)
{
    if (!early_pool_holds(memory))
        library_free(memory);
}

/* ---- Work that it need not do ---- */

/* The unwinder finds the frames through the program's headers instead. */
void register_no_frames(void)
{
}

/* The program ends without running any. */
int register_no_destructor(void)
{
    return 0;
}

/* NOLINTNEXTLINE(bugprone-reserved-identifier): replaces glibc's, which reads /proc/self/exe for the sake of dlopen */
__attribute__((weak)) const char *_dl_get_origin(void)
{
    return (const char *)-1; /* unknown */
}

/* Without the kernel's shared object, reading the clock is an ordinary system call. */
static void hide_shared_object(Elf64_auxv_t *entry)
{
    for (; entry->a_type != AT_NULL; entry++) {
        if (entry->a_type == AT_SYSINFO_EHDR)
            entry->a_type = AT_IGNORE;
    }
}

/* See Layout.cmake. With a linker that cannot do that, both addresses are null. */
static void unlock_data(void)
{
    extern char early_late_data[] __attribute__((weak)), early_late_data_end[] __attribute__((weak));
    long size = (long)early_late_data_end - (long)early_late_data;
    if (size && early_system_call(SYS_mprotect, (long)early_late_data, size, PROT_READ | PROT_WRITE, 0, 0)) {
        static const char message[] = "error: out of memory\n";
        early_system_call(SYS_write, STDERR_FILENO, (long)message, sizeof message - 1, 0, 0);
        early_system_call(SYS_exit_group, EXIT_FAILURE, 0, 0, 0, 0);
    }
}

/* The library finds the environment just after the arguments, and would search it dozens of times. Counting it among
 * the arguments leaves the library an empty one. */
void early_start_library(void)
{
    if (early_library_started)
        return;
    early_library_started = true;
    unlock_data();
    char **arguments = (char **)(early_initial_stack + 1), **end = early_environment;
    while (*end)
        end++;
    hide_shared_object((Elf64_auxv_t *)(end + 1));
    is_starting = true;
    early_launch_library((int)(end - arguments - 1), arguments);
    is_starting = false;
}
