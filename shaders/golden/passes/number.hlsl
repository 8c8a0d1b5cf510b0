// Equal values and loads are shared, but no load across a store that may alias or across a barrier.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s --implicit-check-not='OpLoad %uint' --implicit-check-not=OpIMul

// CHECK: OpLoad %uint
// CHECK: OpIMul
// CHECK: OpStore
// CHECK: OpLoad %uint
// CHECK: OpControlBarrier
// CHECK: OpLoad %uint
RWStructuredBuffer<uint> a, b;

[numthreads(2, 1, 1)]
void main()
{
    b[0] = a[0] * 3 + a[0] * 3;
    uint before = a[0];
    AllMemoryBarrierWithGroupSync();
    b[1] = before + a[0];
}
