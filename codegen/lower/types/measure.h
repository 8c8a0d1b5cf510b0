/* Sizes and offsets under each set of layout rules, for the files of this folder. */
#ifndef HLSLC_CODEGEN_LOWER_TYPES_MEASURE_H
#define HLSLC_CODEGEN_LOWER_TYPES_MEASURE_H

#include "codegen/lower/types/layout.h"

enum { REGISTER_SIZE = 16, COMPONENT_SIZE = 4 };

typedef enum Rules {
    ALIGNED_VECTORS = 1 << 0,    /* a vector aligns to its size, three components counting as four */
    RELAXED_VECTORS = 1 << 1,    /* a vector member may start at any component, if it crosses no register needlessly */
    ALIGNED_AGGREGATES = 1 << 2, /* arrays, matrices and structs start on a register */
    UNPADDED_ENDS = 1 << 3,      /* what follows an aggregate may use the rest of its last register */
    SPREAD_MATRICES = 1 << 4,    /* even a matrix of one row or column takes a register for each vector */
    SHARED_TAIL = 1 << 5,        /* changes no offset: another member lies in the rest of this one's last register */
    AS_DXC = 1 << 6,             /* with DXC's mistakes, for comparison only; see divergence.c */

    STD430 = ALIGNED_VECTORS,
    STD140 = ALIGNED_VECTORS | ALIGNED_AGGREGATES,
    RELAXED_STD430 = STD430 | RELAXED_VECTORS,
    RELAXED_STD140 = STD140 | RELAXED_VECTORS,
    DIRECTX_CONSTANTS = RELAXED_VECTORS | ALIGNED_AGGREGATES | UNPADDED_ENDS | SPREAD_MATRICES,
    PACKED = 0
} Rules;

typedef struct Extent {
    uint64_t size;
    uint32_t alignment;
    uint32_t stride; /* between an array's elements or a matrix's vectors */
} Extent;

typedef struct Placed {
    const Declared *declared;
    uint64_t offset, end;
    bool is_explicit;
} Placed;

typedef struct StructLayout {
    Placed *members; /* in the order of declaration */
    uint32_t count;
    bool uses_registers;
    bool agrees[2][2]; /* of DXC's layout: whether it is known to match hlslc's, for each kind of comparison */
    Extent extent;
    const IrType *type; /* once it is built */
} StructLayout;

Rules block_rules(const Options *options, BlockKind kind);
Rules storage_rules(const Options *options);

bool is_full_matrix(const Type *type);
bool matrix_is_row_major(const TypeMap *map, const Type *matrix);
bool matrix_is_spread(const TypeMap *map, const Type *type, Rules rules);

/* The member's type as these rules take it. */
const Type *measure_member_type(const Declared *member, Rules rules);

Extent measure_type(TypeMap *map, const Type *type, Rules rules);
Extent measure_array(Extent element, uint32_t length, Rules rules);
Extent measure_matrix(const TypeMap *map, const Type *type, Rules rules);
StructLayout *measure_struct(TypeMap *map, const Type *record, Rules rules);
StructLayout measure_members(TypeMap *map, BlockKind kind, const Members *members, Rules rules);
uint64_t measure_next_offset(const Type *type, Extent extent, uint64_t end, Rules rules);
void measure_check_overlap(Context *context, const StructLayout *layout, const Placed *member);

#endif
