/* The IR's instructions, and what the passes may assume of each. */
#ifndef HLSLC_CODEGEN_IR_OPS_H
#define HLSLC_CODEGEN_IR_OPS_H

#include "codegen/ir/enumerants.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <stdint.h>

/* Instructions that SPIR-V lacks. ops.def explains them. */
typedef enum IrOp {
    IR_OP_IF = 0xff00,
    IR_OP_LOOP,
    IR_OP_SWITCH,
    IR_OP_CASE,
    IR_OP_BLOCK,
    IR_OP_BREAK,
    IR_OP_CONTINUE,
    IR_OP_FEED,
    IR_OP_NOTE,
    IR_OP_GLOBAL,
    IR_OP_PRINTF,
    IR_OP_DEBUG_BREAK,
    IR_OP_REFUSAL,
    IR_OP_WIDE_VIEW,
    IR_OP_RAW,
    IR_OP_WORD,
    IR_OP_TYPE_ID,
    IR_OP_ATTRIBUTE
} IrOp;

enum {
    OP_REMOVABLE = 1 << 0,  /* has no effect but its result */
    OP_REPEATABLE = 1 << 1, /* equal operands give an equal result */
    OP_CHEAP = 1 << 2,      /* and harmless when run needlessly */
    OP_LANEWISE = 1 << 3,   /* each component depends only on the same component of vector operands */
    OP_COMMUTES = 1 << 4,
    OP_CONTRACTS = 1 << 5,  /* takes NoContraction */
    OP_DERIVATIVE = 1 << 6, /* reads its neighbours, so it is tied to its place in the control flow */
    OP_IMAGE = 1 << 7,      /* its first literal is a mask of image operands */
    OP_ATOMIC = 1 << 8,
    OP_TERMINATOR = 1 << 9,
    OP_CONSTRUCT = 1 << 10,
    OP_CONSTANT = 1 << 11, /* known at compile time */
    OP_MODULE = 1 << 12    /* belongs to no function */
};

/* An instruction that is not removable may read and write any memory. */
uint32_t ir_op_traits(uint32_t op);
uint32_t ir_glsl_traits(enum GLSLstd450 op);

/* SpvCapabilityShader when the instruction needs nothing more. */
SpvCapability ir_op_capability(uint32_t op);

#endif
