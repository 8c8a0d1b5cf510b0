/* Memory that is used again must be zero, and must belong to nothing else. */
#include "support/names.h"
#include "support/scratch.h"
#include "tests/unit/check.h"
#include "tests/unit/random.h"

static void test_recycling(Arena *arena)
{
    enum { BLOCKS = 61 };
    unsigned char *blocks[BLOCKS] = {0};
    size_t sizes[BLOCKS] = {0}, total = 0;
    for (int round = 0; round < 5000; round++) {
        uint32_t i = random_below(BLOCKS);
        CHECK(is_filled(blocks[i], sizes[i], (unsigned char)(i + 1)));
        arena_recycle(arena, blocks[i], sizes[i]);
        total += sizes[i] = 1 + random_below(1u << random_below(18));
        blocks[i] = arena_alloc(arena, sizes[i]);
        CHECK((uintptr_t)blocks[i] % ARENA_ALIGNMENT == 0 && is_filled(blocks[i], sizes[i], 0));
        memset(blocks[i], (int)i + 1, sizes[i]);
    }
    CHECK(arena->reserved < total / 2);
}

/* Small blocks use up what is spare, and then go on where the fresh memory had stopped. */
static void test_small_blocks(Arena *arena)
{
    enum { LARGE = 20000, SMALL = 40, BLOCKS = 3000 };
    unsigned char *large = memset(arena_alloc(arena, LARGE), 1, LARGE), *blocks[BLOCKS];
    size_t reserved = arena->reserved, reused = 0;
    arena_recycle(arena, large, LARGE);
    for (size_t i = 0; i < BLOCKS; i++) {
        blocks[i] = arena_alloc(arena, SMALL);
        CHECK(is_filled(blocks[i], SMALL, 0));
        memset(blocks[i], (int)(i % 255 + 1), SMALL);
        reused += blocks[i] >= large && blocks[i] < large + LARGE ? SMALL : 0;
    }
    for (size_t i = 0; i < BLOCKS; i++)
        CHECK(is_filled(blocks[i], SMALL, (unsigned char)(i % 255 + 1)));
    CHECK(reused > LARGE - LARGE / 10 && arena->reserved == reserved);
}

static void test_scratch(Arena *arena)
{
    Scratch scratch = {0};
    unsigned char *kept[20];
    for (size_t round = 0; round < 10 * COUNT(kept); round++) {
        unsigned char *node = NULL;
        for (uint32_t left = 1 + random_below(1u << random_below(9)); left; left--) {
            size_t size = (size_t)ARENA_ALIGNMENT * (1 + random_below(12));
            node = scratch_alloc(arena, &scratch, size);
            CHECK(is_filled(node, size, 0));
            memset(node, (int)round + 1, size);
        }
        if (round % 10) {
            scratch_recycle(&scratch);
        } else {
            kept[round / 10] = node;
            scratch_keep(&scratch);
        }
    }
    for (size_t i = 0; i < COUNT(kept); i++)
        CHECK(is_filled(kept[i], ARENA_ALIGNMENT, (unsigned char)(10 * i + 1)));

    const char *cursor = arena->cursor;
    scratch_release(arena, &scratch);
    CHECK(is_filled(arena_alloc(arena, 2000), 2000, 0) && arena->cursor == cursor);
}

/* Enough blocks for them to come in runs, between other allocations. */
static void test_large_scratch(Arena *arena)
{
    enum { NODES = 4000, SIZE = 504 };
    static unsigned char *nodes[NODES], *others[NODES];
    Scratch scratch = {0};
    for (int round = 0; round < 2; round++) {
        for (size_t i = 0; i < NODES; i++) {
            nodes[i] = scratch_alloc(arena, &scratch, SIZE);
            CHECK(is_filled(nodes[i], SIZE, 0));
            memset(nodes[i], (unsigned char)i, SIZE);
            others[i] = memset(arena_alloc(arena, 8), (unsigned char)~i, 8);
        }
        for (size_t i = 0; i < NODES; i++)
            CHECK(is_filled(nodes[i], SIZE, (unsigned char)i) && is_filled(others[i], 8, (unsigned char)~i));
        scratch_recycle(&scratch);
    }
    CHECK(scratch_free_size(&scratch) > (size_t)NODES * SIZE * 9 / 10);
    CHECK(scratch_free_size(&scratch) < (size_t)NODES * SIZE * 11 / 10);
}

static void test_recycling_array(Arena *arena)
{
    Words words = {0};
    while (words.count < 1000 || words.count < words.capacity)
        ARRAY_PUSH_RECYCLING(arena, &words, words.count * 3);
    uint32_t *outgrown = words.items;
    size_t size = words.count * sizeof *outgrown / ARENA_ALIGNMENT * ARENA_ALIGNMENT;
    ARRAY_PUSH_RECYCLING(arena, &words, words.count * 3);
    CHECK(arena_alloc(arena, size) == outgrown);
    FOR_ARRAY (i, &words)
        CHECK(words.items[i] == i * 3);
}

/* Enough names for the table to outgrow its cache, which must then change no answer. */
static void test_names(Arena *arena)
{
    NameTable table = {0};
    const Name *with_zero = names_intern(arena, &table, "n7\0", 3), *names[9000] = {0};
    int hits = 0;
    for (int round = 0; round < 60000; round++) {
        char text[sizeof(Bytes)] = {0};
        uint32_t i = random_below(round % 2 ? 20 : COUNT(names));
        size_t length = (size_t)snprintf(text, sizeof text, "n%u", i);
        const Name *recent = names_recent(&table, bytes_load(text));
        Name *name = (random_below(2) ? names_intern_padded : names_intern)(arena, &table, text, length);
        CHECK(!recent || recent == name);
        hits += recent != NULL;
        names_remember(&table, name);
        CHECK(!strcmp(name->text, text) && table.by_id.items[name->id] == name);
        CHECK(name != with_zero && (!names[i] || name == names[i]));
        names[i] = name;
    }
    CHECK(table.capacity > table.recent.mask + 1 && hits > 20000);
    names_shrink_cache(arena, &table);
    for (uint32_t id = 2; id < table.by_id.count; id++) {
        Name *name = table.by_id.items[id];
        CHECK(!names_recent(&table, bytes_load(name->text)));
        names_remember(&table, name);
        CHECK(names_recent(&table, bytes_load(name->text)) == name);
    }
}

int main(void)
{
    void (*const tests[])(Arena *) = {test_recycling,     test_small_blocks,    test_scratch,
                                      test_large_scratch, test_recycling_array, test_names};
    jmp_buf exhausted;
    if (setjmp(exhausted))
        return 1;
    for (size_t i = 0; i < COUNT(tests); i++) {
        Arena arena = {.on_exhausted = &exhausted};
        tests[i](&arena);
        arena_free(&arena);
    }
    return 0;
}
