#include "codegen/ir/debug.h"

#include "support/source.h"

#include <string.h>

IrDebug *ir_debug_create(IrModule *module)
{
    IrDebug *debug = ARENA_NEW(module->arena, IrDebug);
    ARRAY_PUSH(module->arena, &debug->scopes, (IrScope){0});
    return debug;
}

uint32_t ir_add_scope(IrModule *module, IrScope scope)
{
    ARRAY_PUSH(module->arena, &module->debug->scopes, scope);
    return module->debug->scopes.count - 1;
}

uint32_t ir_add_variable(IrModule *module, IrVariable variable)
{
    ARRAY_PUSH(module->arena, &module->debug->variables, variable);
    return module->debug->variables.count - 1;
}

Location ir_site(IrModule *module, Location position, uint32_t scope, Location call)
{
    IrDebug *debug = module->debug;
    const uint32_t key[] = {position, scope, call};
    WordMapValue *entry = word_map_entry(module->arena, &debug->site_locations, key, COUNT(key));
    if (!entry->number) {
        uint32_t depth = call ? ir_site_at(module, call)->depth + 1 : 0;
        entry->number = source_alias(module->context, position);
        if (!debug->sites.count)
            debug->first_site = entry->number;
        ARRAY_PUSH(module->arena, &debug->sites, (IrSite){position, scope, call, depth});
    }
    return entry->number;
}

const IrSite *ir_site_at(const IrModule *module, Location location)
{
    const IrDebug *debug = module->debug;
    return debug->sites.count && location >= debug->first_site ? &debug->sites.items[location - debug->first_site]
                                                               : NULL;
}

IrNode *ir_note_create(IrModule *module, uint32_t variable, IrValue value, bool is_pointer, Location location)
{
    IrNode *note =
        ir_node_create(module, IR_OP_NOTE, NULL, IR_LIST(IR_LITERAL(variable), IR_LITERAL(is_pointer)), location);
    note->detail = value;
    return note;
}

IrNode *ir_note_for_member(IrModule *module, const IrNode *note, uint32_t index, IrValue value)
{
    IrNode *member = ir_node_create(module, IR_OP_NOTE, NULL, NULL, (size_t)note->count + 1, note->location);
    memcpy(member->operands, note->operands, note->count * sizeof(IrValue));
    member->operands[note->count] = IR_LITERAL(index);
    member->detail = value;
    return member;
}
