/* The state of lowering, and what the lowering of code offers to interface/. */
#ifndef HLSLC_CODEGEN_LOWER_LOWERING_H
#define HLSLC_CODEGEN_LOWER_LOWERING_H

#include "codegen/lower/lower.h"
#include "codegen/lower/types/layout.h"

typedef struct Lowering {
    Context *context;
    Arena *arena;
    const Options *options;
    Program *program;
    IrModule *module;
    IrBuilder *builder;      /* of the function that is being built */
    const EntryPoint *entry; /* whose code is being lowered; NULL for an exported function */
    TypeMap *types;
    struct Interface *interface;
    struct Code *code;
} Lowering;

static inline const IrType *ir_type(Lowering *lowering, const Type *type)
{
    return logical_type(lowering->types, type);
}

/* How one argument travels. Exactly one of the three is set. */
typedef struct Passed {
    IrValue value;           /* only for an `in` parameter */
    IrValue pointer;         /* of any storage class and layout; the callee may write through it, even for `in` */
    const Variable *managed; /* the callee's uses go to interface_pointer, interface_load and interface_store */
} Passed;

/* Calls the function from lowering->builder and returns its result, if any. The body is lowered later, once for each
 * way in which arguments travel. */
IrValue lower_invoke(Lowering *lowering, const Function *function, const Passed *arguments);

/* Emits the initializers of the static variables, as an entry point must before it calls anything. */
void lower_initialize_statics(Lowering *lowering);

/* Converts between numeric types as a cast would: components, and shape by repeating or truncating. */
IrValue lower_convert(Lowering *lowering, IrValue value, const Type *from, const Type *to);

/* The value of an expression of constants and specialization constants, such as Type.length_expr. Emits no code. */
IrValue lower_specialized(Lowering *lowering, const Expr *expr);

#endif
