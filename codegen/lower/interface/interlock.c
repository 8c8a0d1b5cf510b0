/* Rasterizer-ordered views. A pixel shader that uses one runs in an interlocked section, which it must enter and leave
 * exactly once. So the section spans the entry point, until passes/interlock.c narrows it. */
#include "codegen/ir/module.h"
#include "codegen/lower/interface/resources.h"
#include "codegen/lower/interface/stages.h"

static SpvExecutionMode interlock_mode(const Entry *entry)
{
    SpvExecutionMode mode = SpvExecutionModePixelInterlockOrderedEXT;
    FOR_ARRAY (i, &entry->variables) {
        if (entry->variables.items[i]->meaning.builtin == SpvBuiltInSampleId)
            return SpvExecutionModeSampleInterlockOrderedEXT;
        if (entry->variables.items[i]->meaning.builtin == SpvBuiltInShadingRateKHR)
            mode = SpvExecutionModeShadingRateInterlockOrderedEXT;
    }
    return mode;
}

void interlock_note_use(Lowering *lowering, const Type *object)
{
    if (!lowering->entry || !type_has_flag(object, OBJECT_ORDERED))
        return;
    Entry *entry = current_entry(lowering);
    if (lowering->entry->stage != STAGE_PIXEL) {
        ir_refuse(lowering->builder, NULL, "only a pixel shader can use a rasterizer-ordered view");
    } else if (!entry->is_interlocked) {
        entry->is_interlocked = true;
        stage_add_mode(lowering, interlock_mode(entry));
    }
}

/* The views are not coherent, so barriers hand their contents from each pixel to the next. */
static IrNode *create_barrier(Lowering *lowering, Location location)
{
    IrModule *module = lowering->module;
    SpvScope scope = lowering->options->vulkan_memory_model ? SpvScopeQueueFamily : SpvScopeDevice;
    uint32_t semantics =
        SpvMemorySemanticsUniformMemoryMask | SpvMemorySemanticsImageMemoryMask | SpvMemorySemanticsAcquireReleaseMask;
    return ir_node_create(module, SpvOpMemoryBarrier, NULL,
                          IR_LIST(ir_constant_uint(module, scope), ir_constant_uint(module, semantics)), location);
}

/* The entry point's own function returns only at its end. */
static void enclose(Lowering *lowering, IrFunction *function)
{
    IrModule *module = lowering->module;
    Location location = function->node->location;
    IrNode **link =
        ir_insert(&function->body, ir_node_create(module, SpvOpBeginInvocationInterlockEXT, NULL, NULL, 0, location));
    link = ir_insert(link, create_barrier(lowering, location));
    while ((*link)->next)
        link = &(*link)->next;
    link = ir_insert(link, create_barrier(lowering, location));
    ir_insert(link, ir_node_create(module, SpvOpEndInvocationInterlockEXT, NULL, NULL, 0, location));
}

void interlock_finish(Lowering *lowering)
{
    FOR_ARRAY (i, &lowering->program->entry_points) {
        const Entry *entry = &lowering->interface->entries[i];
        if (entry->is_interlocked)
            enclose(lowering, ir_node(lowering->module, entry->function)->function);
    }
}
