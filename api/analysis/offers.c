#include "api/analysis/offers.h"

#include <string.h>

/* Returns false if the label is taken. */
static bool claim(Offers *offers, const char *label)
{
    const Name *name = context_name(offers->a->context, label);
    return !word_map_entry(offers->a->arena, &offers->labels, &name->id, 1)->number++;
}

void offer(Offers *offers, Completion completion)
{
    if (claim(offers, completion.label))
        ARRAY_PUSH(offers->a->arena, &offers->completions->list, completion);
}

static bool precedes_cursor(const Offers *offers, Location location)
{
    return !offers->cursor || source_precedes(offers->a->context, location, offers->cursor);
}

static bool is_offered(const Offers *offers, const Symbol *symbol, bool follows_dot)
{
    const Sighting declaration = {SIGHTING_DECLARATION, .symbol = symbol};
    bool is_operator =
        !strncmp(symbol->name->text, "operator", strlen("operator")) && strpbrk(symbol->name->text, "+-*/%^&|~!=<>,([");
    if (is_operator || strchr(symbol->name->text, '<') || !sighting_symbol(&declaration))
        return false;
    if (symbol->scope->kind == SCOPE_RECORD)
        return !follows_dot || (symbol->kind != SYMBOL_TYPE && symbol->kind != SYMBOL_TEMPLATE);
    if (symbol->kind == SYMBOL_FUNCTIONS && !symbol->location)
        return symbol->overloads; /* of an intrinsic */
    return symbol->location && precedes_cursor(offers, symbol->location);
}

/* With its bases, or the namespaces that it uses. */
static void offer_scope(Offers *offers, const Scope *scope, bool follows_dot)
{
    Analysis *a = offers->a;
    context_check_stack(a->context, 0);
    if (word_map_entry(a->arena, &offers->scopes, &scope->id, 1)->number++)
        return;
    const Scope *contents = symbols_contents(a->observer.symbols, scope);
    FOR_LIST (const Symbol, symbol, contents->symbols) {
        if (is_offered(offers, symbol, follows_dot) && claim(offers, symbol->name->text))
            ARRAY_PUSH(a->arena, &offers->completions->list,
                       (Completion){symbol->name->text, describe_symbol(a, symbol), describe_kind(symbol),
                                    scope->kind != SCOPE_NAMESPACE});
    }
    if (!strcmp(scope->qualifier, "vk::") && scope->kind == SCOPE_NAMESPACE)
        offer_built_ins(offers, BUILTIN_SCOPE_VK);
    FOR_LIST (const ScopeLink, link, contents->opened)
        offer_scope(offers, link->scope, follows_dot);
}

void offer_macros(Offers *offers)
{
    Analysis *a = offers->a;
    for (uint32_t i = a->observer.sightings.count; i--;) {
        const Sighting *sighting = &a->observer.sightings.items[i];
        if (sighting->kind != SIGHTING_MACRO_DEFINITION)
            continue;
        Spot name = spot_of_use(a, sighting->location);
        if (!name.file || precedes_cursor(offers, sighting->location))
            offer(offers, (Completion){sighting->name->text, written_declaration(a, name, WRITTEN_DECLARATION),
                                       .kind = NAME_KIND_MACRO});
    }
}

void offer_visible_names(Offers *offers, const Scope *scope)
{
    offers->completions->is_general = true;
    for (; scope; scope = scope->parent)
        offer_scope(offers, scope, false);
    offer_macros(offers);
    offer_built_ins(offers, BUILTIN_SCOPE_GLOBAL);
    offer_keywords(offers);
}

void offer_qualified_names(Offers *offers, const Scope *scope)
{
    offer_scope(offers, scope, false);
    if (!scope->parent)
        offer_built_ins(offers, BUILTIN_SCOPE_GLOBAL);
}

void offer_members(Offers *offers, const Type *type, const char *typed)
{
    if (type->kind == TYPE_STRUCT && type->record->scope) {
        offer_scope(offers, type->record->scope, true);
    } else if (type->kind == TYPE_OBJECT) {
        offer_methods(offers, type);
    } else if (type->kind == TYPE_POINTER) {
        const char *detail =
            text_format(offers->a->arena, "%s Get()", type_spelling(offers->a->context, type->element));
        offer(offers, (Completion){"Get", detail, NAME_KIND_METHOD, true});
    } else if (type_is_numeric(type)) {
        offer_swizzles(offers, type, typed);
    }
}
