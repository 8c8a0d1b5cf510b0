/* Everything that the host can see: resources and their bindings, stage variables and entry
 * points. Functions that emit code do so at lowering->builder. After reporting an error they still return a value of
 * the right type. */
#ifndef HLSLC_CODEGEN_LOWER_INTERFACE_INTERFACE_H
#define HLSLC_CODEGEN_LOWER_INTERFACE_INTERFACE_H

#include "codegen/lower/lowering.h"

/* Sets lowering->interface, before anything is lowered. */
void interface_begin(Lowering *lowering);

/* Builds the function that Vulkan calls for lowering->entry, with its stage variables and execution modes. It sets
 * lowering->builder, and calls lower_initialize_statics and lower_invoke. The user's code is lowered afterwards. */
void interface_build_entry_point(Lowering *lowering);

/* Once all code is lowered: assigns bindings and declares the entry points. */
void interface_finish(Lowering *lowering);

/* Uniforms, and parameters that are passed as `managed`, need not be one piece of memory. Lowering names a part of
 * one by the steps that lead to it through fields, array elements and then matrix rows or vector components. */
typedef struct Step {
    const Field *field; /* or NULL, for */
    IrValue index;      /* a 32-bit integer */
} Step;

typedef struct Part {
    const Variable *variable;
    const Step *steps;
    uint32_t step_count;
    const Type *type; /* of the part */
    Location location;
} Part;

/* A pointer through which the whole part can be loaded (and stored, if it is writable) as ir_type says, or 0
 * when there is none. Lowering asks at the variable and after each step, until it gets one. */
IrValue interface_pointer(Lowering *lowering, const Part *part);

/* For parts that have no pointer. Loading a buffer that may have a counter can bring the counter into being. */
IrValue interface_load(Lowering *lowering, const Part *part);
void interface_store(Lowering *lowering, const Part *part, IrValue value);

/* The pointer to the block of a part that is a structured or byte address buffer, leaving its counter alone. */
IrValue interface_buffer(Lowering *lowering, const Part *part);

typedef enum Heap { HEAP_RESOURCES, HEAP_SAMPLERS, HEAP_COUNTERS, HEAP_COUNT } Heap;

/* The resource or sampler of this type at `index` in a descriptor heap, as a value. */
IrValue interface_heap_load(Lowering *lowering, Heap which, const Type *type, IrValue index, bool is_coherent,
                            Location location);

IrValue interface_spec_constant(Lowering *lowering, const Variable *variable);

/* The pointer to a built-in input that an intrinsic reads, shared with a stage variable that names the same. */
IrValue interface_builtin(Lowering *lowering, SpvBuiltIn builtin, const IrType *type, Location location);

/* Whether the pixel shader's invocation is, by now, a helper. */
IrValue interface_is_helper(Lowering *lowering, Location location);

/* The pointers to variables with vk::ext_builtin_input or vk::ext_builtin_output, and with vk::ext_storage_class. */
IrValue interface_builtin_variable(Lowering *lowering, const Variable *variable);
IrValue interface_classed_variable(Lowering *lowering, const Variable *variable);

/* The function that Vulkan calls for lowering->entry. */
IrValue interface_entry_function(const Lowering *lowering);

/* The pointer to a RayPayloadKHR, CallableDataKHR or HitAttributeKHR variable, for TraceRay, CallShader or ReportHit.
 */
IrValue interface_ray_variable(Lowering *lowering, SpvStorageClass storage, const Type *type, Location location);

/* A geometry shader's Append and RestartStrip. `stream` is the value of an object of this type. */
void interface_append(Lowering *lowering, const Type *type, IrValue stream, IrValue vertex, Location location);
void interface_restart_strip(Lowering *lowering, const Type *type, IrValue stream, Location location);

#endif
