// The shader's own types cross stages, its interpolations reach the inputs, and a local can lie in another class.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s

// CHECK-DAG: OpDecorate %in_var_INDEX Flat
// CHECK-DAG: OpDecorate %in_var_INDEX Location 0
// CHECK-DAG: OpDecorate %in_var_COLOR Location 1
// CHECK-DAG: %in_var_INDEX = OpVariable %_ptr_Input_int Input
// CHECK-DAG: %factor = OpVariable %_ptr_Private_float Private
template <uint word>
using Word = vk::Literal<vk::integral_constant<uint, word> >;
using Index = vk::SpirvType</* OpTypeInt */ 21, 4, 4, Word<32>, Word<1> >;
using PrivateFloat = vk::SpirvOpaqueType</* OpTypePointer */ 32, Word</* Private */ 6>, float>;

[[vk::ext_instruction(/* OpConvertSToF */ 111)]] float to_float(Index index);
[[vk::ext_instruction(/* InterpolateAtCentroid */ 76, "GLSL.std.450")]] float4 at_centroid([[vk::ext_reference]] float4 input);
[[vk::ext_instruction(/* OpCopyObject */ 83)]] PrivateFloat address([[vk::ext_reference]] float place);
[[vk::ext_instruction(/* OpLoad */ 61)]] float load(PrivateFloat pointer);

float4 main(Index index : INDEX, float4 color : COLOR) : SV_Target
{
    // CHECK: OpStore %factor
    // CHECK: InterpolateAtCentroid %in_var_COLOR
    [[vk::ext_storage_class(/* Private */ 6)]] float factor = to_float(index);
    return at_centroid(color) * load(address(factor));
}
