#include "tools/hlslc/stamps.h"

#include <inttypes.h>
#include <string.h>

enum { STAMP_SIZE = 80, POLL_MILLISECONDS = 100, SETTLE_MILLISECONDS = 20 };

typedef struct Stamp {
    char text[STAMP_SIZE];
    int64_t modified;
} Stamp;

static Stamp stamp_of(int error, const FileInfo *info)
{
    Stamp stamp = {"missing", 0};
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

static const char **slot(Stamps *stamps, const char *path)
{
    uint32_t id = names_intern(stamps->arena, &stamps->paths, path, strlen(path))->id;
    while (stamps->texts.count <= id)
        ARRAY_PUSH(stamps->arena, &stamps->texts, NULL);
    return &stamps->texts.items[id];
}

const char *stamps_of_input(Stamps *stamps, const char *path)
{
    const char **known = slot(stamps, path);
    if (!*known) {
        Stamp stamp = look_at(path);
        bool changing = stamp.modified >= stamps->started && stamp.modified <= platform_now();
        *known = text_format(stamps->arena, "%s%s", changing ? "changing " : "", stamp.text);
    }
    return *known;
}

const char *stamps_of_output(Stamps *stamps, const char *path)
{
    Stamp stamp = look_at(path);
    const char *text = text_format(stamps->arena, "%s", stamp.text);
    *slot(stamps, path) = text;
    return text;
}

const char *stamps_of_program(Arena *arena)
{
    FileInfo info;
    Stamp stamp = stamp_of(platform_program_info(&info), &info);
    return text_format(arena, "%s %s", hlslc_version(), stamp.text);
}

typedef struct Recorder {
    Arena *arena;
    Strings paths;
} Recorder;

static int read_and_record(void *user_data, const char *path, const void **data, size_t *size)
{
    Recorder *recorder = user_data;
    FileContents contents;
    ARRAY_PUSH(recorder->arena, &recorder->paths, text_format(recorder->arena, "%s", path));
    int error = platform_read_file(recorder->arena, path, &contents);
    *data = contents.data;
    *size = contents.size;
    return !error;
}

Strings stamps_paths_tried(Arena *arena, const Strings *arguments)
{
    Recorder recorder = {.arena = arena};
    hlslc_request request = job_request(arguments);
    request.flags |= HLSLC_EXACT_PATHS;
    request.include = read_and_record;
    request.include_user_data = &recorder;
    hlslc_result_free(hlslc_compile(&request));
    return recorder.paths;
}

void stamps_wait_for_change(const Stamps *stamps)
{
    for (bool changed = false; !changed;) {
        platform_sleep(POLL_MILLISECONDS);
        for (uint32_t id = 1; id < stamps->texts.count && !changed; id++) {
            Stamp stamp = look_at(stamps->paths.by_id.items[id]->text);
            changed = strcmp(stamp.text, stamps->texts.items[id]) != 0;
        }
    }
    /* Editors save in several steps. */
    platform_sleep(SETTLE_MILLISECONDS);
}
