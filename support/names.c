#include "support/names.h"

enum { LARGEST_RECENT = 1024 };

/* `tail` is what follows the whole blocks of the text, padded with zeros. */
static uint32_t hash_text(const char *text, size_t length, Bytes tail)
{
    uint32_t hash = 0;
    for (; length >= sizeof(Bytes); text += sizeof(Bytes), length -= sizeof(Bytes))
        hash = names_mix(hash, bytes_load(text));
    return names_mix(hash, tail);
}

static size_t whole_blocks(size_t length)
{
    return length - length % sizeof(Bytes);
}

static bool has_text(const Name *name, const char *text, size_t length, Bytes tail)
{
    if (name->length != length)
        return false;
    unsigned same = bytes_mask(bytes_load(name->text + whole_blocks(length)) == tail);
    for (size_t i = 0; i < whole_blocks(length); i += sizeof(Bytes))
        same &= bytes_mask(bytes_load(name->text + i) == bytes_load(text + i));
    return same == 0xffff;
}

static void grow(Arena *arena, NameTable *table)
{
    if (!table->capacity) {
        ARRAY_RESERVE(arena, &table->by_id, 128);
        table->by_id.count = 1;
    }
    if (table->slots != table->recent || table->capacity < LARGEST_RECENT)
        arena_recycle(arena, table->slots, table->capacity * sizeof(Name *));
    table->capacity = table->capacity ? table->capacity * (table->capacity < 16384 ? 4 : 2) : 256;
    table->slots = ARENA_ARRAY(arena, Name *, table->capacity);
    if (table->capacity <= LARGEST_RECENT) {
        table->recent = table->slots;
        table->recent_capacity = table->capacity;
    }
    for (uint32_t id = 1; id < table->by_id.count; id++) {
        Name *name = table->by_id.items[id];
        uint32_t i = names_first_slot(
            table->capacity, hash_text(name->text, name->length, bytes_load(name->text + whole_blocks(name->length))));
        while (table->slots[i])
            i = (i + 1) & (table->capacity - 1);
        table->slots[i] = name;
    }
}

static inline Name *intern(Arena *arena, NameTable *table, const char *text, size_t length, Bytes tail)
{
    if (table->by_id.count >= table->capacity / 2)
        grow(arena, table);
    uint32_t i = names_first_slot(table->capacity, hash_text(text, length, tail));
    for (; table->slots[i]; i = (i + 1) & (table->capacity - 1)) {
        if (has_text(table->slots[i], text, length, tail))
            return table->slots[i];
    }
    Name *name = table->slots[i] = arena_alloc(arena, sizeof(Name) + whole_blocks(length) + sizeof tail);
    name->id = table->by_id.count;
    name->length = (uint32_t)length;
    if (whole_blocks(length))
        memcpy(name->text, text, whole_blocks(length));
    memcpy(name->text + whole_blocks(length), &tail, sizeof tail);
    ARRAY_PUSH(arena, &table->by_id, name);
    return name;
}

Name *names_intern_padded(Arena *arena, NameTable *table, const char *text, size_t length)
{
    return intern(arena, table, text, length,
                  bytes_first(bytes_load(text + whole_blocks(length)), length % sizeof(Bytes)));
}

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length)
{
    Bytes tail = {0};
    if (length % sizeof(Bytes))
        memcpy(&tail, text + whole_blocks(length), length % sizeof(Bytes));
    return intern(arena, table, text, length, tail);
}
