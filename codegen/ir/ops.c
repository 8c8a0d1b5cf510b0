#include "codegen/ir/ops.h"

enum {
    EFFECT = 0,
    READS = OP_REMOVABLE,
    PURE = OP_REMOVABLE | OP_REPEATABLE,
    CHEAP = PURE | OP_CHEAP,
    LANES = CHEAP | OP_LANEWISE,
    DERIVES = PURE | OP_DERIVATIVE
};

#define NEEDS(capability) SpvCapability##capability

/* NOLINTBEGIN(bugprone-branch-clone): the cases are rows of a table */
uint32_t ir_op_traits(uint32_t op)
{
    switch (op) {
#define OP(op, traits, capability)                                                                                     \
    case op:                                                                                                           \
        return traits;
#include "codegen/ir/ops.def"
#undef OP
    default:
        return EFFECT;
    }
}

SpvCapability ir_op_capability(uint32_t op)
{
    switch (op) {
#define OP(op, traits, capability)                                                                                     \
    case op:                                                                                                           \
        return capability;
#include "codegen/ir/ops.def"
#undef OP
    default:
        return SpvCapabilityShader;
    }
}
/* NOLINTEND(bugprone-branch-clone) */
