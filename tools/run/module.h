/* What the host must know of a SPIR-V module to run it. */
#ifndef HLSLC_RUN_MODULE_H
#define HLSLC_RUN_MODULE_H

#include "tools/run/formats.h"
#include "tools/run/values.h"

typedef enum Role { ROLE_DESCRIPTOR, ROLE_PUSH_CONSTANTS, ROLE_SPEC_CONSTANT, ROLE_VERTEX_INPUT, ROLE_TARGET } Role;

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

typedef struct Module {
    const uint32_t *words;
    size_t word_count;
    const char *path, *entry;
    VkShaderStageFlagBits stage;
    LIST(SpvCapability) capabilities;
    LIST(Variable) variables;
    uint32_t groups[3];
} Module;

/* Fills in the rest from the words, for the entry point that `entry` names, or for the first when it is NULL. */
void module_reflect(Pool *pool, Module *module);

#endif
