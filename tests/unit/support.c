#include "support/encoding.h"
#include "support/id_table.h"
#include "support/names.h"
#include "support/text.h"
#include "tests/unit/check.h"

#include <locale.h>

static void test_arena(Arena *arena)
{
    static const size_t sizes[] = {1, 7, 8, 4093, 3 << 20, 5, 100000, 24};
    unsigned char *blocks[COUNT(sizes)];
    for (size_t i = 0; i < COUNT(sizes); i++) {
        blocks[i] = arena_alloc(arena, sizes[i]);
        CHECK((uintptr_t)blocks[i] % ARENA_ALIGNMENT == 0 && is_filled(blocks[i], sizes[i], 0));
        memset(blocks[i], (int)i + 1, sizes[i]);
    }
    for (size_t i = 0; i < COUNT(sizes); i++)
        CHECK(is_filled(blocks[i], sizes[i], (unsigned char)(i + 1)));
    arena_free(arena);
}

static void test_splitting(Arena *arena)
{
    unsigned char *before = memset(arena_alloc(arena, 100), 1, 100);
    Arena part = arena_split(arena);
    uint64_t sum = arena_checksum(&part);
    unsigned char *after = arena_alloc(arena, 10000);
    CHECK(is_filled(after, 10000, 0));
    memset(after, 2, 10000);
    CHECK(arena_holds(&part, before) && !arena_holds(&part, after) && arena_checksum(&part) == sum);
    CHECK(arena_holds(arena, after) && !arena_holds(arena, before));
    arena_free(arena);
    CHECK(is_filled(before, 100, 1));
    arena_free(&part);
}

static void test_id_tables(Arena *arena)
{
    enum { IDS = 3000, GENERATIONS = 4 };
    IdTable tables[GENERATIONS] = {0};
    for (uint32_t generation = 1; generation < GENERATIONS; generation++) {
        tables[generation] = tables[generation - 1];
        id_table_detach(arena, &tables[generation]);
        for (uint32_t id = 0; id < IDS * generation; id += 20 * generation)
            *ID_TABLE_AT(arena, &tables[generation], uint32_t, id) += 1u << generation;
    }
    for (uint32_t id = 0; id < IDS * GENERATIONS; id++) {
        for (uint32_t generation = 1, expected = 0; generation < GENERATIONS; generation++) {
            expected += id < IDS * generation && id % (20 * generation) == 0 ? 1u << generation : 0;
            CHECK(*ID_TABLE_AT(arena, &tables[generation], uint32_t, id) == expected);
        }
    }
}

static void test_exhaustion(Arena *arena)
{
    jmp_buf exhausted;
    arena->on_exhausted = &exhausted;
    if (!setjmp(exhausted)) {
        arena_alloc(arena, SIZE_MAX / 2);
        CHECK(false);
    }
    arena->on_exhausted = NULL;
    CHECK_TEXT(arena_string(arena, "still usable", 5), "still");
}

static void test_names(Arena *arena)
{
    enum { NAME_COUNT = 20000 };
    NameTable table = {0};
    for (int pass = 0; pass < 2; pass++) {
        for (uint32_t id = 1; id <= NAME_COUNT; id++) {
            const char *text = text_format(arena, "%.*s%u", (int)(id % 20), "a_rather_long_prefix", id);
            const Name *name = names_intern(arena, &table, text, strlen(text));
            CHECK(name->id == id && name == table.names.items[id] && name->length == strlen(text));
            CHECK_TEXT(name->text, text);
        }
    }
    CHECK(names_intern(arena, &table, "float4", 5) == names_intern(arena, &table, "float", 5));
}

static const char *to_utf8(Arena *arena, EncodedText text)
{
    text = encoding_trim(text);
    char *output = arena_alloc(arena, encoding_utf8_bound(text) + 1);
    CHECK(encoding_write_utf8(text, output) <= encoding_utf8_bound(text));
    return output;
}

#define BYTES(literal, unit_size) ((EncodedText){literal, sizeof(literal) - 1, unit_size, false})

static void test_encodings(Arena *arena)
{
    const char *expected = "x\xc3\xa9\xf0\x9f\x98\x80";
    CHECK_TEXT(to_utf8(arena, BYTES("\xef\xbb\xbfx\xc3\xa9\xf0\x9f\x98\x80\0", 1)), expected);
    CHECK_TEXT(to_utf8(arena, BYTES("x\0\xe9\0\x3d\xd8\x00\xde\0\0", 2)), expected);
    CHECK_TEXT(to_utf8(arena, BYTES("\xfe\xff\0x\0\xe9\xd8\x3d\xde\x00", 1)), expected);
    CHECK_TEXT(to_utf8(arena, BYTES("\xff\xfe\0\0x\0\0\0\xe9\0\0\0\x00\xf6\x01\0", 1)), expected);
    CHECK_TEXT(to_utf8(arena, BYTES("\x3d\xd8x\0", 2)), "\xef\xbf\xbdx");

    uint32_t code = 0;
    CHECK(encoding_read_utf8("\xf0\x9f\x98\x80", 4, &code) == 4 && code == 0x1f600);
    CHECK(!encoding_read_utf8("\xf0\x9f\x98\x80", 3, NULL)); /* cut short */
    CHECK(!encoding_read_utf8("\xe0\x80\x80", 3, NULL));     /* longer than it need be */
    CHECK(!encoding_read_utf8("\xed\xa0\x80", 3, NULL));     /* a surrogate */
}

static void test_reals(Arena *arena)
{
    CHECK_TEXT(text_real(arena, -1.5, 9), "-1.5");
    CHECK_TEXT(text_real(arena, 3, 9), "3");
    CHECK_TEXT(text_real(arena, 0.1, 17), "0.10000000000000001");
    CHECK_TEXT(text_real(arena, 1e30, 9), "1e+30");
    CHECK_TEXT(text_real(arena, 2.5e-10, 9), "2.5e-10");
}

int main(void)
{
    Arena arena = {0};
    test_arena(&arena);
    test_splitting(&arena);
    test_id_tables(&arena);
    test_exhaustion(&arena);
    test_names(&arena);
    test_encodings(&arena);
    test_reals(&arena);
    if (setlocale(LC_ALL, "de_DE.UTF-8")) /* which writes a decimal comma */
        test_reals(&arena);
    arena_free(&arena);
    return 0;
}
