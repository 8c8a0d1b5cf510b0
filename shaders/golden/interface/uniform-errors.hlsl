// RUN: not %hlslc -T cs_6_0 %s 2>&1 | FileCheck %s
// RUN: not %hlslc -T cs_6_0 -D WHEN_USED %s 2>&1 | FileCheck %s --check-prefix=USED

#ifndef WHEN_USED
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'vk::binding' applies only to resources
[[vk::binding(1)]] float loose;

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'vk::counter_binding' applies only to
[[vk::counter_binding(1)]] StructuredBuffer<float> uncounted;

struct Mixed {
    Texture2D map;
    float scale;
};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a uniform struct cannot hold both resources and numbers
Mixed mixed;

cbuffer Straddling {
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a 'float3' cannot start at this component
    float3 wide : packoffset(c0.z);
};
#endif

struct Misaligned {
    // USED: :[[@LINE+1]]:{{[0-9]+}}: error: in this layout, 'value' cannot start at offset 6; the next that it can have is 8
    [[vk::offset(6)]] uint value;
};
RWStructuredBuffer<Misaligned> records;

[numthreads(1, 1, 1)]
void main()
{
    records[0].value = 1;
}
