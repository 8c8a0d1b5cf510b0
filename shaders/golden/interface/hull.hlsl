// RUN: %hlslc -T hs_6_0 %s | FileCheck %s
// RUN: %hlslc -T hs_6_0 -O0 %s | FileCheck %s

// CHECK-DAG: OpExecutionMode %main Quads
// CHECK-DAG: OpExecutionMode %main SpacingFractionalEven
// CHECK-DAG: OpExecutionMode %main VertexOrderCcw
// CHECK-DAG: OpExecutionMode %main OutputVertices 4

// Outputs are in alphabetical order, control points and patch constants together.
// CHECK-DAG: OpDecorate %out_var_CENTER Location 0
// CHECK-DAG: OpDecorate %out_var_CENTER Patch
// CHECK-DAG: OpDecorate %out_var_WORLD Location 1
struct Point {
    float3 world : WORLD;
};

struct Patch {
    float edges[4] : SV_TessFactor;
    float inside[2] : SV_InsideTessFactor;
    float3 center : CENTER;
};

Patch constants(OutputPatch<Point, 4> points)
{
    Patch patch = (Patch)2;
    patch.center = (points[0].world + points[2].world) / 2;
    return patch;
}

// CHECK: OpControlBarrier
// CHECK: OpStore %out_var_CENTER
[domain("quad")]
[partitioning("fractional_even")]
[outputtopology("triangle_ccw")]
[outputcontrolpoints(4)]
[patchconstantfunc("constants")]
Point main(InputPatch<Point, 4> points, uint index : SV_OutputControlPointID)
{
    return points[3 - index];
}
