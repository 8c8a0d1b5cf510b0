/* An entry point's stage variables. Structs are flattened: each field that is no struct has a variable of its own.
 * All are declared first, then created, and only then read and written. */
#ifndef HLSLC_CODEGEN_LOWER_INTERFACE_SIGNATURE_H
#define HLSLC_CODEGEN_LOWER_INTERFACE_SIGNATURE_H

#include "codegen/lower/interface/semantics.h"

typedef struct Signal Signal;

typedef struct StageVariable {
    const Declared *declared; /* NULL for a built-in that only the compiler has asked for */
    Semantic semantic;
    Meaning meaning;
    Port port;
    const Type *stored;    /* for one vertex */
    uint32_t vertex_count; /* the length of an outer array, with an element for each vertex or primitive; or 0 */
    ARRAY(Signal *) runs;  /* of clip or cull distances, by ascending semantic index */
    Words pointers;        /* one; none for HelperInvocation; when split, one for each vector or scalar */
    uint32_t stream;       /* of a geometry shader's output */
    bool is_split;
} StageVariable;

/* A parameter or result, or one of its fields, as it crosses the interface. */
struct Signal {
    const Type *type; /* for one vertex */
    uint32_t vertex_count;
    Signal *fields;            /* of a struct, parallel to its fields */
    StageVariable *variable;   /* of anything else; NULL after an error */
    const StageVariable *base; /* subtracted from the variable: the first vertex or instance */
    uint32_t semantic_index;
    uint32_t first; /* of its run in the variable's array */
    bool is_zero;   /* and has no variable: a primitive that reaches the pixel shader was not culled */
};

struct Entry {
    IrValue function;
    ARRAY(StageVariable *) variables;
    ARRAY(const Signal *) streams; /* the vertices of a geometry shader's */
    bool is_interlocked;           /* it uses a rasterizer-ordered view */
    const Type *hit_attributes;    /* that an intersection shader reports */
    Words own_globals;
    Words modes; /* those that have no operands */
};

/* signature.c. `type` is the declaration's own, or its element's when there is one for each of `vertex_count`. */
const Signal *signature_declare(Lowering *lowering, const Declared *declared, const Type *type, Port port,
                                uint32_t vertex_count);

/* A built-in that no semantic names. */
const Signal *signature_declare_builtin(Lowering *lowering, SpvBuiltIn builtin, const Type *type, Port port,
                                        uint32_t vertex_count);

void signature_create_variables(Lowering *lowering);

/* locations.c */
void locations_assign(Lowering *lowering, bool of_inputs);

/* Whether -pack-optimized lets the variable share locations, and so splits it if it is an array or a matrix. */
bool locations_are_packed(const Lowering *lowering, const StageVariable *variable);

/* signals.c. The type of an array's element, a matrix's row or a vector's component. */
const Type *signal_indexed_type(Lowering *lowering, const Type *type);

/* `vertex` is 0 to read all of them, and for a signal that is no array. */
IrValue signal_read(Lowering *lowering, const Signal *signal, IrValue vertex);
void signal_write(Lowering *lowering, const Signal *signal, IrValue vertex, IrValue value);

/* A stand-in for the parameter, whose parts are those of the signal. */
const Variable *signal_manage(Lowering *lowering, const Signal *signal, const Variable *parameter);

IrValue managed_pointer(Lowering *lowering, const Part *part);
IrValue managed_load(Lowering *lowering, const Part *part);

/* The elements of an array, or the rows of a matrix that has several of several components; else 0. */
static inline uint32_t vector_group_size(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->length;
    return type->kind == TYPE_MATRIX && type->rows > 1 && type->columns > 1 ? type->rows : 0;
}

static inline Entry *current_entry(const Lowering *lowering)
{
    return &lowering->interface->entries[lowering->entry - lowering->program->entry_points.items];
}

#endif
