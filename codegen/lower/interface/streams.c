/* A geometry shader's output streams. A stream's value is its number, which is known once calls are inlined. */
#include "codegen/lower/interface/signature.h"

/* `vertex` is 0 to end the strip. */
static void emit_to(Lowering *lowering, const Entry *entry, uint32_t number, IrValue vertex)
{
    if (vertex)
        signal_write(lowering, entry->streams.items[number], 0, vertex);
    if (entry->streams.count == 1)
        ir_emit(lowering->builder, vertex ? SpvOpEmitVertex : SpvOpEndPrimitive, NULL, NULL, 0);
    else
        ir_emit(lowering->builder, vertex ? SpvOpEmitStreamVertex : SpvOpEndStreamPrimitive, NULL,
                IR_LIST(ir_constant_uint(lowering->module, number)));
}

static void emit_to_stream(Lowering *lowering, const Type *type, IrValue stream, IrValue vertex, Location location)
{
    IrModule *module = lowering->module;
    const Entry *entry = lowering->entry ? current_entry(lowering) : &(Entry){0};
    uint32_t candidates = 0;
    FOR_ARRAY (i, &entry->streams)
        candidates += entry->streams.items[i]->type == type->element->plain;
    if (!candidates)
        diag_error(lowering->context, location, "the entry point has no output stream of type '%s'",
                   type_spelling(lowering->context, type));
    FOR_ARRAY (i, &entry->streams) {
        if (entry->streams.items[i]->type != type->element->plain)
            continue;
        if (candidates > 1) {
            IrValue is_chosen = ir_emit(lowering->builder, SpvOpIEqual, ir_type_simple(module, IR_BOOL),
                                        IR_LIST(stream, ir_constant_uint(module, i)));
            ir_begin_if(lowering->builder, is_chosen, SpvSelectionControlMaskNone);
        }
        emit_to(lowering, entry, i, vertex);
        if (candidates > 1)
            ir_end_if(lowering->builder);
    }
}

void interface_append(Lowering *lowering, const Type *type, IrValue stream, IrValue vertex, Location location)
{
    emit_to_stream(lowering, type, stream, vertex, location);
}

void interface_restart_strip(Lowering *lowering, const Type *type, IrValue stream, Location location)
{
    emit_to_stream(lowering, type, stream, 0, location);
}
