#include "api/shelf.h"

#include "support/source_map.h"

#include <assert.h>
#include <stdlib.h>
#include <string.h>

#define FULL_BYTES ((size_t)256 << 20)
#define FULL_LOCATION 0x40000000u

struct Shelf {
    Shelves *shelves;
    uint32_t users;
    FrozenHeader *headers, **end; /* oldest first, so each comes after those that it needs */
    uint64_t last_serial;
    size_t header_bytes;
    Location next_location;
    NameTable names;
    Arena arena;          /* of the names */
    jmp_buf on_exhausted; /* set by whoever holds the mutex */
};

void shelf_declare_names(Arena *arena, NameTable *names)
{
    frontend_declare_keywords(arena, names);
    sema_declare_builtin_names(arena, names);
}

static bool fill(Shelf *shelf, Shelves *shelves)
{
    shelf->shelves = shelves;
    shelf->end = &shelf->headers;
    shelf->next_location = FIRST_LENT_LOCATION;
    shelf->arena.on_exhausted = &shelf->on_exhausted;
    if (setjmp(shelf->on_exhausted))
        return false;
    shelf_declare_names(&shelf->arena, &shelf->names);
    return true;
}

static Shelf *create(Shelves *shelves)
{
    Shelf *shelf = calloc(1, sizeof *shelf);
    if (shelf && fill(shelf, shelves))
        return shelf;
    shelf_free(shelf);
    return NULL;
}

#ifndef NDEBUG
/* A compilation goes on using its own part of an arena that it has frozen. Once there is none, nothing may change. */
static bool have_stayed_frozen(FrozenHeader *headers, bool checks_all)
{
    FOR_LIST (FrozenHeader, header, headers) {
        if (!header->checksum)
            header->checksum = arena_checksum(&header->arena);
        else if ((checks_all || header->is_dropped) && header->checksum != arena_checksum(&header->arena))
            return false;
    }
    return true;
}
#endif

static void free_header(Shelf *shelf, FrozenHeader **link)
{
    FrozenHeader *header = *link;
    *link = header->next;
    shelf->header_bytes -= header->arena.reserved;
    arena_free(&header->arena);
    free(header);
}

void shelf_free(Shelf *shelf)
{
    if (!shelf)
        return;
    assert(have_stayed_frozen(shelf->headers, true));
    while (shelf->headers)
        free_header(shelf, &shelf->headers);
    arena_free(&shelf->arena);
    free(shelf);
}

/* Only while no compilation is using the shelf. */
static void free_dropped(Shelf *shelf)
{
    assert(have_stayed_frozen(shelf->headers, false));
    for (shelf->end = &shelf->headers; *shelf->end;) {
        FrozenHeader *header = *shelf->end;
        if (header->is_dropped)
            free_header(shelf, shelf->end);
        else
            shelf->end = &header->next;
    }
}

static void lock(Shelf *shelf)
{
    platform_mutex_lock(shelf->shelves->mutex);
}

static void unlock(Shelf *shelf)
{
    platform_mutex_unlock(shelf->shelves->mutex);
}

Shelf *shelf_enter(Shelves *shelves)
{
    platform_mutex_lock(shelves->mutex);
    if (!shelves->current)
        shelves->current = create(shelves);
    Shelf *shelf = shelves->current;
    if (shelf)
        shelf->users++;
    platform_mutex_unlock(shelves->mutex);
    return shelf;
}

void shelf_leave(Shelf *shelf)
{
    Shelves *shelves = shelf->shelves;
    lock(shelf);
    if (!--shelf->users)
        free_dropped(shelf);
    bool is_full = shelf->header_bytes + shelf->arena.reserved > FULL_BYTES || shelf->next_location > FULL_LOCATION;
    if (is_full && shelves->current == shelf)
        shelves->current = NULL;
    bool is_unused = !shelf->users && shelves->current != shelf;
    unlock(shelf);
    if (is_unused)
        shelf_free(shelf);
}

static Name *add_name(Shelf *shelf, const char *text, size_t length)
{
    if (setjmp(shelf->on_exhausted))
        return NULL;
    return names_intern(&shelf->arena, &shelf->names, text, length);
}

Name *shelf_name(Shelf *shelf, const char *text, size_t length, bool may_add)
{
    lock(shelf);
    Name *name = may_add ? add_name(shelf, text, length) : names_find(&shelf->names, text, length);
    unlock(shelf);
    return name;
}

uint32_t shelf_last_name_id(Shelf *shelf)
{
    lock(shelf);
    uint32_t id = shelf->names.last_id;
    unlock(shelf);
    return id;
}

Location shelf_locations(Shelf *shelf, uint32_t count)
{
    lock(shelf);
    Location first = count < FIRST_MACRO_LOCATION - shelf->next_location ? shelf->next_location : 0;
    shelf->next_location += first ? count : 0;
    unlock(shelf);
    return first;
}

static bool dialects_are_same(const Dialect *a, const Dialect *b)
{
    return a->hlsl_version == b->hlsl_version && a->has_16bit_types == b->has_16bit_types &&
           a->ignores_line_directives == b->ignores_line_directives && a->expands_as_legacy == b->expands_as_legacy &&
           a->has_no_warnings == b->has_no_warnings && !memcmp(&a->warnings, &b->warnings, sizeof a->warnings);
}

static bool has_key(const FrozenHeader *header, const HeaderKey *key)
{
    return !header->is_dropped && header->key.before == key->before && !strcmp(header->key.path, key->path) &&
           dialects_are_same(&header->key.dialect, &key->dialect);
}

FrozenHeader *shelf_find(Shelf *shelf, const HeaderKey *key, const FrozenHeader *previous)
{
    lock(shelf);
    FrozenHeader *header = previous ? previous->next : shelf->headers;
    while (header && !has_key(header, key))
        header = header->next;
    unlock(shelf);
    return header;
}

static void drop_with_needs(FrozenHeader *header)
{
    FOR_ARRAY (i, &header->needs)
        header->is_dropped |= header->needs.items[i]->is_dropped;
}

FrozenHeader *shelf_add(Shelf *shelf, const FrozenHeader *contents, Arena *arena)
{
    FrozenHeader *header = malloc(sizeof *header);
    if (!header)
        return NULL;
    *header = *contents;
    header->arena = arena_split(arena);
    lock(shelf);
    header->serial = ++shelf->last_serial;
    drop_with_needs(header);
    *shelf->end = header;
    shelf->end = &header->next;
    shelf->header_bytes += header->arena.reserved;
    unlock(shelf);
    return header;
}

void shelf_drop(Shelf *shelf, FrozenHeader *header)
{
    lock(shelf);
    header->is_dropped = true;
    FOR_LIST (FrozenHeader, later, header->next)
        drop_with_needs(later);
    unlock(shelf);
}

uint64_t shelf_holder(Shelf *shelf, const void *object)
{
    lock(shelf);
    const FrozenHeader *header = shelf->headers;
    while (header && !arena_holds(&header->arena, object))
        header = header->next;
    unlock(shelf);
    return header ? header->serial : 0;
}
