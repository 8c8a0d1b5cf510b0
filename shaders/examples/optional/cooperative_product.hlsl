// The product of two matrices of halves, stored by rows, on the device's matrix units. Each group is one wave, and
// computes one tile of the result. The sizes must be multiples of the tile's.
//
// The defaults suit lavapipe from Mesa 26. Most GPUs take `-- -D TILE=16 -D WAVE=32`, with sizes to match.
//
// --stage cs_6_2
// --flags -enable-16bit-types -fspv-target-env=vulkan1.3
// --push 8 16 8
// --buffer left = 0..15*8
// --buffer right = 1..8*16
// --buffer product = [64]

#include <vk/khr/cooperative_matrix.h>

#ifndef TILE
#define TILE 8
#endif
#ifndef WAVE
#define WAVE 8
#endif

using Left = vk::khr::CooperativeMatrixA<half, vk::ScopeSubgroup, TILE, TILE>;
using Right = vk::khr::CooperativeMatrixB<half, vk::ScopeSubgroup, TILE, TILE>;
using Sum = vk::khr::CooperativeMatrixAccumulator<half, vk::ScopeSubgroup, TILE, TILE>;
static const vk::CooperativeMatrixLayout BY_ROWS = vk::CooperativeMatrixLayoutRowMajorKHR;

struct Sizes {
    uint rows, inner, columns;
};
[[vk::push_constant]] Sizes sizes;

StructuredBuffer<half> left, right;
RWStructuredBuffer<half> product;

[numthreads(WAVE, 1, 1)]
void main(uint2 group : SV_GroupID)
{
    uint row = group.y * TILE, column = group.x * TILE;
    Sum sum = Sum::Splat(0);
    for (uint start = 0; start < sizes.inner; start += TILE) {
        Left a = Left::Load<BY_ROWS>(left, row * sizes.inner + start, sizes.inner);
        Right b = Right::Load<BY_ROWS>(right, start * sizes.columns + column, sizes.columns);
        sum = vk::khr::cooperativeMatrixMultiplyAdd(a, b, sum);
    }
    sum.Store<BY_ROWS>(product, row * sizes.columns + column, sizes.columns);
}
