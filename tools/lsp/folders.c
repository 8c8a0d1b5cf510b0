/* The shaders on disk around a file, which may use its names though no job lists them. They are sought under the folder
 * of its job list, or else under the workspace's folder, or else just beside it. */
#include "support/platform.h"
#include "tools/lsp/search.h"

#include <string.h>

enum { MOST_ENTRIES = 100000, DEEPEST_FOLDER = 32 };

typedef struct Walk {
    Task *task;
    SourceList shaders, headers;
    WordMap folders; /* by identity, since links may lead round in a circle */
    uint32_t entries;
} Walk;

static SourceList *list_for(Walk *walk, const char *name)
{
    static const struct {
        const char *extension;
        bool is_header;
    } kinds[] = {{".hlsl", false}, {".fx", false}, {".compute", false}, {".usf", false},
                 {".hlsli", true}, {".fxh", true}, {".cginc", true},    {".ush", true}};
    const char *extension = strrchr(name, '.');
    for (size_t i = 0; extension && i < COUNT(kinds); i++) {
        if (text_equal_ignoring_case(extension, kinds[i].extension))
            return kinds[i].is_header ? &walk->headers : &walk->shaders;
    }
    return NULL;
}

static void walk_folder(Walk *walk, const char *folder, unsigned depth_left)
{
    Arena *arena = &walk->task->arena;
    Strings names = {0};
    platform_list_folder(arena, folder, &names);
    for (uint32_t i = 0; i < names.count && walk->entries++ < MOST_ENTRIES; i++) {
        const char *path = text_format(arena, "%s%s", folder, names.items[i]);
        SourceList *list = list_for(walk, names.items[i]);
        FileInfo info;
        if (names.items[i][0] == '.' || platform_file_info(path, &info))
            continue;
        uint32_t key[] = {(uint32_t)info.inode, (uint32_t)(info.inode >> 32), (uint32_t)info.device};
        if (info.is_regular && list)
            ARRAY_PUSH(arena, list, source_at(walk->task, path));
        else if (info.is_folder && depth_left && !word_map_entry(arena, &walk->folders, key, COUNT(key))->number++)
            walk_folder(walk, text_format(arena, "%s/", path), depth_left - 1);
    }
}

static const char *root_of(Task *task, const char *path)
{
    const Project *project = project_of(task, path);
    if (project)
        return path_folder(&task->arena, project->path);
    const json_t *roots = task->server->client.roots;
    for (size_t i = 0; i < json_array_size(roots); i++) {
        const char *root = json_string_value(json_array_get(roots, i));
        if (!strncmp(path, root, strlen(root)))
            return root;
    }
    return NULL;
}

SourceList folder_shaders(Task *task, const Source *source)
{
    Walk walk = {.task = task};
    const char *root = root_of(task, source->path);
    if (path_is_absolute(source->path))
        walk_folder(&walk, root ? root : path_folder(&task->arena, source->path), root ? DEEPEST_FOLDER : 0);
    FOR_ARRAY (i, &walk.headers)
        ARRAY_PUSH(&task->arena, &walk.shaders, walk.headers.items[i]);
    return walk.shaders;
}
