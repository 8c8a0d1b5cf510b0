#include "support/id_table.h"

enum { FIRST_PAGES = 64 };

char *id_table_add_page(Arena *arena, IdTable *table, uint32_t number, size_t item_size)
{
    if (number >= table->pages.count) {
        ARRAY_RESERVE(arena, &table->pages, MAXIMUM((size_t)number + 1, FIRST_PAGES));
        table->pages.count = number + 1;
    }
    const char *start = number < table->inherited_count ? table->inherited[number] : NULL;
    size_t size = ID_TABLE_PAGE_ITEMS * item_size;
    return table->pages.items[number] = start ? arena_copy(arena, start, size) : arena_alloc(arena, size);
}

void id_table_detach(Arena *arena, IdTable *table)
{
    const IdTable original = *table;
    uint32_t count = MAXIMUM(original.pages.count, original.inherited_count);
    *table = (IdTable){.inherited = ARENA_ARRAY(arena, const char *, count), .inherited_count = count};
    for (uint32_t i = 0; i < original.inherited_count; i++)
        table->inherited[i] = original.inherited[i];
    FOR_ARRAY (i, &original.pages) {
        if (original.pages.items[i])
            table->inherited[i] = original.pages.items[i];
    }
    ARRAY_RESERVE(arena, &table->pages, (size_t)count + FIRST_PAGES);
}
