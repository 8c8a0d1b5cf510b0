/* What the `vk` namespace has beyond ordinary intrinsics: buffer pointers and inline SPIR-V. */
#ifndef HLSLC_SEMA_VULKAN_H
#define HLSLC_SEMA_VULKAN_H

#include "sema/expressions.h"

typedef enum VulkanType {
    VULKAN_BUFFER_POINTER,
    VULKAN_SPIRV_TYPE,
    VULKAN_SPIRV_OPAQUE_TYPE,
    VULKAN_LITERAL,
    VULKAN_INTEGRAL_CONSTANT,
    VULKAN_EXT_TYPE,
    VULKAN_EXT_RESULT_ID
} VulkanType;

typedef enum VulkanFunction {
    VULKAN_STATIC_POINTER_CAST,
    VULKAN_REINTERPRET_POINTER_CAST,
    VULKAN_EXECUTION_MODE,
    VULKAN_EXECUTION_MODE_ID
} VulkanFunction;

/* ---- vulkan_types.c ---- */

Template *vulkan_template(Checker *c, VulkanType row);
const Type *vulkan_type(Checker *c, VulkanType index, TemplateArguments written, Location location);

/* ---- pointer.c ---- */

/* From an integer, to a 64-bit one, or to a smaller alignment. NULL if there is no such cast. */
Expr *pointer_cast(Checker *c, Expr *expr, const Type *to, Location location);
Expr *pointer_call_method(Checker *c, const Call *call);
Expr *pointer_call_cast(Checker *c, VulkanFunction function, const Call *call);

/* ---- inline_spirv.c ---- */

/* Whether a call of the function is an instruction or a type's declaration, which needs no body. */
bool inline_spirv_is_instruction(const Function *function);
Expr *inline_spirv_argument(Checker *c, Expr *argument, const Declared *parameter);

/* Takes an EXPR_CALL of such a function. */
Expr *inline_spirv_call(Checker *c, Expr *call);

/* The instruction that a call with no arguments stands for, if the function is DXC's one for that; else NULL. */
Expr *inline_spirv_matrix_length(Checker *c, const Function *function, Location location);
Expr *inline_spirv_execution_mode(Checker *c, VulkanFunction function, const Call *call);

#endif
