#include "support/platform/system.h"

#ifdef _WIN32

#include "support/text.h"

#include <errno.h>
#include <fcntl.h>
#include <signal.h>
#include <stdlib.h>
#include <string.h>
#include <wchar.h>

#define WIN32_LEAN_AND_MEAN
#include <windows.h>

#include <io.h>
#include <process.h>
#include <shellapi.h>

enum { LONGEST_PATH = 4096 };

typedef struct WidePath {
    wchar_t text[LONGEST_PATH];
} WidePath;

/* A text that is too long becomes empty, which names no file. */
static const wchar_t *widen_text(WidePath *wide, const char *text)
{
    if (!MultiByteToWideChar(CP_UTF8, 0, text, -1, wide->text, LONGEST_PATH))
        wide->text[0] = 0;
    return wide->text;
}

/* Windows takes a path of MAX_PATH or more only in full, and after a prefix. */
static const wchar_t *widen(WidePath *wide, const char *path)
{
    static const wchar_t drive_prefix[] = L"\\\\?\\", share_prefix[] = L"\\\\?\\UNC";
    WidePath full;
    DWORD room = LONGEST_PATH - COUNT(share_prefix);
    DWORD length = GetFullPathNameW(widen_text(wide, path), room, full.text, NULL);
    if (length >= room || MAXIMUM(length, wcslen(wide->text)) < MAX_PATH)
        return wide->text;
    bool has_drive = full.text[1] == L':', is_share = !has_drive && !wcschr(L"?.", full.text[2]);
    wcscpy(wide->text, has_drive ? drive_prefix : is_share ? share_prefix : L"");
    return wcscat(wide->text, full.text + is_share);
}

static const char *narrow(Arena *arena, const wchar_t *wide)
{
    int size = WideCharToMultiByte(CP_UTF8, 0, wide, -1, NULL, 0, NULL, NULL);
    char *text = arena_alloc(arena, (size_t)size + 1);
    WideCharToMultiByte(CP_UTF8, 0, wide, -1, text, size, NULL, NULL);
    return text;
}

/* The errno value that is nearest to GetLastError. */
static int last_error(void)
{
    static const struct {
        DWORD theirs;
        int ours;
    } errors[] = {
        {ERROR_FILE_NOT_FOUND, ENOENT},  {ERROR_PATH_NOT_FOUND, ENOENT},
        {ERROR_INVALID_DRIVE, ENOENT},   {ERROR_NOT_READY, ENOENT},
        {ERROR_BAD_NETPATH, ENOENT},     {ERROR_BAD_NET_NAME, ENOENT},
        {ERROR_BAD_PATHNAME, ENOENT},    {ERROR_INVALID_NAME, EINVAL},
        {ERROR_DIRECTORY, ENOTDIR},      {ERROR_FILENAME_EXCED_RANGE, ENAMETOOLONG},
        {ERROR_ACCESS_DENIED, EACCES},   {ERROR_SHARING_VIOLATION, EBUSY},
        {ERROR_FILE_EXISTS, EEXIST},     {ERROR_ALREADY_EXISTS, EEXIST},
        {ERROR_DISK_FULL, ENOSPC},       {ERROR_WRITE_PROTECT, EROFS},
        {ERROR_BAD_EXE_FORMAT, ENOEXEC}, {ERROR_NOT_ENOUGH_MEMORY, ENOMEM},
    };
    DWORD error = GetLastError();
    for (size_t i = 0; i < COUNT(errors); i++) {
        if (errors[i].theirs == error)
            return errors[i].ours;
    }
    return EIO;
}

/* As on POSIX, others may replace a file while it is open, and a folder can be opened. */
static HANDLE open_handle(const char *path, DWORD access, DWORD creation)
{
    WidePath wide;
    return CreateFileW(widen(&wide, path), access, FILE_SHARE_READ | FILE_SHARE_WRITE | FILE_SHARE_DELETE, NULL,
                       creation, access == GENERIC_WRITE ? FILE_ATTRIBUTE_NORMAL : FILE_FLAG_BACKUP_SEMANTICS, NULL);
}

static int open_file(const char *path, DWORD access, DWORD creation)
{
    HANDLE handle = open_handle(path, access, creation);
    if (handle == INVALID_HANDLE_VALUE) {
        errno = last_error();
        return -1;
    }
    int descriptor = _open_osfhandle((intptr_t)handle, _O_NOINHERIT);
    if (descriptor < 0)
        CloseHandle(handle);
    return descriptor;
}

int system_open_to_read(const char *path)
{
    return open_file(path, GENERIC_READ, OPEN_EXISTING);
}

/* The permissions are carried over by system_replace_file. */
int system_create_replacement(const char *path, const char *replaced)
{
    (void)replaced;
    return open_file(path, GENERIC_WRITE, CREATE_NEW);
}

ptrdiff_t system_read(int descriptor, void *data, size_t size)
{
    return _read(descriptor, data, (unsigned)size);
}

