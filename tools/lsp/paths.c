#include "tools/lsp/paths.h"

#include "support/source_map.h"

#include <ctype.h>
#include <stdlib.h>
#include <string.h>

static bool starts_with_drive(const char *path)
{
    return isalpha((unsigned char)path[0]) && path[1] == ':' && (path[2] == '/' || path[2] == '\\');
}

bool path_is_absolute(const char *path)
{
    return *path == '/' || *path == '\\' || starts_with_drive(path);
}

const char *path_join(Arena *arena, const char *folder, const char *name)
{
    const char *whole = path_is_absolute(name) ? name : text_format(arena, "%s%s", folder, name);
    char *path = source_simplify_path(arena, whole);
    if (starts_with_drive(path))
        path[0] = (char)tolower((unsigned char)path[0]);
    bool names_host = strspn(whole, "/\\") == 2;
    return names_host ? text_format(arena, "/%s", path) : path;
}

const char *path_file_name(const char *path)
{
    const char *slash = strrchr(path, '/');
    return slash ? slash + 1 : path;
}

const char *path_folder(Arena *arena, const char *path)
{
    return arena_string(arena, path, (size_t)(path_file_name(path) - path));
}

static char *decode(Arena *arena, const char *text)
{
    char *decoded = arena_alloc(arena, strlen(text) + 1), *next = decoded;
    for (; *text; text++) {
        bool is_escape = text[0] == '%' && isxdigit((unsigned char)text[1]) && isxdigit((unsigned char)text[2]);
        *next++ = is_escape ? (char)strtol((char[]){text[1], text[2], 0}, NULL, 16) : *text;
        text += is_escape ? 2 : 0;
    }
    return decoded;
}

const char *path_of_uri(Arena *arena, const char *uri)
{
    size_t scheme = strcspn(uri, ":");
    if (!uri[scheme] || !text_equal_ignoring_case(arena_string(arena, uri, scheme), "file"))
        return path_join(arena, "", uri);
    const char *path = decode(arena, uri + scheme + 1);
    if (!strncmp(path, "//localhost/", strlen("//localhost/")))
        path += strlen("//localhost");
    else if (!strncmp(path, "///", 3) || (!strncmp(path, "//", 2) && starts_with_drive(path + 2)))
        path += 2;
    return path_join(arena, "", path + (*path == '/' && starts_with_drive(path + 1)));
}

const char *path_to_uri(Arena *arena, const char *path)
{
    Text uri = {0};
    bool has_drive = starts_with_drive(path);
    text_put(arena, &uri, has_drive ? "file:///" : !strncmp(path, "//", 2) ? "file:" : "file://");
    for (const char *c = path; *c; c++) {
        if (isalnum((unsigned char)*c) || strchr("/-._~", *c) || (has_drive && c == path + 1))
            text_append(arena, &uri, c, 1);
        else
            text_printf(arena, &uri, "%%%02X", (unsigned char)*c);
    }
    return uri.items;
}
