// What the shader's own SPIR-V asks for is declared where it remains, and the passes leave unknown instructions alone.
// RUN: %hlslc -T ps_6_0 -fspv-target-env=vulkan1.2 %s | FileCheck %s --implicit-check-not=Int8 --implicit-check-not=OpBitReverse

// CHECK-DAG: OpCapability ShaderClockKHR
// CHECK-DAG: OpCapability DenormPreserve
// CHECK-DAG: OpExtension "SPV_KHR_shader_clock"
// CHECK-DAG: OpExecutionMode %main DenormPreserve 32
// CHECK-DAG: OpDecorate %in_var_PLACE BuiltIn PointCoord
// CHECK-DAG: OpDecorate %out_var_SV_Target Location 5
// CHECK-DAG: OpDecorateString %data UserSemantic "results"
// CHECK-DAG: OpMemberDecorate %Sample 1 Offset 12
// CHECK-DAG: OpMemberDecorate %Sample 1 Volatile
// CHECK-DAG: OpDecorate [[SUM:%[0-9]+]] NoContraction
// CHECK-DAG: OpDecorate %gl_FragDepth BuiltIn FragDepth
[[vk::ext_capability(5055), vk::ext_extension("SPV_KHR_shader_clock"), vk::ext_instruction(5056)]]
uint2 read_clock(uint scope);
[[vk::ext_capability(/* Int8 */ 39), vk::ext_instruction(/* OpBitReverse */ 204)]] uint reverse(uint value);
[[vk::ext_decorate(/* NoContraction */ 42), vk::ext_instruction(/* OpFAdd */ 129)]] float add(float a, float b);
[[vk::ext_instruction(/* OpKill */ 252)]] void kill();
[[vk::ext_builtin_output(/* FragDepth */ 22)]] static float gl_FragDepth;

struct Sample {
    uint first;
    [[vk::ext_decorate(/* Offset */ 35, 12), vk::ext_decorate(/* Volatile */ 21)]] uint second;
};

[[vk::ext_decorate_string(/* UserSemantic */ 5635, "results")]] RWStructuredBuffer<Sample> data;

[[vk::ext_decorate(/* Location */ 30, 5)]]
float main([[vk::ext_decorate(/* BuiltIn */ 11, /* PointCoord */ 16)]] float2 place : PLACE) : SV_Target
{
    vk::ext_execution_mode(/* DenormPreserve */ 4459, 32);
    vk::ext_execution_mode(/* DepthReplacing */ 12);
    // CHECK: OpReadClockKHR %v2uint %uint_3
    // CHECK: OpReadClockKHR %v2uint %uint_3
    read_clock(vk::SubgroupScope);
    data[0].second = read_clock(vk::SubgroupScope).x;
    reverse(data[0].first);
    // CHECK: OpKill
    if (place.x < 0)
        kill();
    gl_FragDepth = place.y;
    // CHECK: [[SUM]] = OpFAdd %float %float_1 %float_2
    return add(1, 2);
}
