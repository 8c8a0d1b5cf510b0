#include "support/names.h"

#include <string.h>

/* The first table holds the built-in names and those of a small shader. */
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
    table->capacity = old.capacity ? old.capacity * GROWTH : FIRST_CAPACITY;
    table->slots = ARENA_ARRAY(arena, NameSlot, table->capacity);
    ARRAY_RESERVE(arena, &table->by_id, table->capacity / 2);
    table->by_id.count = MAXIMUM(table->by_id.count, 1);
    for (uint32_t i = 0; i < old.capacity; i++) {
        if (!old.slots[i].id)
            continue;
        uint32_t place = first_slot(table, old.slots[i].hash);
        while (table->slots[place].id)
            place = (place + 1) & (table->capacity - 1);
        table->slots[place] = old.slots[i];
    }
}

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length)
{
    if (table->by_id.count >= table->capacity / 2)
        grow(arena, table);
    uint32_t hash = hash_text(text, length), place = first_slot(table, hash);
    for (; table->slots[place].id; place = (place + 1) & (table->capacity - 1)) {
        if (table->slots[place].hash != hash)
            continue;
        Name *name = table->by_id.items[table->slots[place].id];
        if (name->length == length && !memcmp(name->text, text, length))
            return name;
    }
    Name *name = arena_alloc(arena, sizeof(Name) + length + 1);
    name->id = table->by_id.count;
    name->length = (uint32_t)length;
    memcpy(name->text, text, length);
    table->slots[place] = (NameSlot){hash, name->id};
    ARRAY_PUSH(arena, &table->by_id, name);
    return name;
}
