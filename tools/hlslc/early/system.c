/* The system calls of a plain compile. The kernel's structs are the same as glibc's on x86-64. */
#define _GNU_SOURCE
#include "tools/hlslc/early/early.h"

#include <errno.h>
#include <linux/mman.h>
#include <signal.h>
#include <stdint.h>
#include <stdio.h>
#include <sys/ioctl.h>
#include <sys/stat.h>
#include <termios.h>
#include <time.h>

static int errno_before_start;

int *early_errno(void)
{
    return early_library_started ? &errno : &errno_before_start;
}

static long checked(long result)
{
    if (result >= 0)
        return result;
    *early_errno() = (int)-result;
    return -1;
}

#define CALL(name, a, b, c, d, e) checked(early_system_call(SYS_##name, (long)(a), (long)(b), (long)(c), (long)(d), e))

int early_open(const char *path, int flags, unsigned mode)
{
    return (int)CALL(open, path, flags, mode, 0, 0);
}

int early_close(int descriptor)
{
    return (int)CALL(close, descriptor, 0, 0, 0, 0);
}

long early_read(int descriptor, void *data, size_t size)
{
    return CALL(read, descriptor, data, size, 0, 0);
}

long early_write(int descriptor, const void *data, size_t size)
{
    return CALL(write, descriptor, data, size, 0, 0);
}

int early_fstat(int descriptor, struct stat *status)
{
    return (int)CALL(fstat, descriptor, status, 0, 0, 0);
}

int early_stat(const char *path, struct stat *status)
{
    return (int)CALL(stat, path, status, 0, 0, 0);
}

int early_lstat(const char *path, struct stat *status)
{
    return (int)CALL(lstat, path, status, 0, 0, 0);
}

int early_rename(const char *from, const char *to)
{
    return (int)CALL(rename, from, to, 0, 0, 0);
}

int early_renameat2(int from_folder, const char *from, int to_folder, const char *to, unsigned flags)
{
    return (int)CALL(renameat2, from_folder, from, to_folder, to, flags);
}

int early_unlink(const char *path)
{
    return (int)CALL(unlink, path, 0, 0, 0, 0);
}

int early_madvise(void *memory, size_t size, int advice)
{
    if (advice == MADV_POPULATE_WRITE && early_first_pages_hold(memory, size))
        return 0;
    return (int)CALL(madvise, memory, size, advice, 0, 0);
}

int early_clock_gettime(clockid_t clock, struct timespec *time)
{
    return early_library_started ? clock_gettime(clock, time) : (int)CALL(clock_gettime, clock, time, 0, 0, 0);
}

int early_isatty(int descriptor)
{
    struct termios settings;
    return !CALL(ioctl, descriptor, TCGETS, &settings, 0, 0);
}

/* A real handler needs the library's code to return through. */
sighandler_t early_signal(int number, sighandler_t handler)
{
    if (handler != SIG_IGN) {
        early_start_library();
        return signal(number, handler);
    }
    struct {
        sighandler_t handler;
        uint64_t flags, restorer, mask;
    } action = {.handler = handler}, earlier = {0};
    return CALL(rt_sigaction, number, &action, &earlier, sizeof action.mask, 0) ? SIG_ERR : earlier.handler;
}

char *early_getenv(const char *name)
{
    size_t length = early_strlen(name);
    for (char **entry = early_environment; *entry; entry++) {
        if (**entry == *name && !early_strncmp(*entry, name, length) && (*entry)[length] == '=')
            return *entry + length + 1;
    }
    return NULL;
}
