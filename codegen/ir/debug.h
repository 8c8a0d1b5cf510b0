/* What a module knows of its source under -fspv-debug=vulkan: scopes, variables, and the calls that were inlined.
 *
 * A node's location is then a site: an alias of its place in the source, which also tells its scope and its inlined
 * call. Passes hand locations on as they always do, and messages show the place.
 *
 * A note (IR_OP_NOTE) says that from here on a variable, or a member of one, has a value or lies behind a pointer. It
 * names that in `detail`, not as an operand, so it keeps nothing alive; 0 says that the value no longer exists. A note
 * without operands only marks a step. No pass counts notes, or decides otherwise for their sake.
 */
#ifndef HLSLC_CODEGEN_IR_DEBUG_H
#define HLSLC_CODEGEN_IR_DEBUG_H

#include "codegen/ir/module.h"

typedef struct IrScope {
    uint32_t parent; /* 0 for a function's own scope */
    IrValue function;
    Location location;
} IrScope;

typedef struct IrSite {
    Location position;
    uint32_t scope;
    Location call;  /* the site of the inlined call that this code came from, or 0. Equal calls are one frame */
    uint32_t depth; /* of those calls */
} IrSite;

typedef struct IrVariable {
    const char *name;
    const IrType *type;
    Location location;
    uint32_t scope;    /* 0 for a static variable */
    uint32_t argument; /* a parameter's position, from 1 */
} IrVariable;

typedef struct IrDebug {
    ARRAY(IrScope) scopes; /* entry 0 is the whole program */
    ARRAY(IrVariable) variables;
    ARRAY(IrSite) sites; /* by location, from `first_site` */
    Location first_site;
    WordMap site_locations;
    bool keeps_variables; /* the passes leave in memory all that they can of the variables that notes name */
} IrDebug;

/* A note's operands, all literals. The path holds the index of a member for each step into the variable. */
enum { NOTE_VARIABLE, NOTE_IS_POINTER, NOTE_PATH };

IrDebug *ir_debug_create(IrModule *module);
uint32_t ir_add_scope(IrModule *module, IrScope scope);
uint32_t ir_add_variable(IrModule *module, IrVariable variable);

Location ir_site(IrModule *module, Location position, uint32_t scope, Location call);

/* NULL for a location that is no site. The address holds until the next site is made. */
const IrSite *ir_site_at(const IrModule *module, Location location);

/* Each returns a note that is in no region. */
IrNode *ir_note_create(IrModule *module, uint32_t variable, IrValue value, bool is_pointer, Location location);
IrNode *ir_note_for_member(IrModule *module, const IrNode *note, uint32_t index, IrValue value);

static inline const IrVariable *ir_noted_variable(const IrModule *module, const IrNode *note)
{
    return &module->debug->variables.items[IR_LITERAL_WORD(note->operands[NOTE_VARIABLE])];
}

static inline bool ir_notes_pointer(const IrNode *node)
{
    return node->op == IR_OP_NOTE && node->detail && IR_LITERAL_WORD(node->operands[NOTE_IS_POINTER]);
}

static inline void ir_resolve_note(const IrModule *module, IrNode *note)
{
    if (note->detail)
        note->detail = ir_resolve(module, note->detail);
}

static inline IrNode *ir_skip_notes(IrNode *list)
{
    while (list && list->op == IR_OP_NOTE)
        list = list->next;
    return list;
}

static inline bool ir_keeps_variables(const IrModule *module)
{
    return module->debug && module->debug->keeps_variables;
}

#endif
