/* The prototypes of the call whose parentheses hold the cursor. */
#include "api/analysis/state.h"
#include "frontend/preprocessor/preprocessor.h"
#include "sema/intrinsic_table.h"

/* The name before a parenthesis and any template arguments, or NULL. */
static const Lexeme *callee_before(const Lexeme *open)
{
    const Lexeme *each = open - 1;
    for (int depth = 0; each->kind != TOKEN_END && each->kind != TOKEN_SEMICOLON; each--) {
        int change = -lexeme_angle_change(each);
        if (!depth && change <= 0)
            return each->name ? each : NULL;
        depth += change;
    }
    return NULL;
}

static void add_prototype(Analysis *a, CallHelp *help, Prototype prototype)
{
    if (prototype.label)
        ARRAY_PUSH(a->arena, &help->prototypes, prototype);
}

/* Overloads are listed from the newest, and shown from the oldest. */
static void add_overloads(Analysis *a, CallHelp *help, const Overload *newest, const Function *chosen, bool *is_known)
{
    ARRAY(const Overload *) overloads = {0};
    FOR_LIST (const Overload, overload, newest)
        ARRAY_PUSH(a->arena, &overloads, overload);
    for (uint32_t i = overloads.count; i--;) {
        const Overload *overload = overloads.items[i];
        Prototype prototype = describe_overload(a, overload);
        prototype.comment = written_comment(a, overload_origin(a, overload), WRITTEN_DECLARATION);
        bool is_instance = chosen && overload->template && overload->template == chosen->facts->template;
        if (prototype.label && chosen && (overload->function == chosen || is_instance)) {
            help->best = help->prototypes.count;
            *is_known = true;
        }
        add_prototype(a, help, prototype);
    }
}

/* Returns whether `best` is the one that the call, as it stands, calls. */
static bool add_callee(Analysis *a, CallHelp *help, const Sighting *sighting, const Function *chosen)
{
    const Symbol *symbol = sighting_symbol(sighting);
    const Type *object = NULL;
    bool is_known = false;
    if (sighting->kind == SIGHTING_MACRO && sighting->macro && sighting->macro->kind == MACRO_FUNCTION)
        add_prototype(a, help, written_prototype(a, spot_of_name(a, sighting->macro->location, sighting->name)));
    for (const Intrinsic *row = intrinsic_of_sighting(sighting, &object); row; row = intrinsic_next(row, object))
        add_prototype(a, help, intrinsic_prototype(a, row, object));
    if (symbol && symbol->kind == SYMBOL_FUNCTIONS)
        add_overloads(a, help, symbol->overloads, chosen, &is_known);
    else if (symbol && symbol->kind == SYMBOL_ERROR) /* a method of a template that has no instance */
        add_prototype(a, help, written_prototype(a, spot_of_name(a, symbol->location, symbol->name)));
    return is_known;
}

static CallHelp help_for(Analysis *a, Spot callee, const Name *name, uint32_t argument)
{
    CallHelp help = {.argument = argument};
    ARRAY(const Sighting *) uses = {0};
    const Function *chosen = NULL;
    FOR_ARRAY (i, &a->observer.sightings) {
        const Sighting *sighting = &a->observer.sightings.items[i];
        if (sighting->name != name || !spots_are_equal(spot_of_name(a, sighting->location, name), callee))
            continue;
        if (sighting_declares(sighting))
            return help;
        if (sighting->kind == SIGHTING_CALL)
            chosen = sighting->function;
        ARRAY_PUSH(a->arena, &uses, sighting);
    }
    bool is_known = false;
    for (uint32_t i = 0; i < uses.count && !help.prototypes.count; i++)
        is_known = add_callee(a, &help, uses.items[i], chosen);
    for (uint32_t i = help.prototypes.count; !is_known && i--;) {
        if (help.prototypes.items[i].parameters.count > argument)
            help.best = i;
    }
    return help;
}

static uint32_t commas_between(const Lexeme *open, const Lexeme *last)
{
    uint32_t count = 0;
    for (const Lexeme *each = last; each > open; each--) {
        const Lexeme *name = each->kind == TOKEN_LEFT_PAREN ? callee_before(each) : NULL;
        count += each->kind == TOKEN_COMMA && each->parent == open && !each->is_inactive;
        if (name && name > open) /* past the commas of its template arguments */
            each = name;
    }
    return count;
}

CallHelp find_call_help(Analysis *a, Cursor cursor)
{
    AnalysedFile *file = file_named(a, cursor.path);
    if (!file)
        return (CallHelp){0};
    const Lexeme *last = lexemes_before(file_lexemes(a, file), cursor.offset);
    const Lexeme *open = last->kind == TOKEN_LEFT_PAREN ? last : last->parent;
    for (; open && open->kind != TOKEN_LEFT_BRACE; open = open->parent) {
        const Lexeme *callee = open->kind == TOKEN_LEFT_PAREN ? callee_before(open) : NULL;
        if (!callee)
            continue;
        CallHelp help = help_for(a, (Spot){file, callee->start}, callee->name, commas_between(open, last));
        if (help.prototypes.count)
            return help;
    }
    return (CallHelp){0};
}
