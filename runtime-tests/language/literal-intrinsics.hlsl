// An intrinsic of literals takes its precision from its context.
// --expect output = uint 0x667f3bcd 0x3ff6a09e 0x3fb504f3 0x9999999a 0x3fc99999 1
#include "../emit.hlsli"

void emit_bits(double value)
{
    uint low, high;
    asuint(value, low, high);
    emit(uint2(low, high));
}

[numthreads(1, 1, 1)]
void main()
{
    emit_bits(sqrt(2.0));
    emit(asuint(sqrt(2.0)));
    emit_bits(max(opaque(1u) ? 0.2 : 0.1, 0.0));
    uint64_t large = max(0x100000000, 7);
    emit((uint)(large >> 32));
}
