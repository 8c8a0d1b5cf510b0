// A load is not reused past a store that may reach the same place through another index.
// --buffer words = 1 2 3
// --expect output = 2 20 5 50 7 70 9 90
#include "../emit.hlsli"

RWStructuredBuffer<uint> words;
groupshared uint cells[2];
static uint table[2] = {0, 7};

#define OVERWRITE(array)         \
    emit(array[1]);              \
    array[opaque(1)] *= 10;      \
    emit(array[1]);

[numthreads(1, 1, 1)]
void main()
{
    OVERWRITE(words)
    cells[1] = 5;
    OVERWRITE(cells)
    OVERWRITE(table)
    uint local[2] = {0, 9};
    OVERWRITE(local)
}
