// Streams stay apart, even when they have one type and pass through a function.
// RUN: %hlslc -T gs_6_0 %s | FileCheck %s
// RUN: %hlslc -T gs_6_0 -O0 %s | FileCheck %s --check-prefix=CALLED

// CHECK: OpCapability GeometryStreams
// CHECK: OpDecorate [[SHOWN:%gl_Position[_0-9]*]] Stream 0
// CHECK: OpDecorate %out_var_SV_Position Stream 1
// CALLED-DAG: OpEmitStreamVertex %uint_0
// CALLED-DAG: OpEmitStreamVertex %uint_1
struct Vertex { float4 position : SV_Position; };

void send(inout PointStream<Vertex> stream, Vertex vertex) { stream.Append(vertex); }

[maxvertexcount(2)]
void main(point Vertex source[1], inout PointStream<Vertex> screen, inout PointStream<Vertex> record)
{
    // CHECK: OpStore %out_var_SV_Position
    // CHECK-NEXT: OpEmitStreamVertex %uint_1
    // CHECK-NEXT: OpEndStreamPrimitive %uint_1
    send(record, source[0]);
    record.RestartStrip();
    // CHECK: OpStore [[SHOWN]]
    // CHECK-NEXT: OpEmitStreamVertex %uint_0
    send(screen, source[0]);
}
