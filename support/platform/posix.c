#define _GNU_SOURCE
#include "support/platform/system.h"

#ifndef _WIN32

#include "support/text.h"

#include <dirent.h>
#include <errno.h>
#include <fcntl.h>
#include <limits.h>
#include <poll.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/mman.h>
#include <sys/resource.h>
#include <sys/stat.h>
#include <time.h>
#include <unistd.h>

#if defined(__APPLE__)
#include <mach-o/dyld.h>
#define st_mtim st_mtimespec
#elif defined(__linux__)
#include <sys/auxv.h>
#endif

#ifdef __GLIBC__
#include <malloc.h>
#endif

enum { MOST_LINKS = 40 };

int system_open_to_read(const char *path)
{
    return open(path, O_RDONLY | O_CLOEXEC);
}

/* A file system that has no owners or modes refuses to set them, which is no reason to fail. */
int system_create_replacement(const char *path, const char *replaced)
{
    const mode_t permissions = S_IRWXU | S_IRWXG | S_IRWXO;
    struct stat old;
    bool replaces = !stat(replaced, &old);
    int descriptor = open(path, O_WRONLY | O_CREAT | O_EXCL | O_CLOEXEC, replaces ? old.st_mode & S_IRWXU : 0666);
    if (descriptor >= 0 && replaces) {
        (void)!fchown(descriptor, (uid_t)-1, old.st_gid);
        fchmod(descriptor, old.st_mode & permissions);
    }
    return descriptor;
}

ptrdiff_t system_read(int descriptor, void *data, size_t size)
{
    return read(descriptor, data, size);
}

ptrdiff_t system_write(int descriptor, const void *data, size_t size)
{
    return write(descriptor, data, size);
}

int system_close(int descriptor)
{
    return close(descriptor);
}

/* Whoever shares a standard stream with us may have made it non-blocking. */
bool system_wait_to_retry(int descriptor, bool writing)
{
    struct pollfd wanted = {.fd = descriptor, .events = writing ? POLLOUT : POLLIN};
    return (errno == EAGAIN && poll(&wanted, 1, -1) >= 0) || errno == EINTR;
}

/* Linux's file systems do as much when a rename replaces a file, but not when the name is new. */
void system_flush_file(int descriptor)
{
#ifdef __linux__
    sync_file_range(descriptor, 0, 0, SYNC_FILE_RANGE_WRITE);
#else
    fsync(descriptor);
#endif
}

static int64_t since_1970(struct timespec time)
{
    return (int64_t)((uint64_t)time.tv_sec * 1000000000u + (uint64_t)time.tv_nsec);
}

int64_t platform_now(void)
{
    struct timespec time = {0};
    clock_gettime(CLOCK_REALTIME, &time);
    return since_1970(time);
}

static int describe(const struct stat *status, FileInfo *info)
{
    *info = (FileInfo){
        .device = (uint64_t)status->st_dev,
        .inode = (uint64_t)status->st_ino,
        .size = (uint64_t)status->st_size,
        .modified = since_1970(status->st_mtim),
        .is_folder = S_ISDIR(status->st_mode),
        .is_regular = S_ISREG(status->st_mode),
    };
    return 0;
}

int system_describe_descriptor(int descriptor, FileInfo *info)
{
    struct stat status;
    return fstat(descriptor, &status) ? errno : describe(&status, info);
}

int platform_file_info(const char *path, FileInfo *info)
{
    struct stat status;
    return stat(path, &status) ? errno : describe(&status, info);
}

int platform_make_folder(const char *path)
{
    return mkdir(path, S_IRWXU | S_IRWXG | S_IRWXO) ? errno : 0;
}

int system_open_folder(const char *path, Folder **folder)
{
    *folder = (Folder *)opendir(path);
    return *folder ? 0 : ENOENT;
}

const char *system_next_in_folder(Folder *folder)
{
    const struct dirent *entry = readdir((DIR *)folder);
    return entry ? entry->d_name : NULL;
}

void system_close_folder(Folder *folder)
{
    closedir((DIR *)folder);
}

