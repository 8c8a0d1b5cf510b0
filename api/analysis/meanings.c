/* From sightings to the declarations that tokens stand for. Every question is about one name, so the sightings need no
 * index: a scan picks out that name's. A thing is known by where it is written, and so is the same in all instances of
 * a template, all expansions of a macro and all jobs. */
#include "api/analysis/state.h"
#include "frontend/preprocessor/preprocessor.h"
#include "sema/resolve.h"

bool sighting_is_macro(const Sighting *sighting)
{
    return sighting->kind == SIGHTING_MACRO || sighting->kind == SIGHTING_MACRO_DEFINITION;
}

bool sighting_declares(const Sighting *sighting)
{
    return sighting->kind == SIGHTING_DECLARATION || sighting->kind == SIGHTING_FUNCTION ||
           sighting->kind == SIGHTING_REDECLARATION || sighting->kind == SIGHTING_MACRO_DEFINITION;
}

const Symbol *sighting_symbol(const Sighting *sighting)
{
    bool has_symbol = sighting->kind == SIGHTING_DECLARATION || sighting->kind == SIGHTING_NAME ||
                      sighting->kind == SIGHTING_QUALIFIED_NAME || sighting->kind == SIGHTING_MEMBER;
    const Symbol *symbol = has_symbol ? sighting->symbol : NULL;
    if (!symbol || symbol->kind == SYMBOL_ERROR || symbol->kind == SYMBOL_FUNCTIONS || !symbol->location)
        return symbol;
    return symbol->type || symbol->kind == SYMBOL_IGNORED ? symbol : NULL; /* a fatal error left it unfilled */
}

static Location template_location(const Template *template)
{
    const AstDecl *decl = template->definition.decl ? template->definition.decl : template->primary.decl;
    return path_last(decl->kind == AST_STRUCT ? decl->path : template_declared_path(decl))->location;
}

Spot overload_origin(const Analysis *a, const Overload *overload)
{
    if (overload->template)
        return spot_of_name(a, template_location(overload->template), overload->template->name);
    return spot_of_name(a, overload->function->declared.location, overload->function->declared.name);
}

/* A struct may have been declared before it was defined. The definition gives it its own name as a member. */
static Location definition_of(const Symbol *symbol)
{
    if (!symbol->location || (symbol->scope && symbol->scope->kind == SCOPE_TEMPLATE))
        return symbol->location;
    if (symbol->kind == SYMBOL_TEMPLATE && !symbol->template->builtin)
        return template_location(symbol->template);
    if (symbol->kind == SYMBOL_VARIABLE)
        return symbol->variable->declared.location;
    const Record *record = symbol->kind == SYMBOL_TYPE ? symbol->type->record : NULL;
    FOR_LIST (const Symbol, member, record && record->scope ? record->scope->symbols : NULL) {
        if (member->is_builtin && member->name == symbol->name && !record->template)
            return member->location;
    }
    return symbol->location;
}

static void add(Analysis *a, Meanings *meanings, Meaning meaning, Location origin)
{
    meaning.origin = spot_of_name(a, origin, meaning.sighting->name);
    ARRAY_PUSH(a->arena, meanings, meaning);
}

/* Where no call has chosen, the name of a function may be any of its overloads. */
static void add_overloads(Analysis *a, Meanings *meanings, Meaning meaning, const Symbol *symbol)
{
    if (symbol->intrinsic)
        add(a, meanings, meaning, 0);
    FOR_LIST (const Overload, overload, symbol->overloads) {
        meaning.function = overload->function;
        meaning.origin = overload_origin(a, overload);
        ARRAY_PUSH(a->arena, meanings, meaning);
    }
}

