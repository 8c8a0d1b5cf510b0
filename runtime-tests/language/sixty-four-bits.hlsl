// Doubles and 64-bit integers keep all their bits.
// --expect wide = 10000000000 0x8000000000 3333333333 -5 0xffffffff
// --expect precise64 = 16777217 0.1 1.5
// --expect output = 0 0x3ff80000
#include "../emit.hlsli"

RWStructuredBuffer<int64_t> wide;
RWStructuredBuffer<double> precise64;

[numthreads(1, 1, 1)]
void main()
{
    int64_t big = opaque(100000);
    wide[0] = big * big;
    wide[1] = int64_t(opaque(1)) << 39;
    wide[2] = big * big / 3;
    wide[3] = opaque(-5);
    wide[4] = opaque(0xffffffffu);

    precise64[0] = double(opaque(16777216)) + 1;
    precise64[1] = 0.1L;
    precise64[2] = asdouble(opaque(0u), 0x3ff80000u);
    uint low, high;
    asuint(precise64[2], low, high);
    emit(uint2(low, high));
}
