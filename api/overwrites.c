/* Keeps a command's outputs from destroying its inputs or each other, however their paths are spelled. */
#include "api/compilation.h"
#include "support/source_map.h"

#include <string.h>

static const char *file_of(const Command *command, unsigned kind)
{
    const char *path = command->wanted[kind] ? command->paths[kind] : NULL;
    return path && strcmp(path, "-") != 0 ? path : NULL;
}

static const char *find_overwritten_input(const Compilation *compilation, Arena *arena, const char *path)
{
    const Strings *response_files = &compilation->command.response_files;
    FileInfo output, input;
    if (platform_file_info(path, &output) || !output.is_regular || !output.inode)
        return NULL;
    const LoadedFile *source = source_read_from(&compilation->context, &output);
    if (source)
        return text_format(arena, "an output would overwrite the source file '%s'", path);
    FOR_ARRAY (i, response_files) {
        if (!platform_file_info(response_files->items[i], &input) && input.inode == output.inode &&
            input.device == output.device)
            return text_format(arena, "an output would overwrite the response file '%s'", path);
    }
    return NULL;
}

static const char *find_shared_output(Arena *arena, const Strings *paths)
{
    NameTable places = {0};
    FOR_ARRAY (i, paths) {
        const char *place = platform_file_place(arena, paths->items[i]);
        uint32_t known = places.last_id;
        if (place && names_intern_string(arena, &places, place)->id <= known)
            return text_format(arena, "two outputs would be written to '%s'", paths->items[i]);
    }
    return NULL;
}

const char *compilation_find_overwrite(const Compilation *compilation, Arena *arena)
{
    Strings paths = {0};
    for (unsigned kind = 0; kind < OUTPUT_KIND_COUNT; kind++) {
        const char *path = file_of(&compilation->command, kind);
        if (!path)
            continue;
        const char *fault = find_overwritten_input(compilation, arena, path);
        if (fault)
            return fault;
        ARRAY_PUSH(arena, &paths, path);
    }
    return paths.count > 1 ? find_shared_output(arena, &paths) : NULL;
}
