// Sixteen threads use each atomic, on a structured buffer, a byte-address buffer, an image and groupshared memory.
// --buffer words = 0 0xffffffff 0 0 99 0 0 0
// --buffer integers = 0 -100
// --image texels = 1x1 0
// --expect words = 120 0xffff0000 0xffff 0 3 18 1 0xffff
// --expect integers = -8 7
// --expect bytes = 0 32
// --expect texels = 15
RWStructuredBuffer<uint> words;
RWStructuredBuffer<int> integers;
RWByteAddressBuffer bytes;
RWTexture2D<uint> texels;
groupshared uint tickets, owner;

[numthreads(16, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    if (thread == 0)
        tickets = owner = 0;
    GroupMemoryBarrierWithGroupSync();
    InterlockedAdd(words[0], thread);
    InterlockedAnd(words[1], ~(1u << thread));
    InterlockedOr(words[2], 1u << thread);
    InterlockedXor(words[3], thread);
    InterlockedMin(words[4], thread + 3);
    InterlockedMax(words[5], thread + 3);
    InterlockedMin(integers[0], int(thread) - 8);
    InterlockedMax(integers[1], int(thread) - 8);
    bytes.InterlockedAdd(4, 2);
    InterlockedMax(texels[uint2(0, 0)], thread);

    uint before;
    InterlockedCompareExchange(owner, 0, thread + 1, before);
    InterlockedAdd(words[6], uint(before == 0));
    InterlockedAdd(tickets, 1, before);
    InterlockedOr(words[7], 1u << before);
}
