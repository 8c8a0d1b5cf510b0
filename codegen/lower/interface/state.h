/* What the files of this folder share. */
#ifndef HLSLC_CODEGEN_LOWER_INTERFACE_STATE_H
#define HLSLC_CODEGEN_LOWER_INTERFACE_STATE_H

#include "codegen/lower/interface/interface.h"

typedef struct Resource Resource;
typedef struct Entry Entry;

/* Where a uniform or specialization constant lives. */
typedef struct Home {
    Resource *resource; /* the uniform itself, or the block that holds it */
    union {
        uint32_t member; /* in that block */
        IrValue constant;
    };
} Home;

typedef struct Interface {
    Home *homes;                 /* by Variable.index */
    ARRAY(Resource *) resources; /* in the order that automatic binding numbers follow */
    Resource *heaps[HEAP_COUNT];
    WordMap resource_globals; /* of split structs and heaps, by Resource.index and what tells them apart */
    bool arrays_take_many_bindings;

    Entry *entries; /* parallel to Program.entry_points */
    bool has_pixel_stage, has_ray_stage;
    WordMap shared_globals; /* built-ins and ray variables that intrinsics use */
} Interface;

#endif
