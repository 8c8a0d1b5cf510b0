/* Edits to an emitted module that work around gaps in SPIRV-Tools. None changes the words that it is given. */
#ifndef HLSLC_CODEGEN_SPIRV_MEND_H
#define HLSLC_CODEGEN_SPIRV_MEND_H

#include "codegen/ir/enumerants.h"
#include "support/array.h"

#include <stdbool.h>

bool spirv_declares_capability(Words words, SpvCapability capability);

/* The module with the OpExtension instructions of `donor` for its own. An empty donor has none. */
Words spirv_with_extensions(Arena *arena, Words words, Words donor);

/* The module with the extension for derivatives in compute shaders under NVIDIA's name, which older tools know. */
Words spirv_with_older_extension_name(Arena *arena, Words words);

/* The module with every resource in each entry point's interface, or with none. */
Words spirv_with_resources_listed(Arena *arena, Words words, bool are_listed);

/* The module with no memory operands on loads of image handles. */
Words spirv_with_plain_handle_loads(Arena *arena, Words words);

/* The validator lets through some local variables, phis and selects that hold resources. Drivers do not. */
bool spirv_holds_resources_locally(Arena *arena, Words words);

#endif
