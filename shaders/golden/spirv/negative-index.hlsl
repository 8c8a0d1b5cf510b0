// Unrolling makes an index constant and out of range under a test that it cannot fold.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s

// CHECK: OpAccessChain %_ptr_Uniform_v4float %_Globals %int_0 %uint_4294967295
float4 weights[2];

float4 main(int first : FIRST) : SV_Target
{
    float4 sum = 0;
    float local[2] = {1, first};
    [unroll] for (int i = -1; i < 5; i++) {
        if (i >= first && i < first + 2)
            sum += weights[i] + local[i] + sum[i];
    }
    return sum;
}
