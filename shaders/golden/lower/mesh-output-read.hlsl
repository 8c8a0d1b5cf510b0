// A mesh shader writes parts of its outputs without reading them, and may not read them itself.
// RUN: %hlslc -T ms_6_5 -fspv-target-env=vulkan1.3 %s | FileCheck %s
// RUN: not %hlslc -T ms_6_5 -fspv-target-env=vulkan1.3 -D READS %s 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK-NOT: OpLoad %v4float
struct Vertex { float4 place : SV_Position; };

[numthreads(3, 1, 1)] [outputtopology("triangle")]
void main(uint i : SV_GroupIndex, out vertices Vertex points[3], out indices uint3 corners[1])
{
    SetMeshOutputCounts(3, 1);
    points[i].place.xy = i;
    points[i].place.zw = 1;
    corners[0].xy = uint2(0, 1);
    corners[0].z = 2;
#ifdef READS
    // ERROR: :[[@LINE+1]]:{{[0-9]+}}: error: a mesh shader cannot read its outputs
    points[i].place.y *= -1;
#endif
}
