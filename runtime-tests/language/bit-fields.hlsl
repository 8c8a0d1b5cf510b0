// Bit fields pack from the low end, drop what does not fit, and extend their sign.
// --expect output = 5 int -3 uint 1 0
// --expect packed = 16
#include "../emit.hlsli"

struct Flags {
    uint low : 3;
    uint high : 29;
    int offset : 5;
};
RWStructuredBuffer<Flags> packed;

[numthreads(1, 1, 1)]
void main()
{
    Flags flags;
    flags.low = opaque(13u);
    flags.offset = opaque(-3);
    flags.high = 1;
    emit(flags.low);
    emit(flags.offset);
    emit(flags.high);
    flags.low += 3;
    flags.high++;
    emit(flags.low);
    packed[0] = flags;
}
