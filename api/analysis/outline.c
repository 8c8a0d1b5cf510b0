/* The declarations of one file, as a tree. */
#include "api/analysis/state.h"
#include "sema/resolve.h"

#include <stdlib.h>

typedef struct Walk {
    Analysis *a;
    AnalysedFile *file;
    WordMap seen; /* by offset and name, since a file may be included twice */
} Walk;

/* Returns where the entry's members go. That is `outline` itself if the name lies in another file. */
static Outline *add(Walk *walk, Outline *outline, const Name *name, Location location, NameKind kind)
{
    Analysis *a = walk->a;
    Spot spot = spot_of_use(a, location);
    uint32_t key[] = {spot.offset, name->id};
    if (spot.file != walk->file || word_map_entry(a->arena, &walk->seen, key, COUNT(key))->number++)
        return outline;
    const Lexeme *word = spot_lexeme(a, spot), *outermost = word;
    while (outermost->parent && outermost->parent->kind == TOKEN_LEFT_PAREN && outermost->parent[-1].name)
        outermost = outermost->parent - 1; /* a macro declares it */
    LexemeRun run = lexemes_statement(file_lexemes(a, spot.file), outermost, kind == NAME_KIND_ENUMERATOR);
    Span whole = {spot.file->path, (word->directive ? word->directive : run.first)->start,
                  MAXIMUM(run.last->end, word->end)};
    ARRAY_PUSH(a->arena, outline, (OutlineEntry){name->text, kind, whole, .word = spot_span(a, spot)});
    return &ARRAY_LAST(outline).members;
}

static Outline *add_path(Walk *walk, Outline *outline, const AstPath *path, NameKind kind)
{
    return path ? add(walk, outline, path_last(path)->name, path_last(path)->location, kind) : outline;
}

static void add_declarators(Walk *walk, Outline *outline, const AstDecl *decl, NameKind kind)
{
    FOR_LIST (const AstDeclarator, declarator, decl->declarators)
        add_path(walk, outline, declarator->path, kind);
}

static NameKind kind_of_variables(const AstDecl *decl, bool is_member)
{
    Modifiers modifiers = decl->type->modifiers;
    if (modifiers & MODIFIER_TYPEDEF)
        return NAME_KIND_TYPE;
    if (modifiers & MODIFIER_CONST && modifiers & (MODIFIER_STATIC | MODIFIER_CONSTEXPR))
        return NAME_KIND_CONSTANT;
    return is_member ? NAME_KIND_FIELD : NAME_KIND_VARIABLE;
}

static void add_declaration(Walk *walk, Outline *outline, const AstDecl *decl, bool is_member);

static void add_members(Walk *walk, Outline *outline, const AstDecl *decl, bool are_members)
{
    FOR_LIST (const AstDecl, member, decl->members)
        add_declaration(walk, outline, member, are_members);
}

static void add_declaration(Walk *walk, Outline *outline, const AstDecl *decl, bool is_member)
{
    context_check_stack(walk->a->context, 0);
    switch (decl->kind) {
    case AST_VARIABLES:
        if (decl->type->definition && decl->type->definition->flags & AST_HAS_BODY)
            add_declaration(walk, outline, decl->type->definition, is_member);
        add_declarators(walk, outline, decl, kind_of_variables(decl, is_member));
        break;
    case AST_FUNCTION:
        add_declarators(walk, outline, decl, is_member ? NAME_KIND_METHOD : NAME_KIND_FUNCTION);
        break;
    case AST_STRUCT:
        add_members(walk, add_path(walk, outline, decl->path, NAME_KIND_STRUCT), decl, true);
        break;
    case AST_ENUM:
        add_declarators(walk, add_path(walk, outline, decl->path, NAME_KIND_ENUM), decl, NAME_KIND_ENUMERATOR);
        break;
    case AST_BUFFER:
        add_members(walk, add_path(walk, outline, decl->declarators->path, NAME_KIND_BUFFER), decl, true);
        break;
    case AST_NAMESPACE:
        add_members(walk, add_path(walk, outline, decl->path, NAME_KIND_NAMESPACE), decl, false);
        break;
    case AST_ALIAS:
        add_path(walk, outline, decl->path, NAME_KIND_TYPE);
        break;
    case AST_TEMPLATE:
        if (!(decl->flags & AST_INSTANTIATION))
            add_members(walk, outline, decl, is_member);
        break;
    default:
        break;
    }
}

static int compare_entries(const void *left, const void *right)
{
    const OutlineEntry *x = left, *y = right;
    return x->word.start == y->word.start ? strcmp(x->name, y->name) : x->word.start < y->word.start ? -1 : 1;
}

Outline find_outline(Analysis *a, AnalysedFile *file)
{
    Walk walk = {.a = a, .file = file};
    Outline outline = {0};
    FOR_ARRAY (i, &a->observer.sightings) {
        const Sighting *sighting = &a->observer.sightings.items[i];
        if (sighting->kind == SIGHTING_GLOBAL)
            add_declaration(&walk, &outline, sighting->decl, false);
        else if (sighting->kind == SIGHTING_MACRO_DEFINITION)
            add(&walk, &outline, sighting->name, sighting->location, NAME_KIND_MACRO);
    }
    if (outline.count)
        qsort(outline.items, outline.count, sizeof *outline.items, compare_entries);
    return outline;
}
