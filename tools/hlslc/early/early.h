/* Running before the C library has started, in a static program for x86-64 Linux.
 *
 * Starting glibc and libstdc++ takes longer than compiling a small shader, and only SPIRV-Tools and a few rare paths
 * need them. So the program's entry point goes straight to main. The build (Redirect.cmake) turns every
 * reference that hlslc's C code makes to an outside function NAME into one to early_NAME. This folder defines the
 * common ones. Each of the others is a generated stub that starts the library and then jumps to NAME, so code that
 * calls a new function is merely slower. */
#ifndef HLSLC_TOOLS_HLSLC_EARLY_EARLY_H
#define HLSLC_TOOLS_HLSLC_EARLY_EARLY_H

#include <pthread.h>
#include <stdbool.h>
#include <stddef.h>
#include <sys/syscall.h>

enum { PAGE = 4096, HUGE_PAGE = 2 << 20 };

/* The kernel's block: the argument count, the arguments, the environment and the auxiliary vector. */
extern long *early_initial_stack;
extern char **early_environment;
extern bool early_library_started;

/* Does nothing the second time. No thread exists before the first. */
void early_start_library(void);

/* Returns a negated errno value on failure. */
static inline long early_system_call(long number, long a, long b, long c, long d, long e)
{
    register long fourth __asm__("r10") = d;
    register long fifth __asm__("r8") = e;
    __asm__ volatile("syscall"
                     : "+a"(number)
                     : "D"(a), "S"(b), "d"(c), "r"(fourth), "r"(fifth)
                     : "rcx", "r11", "memory");
    return number;
}

/* ---- heap.c ---- */

/* Maps this folder's variables and what an arena maps first, in one call. */
void early_map_first_pages(void);
bool early_first_pages_hold(const void *memory, size_t size);

/* For the C library's start. Returns zeroed memory that is never freed, or NULL. */
void *early_pool_take(size_t size);
bool early_pool_holds(const void *memory);

void *early_malloc(size_t size);
void *early_calloc(size_t count, size_t size);
void *early_realloc(void *memory, size_t size);
void early_free(void *memory);
int early_pthread_create(pthread_t *thread, const pthread_attr_t *attributes, void *(*function)(void *),
                         void *argument);

/* ---- launch.c ---- */

/* The arguments are followed by an empty environment, and that by the auxiliary vector. */
void early_launch_library(int argument_count, char **arguments);

/* ---- math.c ---- */

double early_nearbyint(double x);
double early_floor(double x);
double early_ceil(double x);
double early_trunc(double x);
double early_fmod(double x, double y);
double early_log2(double x);
double early_exp2(double x);
double early_sin(double x);
double early_cos(double x);

/* ---- strings.c ---- */

void *early_memcpy(void *to, const void *from, size_t size);
void *early_memmove(void *to, const void *from, size_t size);
void *early_memset(void *to, int byte, size_t size);
int early_memcmp(const void *a, const void *b, size_t size);
void *early_memchr(const void *memory, int byte, size_t size);
size_t early_strlen(const char *text);
char *early_strchr(const char *text, int character);
char *early_strrchr(const char *text, int character);
int early_strcmp(const char *a, const char *b);
int early_strncmp(const char *a, const char *b, size_t limit);
size_t early_strspn(const char *text, const char *set);
size_t early_strcspn(const char *text, const char *set);
char *early_strpbrk(const char *text, const char *set);
char *early_strstr(const char *text, const char *part);

#endif