static void add_sighting(Analysis *a, Meanings *meanings, Meaning meaning, bool is_settled)
{
    const Sighting *sighting = meaning.sighting;
    const Symbol *symbol = sighting_symbol(sighting);
    bool names_functions = symbol && symbol->kind == SYMBOL_FUNCTIONS;
    if (sighting_is_macro(sighting)) {
        add(a, meanings, meaning, sighting->macro ? sighting->macro->location : 0);
    } else if (sighting->kind == SIGHTING_FUNCTION || sighting->kind == SIGHTING_CALL) {
        meaning.function = sighting->function;
        add(a, meanings, meaning, sighting->function->declared.location);
    } else if (sighting->kind == SIGHTING_REDECLARATION) {
        add(a, meanings, meaning, sighting->other);
    } else if (is_settled && (!symbol || names_functions || symbol->kind == SYMBOL_ERROR)) {
        if (sighting->kind == SIGHTING_BUILT_IN)
            add(a, meanings, meaning, 0);
    } else if (names_functions) {
        if (sighting->kind != SIGHTING_DECLARATION)
            add_overloads(a, meanings, meaning, symbol);
    } else if (symbol) {
        add(a, meanings, meaning, definition_of(symbol));
    } else if (sighting->kind == SIGHTING_ATTRIBUTE ||
               (sighting->kind == SIGHTING_MEMBER && sighting->type->kind != TYPE_STRUCT)) {
        add(a, meanings, meaning, 0);
    }
}

static bool settles(const Sighting *sighting)
{
    return sighting->kind == SIGHTING_CALL || sighting->kind == SIGHTING_FUNCTION ||
           sighting->kind == SIGHTING_BUILT_IN;
}

Meanings meanings_of_name(Analysis *a, const Name *name)
{
    Meanings found = {0}, meanings = {0};
    WordMap settled = {0}; /* the locations at which a function has been chosen */
    FOR_ARRAY (i, &a->observer.sightings) {
        const Sighting *sighting = &a->observer.sightings.items[i];
        if (sighting->name != name || !sighting->location)
            continue;
        ARRAY_PUSH(a->arena, &found, (Meaning){sighting, .token = spot_of_name(a, sighting->location, name)});
        if (settles(sighting))
            word_map_entry(a->arena, &settled, &sighting->location, 1);
    }
    FOR_ARRAY (i, &found)
        add_sighting(a, &meanings, found.items[i], word_map_find(&settled, &found.items[i].sighting->location, 1));
    return meanings;
}

Meanings meanings_at(Analysis *a, Cursor cursor)
{
    AnalysedFile *file = file_named(a, cursor.path);
    const Lexeme *word = file ? lexemes_name_at(file_lexemes(a, file), cursor.offset) : NULL;
    if (!word)
        return (Meanings){0};
    Meanings all = meanings_of_name(a, word->name), here = {0}, macros = {0};
    for (uint32_t i = all.count; i--;) {
        if (spots_are_equal(all.items[i].token, (Spot){file, word->start}))
            ARRAY_PUSH(a->arena, sighting_is_macro(all.items[i].sighting) ? &macros : &here, all.items[i]);
    }
    return macros.count ? macros : here;
}

const Sighting *meanings_include_at(Analysis *a, Cursor cursor)
{
    AnalysedFile *file = file_named(a, cursor.path);
    const Lexeme *directive = file ? lexemes_directive_at(file_lexemes(a, file), cursor.offset) : NULL;
    for (uint32_t i = 0; directive && i < a->observer.sightings.count; i++) {
        const Sighting *sighting = &a->observer.sightings.items[i];
        Spot spot = sighting->kind == SIGHTING_INCLUDE ? spot_of_use(a, sighting->location) : (Spot){0};
        if (spot.file == file && spot_lexeme(a, spot)->directive == directive)
            return sighting->file->index < a->file_count ? sighting : NULL;
    }
    return NULL;
}

Spans find_definitions(Analysis *a, Cursor cursor)
{
    Spans spans = {0};
    Meanings meanings = meanings_at(a, cursor);
    const Sighting *include = meanings.count ? NULL : meanings_include_at(a, cursor);
    if (include)
        ARRAY_PUSH(a->arena, &spans, (Span){a->files[include->file->index]->path, 0, 0});
    WordMap seen = {0};
    FOR_ARRAY (i, &meanings) {
        const Meaning *meaning = &meanings.items[i];
        SightingKind kind = meaning->sighting->kind;
        bool is_replaced = kind == SIGHTING_MACRO && meanings.items[0].sighting->kind == SIGHTING_MACRO_DEFINITION;
        if (!meaning->origin.file || kind == SIGHTING_REDECLARATION || is_replaced)
            continue;
        uint32_t key[] = {meaning->origin.file->source->index, meaning->origin.offset};
        if (!word_map_entry(a->arena, &seen, key, COUNT(key))->number++)
            ARRAY_PUSH(a->arena, &spans, spot_span(a, meaning->origin));
    }
    return spans;
}
