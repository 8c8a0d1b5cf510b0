// Elements are padded to their alignment, arrays of scalars are tight, and a bool is a word. Word N holds N.
// --buffer records = uint 0..23
// --expect output = 0 3 5 1 8 13 3 32
#include "../emit.hlsli"

struct Record {
    uint3 position;
    uint id;
    uint weights[2];
    bool flag;
};
StructuredBuffer<Record> records;

[numthreads(1, 1, 1)]
void main()
{
    emit(uint4(records[0].position.x, records[0].id, records[0].weights[1], records[0].flag));
    Record second = records[opaque(1)];
    emit(uint2(second.position.x, second.weights[1]));
    uint count, stride;
    records.GetDimensions(count, stride);
    emit(uint2(count, stride));
}
