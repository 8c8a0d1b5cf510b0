/* Scopes. A table gives each name's global symbol and its newest other one. Beyond those, a small scope is a list, and
 * a large one is copied to a map when it is searched. */
#include "sema/symbols.h"

#include "support/diagnostics.h"
#include "support/observer.h"

enum { LONGEST_LIST = 12, LIMIT_USED_NAMESPACES = 1024 };

Scope *symbols_create_scope(Symbols *symbols, ScopeKind kind, Scope *parent)
{
    Scope *scope = ARENA_NEW(symbols->arena, Scope);
    scope->kind = kind;
    scope->parent = parent;
    scope->id = ++symbols->next_id;
    scope->qualifier = parent ? parent->qualifier : "";
    scope->horizon = parent ? parent->horizon : 0;
    if (kind == SCOPE_NAMESPACE) {
        scope->number = symbols->namespaces.count;
        ARRAY_PUSH(symbols->arena, &symbols->namespaces, ARENA_NEW(symbols->arena, Scope));
    }
    return scope;
}

Symbols *symbols_create(Context *context, BuiltinSource *declare_builtin, void *user)
{
    Symbols *symbols = ARENA_NEW(&context->arena, Symbols);
    *symbols =
        (Symbols){.context = context, .arena = &context->arena, .declare_builtin = declare_builtin, .user = user};
    symbols->global = symbols_create_scope(symbols, SCOPE_NAMESPACE, NULL);
    return symbols;
}

Symbols *symbols_continue(Context *context, const Symbols *earlier, void *user)
{
    Arena *arena = &context->arena;
    Symbols *symbols = arena_copy(arena, earlier, sizeof *earlier);
    symbols->context = context;
    symbols->arena = arena;
    symbols->user = user;
    symbols->last_frozen_id = earlier->next_id;
    id_table_detach(arena, &symbols->names);
    id_table_detach(arena, &symbols->marks);
    ARRAY_DETACH(arena, &symbols->namespaces);
    word_map_detach(arena, &symbols->index);
    FOR_ARRAY (i, &symbols->namespaces) {
        Scope *contents = symbols->namespaces.items[i] = arena_copy(arena, earlier->namespaces.items[i], sizeof(Scope));
        for (ScopeLink **link = &contents->opened; *link; link = &(*link)->next)
            *link = arena_copy(arena, *link, sizeof **link);
    }
    return symbols;
}

static Scope *contents_to_change(Symbols *symbols, Scope *scope)
{
    if (scope->kind != SCOPE_NAMESPACE && scope->id <= symbols->last_frozen_id)
        context_stop_sharing(symbols->context, scope);
    return symbols_contents(symbols, scope);
}

static NameSymbols *symbols_of(Symbols *symbols, const Name *name)
{
    return ID_TABLE_AT(symbols->arena, &symbols->names, NameSymbols, name->id);
}

static ScopeMarks *marks_of(Symbols *symbols, const Scope *scope)
{
    return ID_TABLE_AT(symbols->arena, &symbols->marks, ScopeMarks, scope->id);
}

ScopeLink *symbols_open(Symbols *symbols, Scope *scope, Scope *opened, Location location)
{
    ScopeLink **tail = &contents_to_change(symbols, scope)->opened;
    for (unsigned count = 1; *tail; tail = &(*tail)->next, count++) {
        if (count == LIMIT_USED_NAMESPACES)
            diag_fatal(symbols->context, location, "too many namespaces or bases are in use: the limit is %d",
                       LIMIT_USED_NAMESPACES);
        if ((*tail)->scope == opened)
            return *tail;
    }
    ScopeLink link = {.scope = opened, .order = symbols->order};
    return *tail = arena_copy(symbols->arena, &link, sizeof link);
}

static uint64_t name_bit(const Name *name)
{
    return (uint64_t)1 << name->id % 64;
}

