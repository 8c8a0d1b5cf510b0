#include "support/platform.h"
#include "tests/unit/check.h"

#include <errno.h>

static void test_staging(Arena *arena)
{
    const char *path = "platform-test.txt";
    StagedFile file;
    FileContents contents;
    CHECK(!platform_stage_file(arena, &file, path, "old", 3) && !platform_commit_file(&file));

    CHECK(!platform_stage_file(arena, &file, path, "newer", 5));
    const char *temporary = file.temporary_path;
    platform_discard_file(&file);
    CHECK(platform_read_file(arena, temporary, &contents) == ENOENT);
    CHECK(!platform_read_file(arena, path, &contents) && contents.size == 3);
    CHECK_TEXT(contents.data, "old");

    Strings names = {0};
    unsigned matches = 0;
    CHECK(!platform_list_folder(arena, "", &names));
    FOR_ARRAY (i, &names)
        matches += !strcmp(names.items[i], path);
    CHECK(matches == 1);
    CHECK(!remove(path));
}

static void test_failures(Arena *arena)
{
    StagedFile file;
    FileContents contents;
    CHECK(platform_read_file(arena, ".", &contents) != 0);
    CHECK(platform_stage_file(arena, &file, "no-such-folder/file", "", 0) == ENOENT);
}

int main(void)
{
    Arena arena = {0};
    test_staging(&arena);
    test_failures(&arena);
    arena_free(&arena);
    return 0;
}
