/* Edits to an emitted module that work around gaps in SPIRV-Tools. None changes the words that it is given. */
#ifndef HLSLC_CODEGEN_SPIRV_MEND_H
#define HLSLC_CODEGEN_SPIRV_MEND_H

#include "codegen/spirv/binary.h"

/* The module with the OpExtension instructions of `donor` for its own. An empty donor has none. */
Words spirv_with_extensions(Arena *arena, Words words, Words donor);

/* The validator lets through some local variables, phis and selects that hold resources. Drivers do not. */
bool spirv_holds_resources_locally(Arena *arena, Words words);

#endif
