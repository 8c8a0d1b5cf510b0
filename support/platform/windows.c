#include "support/platform/system.h"

#ifdef _WIN32

#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <sys/stat.h>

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

static const char *narrow(Arena *arena, const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = arena_alloc(arena, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

static int open_file(const char *path, int flags)
{
    WidePath wide;
    return _wopen(widen(&wide, path), flags | _O_BINARY | _O_NOINHERIT, _S_IREAD | _S_IWRITE);
}

/* Opens a file or a folder only to ask about it. */
static HANDLE open_to_describe(const char *path)
{
    WidePath wide;
    return CreateFileW(widen(&wide, path), 0, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       OPEN_EXISTING, FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

int system_open_to_read(const char *path)
{
    return open_file(path, _O_RDONLY);
}

/* The permissions are carried over by system_replace_file. */
int system_create_replacement(const char *path, const char *replaced)
{
    (void)replaced;
    return open_file(path, _O_WRONLY | _O_CREAT | _O_EXCL);
}

bool system_wait_to_retry(int descriptor, bool writing)
{
    (void)descriptor;
    (void)writing;
    return false;
}

void system_flush_file(int descriptor)
{
    _commit(descriptor);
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

int system_describe_descriptor(int descriptor, FileInfo *info)
{
    return describe_handle((HANDLE)_get_osfhandle(descriptor), info);
}

int platform_file_info(const char *path, FileInfo *info)
{
    HANDLE handle = open_to_describe(path);
    if (handle == INVALID_HANDLE_VALUE)
        return GetLastError() == ERROR_ACCESS_DENIED ? EACCES : ENOENT;
    int error = describe_handle(handle, info);
    CloseHandle(handle);
    return error;
}

struct Folder {
    HANDLE search;
    WIN32_FIND_DATAW entry;
    bool started;
    char name[MAX_PATH * 3];
};

int system_open_folder(const char *path, Folder **folder)
{
    char pattern[LONGEST_PATH];
    WidePath wide;
    if (snprintf(pattern, sizeof pattern, "%s/*", path) >= (int)sizeof pattern)
        return ENAMETOOLONG;
    *folder = calloc(1, sizeof(Folder));
    if (!*folder)
        return ENOMEM;
    (*folder)->search = FindFirstFileW(widen(&wide, pattern), &(*folder)->entry);
    if ((*folder)->search != INVALID_HANDLE_VALUE)
        return 0;
    free(*folder);
    return ENOENT;
}

const char *system_next_in_folder(Folder *folder)
{
    if (folder->started && !FindNextFileW(folder->search, &folder->entry))
        return NULL;
    folder->started = true;
    WideCharToMultiByte(CP_UTF8, 0, folder->entry.cFileName, -1, folder->name, sizeof folder->name, NULL, NULL);
    return folder->name;
}

void system_close_folder(Folder *folder)
{
    FindClose(folder->search);
    free(folder);
}

size_t system_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length && !strchr("/\\:", path[length - 1]))
        length--;
    return length;
}

const char *system_canonical_name(Arena *arena, const char *name)
{
    WidePath wide, upper;
    int length = LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, widen(&wide, name), -1, upper.text, LONGEST_PATH,
                               NULL, NULL, 0);
    return length ? narrow(arena, upper.text) : name;
}

/* A link that leads nowhere is written in place, which creates its target. */
const char *system_destination(Arena *arena, const char *path, bool *in_place)
{
    WidePath wide;
    FileInfo info;
    DWORD attributes = GetFileAttributesW(widen(&wide, path));
    bool is_link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    HANDLE handle = open_to_describe(path);
    *in_place = is_link;
    if (handle == INVALID_HANDLE_VALUE)
        return path;
    bool is_regular = !describe_handle(handle, &info) && info.is_regular;
    DWORD length = is_link ? GetFinalPathNameByHandleW(handle, wide.text, LONGEST_PATH, 0) : 0;
    bool followed = length && length < LONGEST_PATH;
    CloseHandle(handle);
    *in_place = !is_regular || (is_link && !followed);
    return followed ? narrow(arena, wide.text) : path;
}

int system_open_in_place(const char *path)
{
    return open_file(path, _O_WRONLY | _O_CREAT | _O_TRUNC);
}

/* ReplaceFileW keeps the old file's permissions, and fails where there is no old file. */
int system_replace_file(const char *from, const char *to)
{
    WidePath wide_from, wide_to;
    if (ReplaceFileW(widen(&wide_to, to), widen(&wide_from, from), NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL))
        return 0;
    return MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING) ? 0 : EACCES;
}

void system_remove_file(const char *path)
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

Thread *platform_thread_start(void (*function)(void *), void *argument, size_t stack_size)
{
    Thread *thread = malloc(sizeof(Thread));
    if (!thread)
        return NULL;
    *thread = (Thread){.function = function, .argument = argument};
    thread->handle =
        (HANDLE)_beginthreadex(NULL, (unsigned)stack_size, run_thread, thread, STACK_SIZE_PARAM_IS_A_RESERVATION, NULL);
    if (thread->handle)
        return thread;
    free(thread);
    return NULL;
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

void platform_catch_interrupts(void (*handler)(int signal_number))
{
    signal(SIGINT, handler);
    signal(SIGBREAK, handler);
}

void platform_end_by_interrupt(int signal_number)
{
    (void)signal_number;
    _Exit((int)STATUS_CONTROL_C_EXIT);
}

size_t platform_stack_size(void)
{
    ULONG_PTR low = 0, high = 0;
    GetCurrentThreadStackLimits(&low, &high);
    return high - low;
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

#endif
