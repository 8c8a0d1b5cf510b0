/* Finding the rows of intrinsics.def and methods.def. */
#include "sema/intrinsic_table.h"

#include <string.h>

#define GLOBAL INTRINSIC_SET_GLOBAL
#define VK INTRINSIC_SET_VK
#define ONLY(name) ((uint64_t)1 << OBJECT_##name)
#define TEXTURE(shape) (ONLY(Texture##shape) | ONLY(SampledTexture##shape))
#define CUBE(shape) (ONLY(TextureCube##shape) | ONLY(SampledTextureCUBE##shape))
#define RW(name) (ONLY(RW##name) | ONLY(RasterizerOrdered##name))
#define FLAT (TEXTURE(2D) | TEXTURE(2DArray))
#define CUBES (CUBE() | CUBE(Array))
#define GATHERED (FLAT | CUBES)
#define COMPARED (GATHERED | TEXTURE(1D) | TEXTURE(1DArray))
#define FILTERED (COMPARED | TEXTURE(3D))
#define MIPPED (FILTERED & ~CUBES)
#define MULTISAMPLED (TEXTURE(2DMS) | TEXTURE(2DMSArray))
#define SIZES_1 (TEXTURE(1D) | RW(Texture1D) | ONLY(Buffer) | RW(Buffer))
#define SIZES_2 (TEXTURE(1DArray) | RW(Texture1DArray) | TEXTURE(2D) | RW(Texture2D) | CUBE())
#define SIZES_3 (TEXTURE(2DArray) | RW(Texture2DArray) | TEXTURE(3D) | RW(Texture3D) | CUBE(Array))
#define UNFILTERED ((SIZES_1 | SIZES_2 | SIZES_3) & ~FILTERED)
#define STRUCTURED (ONLY(StructuredBuffer) | RW(StructuredBuffer))
#define QUEUES (ONLY(AppendStructuredBuffer) | ONLY(ConsumeStructuredBuffer))
#define RW_BYTES RW(ByteAddressBuffer)
#define BYTES (ONLY(ByteAddressBuffer) | RW_BYTES)
#define STREAMS (ONLY(PointStream) | ONLY(LineStream) | ONLY(TriangleStream))
#define QUERY ONLY(RayQuery)

_Static_assert(INTRINSIC_SET_GLOBAL >> OBJECT_ID_COUNT, "each object needs a bit below those of the functions");

static const Intrinsic rows[] = {
#define INTRINSIC(owners, name, result, parameters, elements, shapes, role, ...)                                       \
    {#name, parameters, owners, result, ELEMENTS_##elements, SHAPES_##shapes, ROLE_##role},
#include "sema/intrinsics.def"
#include "sema/methods.def"
#undef INTRINSIC
};

const Intrinsic *intrinsic_row(uint32_t index)
{
    return &rows[index];
}

uint32_t intrinsic_index(const Intrinsic *row)
{
    return (uint32_t)(row - rows);
}

const Intrinsic *intrinsic_find(uint64_t owners, const Name *name)
{
    for (size_t i = name->intrinsic - 1u; name->intrinsic && i < COUNT(rows); i++) {
        if (rows[i].owners & owners && !strcmp(rows[i].name, name->text))
            return &rows[i];
    }
    return NULL;
}

const Intrinsic *intrinsic_next(const Intrinsic *row, const Type *object)
{
    uint64_t owners = object ? (uint64_t)1 << object->object->id : row->owners;
    for (size_t i = intrinsic_index(row) + 1; i < COUNT(rows) && !strcmp(rows[i].name, row->name); i++) {
        if (rows[i].owners & owners)
            return &rows[i];
    }
    return NULL;
}

void intrinsic_declare_names(Arena *arena, NameTable *names)
{
    for (size_t i = COUNT(rows); i; i--)
        names_intern_string(arena, names, rows[i - 1].name)->intrinsic = (uint16_t)i;
}

void intrinsic_suggest(uint64_t owners, Suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT(rows); i++) {
        if (rows[i].owners & owners)
            suggestion_consider(suggestion, rows[i].name);
    }
}
