// A local copy of an array keeps its values when the original changes afterwards, even before the copy is read.
// --buffer rows = 1 2 3
// --expect output = 2 20 5 50
#include "../emit.hlsli"

struct Row {
    uint items[3];
};
RWStructuredBuffer<Row> rows;

[numthreads(1, 1, 1)]
void main()
{
    Row copy = rows[0];
    rows[0].items[1] = 20;
    emit(uint2(copy.items[opaque(1)], rows[0].items[1]));

    uint first[2] = {4, 5}, second[2] = first;
    for (int i = 0; i < opaque(2); i++)
        first[i] *= 10;
    emit(uint2(second[opaque(1)], first[opaque(1)]));
}
