// RUN: %hlslc -T lib_6_3 -fspv-target-env=vulkan1.2 %s | FileCheck %s
// RUN: not %hlslc -T lib_6_3 -fspv-target-env=vulkan1.2 -D BROKEN %s 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK-DAG: OpEntryPoint ClosestHit{{KHR|NV}} %hit "hit"
// CHECK-DAG: OpEntryPoint Callable{{KHR|NV}} %shade "shade"
// CHECK-DAG: OpVariable {{.*}} IncomingRayPayload
// CHECK-DAG: OpVariable {{.*}} IncomingCallableData
// CHECK-DAG: OpVariable {{.*}} HitAttribute
// CHECK-DAG: %Record = OpVariable {{.*}} ShaderRecordBuffer
struct Color {
    float3 value;
};

[[vk::shader_record_ext]] cbuffer Record {
    float3 tint;
};

[shader("closesthit")]
void hit(inout Color color, BuiltInTriangleIntersectionAttributes attributes)
{
    color.value = attributes.barycentrics.xyy;
    CallShader(0, color);
}

[shader("callable")]
void shade(inout Color color)
{
    color.value *= tint;
}

#ifdef BROKEN
// ERROR: :[[@LINE+2]]:{{[0-9]+}}: error: a payload or callable data must be an 'inout' parameter
[shader("miss")]
void miss(Color color) {}
#endif
