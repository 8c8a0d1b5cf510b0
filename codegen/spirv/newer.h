/* Modules that use features which are newer than the linked SPIRV-Tools. None changes the words that it is given. */
#ifndef HLSLC_CODEGEN_SPIRV_NEWER_H
#define HLSLC_CODEGEN_SPIRV_NEWER_H

#include "codegen/spirv/binary.h"
#include "support/text.h"

/* A copy for the validator, in which older instructions stand in for those that it cannot judge. `positions` gets,
 * for each of its instructions, where the original lies in `words`. */
Words spirv_with_stand_ins(Arena *arena, Words words, Words *positions);

/* A copy for the disassembler, in which enumerants that no shader has disguise the newer ones. */
Words spirv_disguised(Arena *arena, Words words);

/* Appends the listing of such a copy, with the true names. */
void spirv_put_undisguised(Arena *arena, Text *listing, const char *disguised);

#endif
