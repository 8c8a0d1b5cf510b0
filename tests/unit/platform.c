#include "support/platform.h"
#include "tests/unit/check.h"

#include <errno.h>

static void test_staging(Arena *arena)
{
    const char *path = "platform-test.txt";
    const char *place = platform_file_place(arena, "./platform-test.txt");
    StagedFile file = platform_plan_file(arena, path, "old", 3);
    FileContents contents;
    CHECK(!platform_stage_file(arena, &file) && !platform_commit_file(&file));
    CHECK_TEXT(platform_file_place(arena, path), place);
    CHECK(strcmp(platform_file_place(arena, "../platform-test.txt"), place) != 0);

    file = platform_plan_file(arena, path, "newer", 5);
    CHECK(!platform_stage_file(arena, &file));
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
    StagedFile file = platform_plan_file(arena, "no-such-folder/file", "", 0);
    FileContents contents;
    CHECK(platform_read_file(arena, ".", &contents) != 0);
    CHECK(platform_stage_file(arena, &file) == ENOENT);
}

int main(void)
{
    Arena arena = {0};
    test_staging(&arena);
    test_failures(&arena);
    arena_free(&arena);
    return 0;
}
