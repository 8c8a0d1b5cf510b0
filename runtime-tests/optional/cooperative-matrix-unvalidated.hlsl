// Each method of a cooperative matrix, on every component. The shapes are lavapipe's.
// --stage cs_6_2
// --flags -enable-16bit-types -fspv-target-env=vulkan1.3
// --buffer input = 1..8*8
// --expect sums = 3 6 9 12 15 18 21 24  3 6 9 12 15 18 21 24
// --expect squares = 0 -1 -3 -6 -10 -15 -21 -28
// --expect coherent = 1*8 2*8 3*8 4*8 5*8 6*8 7*8 8*8
// --expect integers = -101 -102 -103 -104 -105 -106 -107 -108
// --expect total = 64
#include <vk/khr/cooperative_matrix.h>

using Tile = vk::khr::CooperativeMatrixAccumulator<float, vk::ScopeSubgroup, 8, 8>;
static const vk::CooperativeMatrixLayout BY_ROWS = vk::CooperativeMatrixLayoutRowMajorKHR;
static const vk::CooperativeMatrixLayout BY_COLUMNS = vk::CooperativeMatrixLayoutColumnMajorKHR;

StructuredBuffer<float> input;
RWStructuredBuffer<float> sums, squares;
globallycoherent RWStructuredBuffer<float> coherent;
RWStructuredBuffer<int> integers, total;

groupshared float staged[64];
static Tile kept;

[numthreads(8, 1, 1)]
void main()
{
    Tile tile = Tile::Load<BY_ROWS>(input, 0, 8);
    (tile + tile * 2.0f).Store<BY_ROWS>(sums, 0, 8);
    ((tile * tile - tile).negate() / Tile::Splat(2)).Store<vk::MemoryAccessNontemporalMask, BY_ROWS>(squares, 0, 8);

    tile.Store<BY_COLUMNS>(vk::GetGroupSharedAddress(staged[0]), 8);
    GroupMemoryBarrierWithGroupSync();
    Tile::Load<BY_ROWS>(vk::GetGroupSharedAddress(staged[0]), 8).CoherentStore<BY_ROWS>(coherent, 0, 8);
    AllMemoryBarrierWithGroupSync();

    kept = Tile::CoherentLoad<BY_COLUMNS>(coherent, 0, 8);
    for (uint i = 0; i < Tile::GetLength(); i++)
        kept.Set(-100 - kept.Get(i), i);
    kept.cast<int>().Store<BY_ROWS>(integers, 0, 8);
    InterlockedAdd(total[0], Tile::GetLength());
}
