// RUN: %hlslc -T cs_6_0 %s | FileCheck %s
// A typedef keeps its matrix order, `globallycoherent` and `precise`. SPIR-V's ColMajor is HLSL's row_major.

#pragma pack_matrix(row_major)
typedef float2x2 Rows;
template <typename T> using RowsOf = matrix<T, 2, 2>;
#pragma pack_matrix(column_major)
typedef Rows StillRows;
typedef globallycoherent RWStructuredBuffer<float> Coherent;
typedef Coherent StillCoherent;
typedef precise float Exact;

// CHECK-DAG: OpMemberDecorate %type_Frame 0 ColMajor
// CHECK-DAG: OpMemberDecorate %type_Frame 1 ColMajor
// CHECK-DAG: OpMemberDecorate %type_Frame 2 RowMajor
cbuffer Frame { StillRows a; RowsOf<float> b; float2x2 c; };

// CHECK-DAG: OpDecorate %results Coherent
StillCoherent results;

// CHECK-DAG: OpDecorate %{{[0-9]+}} NoContraction
[numthreads(1, 1, 1)]
void main()
{
    Exact sum = a[0][1] * b[0][1] + c[0][1];
    results[0] = sum;
}
