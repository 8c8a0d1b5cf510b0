/* Compiles with a cache and without one, and checks that nothing tells the two apart. */
#ifndef HLSLC_TESTS_UNIT_SHARING_H
#define HLSLC_TESTS_UNIT_SHARING_H

#include "support/text.h"
#include "tests/unit/request.h"

typedef struct File {
    const char *path, *text;
} File;

enum { MOST_FILES = 6, MOST_ARGUMENTS = 24 };

typedef struct Disk {
    const File *files;
    Arena *arena;
    Text *transcript;
} Disk;

static inline int serve_file(void *user, const char *path, const void **data, size_t *size)
{
    const Disk *disk = user;
    text_printf(disk->arena, disk->transcript, "asked for %s\n", path);
    for (size_t i = 0; i < MOST_FILES && disk->files[i].path; i++) {
        if (!strcmp(disk->files[i].path, path)) {
            *data = disk->files[i].text;
            *size = strlen(disk->files[i].text);
            return 1;
        }
    }
    return 0;
}

typedef struct Outcome {
    const char *transcript; /* all that the caller can see */
    unsigned reused;        /* headers */
} Outcome;

/* `flags` is split at its spaces. */
static inline Outcome compile_with(Arena *arena, hlslc_cache *cache, const File *files, const char *source,
                                   const char *flags)
{
    const char *arguments[MOST_ARGUMENTS] = {"-Tcs_6_0", "-Vd", "-ftime-report", "-H"};
    for (size_t count = 4, length; *(flags += strspn(flags, " ")); flags += length) {
        CHECK(count + 1 < MOST_ARGUMENTS);
        length = strcspn(flags, " ");
        arguments[count++] = arena_string(arena, flags, length);
    }
    Text transcript = {0};
    Disk disk = {files, arena, &transcript};
    hlslc_request request = make_request(source, arguments);
    request.source_name = "main.hlsl";
    request.include = serve_file;
    request.include_user_data = &disk;
    request.cache = cache;
    hlslc_result *result = hlslc_compile(&request);
    text_printf(arena, &transcript, "status %d\n%s", hlslc_result_status(result), hlslc_result_messages(result));
    for (size_t i = 0; i < hlslc_result_dependency_count(result); i++)
        text_printf(arena, &transcript, "read %s\n", hlslc_result_dependency(result, i));
    for (size_t i = 0; i < hlslc_result_missing_file_count(result); i++)
        text_printf(arena, &transcript, "missed %s\n", hlslc_result_missing_file(result, i));
    const hlslc_output *includes = hlslc_result_find_output(result, HLSLC_OUTPUT_INCLUDES);
    CHECK_TEXT(includes ? "" : transcript.items, "");
    text_append(arena, &transcript, includes->data, includes->size);
    for (size_t i = 0; i < hlslc_result_word_count(result); i++)
        text_printf(arena, &transcript, "%x ", (unsigned)hlslc_result_words(result)[i]);
    const char *line = strstr(hlslc_result_find_output(result, HLSLC_OUTPUT_TIMES)->data, "headers reused: ");
    unsigned reused = line ? (unsigned)strtoul(strchr(line, ':') + 1, NULL, 10) : 0;
    hlslc_result_free(result);
    return (Outcome){transcript.items, reused};
}

static inline Outcome compile_both_ways(Arena *arena, hlslc_cache *cache, const File *files, const char *source,
                                        const char *flags)
{
    Outcome alone = compile_with(arena, NULL, files, source, flags);
    Outcome shared = compile_with(arena, cache, files, source, flags);
    if (strcmp(shared.transcript, alone.transcript) != 0)
        fprintf(stderr, "%s\n%s\n", flags, source);
    CHECK_TEXT(shared.transcript, alone.transcript);
    return shared;
}

#endif
