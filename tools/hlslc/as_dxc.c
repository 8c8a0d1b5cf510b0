#include "tools/hlslc/as_dxc.h"

#include <string.h>

bool is_program_named(const char *path, const char *name)
{
    while (strpbrk(path, "/\\"))
        path = strpbrk(path, "/\\") + 1;
    char with_suffix[32];
    snprintf(with_suffix, sizeof with_suffix, "%s.exe", name);
    return text_equal_ignoring_case(path, name) || text_equal_ignoring_case(path, with_suffix);
}

/* Another copy of hlslc in the real one's place is still called dxc, and finds only itself. */
int hand_over_to_dxc(Arena *arena, char **arguments)
{
    const char *own_path = platform_program_path(arena);
    const char *path = text_format(arena, "%.*s" REAL_DXC, (int)platform_folder_length(own_path), own_path);
    FileInfo own, real;
    if (platform_program_info(arena, &own) || platform_file_info(path, &real))
        return 0;
    if (own.device == real.device && own.inode == real.inode)
        return 0;
    return platform_become_program(path, arguments);
}
