/* Just enough of the scopes to tell types and templates from values.
 *
 * Each word lists its own bindings, newest first. Most names are never anything but values; those need no look-up, and
 * in a function they need no binding either. */
#include "frontend/parser/parser.h"

/* A longer list of bindings is searched through a hash map. */
enum { LONGEST_WALK = 8 };

typedef struct SyntaxBinding {
    const struct SyntaxBinding *next;
    const SyntaxScope *scope;
    SyntaxScope *members;
    uint32_t serial;
    uint8_t name_class; /* NameClass */
} SyntaxBinding;

static bool may_be_entered_again(ScopeKind kind)
{
    return kind == SCOPE_NAMESPACE || kind == SCOPE_STRUCT;
}

static ScopeState *state_of(const Parser *parser, const SyntaxScope *scope)
{
    return &parser->scope_states.items[scope->id];
}

SyntaxScope *scope_create(Parser *parser, ScopeKind kind)
{
    Arena *arena = &parser->context->arena;
    SyntaxScope *scope = parser->spare_scopes;
    uint32_t id = scope ? scope->id : parser->scope_states.count;
    if (scope) {
        parser->spare_scopes = scope->parent;
    } else {
        scope = ARENA_NEW(arena, SyntaxScope);
        ARRAY_PUSH(arena, &parser->scope_states, (ScopeState){0});
    }
    *scope = (SyntaxScope){.parent = parser->scope, .id = id, .kind = (uint8_t)kind};
    *state_of(parser, scope) = (ScopeState){0};
    scope->is_in_struct = kind == SCOPE_STRUCT || (parser->scope && parser->scope->is_in_struct);
    if (may_be_entered_again(kind))
        scope_keep(scope);
    return scope;
}

void scopes_begin(Parser *parser)
{
    parser->scope = parser->global = scope_create(parser, SCOPE_NAMESPACE);
    parser->vk = scope_create(parser, SCOPE_NAMESPACE);
}

void scope_enter(Parser *parser, SyntaxScope *scope)
{
    ARRAY_PUSH(&parser->context->arena, &parser->outer_scopes, parser->scope);
    parser->scope = scope;
}

void scope_open(Parser *parser, ScopeKind kind)
{
    scope_enter(parser, scope_create(parser, kind));
}

void scope_close(Parser *parser)
{
    SyntaxScope *scope = parser->scope;
    parser->scope = parser->outer_scopes.items[--parser->outer_scopes.count];
    if (!scope->is_kept) {
        scope->parent = parser->spare_scopes;
        parser->spare_scopes = scope;
    }
}

void scope_keep(SyntaxScope *scope)
{
    for (; scope && !scope->is_kept; scope = scope->parent)
        scope->is_kept = true;
}

void scope_link(Parser *parser, SyntaxScope *scope, SyntaxScope *also)
{
    ScopeLink link = {state_of(parser, scope)->links, also};
    if (also)
        state_of(parser, scope)->links = arena_copy(&parser->context->arena, &link, sizeof link);
}

SyntaxScope *scope_declaring(const Parser *parser)
{
    SyntaxScope *scope = parser->scope;
    while (scope->kind == SCOPE_TEMPLATE)
        scope = scope->parent;
    return scope;
}

/* Brings the index up to date with the name's bindings, and finds one there. */
static const SyntaxBinding *find_in_index(Parser *parser, const SyntaxScope *scope, const Name *name, bool skip_values)
{
    Word *word = word_of(parser, name);
    for (const SyntaxBinding *binding = word->bindings; binding && binding->serial > word->indexed_serial;
         binding = binding->next) {
        for (uint32_t skips = 0; skips <= (binding->name_class != NAME_VALUE); skips++) {
            uint32_t key[] = {binding->scope->id, name->id, skips};
            WordMapValue *entry = word_map_entry(&parser->context->arena, &parser->bindings, key, COUNT(key));
            if (!entry->pointer || ((SyntaxBinding *)entry->pointer)->serial < binding->serial)
                entry->pointer = (void *)binding;
        }
    }
    word->indexed_serial = word->bindings->serial;
    uint32_t key[] = {scope->id, name->id, skip_values};
    const WordMapValue *entry = word_map_find(&parser->bindings, key, COUNT(key));
    return entry ? entry->pointer : NULL;
}

static const SyntaxBinding *find_binding(Parser *parser, const SyntaxScope *scope, const Name *name, bool skip_values)
{
    uint32_t first_serial = state_of(parser, scope)->first_serial;
    if (!first_serial)
        return NULL;
    unsigned walked = 0;
    for (const SyntaxBinding *binding = word_of(parser, name)->bindings; binding && binding->serial >= first_serial;
         binding = binding->next) {
        if (binding->scope == scope && !(skip_values && binding->name_class == NAME_VALUE))
            return binding;
        if (++walked == LONGEST_WALK)
            return find_in_index(parser, scope, name, skip_values);
    }
    return NULL;
}

static Meaning meaning_of(const SyntaxBinding *binding)
{
    return binding ? (Meaning){binding->name_class, binding->members} : (Meaning){NAME_VALUE, NULL};
}

Meaning scope_find_own(Parser *parser, const SyntaxScope *scope, const Name *name)
{
    return meaning_of(word_bits(parser, name) & WORD_DECLARED ? find_binding(parser, scope, name, true) : NULL);
}

