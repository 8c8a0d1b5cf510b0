// RUN: %hlslc -T cs_6_0 -fspv-preserve-bindings %s | FileCheck %s
// RUN: not %hlslc -T cs_6_0 -D OVERLAP %s 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK-DAG: OpMemberDecorate %type__Globals 0 Offset 52
float unplaced;
// CHECK-DAG: OpMemberDecorate %type__Globals 1 Offset 48
float high : register(c3);
// CHECK-DAG: OpMemberDecorate %type__Globals 2 Offset 16
float4 low : register(c1);

cbuffer Packed {
    // CHECK-DAG: OpMemberDecorate %type_Packed 0 Offset 40
    float2 uv : packoffset(c2.z);
    // CHECK-DAG: OpMemberDecorate %type_Packed 1 Offset 64
    float4 color : packoffset(c4);
#ifdef OVERLAP
    // ERROR: :[[@LINE+1]]:11: error: 'alpha' at offset 76 overlaps another member
    float alpha : packoffset(c4.w);
#endif
};

struct Draw {
    // CHECK-DAG: OpMemberDecorate %type_PushConstant_Draw 0 Offset 64
    [[vk::offset(64)]] uint material;
    // CHECK-DAG: OpMemberDecorate %type_PushConstant_Draw 1 Offset 68
    uint mesh;
};
[[vk::push_constant]] Draw draw;

[numthreads(1, 1, 1)]
void main()
{
}
