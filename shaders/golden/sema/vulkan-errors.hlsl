// Misused buffer pointers and inline SPIR-V declarations.
// RUN: not %hlslc -T cs_6_0 %s -Fo %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:

[[vk::ext_builtin_input(24)]] static const uint3 groups;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the built-in 24 cannot be both an input and an output
[[vk::ext_builtin_output(24)]] static uint3 written;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a built-in input must be const
[[vk::ext_builtin_input(26)]] static uint3 group;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a buffer pointer's alignment must be a power of two
static vk::BufferPointer<float, 3> odd;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a buffer pointer cannot point to a 'Texture2D
static vk::BufferPointer<Texture2D<float> > image;

[[vk::ext_instruction(61)]] float load([[vk::ext_reference]] float place, [[vk::ext_literal]] uint mask);

[numthreads(1, 1, 1)]
void main(uint index : SV_GroupIndex)
{
    vk::BufferPointer<float, 8> pointer = vk::BufferPointer<float, 8>(64);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot implicitly convert
    vk::BufferPointer<float, 4> looser = pointer;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: a buffer pointer cannot be cast to a greater alignment
    vk::reinterpret_pointer_cast<float, 16>(pointer);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'int' is not a base of 'float'
    vk::static_pointer_cast<int>(pointer);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: cannot convert
    uint lower = (uint)pointer;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this argument is passed by reference
    load(1.5, 0);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this operand must be a constant scalar
    load(pointer.Get(), index);
}
