/* SPIR-V's enumerants, with those that the oldest supported SPIRV-Headers lack. */
#ifndef HLSLC_CODEGEN_IR_ENUMERANTS_H
#define HLSLC_CODEGEN_IR_ENUMERANTS_H

#include <spirv/unified1/spirv.h>

#define SPV_OP_QUAD_ALL ((SpvOp)5110)
#define SPV_OP_QUAD_ANY ((SpvOp)5111)
#define SPV_CAPABILITY_QUAD_CONTROL ((SpvCapability)5087)
#define SPV_MODE_QUAD_DERIVATIVES ((SpvExecutionMode)5088)
#define SPV_MODE_REQUIRE_FULL_QUADS ((SpvExecutionMode)5089)
#define SPV_MODE_MAXIMALLY_RECONVERGES ((SpvExecutionMode)6023)

#endif
