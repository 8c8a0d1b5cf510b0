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

/* clang-format off */
uint32_t ir_glsl_traits(enum GLSLstd450 op)
{
    switch (op) {
    case GLSLstd450Round: case GLSLstd450RoundEven: case GLSLstd450Trunc: case GLSLstd450Floor: case GLSLstd450Ceil:
    case GLSLstd450Fract: case GLSLstd450FAbs: case GLSLstd450SAbs: case GLSLstd450FSign: case GLSLstd450SSign:
    case GLSLstd450FMin: case GLSLstd450UMin: case GLSLstd450SMin: case GLSLstd450NMin:
    case GLSLstd450FMax: case GLSLstd450UMax: case GLSLstd450SMax: case GLSLstd450NMax:
    case GLSLstd450FClamp: case GLSLstd450UClamp: case GLSLstd450SClamp: case GLSLstd450NClamp:
    case GLSLstd450FMix: case GLSLstd450Step:
        return LANES;
    case GLSLstd450Radians: case GLSLstd450Degrees: case GLSLstd450Sin: case GLSLstd450Cos: case GLSLstd450Tan:
    case GLSLstd450Asin: case GLSLstd450Acos: case GLSLstd450Atan: case GLSLstd450Atan2:
    case GLSLstd450Sinh: case GLSLstd450Cosh: case GLSLstd450Tanh:
    case GLSLstd450Asinh: case GLSLstd450Acosh: case GLSLstd450Atanh:
    case GLSLstd450Pow: case GLSLstd450Exp: case GLSLstd450Log: case GLSLstd450Exp2: case GLSLstd450Log2:
    case GLSLstd450Sqrt: case GLSLstd450InverseSqrt: case GLSLstd450SmoothStep: case GLSLstd450Ldexp:
    case GLSLstd450FindILsb: case GLSLstd450FindSMsb: case GLSLstd450FindUMsb:
        return PURE | OP_LANEWISE;
    case GLSLstd450Fma:
        return PURE | OP_LANEWISE | OP_CONTRACTS;
    case GLSLstd450Modf: case GLSLstd450Frexp: /* they write through a pointer */
        return EFFECT;
    default:
        return PURE;
    }
}
/* clang-format on */
