// firstbitlow and firstbithigh look at both words of a 64-bit integer.
// --expect output = int 40 3 -1 47 35 -1 63 39 -1 4
// DXC: refuses 64-bit arguments.
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    uint64_t3 masks = uint64_t3(0xff0000000000ull, 0x800000008ull, 0) + opaque(0);
    emit(firstbitlow(masks));
    emit(firstbithigh(masks));
    emit(firstbithigh(~masks.z));
    emit(firstbithigh(int64_t3(-0x10000000000ll, -1, 16) + opaque(0)));
}
