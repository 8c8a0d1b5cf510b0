// 64-bit atomics on a byte address buffer act on the same memory as its other accesses, also through a parameter.
// --buffer totals = 0 0 5 6 0 0
// --buffer many[0] = uint 0 0
// --expect many[0] = int -2 -1
// --buffer many[1] = uint 1 2
// --expect totals = 0 1 7 8 5 6
// --expect many[1] = uint 1 3
// DXC: refuses these methods.
RWByteAddressBuffer totals, many[2];

void add(RWByteAddressBuffer buffer) { buffer.InterlockedAdd64(0, 0x40000000); }

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    add(totals);
    add(many[1]);
    if (i == 0) {
        many[0].InterlockedMin64(0, int64_t(-2));
        many[0].InterlockedMax64(0, uint64_t(5));
        uint64_t old;
        totals.InterlockedCompareExchange64(8, 0x600000005ull, 0x800000007ull, old);
        totals.Store<uint64_t>(16, old);
    }
}
