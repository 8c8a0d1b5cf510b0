/* Writing a module as SPIR-V. */
#ifndef HLSLC_CODEGEN_SPIRV_EMIT_H
#define HLSLC_CODEGEN_SPIRV_EMIT_H

#include "codegen/ir/module.h"

/* Where an instruction that the shader wrote itself lies among the module's words. */
typedef struct Origin {
    uint32_t section, position;
    Location location;
} Origin;

typedef ARRAY(Origin) Origins;

/* Leaves the module as it is, legal or not. The words are of no use once an error has been reported. */
Words spirv_emit(IrModule *module, const char *command_line, Origins *origins);

/* The place in the source to blame for the instruction at that position, which is 0 if none is known. */
Location spirv_blame(const Origins *origins, Words words, uint32_t position);

/* Whether a buffer breaks Vulkan's layout rules, so that emission fails unless the passes remove every use of it. */
bool spirv_has_straddling(const IrModule *module);

#endif
