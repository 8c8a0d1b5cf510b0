// RelaxedPrecision marks min16 values alone, and `mad` is never contracted, though what feeds it may be.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=RelaxedPrecision --implicit-check-not=NoContraction

// CHECK: OpDecorate [[SQUARE:%[0-9]+]] RelaxedPrecision
// CHECK: OpDecorate [[FUSED:%[0-9]+]] NoContraction
// CHECK: [[SQUARE]] = OpFMul
// CHECK: [[FUSED]] = OpExtInst %float {{%[0-9]+}} Fma
ByteAddressBuffer bytes;

min16float halve(inout float2 wide) { wide.x *= 0.5; return 1; }

float main(uint i : I, float3 wide : WIDE) : SV_Target
{
    min16float small = bytes.Load<min16float>(i * 4);
    halve(wide.yz);
    return mad(wide.x + wide.y, wide.z, small * small);
}
