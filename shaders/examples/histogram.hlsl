// Counts how often each byte occurs. A group counts its 4,096 bytes in groupshared memory, so the atomics on the
// result number one for each group and bin, not one for each byte.
//
// --buffer bytes = uint8 1 2 2 3 3 3 5 5
// --buffer counts = [256]

static const uint BINS = 256;
static const uint WORDS_PER_THREAD = 4;

ByteAddressBuffer bytes;
RWStructuredBuffer<uint> counts;

groupshared uint groupCounts[BINS];

[numthreads(BINS, 1, 1)]
void main(uint3 group : SV_GroupID, uint thread : SV_GroupIndex)
{
    groupCounts[thread] = 0;
    GroupMemoryBarrierWithGroupSync();

    uint size;
    bytes.GetDimensions(size);
    for (uint i = 0; i < WORDS_PER_THREAD; i++) {
        uint address = 4 * ((group.x * WORDS_PER_THREAD + i) * BINS + thread);
        if (address >= size)
            break;
        uint word = bytes.Load(address);
        [unroll] for (uint shift = 0; shift < 32; shift += 8)
            InterlockedAdd(groupCounts[word >> shift & 0xff], 1);
    }
    GroupMemoryBarrierWithGroupSync();

    if (groupCounts[thread])
        InterlockedAdd(counts[thread], groupCounts[thread]);
}
