/* Where the host will find each uniform, for an editor to show. It needs no entry point, and takes a program that has
 * errors too. */
#ifndef HLSLC_API_ANALYSIS_PLACEMENT_H
#define HLSLC_API_ANALYSIS_PLACEMENT_H

#include "codegen/lower/lowering.h"

typedef struct Slot {
    bool is_bound;
    uint32_t set, binding;
} Slot;

typedef struct Bytes {
    uint64_t offset, size;
} Bytes;

typedef struct UniformPlacement {
    const Name *block; /* the cbuffer, tbuffer or $Globals that holds it at `bytes`; or NULL */
    Bytes bytes;       /* of a block, or of a buffer's one struct: its size */
    Slot slot, counter;
    uint32_t stride; /* of a structured buffer */
    bool is_push_constant;
} UniformPlacement;

typedef enum BufferKind {
    BUFFER_CONSTANT,
    BUFFER_TEXTURE,
    BUFFER_STORAGE,
    BUFFER_PUSHED,
    BUFFER_BYTES, /* as Load<T> reads a byte-address buffer; no uniform's type tells of it */
    BUFFER_KIND_COUNT
} BufferKind;

/* Binds every uniform. A counter with a binding of its own is taken to be in use. */
Lowering *placement_survey(Context *context, Program *program);

UniformPlacement placement_of_uniform(Lowering *survey, const Variable *variable);

/* A bit for each BufferKind in which some uniform holds the struct. */
unsigned placement_buffer_kinds(const Lowering *survey, const Type *record);

/* A field within its struct, or the whole struct if `field` is NULL. */
Bytes placement_in_struct(Lowering *survey, BufferKind kind, const Type *record, const Field *field);

#endif
