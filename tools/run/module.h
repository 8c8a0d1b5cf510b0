/* What the host must know of a SPIR-V module to run it. */
#ifndef HLSLC_RUN_MODULE_H
#define HLSLC_RUN_MODULE_H

#include "tools/run/formats.h"
#include "tools/run/values.h"

#define RAY_STAGES                                                                                                     \
    (VK_SHADER_STAGE_RAYGEN_BIT_KHR | VK_SHADER_STAGE_MISS_BIT_KHR | VK_SHADER_STAGE_CLOSEST_HIT_BIT_KHR |             \
     VK_SHADER_STAGE_ANY_HIT_BIT_KHR | VK_SHADER_STAGE_INTERSECTION_BIT_KHR | VK_SHADER_STAGE_CALLABLE_BIT_KHR)

typedef enum Role {
    ROLE_DESCRIPTOR,
    ROLE_PUSH_CONSTANTS,
    ROLE_SPEC_CONSTANT,
    ROLE_VERTEX_INPUT,
    ROLE_TARGET,
    ROLE_SHADER_RECORD,
    ROLE_MEMORY /* a buffer that shaders reach only by its address */
} Role;

typedef struct Variable {
    const char *name;
    Role role;
    VkDescriptorType descriptor;
    uint32_t set;
    uint32_t binding; /* or the location, or the constant's id */
    uint32_t count;   /* of descriptors; 0 when unbounded */
    bool writable;
    Layout layout;        /* of what is not made of texels */
    const Format *format; /* the one that the shader declares, or a fitting one */
    SpvDim dimension;
    bool arrayed, multisampled;
    uint32_t attachment; /* a subpass input's index */
} Variable;

/* A value that is computed from specialization constants is not known here, and counts as 1. */
typedef struct Constant {
    uint32_t value;
    uint32_t id;
    bool specializable;
} Constant;

/* As SPIR-V numbers them. */
typedef enum MatrixUse { MATRIX_USE_A, MATRIX_USE_B, MATRIX_USE_ACCUMULATOR } MatrixUse;

typedef struct CooperativeMatrix {
    Scalar scalar;
    Constant rows, columns;
    MatrixUse use;
} CooperativeMatrix;

typedef struct Module {
    const uint32_t *words;
    size_t word_count;
    const char *path, *entry;
    VkShaderStageFlagBits stage;
    LIST(SpvCapability) capabilities;
    Strings extensions;
    Strings ray_entries; /* every entry point of a ray tracing stage */
    LIST(Variable) variables;
    LIST(CooperativeMatrix) matrices;
    Constant threads[3];
    uint64_t shared_bytes;                      /* without padding, which is up to the driver */
    uint64_t input_locations, output_locations; /* one past the last */
    uint32_t output_vertices;
    bool needs_vulkan13;
    uint32_t groups[3];
} Module;

/* Fills in the rest from the words, for the entry point that `entry` names, or for the first when it is NULL. */
void module_reflect(Pool *pool, Module *module);

bool module_declares(const Module *module, SpvCapability capability);

#endif
