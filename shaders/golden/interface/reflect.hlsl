// RUN: %hlslc -T ps_6_0 -fspv-reflect %s | FileCheck %s

// CHECK-DAG: OpDecorateString %in_var_Coord1 UserSemantic "Coord1"
// CHECK-DAG: OpDecorateString %samples UserTypeGOOGLE "texture2dms:<float2>"
Texture2DMS<float2> samples;
// CHECK-DAG: OpDecorateString %found UserTypeGOOGLE "appendstructuredbuffer:<float2>"
// CHECK-DAG: OpDecorateId %found CounterBuffer %counter_var_found
AppendStructuredBuffer<float2> found;

void main(int2 texel : Coord1)
{
    found.Append(samples.Load(texel, 1));
}
