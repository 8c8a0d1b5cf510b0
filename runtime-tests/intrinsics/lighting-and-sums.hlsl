// lit raises to the power, msad4 slides the reference along the source, and AddUint64 carries.
// DXC: multiplies in lit, compares other bytes in msad4, and lacks AddUint64.
// --expect output = float 1 0.5 0.25 1  1 0 0 1
//     uint 10 10 12 16  1 5
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    emit(lit(opaque(0.5f), 0.5, 2));
    emit(lit(opaque(-0.5f), 0.5, 2));
    // The reference's bytes are 2, 0, 4, 0, of which the zeros are masked; the source's are 1 to 8.
    emit(msad4(opaque(0x00040002u), uint2(0x04030201, 0x08070605), uint4(8, 10, 10, 12)));
    emit(AddUint64(uint2(opaque(0xffffffffu), 1), uint2(2, 3)));
}
