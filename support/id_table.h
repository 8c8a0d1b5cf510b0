/* Tables by id, in pages that come into being when they are first used. A table can go on from another, which stays as
 * it is: each page is then copied at its first use. */
#ifndef HLSLC_SUPPORT_ID_TABLE_H
#define HLSLC_SUPPORT_ID_TABLE_H

#include "support/array.h"

enum { ID_TABLE_PAGE_ITEMS = 16 };

/* A zeroed table has a zeroed item for every id. */
typedef struct IdTable {
    ARRAY(char *) pages;    /* NULL until used */
    const char **inherited; /* what each page starts as, or NULL */
    uint32_t inherited_count;
} IdTable;

char *id_table_add_page(Arena *arena, IdTable *table, uint32_t number, size_t item_size);

/* The address stays valid until the table is detached. */
static inline void *id_table_at(Arena *arena, IdTable *table, uint32_t id, size_t item_size)
{
    uint32_t number = id / ID_TABLE_PAGE_ITEMS;
    char *page = number < table->pages.count ? table->pages.items[number] : NULL;
    if (!page)
        page = id_table_add_page(arena, table, number, item_size);
    return page + id % ID_TABLE_PAGE_ITEMS * item_size;
}

#define ID_TABLE_AT(arena, table, T, id) ((T *)id_table_at((arena), (table), (id), sizeof(T)))

/* Nothing that is then done to this copy of a table changes the original. */
void id_table_detach(Arena *arena, IdTable *table);

#endif