/* The open descriptor that a path such as /dev/stdout stands for, or -1. */
static int named_descriptor(const char *path)
{
    if (!strcmp(path, "/dev/stdout"))
        return STDOUT_FILENO;
    if (!strcmp(path, "/dev/stderr"))
        return STDERR_FILENO;
    const char *prefixes[] = {"/dev/fd/", "/proc/self/fd/"};
    for (size_t i = 0; i < COUNT(prefixes); i++) {
        size_t length = strlen(prefixes[i]);
        if (!strncmp(path, prefixes[i], length) && path[length] >= '0' && path[length] <= '9')
            return (int)strtol(path + length, NULL, 10);
    }
    return -1;
}

size_t platform_folder_length(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? (size_t)(slash + 1 - path) : 0;
}

const char *system_canonical_name(Arena *arena, const char *name)
{
    (void)arena;
    return name;
}

/* A loop of links is left to be written in place, which fails with the right error. */
const char *system_destination(Arena *arena, const char *path, bool *in_place)
{
    *in_place = true;
    for (int links = 0; links < MOST_LINKS && named_descriptor(path) < 0; links++) {
        struct stat status;
        if (lstat(path, &status) || S_ISREG(status.st_mode)) {
            *in_place = false;
            break;
        }
        char target[PATH_MAX];
        ssize_t length = S_ISLNK(status.st_mode) ? readlink(path, target, sizeof target) : 0;
        if (length <= 0)
            break;
        int kept = target[0] == '/' ? 0 : (int)platform_folder_length(path);
        path = text_format(arena, "%.*s%.*s", kept, path, (int)length, target);
    }
    return path;
}

/* Opening /dev/stdout anew would truncate a file that the shell appends to. */
int system_open_in_place(const char *path)
{
    int descriptor = named_descriptor(path);
    return descriptor >= 0 ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0) : open(path, O_WRONLY | O_TRUNC | O_CLOEXEC);
}

int system_replace_file(const char *from, const char *to)
{
    return rename(from, to) ? errno : 0;
}

void system_remove_file(const char *path)
{
    unlink(path);
}

const char *platform_error_text(Arena *arena, int error)
{
    char buffer[128] = "";
#ifdef __GLIBC__
    return text_format(arena, "%s", strerror_r(error, buffer, sizeof buffer));
#else
    return text_format(arena, "%s", strerror_r(error, buffer, sizeof buffer) ? "unknown error" : buffer);
#endif
}

struct Mutex {
    pthread_mutex_t lock;
};

/* Our locks are held for less time than it takes to sleep and wake, so a thread that must wait spins first. */
#ifdef PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#define SPINNING_MUTEX PTHREAD_ADAPTIVE_MUTEX_INITIALIZER_NP
#else
#define SPINNING_MUTEX PTHREAD_MUTEX_INITIALIZER
#endif

Mutex *platform_mutex_create(void)
{
    Mutex *mutex = malloc(sizeof(Mutex));
    if (mutex)
        *mutex = (Mutex){SPINNING_MUTEX};
    return mutex;
}

void platform_mutex_free(Mutex *mutex)
{
    if (mutex)
        pthread_mutex_destroy(&mutex->lock);
    free(mutex);
}

void platform_mutex_lock(Mutex *mutex)
{
    pthread_mutex_lock(&mutex->lock);
}

void platform_mutex_unlock(Mutex *mutex)
{
    pthread_mutex_unlock(&mutex->lock);
}

struct Thread {
    void (*function)(void *);
    void *argument;
    pthread_t handle;
};

static void *run_thread(void *thread)
{
    ((Thread *)thread)->function(((Thread *)thread)->argument);
    return NULL;
}

Thread *platform_thread_start(void (*function)(void *), void *argument, size_t stack_size)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return NULL;
    Thread *thread = malloc(sizeof(Thread));
    if (thread)
        *thread = (Thread){.function = function, .argument = argument};
    bool started = thread && !pthread_attr_setstacksize(&attributes, stack_size) &&
                   !pthread_create(&thread->handle, &attributes, run_thread, thread);
    pthread_attr_destroy(&attributes);
    if (started)
        return thread;
    free(thread);
    return NULL;
}

void platform_thread_join(Thread *thread)
{
    pthread_join(thread->handle, NULL);
    free(thread);
}

