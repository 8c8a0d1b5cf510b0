/* Which bodies are skimmed, and when they are checked after all.
 *
 * A body that is checked late must mean what it did where it was written. Later overloads are passed over by their
 * order. Before any other declaration that could change its meaning, it is checked. */
#include "sema/skim/verdicts.h"

#include <assert.h>

/* What a block or a template declares does not last, or not unchanged. */
static bool has_lasting_scopes(const Function *function)
{
    const Scope *scope = function->facts->scope;
    while (scope && (scope->kind == SCOPE_NAMESPACE || scope->kind == SCOPE_RECORD))
        scope = scope->parent;
    return !scope;
}

static bool ids_fit(const Checker *c)
{
    return (c->context->names.by_id.count | c->types->by_index.count | c->overload_count) < SKETCH_LARGEST_ID;
}

bool skim_function(Checker *c, Function *function)
{
    FunctionFacts *facts = function->facts;
    Context *context = c->context;
    uint32_t period = diag_warning_period(context, facts->steps->start);
    if (context->error_count || !has_lasting_scopes(function) || !ids_fit(c) ||
        period != diag_warning_period(context, function->end) ||
        diag_warning_enabled(context, WARNING_UNINITIALIZED, function->declared.location))
        return false;
    Skimmer *s = c->skimmer = c->skimmer ? c->skimmer : ARENA_NEW(c->arena, Skimmer);
    s->c = c;
    if (period != s->warning_period || !s->verdicts.slots)
        verdicts_clear(s);
    s->warning_period = period;
    Position outside = c->at;
    Body body = {.function = function};
    c->at = (Position){.scope = facts->scope, .body = &body, .failed = &s->has_doubt, .doubt = &s->has_doubt};
    scratch_keep(&c->scratch);
    scratch_keep(&c->syntax);
    bool is_silent = skim_body(s, function, facts->steps);
    c->at = outside;
    if (is_silent) {
        facts->last_scope = c->next_id;
        ARRAY_PUSH_RECYCLING(c->arena, &c->skimmed, function);
    }
    return is_silent;
}

void skim_catch_up(Checker *c, const Scope *changing)
{
    while (c->skimmed.count && ARRAY_LAST(&c->skimmed)->facts->last_scope >= changing->id)
        function_check_steps(c, c->skimmed.items[--c->skimmed.count]);
}

void skim_before_amending(Checker *c, const Scope *scope)
{
    skim_catch_up(c, scope);
    if (c->skimmer)
        verdicts_clear(c->skimmer);
}

void skim_finish(Checker *c)
{
    Skimmer *s = c->skimmer;
    if (!s)
        return;
#ifndef NDEBUG
    /* Every test and fuzzer then holds the skimmer to its word. */
    if (!c->context->error_count) {
        uint32_t count = diag_count(c->context), instances = c->instances_to_check.count;
        skim_catch_up(c, c->global);
        assert(diag_count(c->context) == count && c->instances_to_check.count == instances);
    }
#endif
    verdicts_release(s);
    ARRAY_RECYCLE(c->arena, &s->sketches);
    c->skimmer = NULL;
}
