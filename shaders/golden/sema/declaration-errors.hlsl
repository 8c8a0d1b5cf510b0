// Declarations and statements that HLSL does not allow.
// RUN: not %hlslc -T cs_6_6 %s -Fo %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'Node' is an incomplete type
struct Node { Node next; };
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the width of this bit field must be from 1 to 32
struct Bits { uint wide : 33; };
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'operator+=' cannot be overloaded
struct Sum { void operator+=(Sum other) {} };
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this needs a 'u' register, not a 't' register
RWBuffer<float> output : register(t0);
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'float4x4' cannot be the element of a Texture2D
Texture2D<float4x4> matrices;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: groupshared memory cannot hold resources
groupshared Texture2D sharedTexture;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: an array's length must be positive
static float lengths[0];
[[vk::constant_id(0)]] const uint count = 2;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'float[specialized]' cannot be built from a list
static float specialized[count] = {1, 2};
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the static assertion failed: padded
_Static_assert(sizeof(float3) == 16, "padded");

int unfinished(int x)
{
    if (x)
        return 1;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'unfinished' can reach its end without returning a value
}

[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'break' is not in a loop or a switch
    break;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this attribute contradicts another
    [unroll] [loop] for (;;) {}
    switch (id) {
    case 1:
        int first = 1;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this label jumps past the initialization of 'first'
    case 2:
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the switch already has this label
    case 1 + 1:
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a case label must be an integer constant, and a specialization constant is not known until later
    case count:
        break;
    }
}