/* Adds the symbols that came since the last search, oldest first, so that the newest of a name stays. */
static void update_index(Symbols *symbols, const Scope *scope)
{
    const Scope *contents = symbols_contents(symbols, scope);
    ScopeMarks *marks = marks_of(symbols, scope);
    uint32_t count = contents->count - marks->indexed;
    if (!count)
        return;
    Symbol **waiting = ARENA_ARRAY(symbols->arena, Symbol *, count), *symbol = contents->symbols;
    for (uint32_t i = count; i--; symbol = symbol->next)
        waiting[i] = symbol;
    for (uint32_t i = 0; i < count; i++) {
        uint32_t key[] = {scope->id, waiting[i]->name->id};
        word_map_entry(symbols->arena, &symbols->index, key, COUNT(key))->pointer = waiting[i];
    }
    marks->indexed = contents->count;
}

Symbol *symbols_own(Symbols *symbols, Scope *scope, const Name *name)
{
    const NameSymbols *known = symbols_of(symbols, name);
    if (!scope->parent)
        return known->global;
    if (known->inner_scope == scope->id)
        return known->inner;
    const Scope *contents = symbols_contents(symbols, scope);
    if (!known->inner_scope || !(contents->name_mask & name_bit(name)))
        return NULL;
    if (contents->count > LONGEST_LIST) {
        update_index(symbols, scope);
        uint32_t key[] = {scope->id, name->id};
        const WordMapValue *found = word_map_find(&symbols->index, key, COUNT(key));
        return found ? found->pointer : NULL;
    }
    FOR_LIST (Symbol, symbol, contents->symbols) {
        if (symbol->name == name)
            return symbol;
    }
    return NULL;
}

Symbol *symbols_own_or_builtin(Symbols *symbols, Scope *scope, Name *name)
{
    Symbol *symbol = symbols_own(symbols, scope, name);
    if (symbol || scope->kind != SCOPE_NAMESPACE)
        return symbol;
    if (scope == symbols->global && !symbols_of(symbols, name)->searched_builtins) {
        symbols_of(symbols, name)->searched_builtins = true;
        return symbols->declare_builtin(symbols->user, scope, name);
    }
    return scope == symbols->vk ? symbols->declare_builtin(symbols->user, scope, name) : NULL;
}

/* Functions that several used namespaces declare overload each other. */
static Symbol *merge_functions(Symbols *symbols, const Symbol *first, const Symbol *second)
{
    Symbol *merged = arena_copy(symbols->arena, first, sizeof *first);
    merged->intrinsic = first->intrinsic ? first->intrinsic : second->intrinsic;
    FOR_LIST (const Overload, overload, second->overloads) {
        Overload *copy = arena_copy(symbols->arena, overload, sizeof *overload);
        copy->next = merged->overloads;
        merged->overloads = copy;
    }
    return merged;
}

static Symbol *combine(Symbols *symbols, Symbol *first, Symbol *second)
{
    if (!first || !second)
        return first ? first : second;
    if (first->kind == SYMBOL_FUNCTIONS && second->kind == SYMBOL_FUNCTIONS)
        return merge_functions(symbols, first, second);
    if (second->is_builtin || (first->kind == second->kind && first->type == second->type))
        return first;
    if (first->is_builtin || first->kind == SYMBOL_ERROR)
        return second;
    Symbol *ambiguous = arena_copy(symbols->arena, first, sizeof *first);
    ambiguous->kind = SYMBOL_AMBIGUOUS;
    return ambiguous;
}

static Symbol *within_horizon(Symbols *symbols, Symbol *symbol, uint32_t horizon)
{
    while (symbol && symbol->order > horizon)
        symbol = symbol->earlier;
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS || !symbol->overloads || symbol->overloads->order <= horizon)
        return symbol;
    symbol = arena_copy(symbols->arena, symbol, sizeof *symbol);
    while (symbol->overloads && symbol->overloads->order > horizon)
        symbol->overloads = symbol->overloads->next;
    return symbol;
}

typedef struct Search {
    Symbols *symbols;
    Name *name;
    uint32_t horizon, visit;
    const Scope *enclosing; /* for a plain name: the scope that is being searched, whose dependent bases are not */
} Search;

