// Attributes are traced through calls and swizzles to their inputs, at every level.
// RUN: %hlslc -T ps_6_1 -E interpolated %s | FileCheck %s
// RUN: %hlslc -T ps_6_1 -E interpolated -O0 %s | FileCheck %s
// RUN: %hlslc -T ps_6_1 -E at_vertex %s | FileCheck %s --check-prefix=VERTEX
// RUN: not %hlslc -T ps_6_1 -E computed %s 2>&1 | FileCheck %s --check-prefix=ERROR

float2 centroid_of(float2 value) { return EvaluateAttributeCentroid(value); }

// CHECK: OpCapability InterpolationFunction
// CHECK: [[OFFSET:%[0-9]+]] = OpConstantComposite %v2float %float_0_25 %float_n0_5
// CHECK: InterpolateAtOffset %in_var_A [[OFFSET]]
// CHECK: InterpolateAtCentroid %in_var_A
// CHECK: [[ELEMENT:%[0-9]+]] = OpAccessChain %_ptr_Input_float %in_var_B
// CHECK: InterpolateAtSample [[ELEMENT]] %uint_2
float4 interpolated(float4 a : A, float b[2] : B, uint i : I) : SV_Target
{
    return EvaluateAttributeSnapped(a, int2(4, -8)) + centroid_of(a.zy).xyxy + EvaluateAttributeAtSample(b[i], 2);
}

// VERTEX: OpDecorate %in_var_C PerVertex
// VERTEX: OpAccessChain %_ptr_Input_v4float %in_var_C %uint_2
float4 at_vertex(nointerpolation float4 c : C) : SV_Target
{
    return GetAttributeAtVertex(c, 2);
}

float4 uniform_value;

float4 computed(float4 a : A) : SV_Target
{
    a = uniform_value;
    // ERROR: :[[@LINE+1]]:{{[0-9]+}}: error: this attribute must be an input of the pixel shader
    return EvaluateAttributeCentroid(a);
}