unsigned platform_processor_count(void)
{
#ifdef __linux__
    cpu_set_t allowed;
    if (!sched_getaffinity(0, sizeof allowed, &allowed))
        return (unsigned)CPU_COUNT(&allowed);
#endif
    long count = sysconf(_SC_NPROCESSORS_ONLN);
    return count > 0 ? (unsigned)count : 1;
}

void platform_sleep(unsigned milliseconds)
{
    struct timespec time = {milliseconds / 1000, (long)(milliseconds % 1000) * 1000000};
    nanosleep(&time, NULL);
}

void platform_prefer_huge_pages(void *memory, size_t size)
{
    size_t skipped = -(uintptr_t)memory % HUGE_PAGE_SIZE;
    if (size < skipped + HUGE_PAGE_SIZE)
        return;
#ifdef __linux__
    madvise((char *)memory + skipped, (size - skipped) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
#endif
}

/* By default glibc gives a job's memory back to the system, and the next job faults it all in again. */
static void keep_freed_memory(void)
{
#ifdef __GLIBC__
    enum { LARGEST_KEPT_BLOCK = 16 << 20, MOST_KEPT = 64 << 20 };
    mallopt(M_MMAP_THRESHOLD, LARGEST_KEPT_BLOCK);
    mallopt(M_TRIM_THRESHOLD, MOST_KEPT);
#endif
}

void platform_return_freed_memory(void)
{
#ifdef __GLIBC__
    malloc_trim(0);
#endif
}

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows replaces both */
void platform_start_program(int *argument_count, char ***arguments)
{
    (void)argument_count;
    (void)arguments;
    keep_freed_memory();
    signal(SIGXFSZ, SIG_IGN);
    /* Each is opened for the wrong direction, so that using it fails as it would have. */
    for (int stream = STDIN_FILENO; stream <= STDERR_FILENO; stream++) {
        if (fcntl(stream, F_GETFD) < 0 && open("/dev/null", stream == STDIN_FILENO ? O_WRONLY : O_RDONLY) < 0)
            _Exit(EXIT_FAILURE);
    }
}

void platform_catch_interrupts(void (*handler)(int signal_number))
{
    static const int interrupts[] = {SIGHUP, SIGINT, SIGPIPE, SIGQUIT, SIGTERM};
    const struct sigaction action = {.sa_handler = handler, .sa_flags = SA_RESTART | SA_NODEFER};
    for (size_t i = 0; i < COUNT(interrupts); i++) {
        struct sigaction old;
        if (!sigaction(interrupts[i], &action, &old) && old.sa_handler == SIG_IGN)
            sigaction(interrupts[i], &old, NULL);
    }
}

/* A container's first process survives its own signal, and exits with the status that a shell would give. */
void platform_end_by_interrupt(int signal_number)
{
    signal(signal_number, SIG_DFL);
    raise(signal_number);
    _Exit(128 + signal_number);
}

size_t platform_stack_size(void)
{
    struct rlimit limit = {0};
    getrlimit(RLIMIT_STACK, &limit);
    return (size_t)MINIMUM(limit.rlim_cur, SIZE_MAX);
}

const char *platform_program_path(Arena *arena)
{
    const char *path = NULL;
#if defined(__APPLE__)
    char buffer[PATH_MAX];
    path = _NSGetExecutablePath(buffer, &(uint32_t){sizeof buffer}) ? NULL : buffer;
#elif defined(__linux__)
    path = (const char *)getauxval(AT_EXECFN); /* NOLINT(performance-no-int-to-ptr) */
#endif
    return text_format(arena, "%s", path ? path : "");
}

/* Linux can name the very file that is running, even after another has taken its path. */
int platform_program_info(Arena *arena, FileInfo *info)
{
#ifdef __linux__
    (void)arena;
    return platform_file_info("/proc/self/exe", info);
#else
    return platform_file_info(platform_program_path(arena), info);
#endif
}

int platform_become_program(const char *path, char **arguments)
{
    execv(path, arguments);
    return errno;
}

bool platform_input_is_waiting(void)
{
    return poll(&(struct pollfd){.fd = STDIN_FILENO, .events = POLLIN}, 1, 0) > 0;
}

bool platform_is_terminal(Stream stream)
{
    const char *kind = getenv("TERM");
    return kind && strcmp(kind, "dumb") != 0 && isatty((int)stream);
}

#endif
