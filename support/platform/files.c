/* Reading and writing whole files, on either system. */
#include "support/platform/system.h"
#include "support/text.h"

#include <errno.h>
#include <inttypes.h>
#include <string.h>

#define LARGEST_FILE ((size_t)256 << 20)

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
    int error = system_describe_descriptor(descriptor, &contents->info);
    if (error || contents->info.is_folder)
        return error ? error : EISDIR;
    if (contents->info.size > LARGEST_FILE)
        return EFBIG;
    size_t expected = contents->info.is_regular ? (size_t)contents->info.size : 0;
    size_t room = expected ? expected : 4096;
    contents->data = arena_alloc(arena, room + 1);
    while (!expected || contents->size < expected) {
        if (contents->size == room) {
            if (room >= LARGEST_FILE)
                return EFBIG;
            room *= 2;
            contents->data = memcpy(arena_alloc(arena, room + 1), contents->data, contents->size);
        }
        ptrdiff_t count = system_read(descriptor, contents->data + contents->size, room - contents->size);
        if (count == 0)
            break;
        if (count > 0)
            contents->size += (size_t)count;
        else if (!system_wait_to_retry(descriptor, false))
            return errno;
    }
    return 0;
}

int platform_read_file(Arena *arena, const char *path, FileContents *contents)
{
    *contents = (FileContents){0};
    int descriptor = path ? system_open_to_read(path) : 0;
    if (descriptor < 0)
        return errno;
    int error = without_jumps(arena, read_to_end, &descriptor, contents);
    if (path)
        system_close(descriptor);
    return error;
}

static int collect_names(Arena *arena, void *folder, void *output)
{
    Strings *names = output;
    for (const char *name = system_next_in_folder(folder); name; name = system_next_in_folder(folder)) {
        if (strcmp(name, ".") != 0 && strcmp(name, "..") != 0)
            ARRAY_PUSH(arena, names, arena_string(arena, name, strlen(name)));
    }
    return 0;
}

int platform_list_folder(Arena *arena, const char *path, Strings *names)
{
    Folder *folder = NULL;
    int error = system_open_folder(*path ? path : ".", &folder);
    if (error)
        return error;
    error = without_jumps(arena, collect_names, folder, names);
    system_close_folder(folder);
    return error;
}

static int write_all(int descriptor, const char *data, size_t size)
{
    while (size) {
        ptrdiff_t count = system_write(descriptor, data, MINIMUM(size, LARGEST_FILE));
        if (count >= 0) {
            data += count;
            size -= (size_t)count;
        } else if (!system_wait_to_retry(descriptor, true)) {
            return errno;
        }
    }
    return 0;
}

int platform_print(Stream stream, const void *data, size_t size)
{
    return write_all((int)stream, data, size);
}

const char *platform_file_place(Arena *arena, const char *path)
{
    bool in_place = false;
    const char *destination = system_destination(arena, path, &in_place);
    size_t length = platform_folder_length(destination);
    FileInfo folder;
    if (in_place || platform_file_info(length ? arena_string(arena, destination, length) : ".", &folder))
        return NULL;
    return text_format(arena, "%" PRIx64 " %" PRIx64 " %s", folder.device, folder.inode,
                       system_canonical_name(arena, destination + length));
}

static int write_and_close(int descriptor, const StagedFile *file)
{
    int error = write_all(descriptor, file->data, file->size);
    if (!error && !file->in_place)
        system_flush_file(descriptor);
    return system_close(descriptor) && !error ? errno : error;
}

StagedFile platform_plan_file(Arena *arena, const char *path, const void *data, size_t size)
{
    StagedFile file = {.data = data, .size = size};
    file.path = system_destination(arena, path, &file.in_place);
    return file;
}

int platform_stage_file(Arena *arena, StagedFile *file)
{
    if (file->in_place)
        return 0;
    const char *target = file->path;
    size_t folder_length = platform_folder_length(target);
    /* A target's temporary name is the same each time, so the system remembers that it is free. */
    unsigned number = 0;
    for (const char *name = target + folder_length; *name; name++)
        number = number * 16777619 + (unsigned char)*name;
    for (unsigned attempt = 0;; attempt++) {
        const char *temporary = text_format(arena, "%.*s.hlslc-%u-%u", (int)folder_length, target, number, attempt);
        int descriptor = system_create_replacement(temporary, target);
        if (descriptor < 0 && errno == EEXIST)
            continue;
        if (descriptor < 0)
            return errno;
        file->temporary_path = temporary;
        int error = write_and_close(descriptor, file);
        if (error)
            platform_discard_file(file);
        return error;
    }
}

int platform_commit_file(StagedFile *file)
{
    if (file->in_place) {
        int descriptor = system_open_in_place(file->path);
        return descriptor < 0 ? errno : write_and_close(descriptor, file);
    }
    int error = system_replace_file(file->temporary_path, file->path);
    if (error)
        platform_discard_file(file);
    file->temporary_path = NULL;
    return error;
}

void platform_discard_file(StagedFile *file)
{
    if (file->temporary_path)
        system_remove_file(file->temporary_path);
    file->temporary_path = NULL;
}
