// Arrays that are only read are read where they are.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not='OpVariable %_ptr_Function'

// CHECK: %weights = OpVariable %{{.*}} Private %{{.+}}
// CHECK-DAG: OpAccessChain %_ptr_Private_float %weights
// CHECK-DAG: OpAccessChain %_ptr_Uniform_v4float %scene
static const float weights[3] = {0.25, 0.5, 0.125};
struct Scene { float4 colours[64]; };
ConstantBuffer<Scene> scene;

float4 pick(Scene copy, uint i) { return copy.colours[i]; }

float4 main(uint i : I) : SV_Target
{
    return pick(scene, i) * weights[i];
}
