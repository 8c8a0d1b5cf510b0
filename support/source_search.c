/* Finding the file that an #include names, in DXC's order: for a quoted name, the folder of each file in the chain of
 * includes, innermost first; then the -I folders. */
#include "support/diagnostics.h"
#include "support/platform.h"
#include "support/source_map.h"

#include <string.h>

static bool is_separator(char c)
{
    return c == '/' || c == '\\';
}

static bool is_absolute(const char *path)
{
    return is_separator(path[0]) || (path[0] && path[1] == ':' && is_separator(path[2]));
}

static size_t folder_length(const char *path)
{
    size_t length = strlen(path);
    while (length && !is_separator(path[length - 1]))
        length--;
    return length;
}

char *source_simplify_path(Arena *arena, const char *path)
{
    char *simple = arena_alloc(arena, strlen(path) + 2);
    size_t length = 0, removable = 0;
    if (is_separator(*path))
        simple[length++] = '/';
    while (*path) {
        size_t size = strcspn(path, "/\\");
        bool is_parent = size == 2 && !memcmp(path, "..", 2);
        if (is_parent && removable) {
            simple[length - 1] = 0;
            length = folder_length(simple);
            removable--;
        } else if (size > 1 || (size == 1 && *path != '.')) {
            memcpy(simple + length, path, size);
            length += size;
            simple[length++] = '/';
            removable += !is_parent;
        }
        path += size + (path[size] != 0);
    }
    simple[length > 1 ? length - 1 : length] = 0;
    return simple;
}

/* With `dotted`, a relative path starts with "./", unless it starts with a dot folder already. */
static char *join(Arena *arena, const char *folder, size_t length, const char *name, bool dotted)
{
    Text path = {0};
    const char *first = length ? folder : name;
    size_t dots = strspn(first, ".");
    bool starts_with_dots = (dots == 1 || dots == 2) && is_separator(first[dots]);
    ARRAY_RESERVE(arena, &path, length + strlen(name) + sizeof ".//");
    if (dotted && !is_absolute(first) && !starts_with_dots)
        text_put(arena, &path, "./");
    text_append(arena, &path, folder, length);
    if (length && !is_separator(folder[length - 1]))
        text_put(arena, &path, "/");
    text_put(arena, &path, name);
    for (char *c = strchr(path.items, '\\'); c; c = strchr(c, '\\'))
        *c = '/';
    return path.items;
}

typedef struct Search {
    const char *name;
    const Inclusion *includer; /* whose folder is tried next */
    uint32_t next_folder;
    bool finished;
} Search;

/* Returns NULL after the last candidate. */
static char *next_candidate(Context *context, Search *search)
{
    const Strings *folders = &context->options->include_folders;
    if (search->finished)
        return NULL;
    if (is_absolute(search->name)) {
        search->finished = true;
        return join(&context->arena, "", 0, search->name, false);
    }
    if (search->includer) {
        const char *path = search->includer->file->file.path;
        search->includer = search->includer->includer;
        return join(&context->arena, path, folder_length(path), search->name, !folder_length(path));
    }
    if (search->next_folder == folders->count)
        return NULL;
    const char *folder = folders->items[search->next_folder++];
    return join(&context->arena, folder, strlen(folder), search->name, true);
}

static Search begin_search(const Inclusion *includer, const char *name, bool angled)
{
    return (Search){.name = name, .includer = angled ? NULL : includer};
}

LoadedFile *source_search(Context *context, const Inclusion *includer, const char *name, bool angled)
{
    Search search = begin_search(includer, name, angled);
    for (const char *path; (path = next_candidate(context, &search));) {
        LoadedFile *file = source_load(context, path);
        if (file)
            return file;
    }
    return NULL;
}

/* Rewrites the path in the letter case that the file system has. Returns whether it then names a file. */
static bool correct_case(Arena *arena, char *path)
{
    FileInfo info;
    for (char *part = path; part; part = strchr(part, '/')) {
        part += *part == '/';
        size_t size = strcspn(part, "/");
        if (!platform_file_info(arena_string(arena, path, (size_t)(part - path) + size), &info))
            continue;
        Strings entries = {0};
        const char *wanted = arena_string(arena, part, size), *match = NULL;
        platform_list_folder(arena, part == path ? "." : arena_string(arena, path, (size_t)(part - path)), &entries);
        FOR_ARRAY (i, &entries) {
            if (text_equal_ignoring_case(entries.items[i], wanted) && (!match || strcmp(entries.items[i], match) < 0))
                match = entries.items[i];
        }
        if (!match)
            return false;
        memcpy(part, match, size);
    }
    return !platform_file_info(path, &info) && !info.is_folder;
}

void source_report_missing(Context *context, const Inclusion *includer, const char *name, bool angled,
                           Location location)
{
    if (angled && source_search(context, includer, name, false)) {
        diag_grave(context, location, "'%s' file not found with <angled> include; use \"quotes\" instead", name);
        return;
    }
    Search search = begin_search(includer, name, angled);
    for (char *path; !context->sources->access.load && (path = next_candidate(context, &search));) {
        if (correct_case(&context->arena, path)) {
            diag_grave(context, location, "'%s' file not found; '%s' exists, and differs only in letter case",
                       search.name, path);
            return;
        }
    }
    diag_grave(context, location, "'%s' file not found", search.name);
}
