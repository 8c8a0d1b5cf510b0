// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=OpFunctionCall

// CHECK: OpFMul
// CHECK: OpFunctionCall %float %kept
float square(float x) { return x * x; }
[noinline] float kept(float x) { return sin(x); }

float main(float x : X) : SV_Target
{
    return kept(square(x));
}
