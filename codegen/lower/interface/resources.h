/* Uniforms, grouped into resources: the things that take a binding, and push constants and shader records. */
#ifndef HLSLC_CODEGEN_LOWER_INTERFACE_RESOURCES_H
#define HLSLC_CODEGEN_LOWER_INTERFACE_RESOURCES_H

#include "codegen/lower/interface/state.h"

typedef enum ResourceKind {
    RESOURCE_OBJECT, /* an object or an array of them; also a push constant */
    RESOURCE_STRUCT, /* a struct of objects, or an array of such structs, split into one global for each field */
    RESOURCE_BLOCK,  /* a cbuffer, a tbuffer or $Globals */
    RESOURCE_COUNTER,
    RESOURCE_HEAP /* one global for each type that is loaded from it */
} ResourceKind;

/* One of the SPIR-V variables that stand for a resource. */
typedef struct ResourceGlobal {
    struct ResourceGlobal *next;
    IrValue pointer;
    uint32_t binding_offset;
} ResourceGlobal;

struct Resource {
    const Declared *declared; /* of a counter, its buffer's */
    ResourceGlobal *globals;  /* none until the shader uses it */
    Members *members;         /* of a block */
    Resource *counter;
    uint32_t index; /* in Interface.resources */
    uint32_t set, binding;
    uint8_t kind;  /* ResourceKind */
    uint8_t block; /* BlockKind */
    bool is_bound;
};

/* uniforms.c: checks every uniform and finds its home. Makes no IR. */
void uniforms_survey(Lowering *lowering);

Resource *resource_add(Lowering *lowering, ResourceKind kind, const Declared *declared);
Resource *resource_counter(Lowering *lowering, Resource *buffer);

/* resources.c */
IrValue uniform_pointer(Lowering *lowering, const Part *part);
IrValue uniform_load(Lowering *lowering, const Part *part);

/* Declares what the shader has not used, for -fspv-preserve-bindings. */
void resources_declare_all(Lowering *lowering);

/* interlock.c: for each use of a resource, and once all code is lowered. */
void interlock_note_use(Lowering *lowering, const Type *object);
void interlock_finish(Lowering *lowering);

/* bindings.c: numbers all resources, and decorates their globals. */
void bindings_assign(Lowering *lowering);

/* How many bindings a uniform of this type takes when each element and field has its own. */
uint32_t binding_count(Context *context, const Type *type);

static inline bool resource_takes_binding(const Resource *resource)
{
    return resource->block != BLOCK_PUSH_CONSTANT && resource->block != BLOCK_SHADER_RECORD;
}

#endif