/* A console would read bytes in its own code page, so it gets whole characters, as UTF-16. */
ptrdiff_t system_write(int descriptor, const void *data, size_t size)
{
    HANDLE handle = (HANDLE)_get_osfhandle(descriptor);
    DWORD mode = 0, written = 0;
    if (!GetConsoleMode(handle, &mode))
        return _write(descriptor, data, (unsigned)size);
    WidePath wide;
    size_t taken = MINIMUM(size, LONGEST_PATH);
    for (int back = 0; back < 3 && taken < size && (((const char *)data)[taken] & 0xc0) == 0x80; back++)
        taken--;
    int length = MultiByteToWideChar(CP_UTF8, 0, data, (int)taken, wide.text, LONGEST_PATH);
    if (WriteConsoleW(handle, wide.text, (DWORD)length, &written, NULL))
        return (ptrdiff_t)taken;
    errno = last_error();
    return -1;
}

int system_close(int descriptor)
{
    return _close(descriptor);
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
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING);
    if (handle == INVALID_HANDLE_VALUE)
        return last_error();
    int error = describe_handle(handle, info);
    CloseHandle(handle);
    return error;
}

int platform_make_folder(const char *path)
{
    WidePath wide;
    return CreateDirectoryW(widen(&wide, path), NULL) ? 0 : last_error();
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

size_t platform_folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length && !strchr("/\\:", path[length - 1]))
        length--;
    return length;
}

const char *system_canonical_name(Arena *arena, const char *name)
{
    WidePath wide, upper;
    int length = LCMapStringEx(LOCALE_NAME_INVARIANT, LCMAP_UPPERCASE, widen_text(&wide, name), -1, upper.text,
                               LONGEST_PATH, NULL, NULL, 0);
    return length ? narrow(arena, upper.text) : name;
}

/* A link that leads nowhere is written in place, which creates its target. */
const char *system_destination(Arena *arena, const char *path, bool *in_place)
{
    WidePath wide;
    FileInfo info;
    DWORD attributes = GetFileAttributesW(widen(&wide, path));
    bool is_link = attributes != INVALID_FILE_ATTRIBUTES && attributes & FILE_ATTRIBUTE_REPARSE_POINT;
    HANDLE handle = open_handle(path, 0, OPEN_EXISTING);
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
    return open_file(path, GENERIC_WRITE, CREATE_ALWAYS);
}

/* ReplaceFileW keeps the old file's permissions, and fails where there is no old file. */
int system_replace_file(const char *from, const char *to)
{
    WidePath wide_from, wide_to;
    if (ReplaceFileW(widen(&wide_to, to), widen(&wide_from, from), NULL, REPLACEFILE_IGNORE_MERGE_ERRORS, NULL, NULL))
        return 0;
    return MoveFileExW(wide_from.text, wide_to.text, MOVEFILE_REPLACE_EXISTING) ? 0 : last_error();
}

void system_remove_file(const char *path)
{
    WidePath wide;
    DeleteFileW(widen(&wide, path));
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
    return MAXIMUM(GetActiveProcessorCount(ALL_PROCESSOR_GROUPS), 1);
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

void platform_return_freed_memory(void)
{
}

/* The converted arguments live as long as the program does. */
void platform_start_program(int *argument_count, char ***arguments)
{
    _setmode(_fileno(stdin), _O_BINARY);
    _setmode(_fileno(stdout), _O_BINARY);
    _setmode(_fileno(stderr), _O_BINARY);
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

const char *platform_program_path(Arena *arena)
{
    WidePath wide;
    DWORD length = GetModuleFileNameW(NULL, wide.text, LONGEST_PATH);
    return length && length < LONGEST_PATH ? narrow(arena, wide.text) : "";
}

int platform_program_info(Arena *arena, FileInfo *info)
{
    return platform_file_info(platform_program_path(arena), info);
}

/* The command line is passed on as it came. The child shares the console, and so gets any interrupt itself. */
int platform_become_program(const char *path, char **arguments)
{
    (void)arguments;
    WidePath wide;
    STARTUPINFOW start = {.cb = sizeof start,
                          .dwFlags = STARTF_USESTDHANDLES,
                          .hStdInput = GetStdHandle(STD_INPUT_HANDLE),
                          .hStdOutput = GetStdHandle(STD_OUTPUT_HANDLE),
                          .hStdError = GetStdHandle(STD_ERROR_HANDLE)};
    PROCESS_INFORMATION child;
    if (!CreateProcessW(widen(&wide, path), GetCommandLineW(), NULL, NULL, TRUE, 0, NULL, NULL, &start, &child))
        return last_error();
    DWORD status = EXIT_FAILURE;
    WaitForSingleObject(child.hProcess, INFINITE);
    GetExitCodeProcess(child.hProcess, &status);
    _Exit((int)status);
}

bool platform_input_is_waiting(void)
{
    DWORD size = 0;
    return PeekNamedPipe(GetStdHandle(STD_INPUT_HANDLE), NULL, 0, NULL, &size, NULL) && size;
}

bool platform_is_terminal(Stream stream)
{
    HANDLE handle = (HANDLE)_get_osfhandle((int)stream);
    DWORD mode = 0;
    return GetConsoleMode(handle, &mode) && SetConsoleMode(handle, mode | ENABLE_VIRTUAL_TERMINAL_PROCESSING);
}

#endif
