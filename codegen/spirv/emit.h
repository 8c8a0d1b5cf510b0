/* Writing a module as SPIR-V. */
#ifndef HLSLC_CODEGEN_SPIRV_EMIT_H
#define HLSLC_CODEGEN_SPIRV_EMIT_H

#include "codegen/ir/module.h"

/* Leaves the module as it is, legal or not. The words are of no use once an error has been reported. */
Words spirv_emit(IrModule *module, const char *command_line);

/* Whether a buffer breaks Vulkan's layout rules, so that emission fails unless the passes remove every use of it. */
bool spirv_has_straddling(const IrModule *module);

#endif
