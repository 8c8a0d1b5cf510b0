// RUN: %hlslc -T ms_6_5 -fspv-target-env=vulkan1.3 -fvk-invert-y %s | FileCheck %s
// RUN: %hlslc -T ms_6_5 -fspv-target-env=vulkan1.3 -fvk-invert-y -O0 %s | FileCheck %s
// RUN: not %hlslc -T ms_6_5 %s 2>&1 | FileCheck %s --check-prefix=OLD

// OLD: error: mesh shaders need -fspv-target-env=vulkan1.1spirv1.4 or later, since SPV_NV_mesh_shader is not supported

// CHECK-DAG: OpExecutionMode %main OutputVertices 8
// CHECK-DAG: OpExecutionMode %main OutputPrimitives{{EXT|NV}} 4
// CHECK-DAG: OpExecutionMode %main OutputLines{{EXT|NV}}
// CHECK-DAG: BuiltIn PrimitiveLineIndicesEXT
// CHECK-DAG: OpDecorate %out_var_LIT PerPrimitive
// CHECK-DAG: OpVariable {{.*}} TaskPayloadWorkgroupEXT
// CHECK: OpFNegate
struct Vertex {
    float4 position : SV_Position;
    float2 planes : SV_ClipDistance;
};

struct Primitive {
    bool2 lit : LIT;
};

struct Task {
    float4 origin;
};

[numthreads(8, 1, 1)]
[outputtopology("line")]
void main(uint thread : SV_GroupIndex, in payload Task task, out vertices Vertex points[8], out indices uint2 lines[4],
          out primitives Primitive extras[4])
{
    SetMeshOutputCounts(8, 4);
    points[thread].position = task.origin;
    points[thread].planes[thread & 1] = 1;
    lines[thread / 2] = uint2(thread & ~1u, thread | 1);
    extras[thread / 2].lit.y = thread > 2;
}
