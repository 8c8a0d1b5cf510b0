#include "support/names.h"

#include <string.h>

static uint32_t hash_text(const char *text, size_t length)
{
    const uint64_t multiplier = 0x9e3779b97f4a7c15u;
    uint64_t hash = length, word = 0;
    size_t i = 0;
    for (; i + sizeof word <= length; i += sizeof word) {
        memcpy(&word, text + i, sizeof word);
        hash = ((hash << 29 | hash >> 35) ^ word) * multiplier;
    }
    for (word = 0; i < length; i++)
        word = word << 8 | (unsigned char)text[i];
    return (uint32_t)((((hash << 29 | hash >> 35) ^ word) * multiplier) >> 32);
}

static void grow(Arena *arena, NameTable *table)
{
    if (!table->capacity) {
        ARRAY_RESERVE(arena, &table->by_id, 256);
        table->by_id.count = 1;
    }
    table->capacity = table->capacity ? table->capacity * 4 : 512;
    table->slots = ARENA_ARRAY(arena, uint32_t, table->capacity);
    uint32_t mask = table->capacity - 1;
    for (uint32_t id = 1; id < table->by_id.count; id++) {
        uint32_t i = table->by_id.items[id]->hash;
        while (table->slots[i & mask])
            i++;
        table->slots[i & mask] = id;
    }
}

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length)
{
    if (table->by_id.count >= table->capacity / 2)
        grow(arena, table);
    uint32_t hash = hash_text(text, length), mask = table->capacity - 1, i = hash;
    for (; table->slots[i & mask]; i++) {
        Name *name = table->by_id.items[table->slots[i & mask]];
        if (name->hash == hash && name->length == length && !memcmp(name->text, text, length))
            return name;
    }
    Name *name = arena_alloc(arena, sizeof(Name) + length + 1);
    name->id = table->slots[i & mask] = table->by_id.count;
    name->hash = hash;
    name->length = (uint32_t)length;
    memcpy(name->text, text, length);
    ARRAY_PUSH(arena, &table->by_id, name);
    return name;
}
