#include "support/names.h"

static uint32_t mix(uint32_t hash, Bytes bytes)
{
    uint64_t words[2];
    memcpy(words, &bytes, sizeof words);
    uint64_t mixed = (words[0] + hash) * 0x9e3779b97f4a7c15u + words[1] * 0xc2b2ae3d27d4eb4fu;
    return (uint32_t)(mixed >> 32);
}

/* `tail` is what follows the whole blocks of the text, padded with zeros. */
static uint32_t hash_text(const char *text, size_t length, Bytes tail)
{
    uint32_t hash = 0;
    for (; length >= sizeof(Bytes); text += sizeof(Bytes), length -= sizeof(Bytes))
        hash = mix(hash, bytes_load(text));
    return mix(hash, tail);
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

/* The high bits of a product are the well mixed ones. */
static uint32_t first_slot(const NameTable *table, uint32_t hash)
{
    return (uint32_t)((uint64_t)hash * table->capacity >> 32);
}

static uint32_t slot_tag(const NameTable *table, uint32_t hash)
{
    return hash * table->capacity;
}

static void replace_cache(Arena *arena, NameTable *table, uint32_t capacity)
{
    if (table->recent.slots)
        arena_recycle(arena, table->recent.slots, (table->recent.mask + 1) * sizeof(RecentName));
    table->recent = (NameCache){ARENA_ARRAY(arena, RecentName, capacity), capacity - 1};
}

void names_shrink_cache(Arena *arena, NameTable *table)
{
    replace_cache(arena, table, 2);
}

static void grow(Arena *arena, NameTable *table)
{
    enum { LOOK_AHEAD = 8 };
    if (!table->capacity) {
        ARRAY_RESERVE(arena, &table->by_id, 128);
        table->by_id.count = 1;
    }
    uint32_t old_capacity = table->capacity;
    arena_recycle(arena, table->slots, old_capacity * sizeof *table->slots);
    table->capacity = old_capacity ? old_capacity * (old_capacity < 16384 ? 4 : 2) : 256;
    table->slots = ARENA_ARRAY(arena, uint32_t, table->capacity);
    if (table->capacity / 4 <= 1 << NAME_CACHE_BITS)
        replace_cache(arena, table, MAXIMUM(table->capacity / 4, 128));
    for (uint32_t id = 1; id < table->by_id.count; id++) {
        const Name *name = table->by_id.items[id];
        __builtin_prefetch(table->by_id.items[MINIMUM(id + LOOK_AHEAD, table->by_id.count - 1)]->text);
        uint32_t hash = hash_text(name->text, name->length, bytes_load(name->text + whole_blocks(name->length)));
        uint32_t i = first_slot(table, hash);
        while (table->slots[i])
            i = (i + 1) & (table->capacity - 1);
        table->slots[i] = slot_tag(table, hash) | id;
    }
}

static inline Name *intern(Arena *arena, NameTable *table, const char *text, size_t length, Bytes tail)
{
    /* A small table is kept fuller, for its pages cost more than its probes. */
    if (table->by_id.count >= (table->capacity < 1024 ? table->capacity / 4 * 3 : table->capacity / 2))
        grow(arena, table);
    uint32_t hash = hash_text(text, length, tail);
    uint32_t i = first_slot(table, hash), tag = slot_tag(table, hash);
    for (; table->slots[i]; i = (i + 1) & (table->capacity - 1)) {
        uint32_t id = table->slots[i] ^ tag;
        if (id < table->capacity && has_text(table->by_id.items[id], text, length, tail))
            return table->by_id.items[id];
    }
    table->slots[i] = tag | table->by_id.count;
    Name *name = arena_alloc(arena, sizeof(Name) + whole_blocks(length) + sizeof tail);
    name->id = table->by_id.count;
    name->length = (uint32_t)length;
    if (whole_blocks(length))
        memcpy(name->text, text, whole_blocks(length));
    memcpy(name->text + whole_blocks(length), &tail, sizeof tail);
    ARRAY_PUSH_RECYCLING(arena, &table->by_id, name);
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
