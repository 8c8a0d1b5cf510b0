// Things that differ in one field stay apart.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s

// CHECK-DAG: OpTypeImage %float 2D 2 0 0 1 Unknown
// CHECK-DAG: OpTypeImage %float 2D 2 1 0 1 Unknown
// CHECK-DAG: OpTypeImage %float 2D 2 0 1 1 Unknown
// CHECK-DAG: OpConstant %ulong 1{{$}}
// CHECK-DAG: OpConstant %ulong 4294967297
// CHECK-DAG: OpConstant %float 0{{$}}
// CHECK-DAG: OpConstant %float -0{{$}}
Texture2D<float> plain;
Texture2DArray<float> layers;
Texture2DMS<float> samples;
RWStructuredBuffer<float> reals;
RWStructuredBuffer<uint64_t> words;

[numthreads(1, 1, 1)]
void main()
{
    reals[0] = plain.Load(0) + layers.Load(0) + samples.Load(0, 0);
    reals[1] = 0.0f;
    reals[2] = asfloat(0x80000000u);
    words[0] = 1;
    words[1] = 0x100000001ull;
}
