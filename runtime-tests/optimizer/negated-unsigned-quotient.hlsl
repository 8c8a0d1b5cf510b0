// Negating an unsigned quotient is not negating its dividend or its divisor, also in a module that needs legalizing.
// --buffer input = 4 100
// --expect output = -25 -25 1073741799 0
#include "../emit.hlsli"

StructuredBuffer<uint> input;

uint read(StructuredBuffer<uint> words, uint index) { return words[index]; }

[numthreads(1, 1, 1)]
void main()
{
    uint four = read(input, 0), hundred = read(input, 1);
    emit(-(100u / four));
    emit(-(hundred / 4u));
    emit(-hundred / 4u);
    emit(100u / -four);
}