bool scope_has_template_parameter(Parser *parser, const Name *name)
{
    for (const SyntaxScope *scope = parser->scope; scope; scope = scope->parent) {
        if (scope->kind == SCOPE_TEMPLATE && find_binding(parser, scope, name, false))
            return true;
    }
    return false;
}

void scope_declare(Parser *parser, SyntaxScope *scope, Name *name, Meaning meaning)
{
    Word *word = word_of(parser, name);
    unsigned bits = word->bits;
    if (meaning.name_class == NAME_VALUE && scope->kind == SCOPE_NAMESPACE)
        word->bits |= WORD_GLOBAL_VALUE;
    if (meaning.name_class != NAME_VALUE) {
        word->bits |= WORD_DECLARED | (meaning.name_class == NAME_VALUE_TEMPLATE ? WORD_VALUE_TEMPLATE : 0);
    } else if (!(bits & (WORD_BUILTIN | WORD_DECLARED))) {
        /* It hides nothing now, and only a scope that can be entered again may see that change. A template's
         * parameters are all kept, since one may be a bit field's width. */
        if ((!may_be_entered_again(scope->kind) && scope->kind != SCOPE_TEMPLATE) || scope == parser->global)
            return;
    } else if (scope_find_own(parser, scope, name).name_class == NAME_VALUE_TEMPLATE) {
        return; /* an overload */
    }
    SyntaxBinding *binding = ARENA_NEW(&parser->context->arena, SyntaxBinding);
    *binding = (SyntaxBinding){word->bindings, scope, meaning.members, ++parser->serial, meaning.name_class};
    word->bindings = binding;
    word->bits |= bits & WORD_BUILTIN ? WORD_HIDES_BUILTIN : 0;
    if (!state_of(parser, scope)->first_serial)
        state_of(parser, scope)->first_serial = binding->serial;
    scope_keep(scope);
}

/* Searches a scope and those that it links to, each once in a look-up. */
static bool search(Parser *parser, SyntaxScope *scope, Name *name, bool before_colons, Meaning *meaning)
{
    ScopeState *state = state_of(parser, scope);
    if (state->visit == parser->visit)
        return false;
    state->visit = parser->visit;
    const SyntaxBinding *binding = find_binding(parser, scope, name, before_colons);
    *meaning = meaning_of(binding);
    if (binding)
        return true;
    if (scope == parser->vk)
        meaning->name_class = parser->classify_builtin(parser->context, BUILTIN_SCOPE_VK, name);
    if (meaning->name_class != NAME_VALUE)
        return true;
    FOR_LIST (const ScopeLink, link, state->links) {
        context_check_stack(parser->context, parser->token.location);
        if (search(parser, link->scope, name, before_colons, meaning))
            return true;
    }
    return false;
}

static Meaning built_in_meaning(Parser *parser, const Name *name)
{
    NameClass name_class = (word_bits(parser, name) & WORD_BUILTIN) >> WORD_BUILTIN_SHIFT;
    bool is_vk = name_class == NAME_NAMESPACE && name->length == 2 && name->text[0] == 'v';
    return (Meaning){name_class, is_vk ? parser->vk : NULL};
}

static bool search_outwards(Parser *parser, SyntaxScope *scope, Name *name, bool before_colons, Meaning *meaning)
{
    for (; scope; scope = scope->parent) {
        const ScopeState *state = state_of(parser, scope);
        if ((state->first_serial || state->links || scope == parser->vk) &&
            search(parser, scope, name, before_colons, meaning))
            return true;
        /* The owner's template parameters have other names here, and the global scope comes last. */
        for (SyntaxScope *owner = scope->owner; owner && owner->parent; owner = owner->parent) {
            if (owner->kind != SCOPE_TEMPLATE && search(parser, owner, name, before_colons, meaning))
                return true;
        }
    }
    return false;
}

Meaning scope_look_up(Parser *parser, Name *name, bool before_colons)
{
    unsigned bits = word_bits(parser, name);
    Meaning meaning;
    if (bits & (WORD_DECLARED | WORD_HIDES_BUILTIN) || parser->vk_is_open) {
        parser->visit++;
        if (search_outwards(parser, parser->scope, name, before_colons, &meaning))
            return meaning;
    }
    return built_in_meaning(parser, name);
}

Meaning scope_look_up_in(Parser *parser, SyntaxScope *scope, Name *name, bool before_colons)
{
    Meaning meaning;
    parser->visit++;
    if (scope &&
        (word_bits(parser, name) & (WORD_DECLARED | WORD_BUILTIN) || scope == parser->vk || parser->vk_is_open) &&
        search(parser, scope, name, before_colons, &meaning))
        return meaning;
    return scope == parser->global ? built_in_meaning(parser, name) : (Meaning){NAME_VALUE, NULL};
}

Meaning scope_resolve(Parser *parser, const AstPath *path, const AstPath *end, bool before_colons)
{
    Meaning meaning = {NAME_NAMESPACE, parser->global};
    for (const AstPath *segment = path; segment != end; segment = segment->next) {
        bool skip_values = before_colons || segment->next;
        meaning = segment == path && !path->from_global
                      ? scope_look_up(parser, segment->name, skip_values)
                      : scope_look_up_in(parser, meaning.members, segment->name, skip_values);
    }
    return meaning;
}
