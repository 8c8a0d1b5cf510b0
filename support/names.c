#include "support/names.h"

#include <string.h>

enum { FIRST_CAPACITY = 2048, GROWTH = 4 };

static uint64_t mix(uint64_t hash, uint64_t word)
{
    return ((hash << 29 | hash >> 35) ^ word) * 0x9e3779b97f4a7c15u;
}

static uint64_t four_bytes(const char *text)
{
    uint32_t bytes = 0;
    memcpy(&bytes, text, sizeof bytes);
    return bytes;
}

/* Takes eight bytes a step. The last step may overlap the one before it, so that no loop runs over single bytes. */
static uint32_t hash_text(const char *text, size_t length)
{
    uint64_t hash = length;
    for (size_t i = 0; i + 8 < length; i += 8)
        hash = mix(hash, four_bytes(text + i) | four_bytes(text + i + 4) << 32);
    if (length >= 4)
        hash = mix(hash, four_bytes(text + (length >= 8 ? length - 8 : 0)) | four_bytes(text + length - 4) << 32);
    else if (length)
        hash = mix(hash, (uint8_t)text[0] | (uint8_t)text[length / 2] << 8 | (uint8_t)text[length - 1] << 16);
    return (uint32_t)(hash >> 32);
}

/* The high bits of a product are the well mixed ones. */
static uint32_t first_slot(const NameTable *table, uint32_t hash)
{
    return (uint32_t)((uint64_t)hash * table->capacity >> 32);
}

static void grow(Arena *arena, NameTable *table)
{
    const NameTable old = *table;
    uint32_t capacity = old.capacity ? old.capacity * GROWTH : FIRST_CAPACITY;
    ARRAY_RESERVE(arena, &table->names, capacity / 2);
    table->names.count = MAXIMUM(table->names.count, 1);
    table->slots = ARENA_ARRAY(arena, NameSlot, capacity);
    table->capacity = capacity;
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (!old.slots[i].index)
            continue;
        uint32_t place = first_slot(table, old.slots[i].hash);
        while (table->slots[place].index)
            place = (place + 1) & (table->capacity - 1);
        table->slots[place] = old.slots[i];
    }
}

/* The name's slot, or the free one that it would take. */
static inline NameSlot *find_slot(const NameTable *table, uint32_t hash, const char *text, size_t length)
{
    uint32_t place = first_slot(table, hash);
    for (; table->slots[place].index; place = (place + 1) & (table->capacity - 1)) {
        if (table->slots[place].hash != hash)
            continue;
        const Name *name = table->names.items[table->slots[place].index];
        if (name->length == length && !memcmp(name->text, text, length))
            break;
    }
    return &table->slots[place];
}

Name *names_find(const NameTable *table, const char *text, size_t length)
{
    return table->capacity ? table->names.items[find_slot(table, hash_text(text, length), text, length)->index] : NULL;
}

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length)
{
    if (table->names.count >= table->capacity / 2)
        grow(arena, table);
    uint32_t hash = hash_text(text, length);
    NameSlot *slot = find_slot(table, hash, text, length);
    if (slot->index)
        return table->names.items[slot->index];
    Name *name = table->lend ? table->lend(table->lender, text, length) : NULL;
    if (!name) {
        name = arena_alloc(arena, sizeof(Name) + length + 1);
        name->id = ++table->last_id;
        name->length = (uint32_t)length;
        memcpy(name->text, text, length);
    }
    *slot = (NameSlot){hash, table->names.count};
    ARRAY_PUSH(arena, &table->names, name);
    return name;
}

Name *names_intern_string(Arena *arena, NameTable *table, const char *text)
{
    return names_intern(arena, table, text, strlen(text));
}
