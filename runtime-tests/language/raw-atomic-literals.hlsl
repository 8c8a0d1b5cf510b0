// A literal makes a raw buffer's minimum or maximum signed only if it is negative.
// --buffer raw = 0xffffffff 3 0x80000000 0x80000000
// --expect raw = 5 0xfffffffe 0x80000000 2
RWByteAddressBuffer raw;

[numthreads(1, 1, 1)]
void main(uint lane : SV_GroupIndex)
{
    raw.InterlockedMin(0, 5);
    raw.InterlockedMin(4, -2);
    raw.InterlockedMax(8, lane ? 1 : 2);
    raw.InterlockedMax(12, lane ? -1 : 2);
}
