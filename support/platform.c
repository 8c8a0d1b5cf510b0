/* The first half holds the primitives, once for each system. The second half builds the shared functions on them. */
#define _GNU_SOURCE
#include "support/platform.h"

#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

#define LARGEST_FILE ((size_t)256 << 20)

typedef enum OpenMode { OPEN_READ, OPEN_NEW, OPEN_EXISTING } OpenMode;

#ifdef _WIN32

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <io.h>
#include <process.h>
#include <shellapi.h>

enum { LONGEST_PATH = 4096 };

typedef struct WidePath {
    wchar_t text[LONGEST_PATH];
} WidePath;

/* A path that is too long becomes empty, which names no file. */
static const wchar_t *widen(WidePath *wide, const char *path)
{
    if (!MultiByteToWideChar(CP_UTF8, 0, path, -1, wide->text, LONGEST_PATH))
        wide->text[0] = 0;
    return wide->text;
}

static int open_file(const char *path, OpenMode mode)
{
    static const int flags[] = {_O_RDONLY, _O_WRONLY | _O_CREAT | _O_EXCL, _O_WRONLY | _O_TRUNC};
    WidePath wide;
    return _wopen(widen(&wide, path), flags[mode] | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

static int64_t since_1970(FILETIME time)
{
    const uint64_t ticks_before_1970 = 116444736000000000;
    return (int64_t)((((uint64_t)time.dwHighDateTime << 32 | time.dwLowDateTime) - ticks_before_1970) * 100);
}

int64_t platform_now(void)
{
    FILETIME time;
    GetSystemTimePreciseAsFileTime(&time);
    return since_1970(time);
}

static int describe_handle(HANDLE handle, FileInfo *info)
{
    BY_HANDLE_FILE_INFORMATION found;
    *info = (FileInfo){0};
    if (GetFileType(handle) != FILE_TYPE_DISK)
        return 0;
    if (!GetFileInformationByHandle(handle, &found))
        return EIO;
    info->device = found.dwVolumeSerialNumber;
    info->inode = (uint64_t)found.nFileIndexHigh << 32 | found.nFileIndexLow;
    info->size = (uint64_t)found.nFileSizeHigh << 32 | found.nFileSizeLow;
    info->modified = since_1970(found.ftLastWriteTime);
    info->is_folder = found.dwFileAttributes & FILE_ATTRIBUTE_DIRECTORY;
    info->is_regular = !info->is_folder;
    return 0;
}

static int describe_descriptor(int descriptor, FileInfo *info)
{
    return describe_handle((HANDLE)_get_osfhandle(descriptor), info);
}

int platform_file_info(const char *path, FileInfo *info)
{
    WidePath wide;
    HANDLE handle = CreateFileW(widen(&wide, path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                                OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
    if (handle == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
    int error = describe_handle(handle, info);
    CloseHandle(handle);
    return error;
}

typedef struct Folder {
    HANDLE search;
    WIN32_FIND_DATAW entry;
    bool started;
    char name[MAX_PATH * 3];
} Folder;

static int open_folder(Folder *folder, const char *path)
{
    char pattern[LONGEST_PATH];
    WidePath wide;
    if (snprintf(pattern, sizeof pattern, "%s/*", path) >= (int)sizeof pattern)
        return ENAMETOOLONG;
    folder->started = false;
    folder->search = FindFirstFileW(widen(&wide, pattern), &folder->entry);
    return folder->search == INVALID_HANDLE_VALUE ? ENOENT : 0;
}

static const char *next_in_folder(Folder *folder)
{
    if (folder->started && !FindNextFileW(folder->search, &folder->entry))
        return NULL;
    folder->started = true;
    WideCharToMultiByte(CP_UTF8, 0, folder->entry.cFileName, -1, folder->name, sizeof folder->name, NULL, NULL);
    return folder->name;
}

static void close_folder(Folder *folder)
{
    FindClose(folder->search);
}

static const char *replaceable_path(Arena *arena, const char *path)
{
    FileInfo info;
    (void)arena;
    return platform_file_info(path, &info) || info.is_regular ? path : NULL;
}

static int open_in_place(const char *path)
{
    return open_file(path, OPEN_EXISTING);
}

static int replace_file(const char *from, const char *to)
{
    WidePath wide_from, wide_to;
    return MoveFileExW(widen(&wide_from, from), widen(&wide_to, to), MOVEFILE_REPLACE_EXISTING) ? 0 : EACCES;
}

static void remove_file(const char *path)
{
    WidePath wide;
    _wunlink(widen(&wide, path));
}

const char *platform_error_text(Arena *arena, int error)
{
    return text_format(arena, "%s", strerror(error));
}

struct Mutex {
    SRWLOCK lock;
};

Mutex *platform_mutex_create(void)
{
    return calloc(1, sizeof(Mutex));
}

void platform_mutex_free(Mutex *mutex)
{
    free(mutex);
}

void platform_mutex_lock(Mutex *mutex)
{
    AcquireSRWLockExclusive(&mutex->lock);
}

void platform_mutex_unlock(Mutex *mutex)
{
    ReleaseSRWLockExclusive(&mutex->lock);
}

struct Thread {
    void (*function)(void *);
    void *argument;
    HANDLE handle;
};

static unsigned __stdcall run_thread(void *thread)
{
    ((Thread *)thread)->function(((Thread *)thread)->argument);
    return 0;
}

static bool launch_thread(Thread *thread, size_t stack_size)
{
    thread->handle =
        (HANDLE)_beginthreadex(NULL, (unsigned)stack_size, run_thread, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    return thread->handle != NULL;
}

void platform_thread_join(Thread *thread)
{
    WaitForSingleObject(thread->handle, INFINITE);
    CloseHandle(thread->handle);
    free(thread);
}

unsigned platform_processor_count(void)
{
    SYSTEM_INFO system;
    GetSystemInfo(&system);
    return system.dwNumberOfProcessors;
}

void platform_sleep(unsigned milliseconds)
{
    Sleep(milliseconds);
}

void platform_prefer_huge_pages(void *memory, size_t size)
{
    (void)memory;
    (void)size;
}

void platform_map_ahead(void *memory, size_t size)
{
    (void)memory;
    (void)size;
}

/* The converted arguments live as long as the program does. */
void platform_start_program(int *argument_count, char ***arguments)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    int count = 0;
    wchar_t **wide = CommandLineToArgvW(GetCommandLineW(), &count);
    size_t room = 3 * (wcslen(GetCommandLineW()) + (size_t)count);
    char **converted = wide ? calloc(1, ((size_t)count + 1) * sizeof(char *) + room) : NULL;
    if (converted) {
        char *cursor = (char *)(converted + count + 1), *end = cursor + room;
        for (int i = 0; i < count; i++) {
            converted[i] = cursor;
            cursor += WideCharToMultiByte(CP_UTF8, 0, wide[i], -1, cursor, (int)(end - cursor), NULL, NULL);
        }
        *argument_count = count;
        *arguments = converted;
    }
    LocalFree(wide);
}

int platform_program_info(FileInfo *info)
{
    WidePath wide;
    char path[LONGEST_PATH] = "";
    if (GetModuleFileNameW(NULL, wide.text, LONGEST_PATH))
        WideCharToMultiByte(CP_UTF8, 0, wide.text, -1, path, sizeof path - 1, NULL, NULL);
    return platform_file_info(path, info);
}

bool platform_is_terminal(Stream stream)
{
    HANDLE handle = (HANDLE)_get_osfhandle((int)stream);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) && SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

#else

#include <dirent.h>
#include <limits.h>
#include <pthread.h>
#include <sched.h>
#include <signal.h>
#include <sys/mman.h>
#include <time.h>
#include <unistd.h>

#ifdef __APPLE__
#define st_mtim st_mtimespec
#endif

static int open_file(const char *path, OpenMode mode)
{
    static const int flags[] = {O_RDONLY, O_WRONLY | O_CREAT | O_EXCL, O_WRONLY | O_TRUNC};
    return open(path, flags[mode] | O_CLOEXEC, 0666);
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

static int describe_descriptor(int descriptor, FileInfo *info)
{
    struct stat status;
    return fstat(descriptor, &status) ? errno : describe(&status, info);
}

int platform_file_info(const char *path, FileInfo *info)
{
    struct stat status;
    return stat(path, &status) ? errno : describe(&status, info);
}

typedef struct Folder {
    DIR *stream;
} Folder;

static int open_folder(Folder *folder, const char *path)
{
    folder->stream = opendir(path);
    return folder->stream ? 0 : ENOENT;
}

static const char *next_in_folder(Folder *folder)
{
    const struct dirent *entry = readdir(folder->stream);
    return entry ? entry->d_name : NULL;
}

static void close_folder(Folder *folder)
{
    closedir(folder->stream);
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

/* The path that a rename must target, past any symbolic link; NULL for what has to be written in place. */
static const char *replaceable_path(Arena *arena, const char *path)
{
    struct stat status;
    char target[PATH_MAX];
    if (named_descriptor(path) >= 0)
        return NULL;
    if (lstat(path, &status) || S_ISREG(status.st_mode))
        return path;
    if (!S_ISLNK(status.st_mode))
        return NULL;
    if (!realpath(path, target))
        return path;
    return !stat(target, &status) && S_ISREG(status.st_mode) ? arena_string(arena, target, strlen(target)) : NULL;
}

/* Opening /dev/stdout anew would truncate a file that the shell appends to. */
static int open_in_place(const char *path)
{
    int descriptor = named_descriptor(path);
    return descriptor >= 0 ? fcntl(descriptor, F_DUPFD_CLOEXEC, 0) : open_file(path, OPEN_EXISTING);
}

/* Renaming over a file makes ext4 write the new one out at once, which costs a tenth of a small compile. */
static int replace_file(const char *from, const char *to)
{
#ifdef RENAME_EXCHANGE
    if (!renameat2(AT_FDCWD, from, AT_FDCWD, to, RENAME_EXCHANGE))
        return unlink(from) ? errno : 0;
#endif
    return rename(from, to) ? errno : 0;
}

static void remove_file(const char *path)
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

Mutex *platform_mutex_create(void)
{
    Mutex *mutex = malloc(sizeof(Mutex));
    if (mutex)
        pthread_mutex_init(&mutex->lock, NULL);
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

static bool launch_thread(Thread *thread, size_t stack_size)
{
    pthread_attr_t attributes;
    if (pthread_attr_init(&attributes))
        return false;
    bool started = !pthread_attr_setstacksize(&attributes, stack_size) &&
                   !pthread_create(&thread->handle, &attributes, run_thread, thread);
    pthread_attr_destroy(&attributes);
    return started;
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
#ifdef MADV_HUGEPAGE
    madvise((char *)memory + skipped, (size - skipped) / HUGE_PAGE_SIZE * HUGE_PAGE_SIZE, MADV_HUGEPAGE);
#endif
}

void platform_map_ahead(void *memory, size_t size)
{
#ifdef MADV_POPULATE_WRITE
    enum { SMALLEST_PAGE = 4096 };
    madvise((char *)memory + -(uintptr_t)memory % SMALLEST_PAGE, size, MADV_POPULATE_WRITE);
#else
    (void)memory;
    (void)size;
#endif
}

/* NOLINTNEXTLINE(readability-non-const-parameter): Windows replaces both */
void platform_start_program(int *argument_count, char ***arguments)
{
    (void)argument_count;
    (void)arguments;
    signal(SIGXFSZ, SIG_IGN);
}

int platform_program_info(FileInfo *info)
{
    return platform_file_info("/proc/self/exe", info);
}

bool platform_is_terminal(Stream stream)
{
    const char *kind = getenv("TERM");
    return kind && strcmp(kind, "dumb") != 0 && isatty((int)stream);
}

#endif

/* Runs work that allocates while a handle is open, so that an exhausted arena cannot jump past the closing. */
static int without_jumps(Arena *arena, int (*work)(Arena *, void *, void *), void *input, void *output)
{
    jmp_buf exhausted;
    jmp_buf *outer = arena->on_exhausted;
    volatile int error = ENOMEM;
    arena->on_exhausted = &exhausted;
    if (!setjmp(exhausted))
        error = work(arena, input, output);
    arena->on_exhausted = outer;
    return error;
}

static int read_to_end(Arena *arena, void *input, void *output)
{
    int descriptor = *(int *)input;
    FileContents *contents = output;
    int error = describe_descriptor(descriptor, &contents->info);
    if (error || contents->info.is_folder)
        return error ? error : EISDIR;
    if (contents->info.size > LARGEST_FILE)
        return EFBIG;
    size_t expected = contents->info.is_regular ? (size_t)contents->info.size : 0;
    size_t room = expected ? expected : 4096;
    contents->data = arena_alloc(arena, room + FILE_PADDING);
    while (!expected || contents->size < expected) {
        if (contents->size == room) {
            if (room >= LARGEST_FILE)
                return EFBIG;
            room *= 2;
            contents->data = memcpy(arena_alloc(arena, room + FILE_PADDING), contents->data, contents->size);
        }
        ptrdiff_t count = read(descriptor, contents->data + contents->size, (unsigned)(room - contents->size));
        if (count == 0)
            break;
        if (count > 0)
            contents->size += (size_t)count;
        else if (errno != EINTR)
            return errno;
    }
    return 0;
}

int platform_read_file(Arena *arena, const char *path, FileContents *contents)
{
    *contents = (FileContents){0};
    int descriptor = path ? open_file(path, OPEN_READ) : 0;
    if (descriptor < 0)
        return errno;
    int error = without_jumps(arena, read_to_end, &descriptor, contents);
    if (path)
        close(descriptor);
    return error;
}

static int collect_names(Arena *arena, void *folder, void *output)
{
    Strings *names = output;
    for (const char *name = next_in_folder(folder); name; name = next_in_folder(folder)) {
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            ARRAY_PUSH(arena, names, arena_string(arena, name, strlen(name)));
    }
    return 0;
}

int platform_list_folder(Arena *arena, const char *path, Strings *names)
{
    Folder folder;
    int error = open_folder(&folder, *path ? path : ".");
    if (error)
        return error;
    error = without_jumps(arena, collect_names, &folder, names);
    close_folder(&folder);
    return error;
}

static int write_all(int descriptor, const char *data, size_t size)
{
    while (size) {
        ptrdiff_t count = write(descriptor, data, (unsigned)MINIMUM(size, LARGEST_FILE));
        if (count >= 0) {
            data += count;
            size -= (size_t)count;
        } else if (errno != EINTR) {
            return errno;
        }
    }
    return 0;
}

int platform_print(Stream stream, const void *data, size_t size)
{
    return write_all((int)stream, data, size);
}

static int write_and_close(int descriptor, const char *data, size_t size)
{
    int error = write_all(descriptor, data, size);
    return close(descriptor) && !error ? errno : error;
}

int platform_stage_file(Arena *arena, StagedFile *file, const char *path, const void *data, size_t size)
{
    const char *target = replaceable_path(arena, path);
    *file = (StagedFile){target ? target : path, NULL, data, size};
    if (!target)
        return 0;
    size_t folder_length = strlen(target);
    while (folder_length && !strchr("/\\", target[folder_length - 1]))
        folder_length--;
    for (unsigned attempt = 0;; attempt++) {
        const char *temporary = text_format(arena, "%.*s.hlslc-%d-%u", (int)folder_length, target, getpid(), attempt);
        int descriptor = open_file(temporary, OPEN_NEW);
        if (descriptor < 0 && errno == EEXIST)
            continue;
        if (descriptor < 0)
            return errno;
        file->temporary_path = temporary;
        int error = write_and_close(descriptor, data, size);
        if (error)
            platform_discard_file(file);
        return error;
    }
}

int platform_commit_file(StagedFile *file)
{
    if (!file->temporary_path) {
        int descriptor = open_in_place(file->path);
        return descriptor < 0 ? errno : write_and_close(descriptor, file->data, file->size);
    }
    int error = replace_file(file->temporary_path, file->path);
    if (error)
        platform_discard_file(file);
    file->temporary_path = NULL;
    return error;
}

void platform_discard_file(StagedFile *file)
{
    if (file->temporary_path)
        remove_file(file->temporary_path);
    file->temporary_path = NULL;
}

Thread *platform_thread_start(void (*function)(void *), void *argument, size_t stack_size)
{
    Thread *thread = calloc(1, sizeof(Thread));
    if (!thread)
        return NULL;
    thread->function = function;
    thread->argument = argument;
    if (launch_thread(thread, stack_size))
        return thread;
    free(thread);
    return NULL;
}
