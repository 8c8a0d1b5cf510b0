/* SPIRV-Tools: the validator, the disassembler and spirv-opt. */
#ifndef HLSLC_CODEGEN_SPIRV_TOOLS_H
#define HLSLC_CODEGEN_SPIRV_TOOLS_H

#include "support/context.h"

/* Returns NULL for a valid module, or else the validator's complaint. */
const char *spirv_validate(Arena *arena, const Options *options, Words words, bool before_legalization);

/* What the linked validator cannot check in a module built with these options, or NULL. */
const char *spirv_beyond_validator(const Options *options, Words words);

/* Each rewrites `words`, and returns NULL or else spirv-opt's complaint. */
typedef const char *SpirvRewrite(Context *context, Words *words);
SpirvRewrite spirv_legalize, spirv_flatten_resource_arrays, spirv_upgrade_memory_model, spirv_run_users_passes;

#endif
