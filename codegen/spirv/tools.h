/* SPIRV-Tools: the validator, the disassembler and spirv-opt. */
#ifndef HLSLC_CODEGEN_SPIRV_TOOLS_H
#define HLSLC_CODEGEN_SPIRV_TOOLS_H

#include "support/context.h"

/* False in a build without SPIRV-Tools, where every module counts as valid and the rest complains. */
bool spirv_has_tools(void);

/* Returns NULL for a valid module, or else the validator's complaint. What is newer than the validator goes unchecked.
 * `position`, unless NULL, gets the first word of the instruction at fault, or 0. */
const char *spirv_validate(Arena *arena, const Options *options, Words words, bool before_legalization,
                           uint32_t *position);

/* Whether the library knows every opcode and enumerant in the module. */
bool spirv_can_parse(Arena *arena, Words words);

/* Each rewrites `words`, and returns NULL or else spirv-opt's complaint. */
const char *spirv_legalize(Context *context, Words *words);
const char *spirv_run_users_passes(Context *context, Words *words);

#endif
