// An array type repeats when its stride differs.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s

// CHECK-DAG: OpDecorate [[WIDE:%[a-z_0-9]+]] ArrayStride 16
// CHECK-DAG: OpDecorate [[TIGHT:%_arr[a-z_0-9]+]] ArrayStride 4
// CHECK: [[WIDE]] = OpTypeArray %float %uint_3
// CHECK: [[TIGHT]] = OpTypeArray %float %uint_3
struct Row { float values[3]; };
ConstantBuffer<Row> source;
RWStructuredBuffer<Row> target;

[numthreads(1, 1, 1)]
void main()
{
    target[0].values = source.values;
}
