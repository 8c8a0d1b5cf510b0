/* Scopes. A name holds its global symbol and its newest other one. Beyond those, a small scope is a list, and a large
 * one is copied to a map when it is searched. */
#include "sema/symbols.h"

#include "support/diagnostics.h"

enum { LONGEST_LIST = 12, LIMIT_USED_NAMESPACES = 1024 };

Scope *symbols_create_scope(Symbols *symbols, ScopeKind kind, Scope *parent)
{
    Scope *scope = ARENA_NEW(symbols->arena, Scope);
    scope->kind = kind;
    scope->parent = parent;
    scope->id = ++symbols->next_id;
    scope->qualifier = parent ? parent->qualifier : "";
    scope->horizon = parent ? parent->horizon : 0;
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

ScopeLink *symbols_open(Symbols *symbols, Scope *scope, Scope *opened, Location location)
{
    ScopeLink **tail = &scope->opened;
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

static void move_first(Symbol **from, Symbol **to)
{
    Symbol *symbol = *from;
    *from = symbol->next;
    symbol->next = *to;
    *to = symbol;
}

/* Adds the symbols that came since the last search, oldest first, so that the newest of a name stays. */
static void update_index(Symbols *symbols, Scope *scope)
{
    Symbol *waiting = NULL;
    for (; scope->indexed < scope->count; scope->indexed++)
        move_first(&scope->symbols, &waiting);
    while (waiting) {
        uint32_t key[] = {scope->id, waiting->name->id};
        word_map_entry(symbols->arena, &symbols->index, key, COUNT(key))->pointer = waiting;
        move_first(&waiting, &scope->symbols);
    }
}

Symbol *symbols_own(Symbols *symbols, Scope *scope, const Name *name)
{
    if (!scope->parent)
        return name->symbol;
    if (name->inner_scope == scope->id)
        return name->inner_symbol;
    if (!name->inner_scope || !(scope->name_mask & name_bit(name)))
        return NULL;
    if (scope->count > LONGEST_LIST) {
        update_index(symbols, scope);
        uint32_t key[] = {scope->id, name->id};
        const WordMapValue *found = word_map_find(&symbols->index, key, COUNT(key));
        return found ? found->pointer : NULL;
    }
    FOR_LIST (Symbol, symbol, scope->symbols) {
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
    if (scope == symbols->global && !name->searched_builtins) {
        name->searched_builtins = true;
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
    if (!scope->opened)
        return found;
    context_check_stack(symbols->context, 0);
    scope->visit = search->visit;
    if (found && scope != symbols->global && (found->kind != SYMBOL_FUNCTIONS || scope->kind == SCOPE_RECORD))
        return found;
    FOR_LIST (const ScopeLink, link, scope->opened) {
        bool is_hidden = (has_horizon && link->order > search->horizon) || (found && scope->kind == SCOPE_RECORD) ||
                         (link->is_dependent && scope == search->enclosing);
        if (is_hidden || link->scope->visit == search->visit)
            continue;
        link->scope->visit = search->visit;
        found = combine(symbols, found, search_scope(search, link->scope));
    }
    return found;
}

Symbol *symbols_member(Symbols *symbols, Scope *scope, Name *name, uint32_t horizon)
{
    return search_scope(&(Search){symbols, name, horizon, ++symbols->next_id, NULL}, scope);
}

Symbol *symbols_lookup(Symbols *symbols, Scope *scope, Name *name)
{
    uint32_t horizon = scope->horizon;
    if (name->symbol && !name->inner_scope && !symbols->vk && !horizon) /* no other scope has the name */
        return name->symbol;
    uint64_t bit = name_bit(name);
    for (; scope; scope = scope->parent) {
        bool is_plain = scope->kind != SCOPE_NAMESPACE && !scope->opened;
        if (is_plain && scope->id == name->inner_scope)
            return name->inner_symbol;
        if (is_plain && !(scope->name_mask & bit))
            continue;
        Symbol *symbol = search_scope(&(Search){symbols, name, horizon, ++symbols->next_id, scope}, scope);
        if (symbol)
            return symbol;
    }
    return NULL;
}

Symbol *symbols_add(Symbols *symbols, Scope *scope, Name *name, SymbolKind kind, Location location)
{
    Symbol *symbol = ARENA_NEW(symbols->arena, Symbol);
    *symbol = (Symbol){.next = scope->symbols, .name = name, .scope = scope, .location = location, .kind = kind};
    symbol->order = symbols->order;
    scope->symbols = symbol;
    scope->name_mask |= name_bit(name);
    scope->count++;
    if (!scope->parent) {
        name->symbol = symbol;
        return symbol;
    }
    name->inner_symbol = symbol;
    name->inner_scope = scope->id;
    return symbol;
}

void symbols_suggest(const Scope *scope, Suggestion *suggestion)
{
    FOR_LIST (const Symbol, symbol, scope->symbols) {
        if (symbol->kind != SYMBOL_ERROR)
            suggestion_consider(suggestion, symbol->name->text);
    }
    if (scope->kind != SCOPE_RECORD)
        return;
    FOR_LIST (const ScopeLink, link, scope->opened)
        symbols_suggest(link->scope, suggestion);
}
