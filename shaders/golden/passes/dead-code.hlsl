// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=Cos --implicit-check-not=OpLoopMerge --implicit-check-not='OpVariable %_ptr_Function'
// RUN: %hlslc -T ps_6_0 -E waits %s | FileCheck %s --check-prefix=WAITS

// WAITS: OpLoopMerge
globallycoherent RWStructuredBuffer<uint> flags;

float waits() : SV_Target
{
    while (flags[0] == 0) {}
    return 1;
}

// CHECK: Sin
float main(float x : X, uint n : N) : SV_Target
{
    float unread[4], sum = 0;
    for (uint i = 0; i < n; i++)
        unread[i] = sum += x;
    float2 pair = float2(sin(x), cos(x)) * 3;
    return pair.x;
}
