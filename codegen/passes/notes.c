/* Notes for the variables that the simplifier turns into values. A note that names a variable's memory leaves a watch
 * on each of its slots, and a change to the slot then makes a note of the new value: a store, a join, or the end of a
 * path, since a debugger may read notes in the order of the text. An inlined callee can change its caller's variable;
 * that note waits until the walk is back in the caller.
 *
 * Cost: for each change and each change of frame, the watches that are waiting.
 */
#include "codegen/passes/simplifier.h"

typedef struct Watch {
    struct Watch *next; /* on its slot */
    const Slot *slot;
    const IrNode *model; /* the note that it repeats */
    Location frame;      /* the inlined call to which the variable belongs */
    bool is_waiting, has_changed;
} Watch;

/* The function that the user calls the entry point is inlined into the real one. */
enum { ENTRY_DEPTH = 1 };

static bool is_within(const IrModule *module, Location call, Location frame)
{
    while (call && call != frame)
        call = ir_site_at(module, call)->call;
    return call == frame;
}

static void wake(Simplifier *simplifier, Watch *watch)
{
    if (!watch->is_waiting)
        ARRAY_PUSH(simplifier->arena, &simplifier->waiting, watch);
    watch->is_waiting = watch->has_changed = simplifier->has_news = true;
}

void notes_watch(Simplifier *simplifier, Slot *slot, const IrNode *note)
{
    Watch *watch = ARENA_NEW(simplifier->arena, Watch);
    *watch = (Watch){.slot = slot, .model = note, .frame = ir_site_at(simplifier->module, note->location)->call};
    Watch **link = &watch->next;
    FOR_LIST (Watch, old, slot->watches) {
        bool is_same = old->model->operands[NOTE_VARIABLE] == note->operands[NOTE_VARIABLE];
        if (!is_same && is_within(simplifier->module, watch->frame, old->frame)) {
            *link = old;
            link = &old->next;
        }
    }
    *link = NULL;
    slot->watches = watch;
    wake(simplifier, watch);
}

void notes_touch(Simplifier *simplifier, const Slot *slot)
{
    FOR_LIST (Watch, watch, slot->watches)
        wake(simplifier, watch);
}

static void add_note(Simplifier *simplifier, Watch *watch, Location location)
{
    const IrNode *model = watch->model;
    IrNode *note = ir_node_create(simplifier->module, IR_OP_NOTE, NULL, model->operands, model->count, location);
    note->operands[NOTE_IS_POINTER] = IR_LITERAL(false);
    note->detail = watch->slot->value;
    simplify_append(simplifier, note);
    watch->has_changed = false;
}

/* Every function sees a static variable, but RenderDoc knows only what the notes in the same function have said. So it
 * is noted again in the entry point, and wherever an earlier value would show. */
static void serve_static(Simplifier *simplifier, Watch *watch, Location location)
{
    const IrModule *module = simplifier->module;
    const IrSite *site = ir_site_at(module, location);
    const uint32_t key[] = {watch->model->id, module->debug->scopes.items[site->scope].function};
    WordMapValue *shown = word_map_entry(simplifier->arena, &simplifier->shown_statics, key, COUNT(key));
    if (watch->has_changed || ((shown->number || site->depth == ENTRY_DEPTH) && shown->number != watch->slot->value)) {
        shown->number = watch->slot->value;
        add_note(simplifier, watch, location);
    }
}

/* Returns whether the watch must wait on. */
static bool serve(Simplifier *simplifier, Watch *watch, Location location)
{
    if (!simplifier->is_open.items[watch->slot->born])
        return false;
    if (!ir_noted_variable(simplifier->module, watch->model)->scope) {
        serve_static(simplifier, watch, location);
        return true;
    }
    Location frame = ir_site_at(simplifier->module, location)->call;
    if (frame != watch->frame)
        return is_within(simplifier->module, frame, watch->frame);
    add_note(simplifier, watch, location);
    return false;
}

/* The notes belong to the line before, or to the call that has just ended, so that all is right on the next line. */
void notes_catch_up(Simplifier *simplifier, Location next)
{
    Location location = simplifier->location;
    const IrSite *site = ir_site_at(simplifier->module, location), *ahead = ir_site_at(simplifier->module, next);
    if (!site || !ahead)
        return;
    while (!is_within(simplifier->module, ahead->call, site->call)) {
        location = site->call;
        site = ir_site_at(simplifier->module, location);
    }
    if (!simplifier->has_news && site->call == simplifier->noted_frame)
        return;
    uint32_t kept = 0;
    FOR_ARRAY (i, &simplifier->waiting) {
        Watch *watch = simplifier->waiting.items[i];
        watch->is_waiting = serve(simplifier, watch, location);
        if (watch->is_waiting)
            simplifier->waiting.items[kept++] = watch;
    }
    simplifier->waiting.count = kept;
    simplifier->has_news = false;
    simplifier->noted_frame = site->call;
}

void passes_drop_notes(IrNode **link)
{
    while ((*link = ir_skip_notes(*link)) != NULL)
        link = &(*link)->next;
}
