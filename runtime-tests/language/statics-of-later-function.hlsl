// A function's statics and constant tables are ready when a global's initializer calls it, wherever it is defined.
// --buffer input = 1
// --expect output = 22 24
#include "../emit.hlsli"

StructuredBuffer<uint> input;
uint next(uint index);
static uint first = next(input[0]);

uint next(uint index)
{
    const uint table[3] = {4, 5, 6};
    static uint counter = 7;
    static uint once = 10 * index;
    return table[index] + counter++ + once;
}

[numthreads(1, 1, 1)]
void main()
{
    emit(first);
    emit(next(input[0] + 1));
}
