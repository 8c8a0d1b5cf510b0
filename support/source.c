/* Loading source files. */
#include "support/diagnostics.h"
#include "support/encoding.h"
#include "support/source_cache.h"

#include <errno.h>
#include <string.h>

#define LARGEST_SOURCE ((size_t)256 << 20)

void source_init(Context *context, SourceAccess access)
{
    Sources *sources = context->sources = ARENA_NEW(&context->arena, Sources);
    sources->access = access;
    sources->next_in_file = 1;
}

void source_rewind(Context *context)
{
    Sources *sources = context->sources;
    FOR_ARRAY (i, &sources->files) {
        LoadedFile *file = sources->files.items[i];
        file->original->once = false;
        file->guard = NULL;
    }
    sources->inclusions.count = sources->expansions.count = 0;
    sources->next_in_file = 1;
}

static LoadedFile *new_file(Context *context, const char *path, const char *text, size_t size)
{
    LoadedFile *file = ARENA_NEW(&context->arena, LoadedFile);
    file->file = (SourceFile){.path = path, .text = text, .size = (uint32_t)size, .index = UINT32_MAX};
    file->original = file;
    return file;
}

LoadedFile *source_built_in(Context *context, const char *name, const char *text, size_t size)
{
    LoadedFile *file = new_file(context, name, arena_string(&context->arena, text, size), size);
    file->is_built_in = true;
    return file;
}

void source_decode(Arena *arena, FileContents *contents)
{
    enum { CONTROL_Z = 0x1a }; /* with which old editors end a file */
    EncodedText text = encoding_trim((EncodedText){contents->data, contents->size, .unit_size = 1});
    if (text.unit_size == 1) {
        contents->data += text.bytes - contents->data;
        contents->size = text.size;
    } else {
        contents->data = arena_alloc(arena, encoding_utf8_bound(text) + 1);
        contents->size = encoding_write_utf8(text, contents->data);
    }
    while (contents->size && contents->data[contents->size - 1] == CONTROL_Z)
        contents->data[--contents->size] = 0;
}

static int copy_contents(Context *context, const void *bytes, size_t size, FileContents *contents)
{
    if (size > LARGEST_SOURCE)
        return EFBIG;
    contents->data = arena_string(&context->arena, bytes, size);
    contents->size = size;
    source_decode(&context->arena, contents);
    return 0;
}

static int read_contents(Context *context, const char *path, FileContents *contents)
{
    const SourceAccess *access = &context->sources->access;
    if (access->load) {
        const void *bytes = NULL;
        size_t size = 0;
        return access->load(access->user, path, &bytes, &size) ? copy_contents(context, bytes, size, contents) : ENOENT;
    }
    if (access->cache)
        return source_cache_read(access->cache, path, contents);
    int error = platform_read_file(&context->arena, path, contents);
    if (!error)
        source_decode(&context->arena, contents);
    return error;
}

static uint32_t path_id(Context *context, const char *path)
{
    return names_intern_string(&context->arena, &context->sources->paths, path)->id;
}

typedef struct Identity {
    uint32_t words[4];
} Identity;

static Identity identity_of(const FileInfo *info)
{
    return (Identity){
        {(uint32_t)info->inode, (uint32_t)(info->inode >> 32), (uint32_t)info->device, (uint32_t)(info->device >> 32)}};
}

/* A file on disk is known by its inode, and any other by its simplified path. */
static LoadedFile *add_file(Context *context, const char *path, const FileContents *contents)
{
    LoadedFile *file = new_file(context, path, contents->data, contents->size);
    file->is_borrowed = context->sources->access.cache && !arena_holds(&context->arena, contents->data);
    const FileInfo *info = &contents->info;
    Identity key = identity_of(info);
    if (!info->inode)
        key.words[0] = path_id(context, source_simplify_path(&context->arena, path));
    WordMapValue *original =
        word_map_entry(&context->arena, &context->sources->by_identity, key.words, info->inode ? COUNT(key.words) : 1);
    if (!original->pointer)
        original->pointer = file;
    file->original = original->pointer;
    return file;
}

const LoadedFile *source_read_from(const Context *context, const FileInfo *info)
{
    Identity key = identity_of(info);
    const WordMapValue *found = word_map_find(&context->sources->by_identity, key.words, COUNT(key.words));
    return found ? found->pointer : NULL;
}

static _Noreturn void report_unreadable(Context *context, Location location, const char *path, int error)
{
    diag_fatal(context, location, "cannot read '%s': %s", path, platform_error_text(&context->arena, error));
}

void source_require_readable(Context *context, const LoadedFile *file, Location location)
{
    if (file->error)
        report_unreadable(context, location, file->file.path, file->error);
}

LoadedFile *source_load(Context *context, const char *path)
{
    uint32_t key = path_id(context, path);
    const WordMapValue *known = word_map_find(&context->sources->by_path, &key, 1);
    if (known)
        return known->pointer;
    FileContents contents = {0};
    int error = read_contents(context, path, &contents);
    LoadedFile *file = error ? NULL : add_file(context, path, &contents);
    ARRAY_PUSH(&context->arena, &context->sources->look_ups, (LookUp){path, file});
    bool absent = error == ENOENT || error == ENOTDIR || error == EISDIR || error == ENAMETOOLONG || error == EINVAL;
    if (error && !absent) {
        file = new_file(context, path, "", 0);
        file->error = error;
    }
    return word_map_entry(&context->arena, &context->sources->by_path, &key, 1)->pointer = file;
}

void source_use(Context *context, LoadedFile *file, uint32_t depth)
{
    if (file->file.index != UINT32_MAX || file->is_built_in)
        return;
    file->file.index = context->sources->files.count;
    file->file.depth = depth;
    ARRAY_PUSH(&context->arena, &context->sources->files, file);
}

static void open_main(Context *context, int error, const FileContents *contents)
{
    const char *path = context->options->source_path;
    if (error) {
        ARRAY_PUSH(&context->arena, &context->sources->look_ups, (LookUp){path, NULL});
        report_unreadable(context, 0, path, error);
    }
    source_use(context, add_file(context, path, contents), 0);
}

void source_open_main_file(Context *context)
{
    FileContents contents = {0};
    int error = read_contents(context, context->options->source_path, &contents);
    open_main(context, error, &contents);
}

void source_open_main_memory(Context *context, const void *bytes, size_t size)
{
    FileContents contents = {0};
    int error = copy_contents(context, bytes, size, &contents);
    open_main(context, error, &contents);
}

uint32_t source_file_count(const Context *context)
{
    return context->sources ? context->sources->files.count : 0;
}

const SourceFile *source_file(const Context *context, uint32_t index)
{
    return &context->sources->files.items[index]->file;
}