static Symbol *search_scope(const Search *search, Scope *scope)
{
    Symbols *symbols = search->symbols;
    bool has_horizon = search->horizon && scope->kind == SCOPE_NAMESPACE;
    Symbol *found = symbols_own_or_builtin(symbols, scope, search->name);
    found = has_horizon ? within_horizon(symbols, found, search->horizon) : found;
    const ScopeLink *opened = symbols_contents(symbols, scope)->opened;
    if (!opened)
        return found;
    context_check_stack(symbols->context, 0);
    marks_of(symbols, scope)->visit = search->visit;
    if (found && scope != symbols->global && (found->kind != SYMBOL_FUNCTIONS || scope->kind == SCOPE_RECORD))
        return found;
    FOR_LIST (const ScopeLink, link, opened) {
        bool is_hidden = (has_horizon && link->order > search->horizon) || (found && scope->kind == SCOPE_RECORD) ||
                         (link->is_dependent && scope == search->enclosing);
        if (is_hidden || marks_of(symbols, link->scope)->visit == search->visit)
            continue;
        marks_of(symbols, link->scope)->visit = search->visit;
        found = combine(symbols, found, search_scope(search, link->scope));
    }
    return found;
}

Symbol *symbols_member(Symbols *symbols, Scope *scope, Name *name, uint32_t horizon)
{
    return search_scope(&(Search){symbols, name, horizon, ++symbols->visit, NULL}, scope);
}

Symbol *symbols_lookup(Symbols *symbols, Scope *scope, Name *name)
{
    uint32_t horizon = scope->horizon;
    const NameSymbols known = *symbols_of(symbols, name);
    if (known.global && !known.inner_scope && !symbols->vk && !horizon)
        return known.global;
    uint64_t bit = name_bit(name);
    for (; scope; scope = scope->parent) {
        bool is_plain = scope->kind != SCOPE_NAMESPACE && !scope->opened;
        if (is_plain && scope->id == known.inner_scope)
            return known.inner;
        if (is_plain && !(scope->name_mask & bit))
            continue;
        Symbol *symbol = search_scope(&(Search){symbols, name, horizon, ++symbols->visit, scope}, scope);
        if (symbol)
            return symbol;
    }
    return NULL;
}

Symbol *symbols_only_global(Symbols *symbols, const Name *name)
{
    const NameSymbols *known = symbols_of(symbols, name);
    return known->inner_scope ? NULL : known->global;
}

Symbol *symbols_add(Symbols *symbols, Scope *scope, Name *name, SymbolKind kind, Location location)
{
    Scope *contents = contents_to_change(symbols, scope);
    Symbol *symbol = ARENA_NEW(symbols->arena, Symbol);
    *symbol = (Symbol){.next = contents->symbols, .name = name, .scope = scope, .location = location, .kind = kind};
    OBSERVE(symbols->context, SIGHTING_DECLARATION, location, name, .symbol = symbol);
    symbol->order = symbols->order;
    contents->symbols = symbol;
    contents->name_mask |= name_bit(name);
    contents->count++;
    NameSymbols *known = symbols_of(symbols, name);
    if (!scope->parent)
        return known->global = symbol;
    known->inner_scope = scope->id;
    return known->inner = symbol;
}

Symbol *symbols_renew(Symbols *symbols, const Symbol *symbol)
{
    Symbol *copy = symbols_add(symbols, symbol->scope, symbol->name, symbol->kind, symbol->location);
    Symbol *next = copy->next;
    *copy = *symbol;
    copy->next = next;
    return copy;
}

void symbols_suggest(const Symbols *symbols, const Scope *scope, Suggestion *suggestion)
{
    FOR_LIST (const Symbol, symbol, symbols_contents(symbols, scope)->symbols) {
        if (symbol->kind != SYMBOL_ERROR)
            suggestion_consider(suggestion, symbol->name->text);
    }
    if (scope->kind != SCOPE_RECORD)
        return;
    FOR_LIST (const ScopeLink, link, scope->opened)
        symbols_suggest(symbols, link->scope, suggestion);
}
