/* Each test shader is cut in two after each of its global declarations, and the first half is made a header. Whatever
 * the second half does with it, a cache changes nothing. Builds with assertions also check that no frozen byte changes.
 */
#include "support/platform.h"
#include "tests/unit/sharing.h"

static const char *const folders[] = {"runtime-tests/language", "runtime-tests/templates", "runtime-tests/buffers",
                                      "shaders/golden/sema", "shaders/golden/lower"};

/* It runs an endless loop up to the limit on steps. */
static const char slow_shader[] = "constexpr-errors.hlsl";

typedef struct Totals {
    unsigned cuts, reuses;
} Totals;

static const char *read_text(Arena *arena, const char *folder, const char *name)
{
    FileContents file;
    CHECK(!platform_read_file(arena, text_format(arena, HLSLC_SOURCE_DIR "/%s/%s", folder, name), &file));
    return file.data;
}

/* Only the flags that choose the dialect matter here. */
static const char *flags_of(Arena *arena, const char *text)
{
    const char *version = strstr(text, "-HV 20");
    return text_format(arena, "%.8s %s", version ? version : "",
                       strstr(text, "16bit") ? "-Tcs_6_6 -enable-16bit-types" : "");
}

static bool ends_global(const char *line, size_t length)
{
    return length && !strchr(" /#", *line) && strchr(";}", line[length - 1]);
}

static void check_cuts(Totals *totals, const char *folder, const char *name)
{
    Arena arena = {0};
    const char *text = read_text(&arena, folder, name), *flags = flags_of(&arena, text);
    File files[MOST_FILES] = {{"half.hlsli", ""}, {"../emit.hlsli", read_text(&arena, "runtime-tests", "emit.hlsli")}};
    hlslc_cache *cache = hlslc_cache_create();
    for (const char *line = text, *end; (end = strchr(line, '\n')); line = end + 1) {
        if (!ends_global(line, (size_t)(end - line)))
            continue;
        files[0].text = arena_string(&arena, text, (size_t)(end - text));
        const char *source = text_format(&arena, "#include \"half.hlsli\"%s", end);
        compile_with(&arena, cache, files, "#include \"half.hlsli\"\n", flags);
        totals->reuses += compile_both_ways(&arena, cache, files, source, flags).reused > 0;
        totals->cuts++;
    }
    hlslc_cache_free(cache);
    arena_free(&arena);
}

int main(void)
{
    Arena arena = {0};
    Totals totals = {0};
    for (size_t i = 0; i < COUNT(folders); i++) {
        Strings names = {0};
        platform_list_folder(&arena, text_format(&arena, HLSLC_SOURCE_DIR "/%s", folders[i]), &names);
        FOR_ARRAY (j, &names) {
            if (strstr(names.items[j], ".hlsl") && strcmp(names.items[j], slow_shader) != 0)
                check_cuts(&totals, folders[i], names.items[j]);
        }
    }
    printf("%u of %u cuts reused a header\n", totals.reuses, totals.cuts);
    CHECK(totals.reuses > totals.cuts / 2);
    arena_free(&arena);
    return 0;
}
