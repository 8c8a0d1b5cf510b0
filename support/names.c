#include "support/names.h"

static uint32_t hash_text(const char *text, size_t length)
{
    uint32_t hash = 0;
    for (; length >= sizeof(Bytes); text += sizeof(Bytes), length -= sizeof(Bytes))
        hash = names_mix(hash, bytes_load(text));
    Bytes rest = {0};
    if (length)
        memcpy(&rest, text, length);
    return names_mix(hash, rest);
}

static void grow(Arena *arena, NameTable *table)
{
    if (!table->capacity) {
        ARRAY_RESERVE(arena, &table->by_id, 128);
        table->by_id.count = 1;
    }
    table->capacity = table->capacity ? table->capacity * (table->capacity < 16384 ? 4 : 2) : 256;
    table->slots = ARENA_ARRAY(arena, Name *, table->capacity);
    for (uint32_t id = 1; id < table->by_id.count; id++) {
        Name *name = table->by_id.items[id];
        uint32_t i = names_first_slot(table, name->hash);
        while (table->slots[i])
            i = (i + 1) & (table->capacity - 1);
        table->slots[i] = name;
    }
}

Name *names_intern(Arena *arena, NameTable *table, const char *text, size_t length)
{
    if (table->by_id.count >= table->capacity / 2)
        grow(arena, table);
    uint32_t hash = hash_text(text, length), i = names_first_slot(table, hash);
    for (; table->slots[i]; i = (i + 1) & (table->capacity - 1)) {
        Name *name = table->slots[i];
        if (name->hash == hash && name->length == length && !memcmp(name->text, text, length))
            return name;
    }
    Name *name = table->slots[i] = arena_alloc(arena, sizeof(Name) + MAXIMUM(length + 1, sizeof(Bytes)));
    name->id = table->by_id.count;
    name->hash = hash;
    name->length = (uint32_t)length;
    memcpy(name->text, text, length);
    ARRAY_PUSH(arena, &table->by_id, name);
    return name;
}

size_t digest_find(const Digest *digests, size_t start, size_t count, Digest wanted)
{
    typedef Digest Digests __attribute__((vector_size(sizeof(Bytes))));
    const size_t lanes = sizeof(Digests) / sizeof(Digest);
    size_t i = start;
    for (; i + 2 * lanes <= count; i += 2 * lanes) {
        unsigned found = bytes_mask((Bytes)((Digests)bytes_load(digests + i) == wanted)) |
                         bytes_mask((Bytes)((Digests)bytes_load(digests + i + lanes) == wanted)) << sizeof(Bytes);
        if (found)
            return i + (size_t)__builtin_ctz(found) / sizeof(Digest);
    }
    while (i < count && digests[i] != wanted)
        i++;
    return i;
}
