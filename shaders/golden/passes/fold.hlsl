// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=OpFMul --implicit-check-not=OpSelectionMerge
// RUN: %hlslc -T ps_6_0 -Gis %s | FileCheck %s --check-prefix=STRICT

// CHECK: [[V:%[0-9]+]] = OpLoad %v4float
// CHECK-NEXT: [[SWIZZLE:%[0-9]+]] = OpVectorShuffle %v4float [[V]] [[V]] 0 0 3 2
// CHECK-NEXT: [[SUM:%[0-9]+]] = OpFAdd %v4float [[SWIZZLE]]
// CHECK-NEXT: OpStore %{{.*}} [[SUM]]
// STRICT: NoContraction
// STRICT: {{OpFMul|OpVectorTimesScalar}}
float scale(float x, bool doubles) { if (doubles) return x * 2; return x; }

float4 main(float4 v : V) : SV_Target
{
    float4 reversed = v.wzyx;
    float one = scale(0.5, true);
    return float4(reversed.ww, reversed.x, reversed.y) * one + sqrt(one * 4);
}
