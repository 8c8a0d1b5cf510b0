/* Every call that differs between POSIX and Windows. Paths are UTF-8. An `int` result is 0 or an errno value. */
#ifndef HLSLC_SUPPORT_PLATFORM_H
#define HLSLC_SUPPORT_PLATFORM_H

#include "support/options.h"

#include <stdio.h>

/* Files */

typedef struct FileInfo {
    uint64_t device, inode; /* equal for two names of one file */
    uint64_t size;
    int64_t modified; /* nanoseconds since 1970 */
    bool is_folder, is_regular;
} FileInfo;

typedef struct FileContents {
    char *data; /* a zero byte follows */
    size_t size;
    FileInfo info;
} FileContents;

/* Reads a file, a pipe or a device to its end. A folder is EISDIR, and more than 256 MiB is EFBIG. A NULL path reads
 * standard input. Never jumps: an exhausted arena is ENOMEM. */
int platform_read_file(Arena *arena, const char *path, FileContents *contents);

int platform_file_info(const char *path, FileInfo *info);

int platform_make_folder(const char *path);

/* Appends the names in a folder, without "." and "..", in no particular order. Never jumps. */
int platform_list_folder(Arena *arena, const char *path, Strings *names);

/* The system's words for an errno value. */
const char *platform_error_text(Arena *arena, int error);

/* Returns text that is equal for all paths that lead to one name in one folder, whether or not a file is there yet.
 * Unlike an inode, it outlasts the file's replacement. NULL for a device or a pipe, and when the folder is missing. */
const char *platform_file_place(Arena *arena, const char *path);

/* A file that is written beside its destination, and then takes its place whole or is discarded. It gets the
 * permissions of the file that it replaces. A device or a pipe cannot be replaced, so it is written only on commit. */
typedef struct StagedFile {
    const char *path, *temporary_path;
    const void *data;
    size_t size;
    bool in_place;
} StagedFile;

/* Follows symbolic links to the destination, which need not exist. Writes nothing. */
StagedFile platform_plan_file(Arena *arena, const char *path, const void *data, size_t size);
int platform_stage_file(Arena *arena, StagedFile *file);
int platform_commit_file(StagedFile *file);
void platform_discard_file(StagedFile *file);

/* The length of the path up to and with its last separator. */
size_t platform_folder_length(const char *path);

/* Threads */

typedef struct Mutex Mutex;
typedef struct Thread Thread;

/* Returns NULL when memory runs out. */
Mutex *platform_mutex_create(void);
void platform_mutex_free(Mutex *mutex);
void platform_mutex_lock(Mutex *mutex);
void platform_mutex_unlock(Mutex *mutex);

/* Returns NULL when the thread cannot be started. */
Thread *platform_thread_start(void (*function)(void *), void *argument, size_t stack_size);
void platform_thread_join(Thread *thread);

unsigned platform_processor_count(void);
void platform_sleep(unsigned milliseconds);

/* Nanoseconds since 1970. */
int64_t platform_now(void);

/* Memory */

enum { HUGE_PAGE_SIZE = 2 << 20 };

/* Asks for the whole huge pages within untouched memory to be mapped as such. One costs as much as 50 small faults. */
void platform_prefer_huge_pages(void *memory, size_t size);

/* For programs */

/* Makes the arguments UTF-8 and the standard streams binary, and turns a file size limit into a failed write. A closed
 * standard stream stays unusable, but no file can take its place. */
void platform_start_program(int *argument_count, char ***arguments);

/* Gives the system the freed memory that the C library has kept, where it can. */
void platform_return_freed_memory(void);

/* Calls the handler, on any thread, for each signal that asks the program to end, unless it is being ignored. */
void platform_catch_interrupts(void (*handler)(int signal_number));

/* Ends the program as the signal would have. A handler may call it. */
_Noreturn void platform_end_by_interrupt(int signal_number);

/* The size of the main thread's stack. */
size_t platform_stack_size(void);

/* The path by which the running program was started, with no link followed. Empty if the system does not tell. */
const char *platform_program_path(Arena *arena);

/* Describes the running program's own file. */
int platform_program_info(Arena *arena, FileInfo *info);

#ifdef _WIN32
#define PROGRAM_SUFFIX ".exe"
#else
#define PROGRAM_SUFFIX ""
#endif

/* Runs another program in this one's place, with all of its `arguments`, the name too. Returns only on failure. */
int platform_become_program(const char *path, char **arguments);

typedef enum Stream { STREAM_OUTPUT = 1, STREAM_ERRORS = 2 } Stream;

/* Writes at once, with no buffer, and waits for a stream that is full. */
int platform_print(Stream stream, const void *data, size_t size);

/* Whether a read of standard input would return at once. It does not see what the C library has buffered. */
bool platform_input_is_waiting(void);

/* Whether the stream is a terminal that takes escape sequences. */
bool platform_is_terminal(Stream stream);

#endif
