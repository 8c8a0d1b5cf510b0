// Matrices of integers and bools are stored by columns unless they are row_major, as those of floats are.
// DXC: refuses the column-major ones.
// --flags -fvk-use-scalar-layout
// --buffer records = uint 1..6 11..16 0 5 0 0 0*16
// --expect output = uint 1 3 5 2 4 6 11 12 13 4 0 1
// --expect records = uint 1 21 3 22 50 23 11..16 0 5 0 0
//     11 14 12 15 13 16 1 3 5 2 4 6 0 1 0 0
#include "../emit.hlsli"

struct Record {
    uint2x3 by_columns;
    row_major uint2x3 by_rows;
    bool2x2 flags;
};

RWStructuredBuffer<Record> records;

[numthreads(1, 1, 1)]
void main()
{
    Record whole = records[0];
    emit(whole.by_columns[0]);
    emit(records[0].by_columns[opaque(1u)]);
    emit(records[0].by_rows[0]);
    emit(records[0].by_columns[opaque(1u)][opaque(1u)]);
    emit((uint)records[0].flags[0][1]);
    emit((uint)records[0].flags._21);

    records[0].by_columns[opaque(1u)] = uint3(21, 22, 23);
    InterlockedAdd(records[0].by_columns[0][2], 45);

    Record swapped = {whole.by_rows, whole.by_columns, whole.flags};
    records[1] = swapped;
}
