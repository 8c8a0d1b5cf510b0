/* Finding the rows of intrinsics.def and methods.def. */
#include "sema/intrinsic_table.h"

#include <string.h>

#define GLOBAL INTRINSIC_SET_GLOBAL
#define VK INTRINSIC_SET_VK
#define ONLY(name) ((uint64_t)1 << OBJECT_##name)
#define FLAT (ONLY(Texture2D) | ONLY(Texture2DArray))
#define CUBES (ONLY(TextureCube) | ONLY(TextureCubeArray))
#define GATHERED (FLAT | CUBES)
#define COMPARED (GATHERED | ONLY(Texture1D) | ONLY(Texture1DArray))
#define FILTERED (COMPARED | ONLY(Texture3D))
#define MIPPED (FILTERED & ~CUBES)
#define MULTISAMPLED (ONLY(Texture2DMS) | ONLY(Texture2DMSArray))
#define SIZES_1 (ONLY(Texture1D) | ONLY(RWTexture1D) | ONLY(Buffer) | ONLY(RWBuffer))
#define SIZES_2                                                                                                        \
    (ONLY(Texture1DArray) | ONLY(RWTexture1DArray) | ONLY(Texture2D) | ONLY(RWTexture2D) | ONLY(TextureCube))
#define SIZES_3                                                                                                        \
    (ONLY(Texture2DArray) | ONLY(RWTexture2DArray) | ONLY(Texture3D) | ONLY(RWTexture3D) | ONLY(TextureCubeArray))
#define UNFILTERED ((SIZES_1 | SIZES_2 | SIZES_3) & ~FILTERED)
#define STRUCTURED (ONLY(StructuredBuffer) | ONLY(RWStructuredBuffer))
#define QUEUES (ONLY(AppendStructuredBuffer) | ONLY(ConsumeStructuredBuffer))
#define RW_BYTES ONLY(RWByteAddressBuffer)
#define BYTES (ONLY(ByteAddressBuffer) | RW_BYTES)
#define STREAMS (ONLY(PointStream) | ONLY(LineStream) | ONLY(TriangleStream))
#define QUERY ONLY(RayQuery)

static const Intrinsic rows[] = {
#define INTRINSIC(owners, name, result, parameters, elements, shapes, ...)                                             \
    {#name, parameters, owners, result, sizeof(#name) - 1, ELEMENTS_##elements, SHAPES_##shapes},
#include "sema/intrinsics.def"
#include "sema/methods.def"
#undef INTRINSIC
};

static const uint8_t function_name_lengths[] = {
#define INTRINSIC(owners, name, ...) sizeof(#name) - 1,
#include "sema/intrinsics.def"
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

static bool is_row_of(const Intrinsic *row, uint64_t owners, const Name *name)
{
    return row->name_length == name->length && row->owners & owners && row->name[0] == name->text[0] &&
           !memcmp(row->name, name->text, name->length);
}

const Intrinsic *intrinsic_find(uint64_t owners, const Name *name)
{
    const uint8_t *lengths = function_name_lengths, *end = lengths + COUNT(function_name_lengths);
    if (!(owners & (GLOBAL | VK))) {
        for (size_t i = COUNT(function_name_lengths); i < COUNT(rows); i++) {
            if (is_row_of(&rows[i], owners, name))
                return &rows[i];
        }
        return NULL;
    }
    for (const uint8_t *at = lengths; (at = memchr(at, (uint8_t)name->length, (size_t)(end - at))); at++) {
        if (is_row_of(&rows[at - lengths], owners, name))
            return &rows[at - lengths];
    }
    return NULL;
}

const Intrinsic *intrinsic_next(const Intrinsic *row, const Type *object)
{
    const Intrinsic *first = row;
    uint64_t owners = object ? (uint64_t)1 << object->object->id : row->owners;
    while (++row < rows + COUNT(rows) && row->name_length == first->name_length && !strcmp(row->name, first->name)) {
        if (row->owners & owners)
            return row;
    }
    return NULL;
}

void intrinsic_suggest(uint64_t owners, Suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT(rows); i++) {
        if (rows[i].owners & owners)
            suggestion_consider(suggestion, rows[i].name);
    }
}
