// The product of two matrices, stored by rows. Each group computes a 16x16 tile of the result, and reads the factors
// through groupshared memory a tile at a time.
//
// --push 2 3 2
// --buffer left = 1 2 3  4 5 6
// --buffer right = 7 8  9 10  11 12
// --buffer product = [4]

static const uint TILE = 16;

struct Sizes {
    uint rows, inner, columns;
};
[[vk::push_constant]] Sizes sizes;

StructuredBuffer<float> left, right;
RWStructuredBuffer<float> product;

groupshared float leftTile[TILE][TILE];
groupshared float rightTile[TILE][TILE];

float element(StructuredBuffer<float> elements, uint2 place, uint2 size)
{
    return all(place < size) ? elements[place.y * size.x + place.x] : 0;
}

[numthreads(TILE, TILE, 1)]
void main(uint2 place : SV_DispatchThreadID, uint2 thread : SV_GroupThreadID)
{
    float sum = 0;
    for (uint start = 0; start < sizes.inner; start += TILE) {
        leftTile[thread.y][thread.x] = element(left, uint2(start + thread.x, place.y), uint2(sizes.inner, sizes.rows));
        rightTile[thread.y][thread.x] =
            element(right, uint2(place.x, start + thread.y), uint2(sizes.columns, sizes.inner));
        GroupMemoryBarrierWithGroupSync();
        [unroll] for (uint i = 0; i < TILE; i++)
            sum += leftTile[thread.y][i] * rightTile[i][thread.x];
        GroupMemoryBarrierWithGroupSync();
    }
    if (place.x < sizes.columns && place.y < sizes.rows)
        product[place.y * sizes.columns + place.x] = sum;
}
