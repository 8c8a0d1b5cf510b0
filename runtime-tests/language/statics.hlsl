// Globals are initialized in order before the entry point, and a function's static once, when it is first reached.
// --buffer input = 4
// --expect output = 4 40 101 102 103
#include "../emit.hlsli"

StructuredBuffer<uint> input;
static uint first = input[0];
static const uint second = first * 10;

uint next(uint start)
{
    static uint counter = start;
    return ++counter;
}

[numthreads(1, 1, 1)]
void main()
{
    emit(uint2(first, second));
    for (uint i = 1; i <= 3; i++)
        emit(next(100 * i));
}
