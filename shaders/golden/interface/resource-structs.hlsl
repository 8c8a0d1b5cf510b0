// RUN: %hlslc -T ps_6_0 %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -O0 %s | FileCheck %s

struct Layer {
    Texture2D maps[2];
    SamplerState filter;
};

// Each field is a variable, and each descriptor takes a number.
// CHECK-DAG: OpName [[MAPS:%[^ ]+]] "layers[1].maps"
// CHECK-DAG: OpName [[FILTER:%[^ ]+]] "layers[1].filter"
// CHECK-DAG: OpDecorate [[MAPS]] Binding 13
// CHECK-DAG: OpDecorate [[FILTER]] Binding 15
Layer layers[2] : register(t10);

// Dimensions are joined.
// CHECK-DAG: OpTypeArray {{%[^ ]+}} %uint_6
Texture2D grid[2][3];

float4 shade(Layer layer, float2 uv)
{
    return layer.maps[1].Sample(layer.filter, uv);
}

float4 main(float2 uv : UV, uint row : ROW) : SV_Target
{
    return shade(layers[1], uv) + grid[row][2][uint2(0, 0)];
}
