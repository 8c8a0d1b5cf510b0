#include "tools/hlslc/stamps.h"

#include <inttypes.h>
#include <string.h>

enum { STAMP_SIZE = 80, POLL_MILLISECONDS = 100, SETTLE_MILLISECONDS = 20 };

#define MISSING "missing"

typedef struct Stamp {
    char text[STAMP_SIZE];
    int64_t modified;
} Stamp;

static Stamp stamp_of(int error, const FileInfo *info)
{
    Stamp stamp = {MISSING, 0};
    if (!error && info->is_regular) {
        snprintf(stamp.text, sizeof stamp.text, "%" PRIx64 " %" PRIx64 " %" PRIx64, (uint64_t)info->modified,
                 info->size, info->inode);
        stamp.modified = info->modified;
    }
    return stamp;
}

static Stamp look_at(const char *path)
{
    FileInfo info;
    return stamp_of(platform_file_info(path, &info), &info);
}

Stamps stamps_start(Arena *arena)
{
    return (Stamps){.arena = arena, .started = platform_now()};
}

StampedFile *stamps_file(Stamps *stamps, const char *path)
{
    const Name *name = names_intern(stamps->arena, &stamps->paths, path, strlen(path));
    if (name->id > stamps->files.count) {
        StampedFile *file = ARENA_NEW(stamps->arena, StampedFile);
        *file = (StampedFile){.path = name->text, .index = stamps->files.count};
        ARRAY_PUSH(stamps->arena, &stamps->files, file);
    }
    return stamps->files.items[name->id - 1];
}

const char *stamps_of_input(Stamps *stamps, StampedFile *file)
{
    if (!file->stamp) {
        Stamp stamp = look_at(file->path);
        bool changing = stamp.modified >= stamps->started && stamp.modified <= platform_now();
        file->stamp = text_format(stamps->arena, "%s%s", changing ? "changing " : "", stamp.text);
    }
    return file->stamp;
}

bool stamps_found(const StampedFile *file)
{
    return file->stamp && strcmp(file->stamp, MISSING) != 0;
}

/* Returns whether a regular file is there. */
static bool add_input(Stamps *stamps, const char *path, StampedFiles *inputs)
{
    StampedFile *file = stamps_file(stamps, path);
    ARRAY_PUSH(stamps->arena, inputs, file);
    stamps_of_input(stamps, file);
    return stamps_found(file);
}

bool stamps_of_inputs(Stamps *stamps, const hlslc_result *result, StampedFiles *inputs)
{
    bool vouched = true;
    for (size_t i = 0; i < hlslc_result_dependency_count(result); i++)
        vouched &= add_input(stamps, hlslc_result_dependency(result, i), inputs);
    for (size_t i = 0; i < hlslc_result_missing_file_count(result); i++)
        vouched &= !add_input(stamps, hlslc_result_missing_file(result, i), inputs);
    return vouched;
}

bool stamps_renew(Stamps *stamps, StampedFile *file)
{
    Stamp stamp = look_at(file->path);
    file->stamp = text_format(stamps->arena, "%s", stamp.text);
    return stamps_found(file);
}

const char *stamps_of_program(Arena *arena)
{
    FileInfo info;
    Stamp stamp = stamp_of(platform_program_info(arena, &info), &info);
    return text_format(arena, "%s %s", hlslc_version(), stamp.text);
}

void stamps_wait_for_change(const Stamps *stamps)
{
    for (bool changed = false; !changed;) {
        platform_sleep(POLL_MILLISECONDS);
        for (uint32_t i = 0; i < stamps->files.count && !changed; i++) {
            const StampedFile *file = stamps->files.items[i];
            Stamp stamp = look_at(file->path);
            changed = file->stamp && strcmp(stamp.text, file->stamp) != 0;
        }
    }
    /* Editors save in several steps. */
    platform_sleep(SETTLE_MILLISECONDS);
}
