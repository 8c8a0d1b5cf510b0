// Builds that put DXC's own cooperative matrix header on their include path need the one built-in that it declares.
// RUN: %hlslc -T cs_6_0 -fspv-target-env=vulkan1.3 %s -Fo %t.spv
// RUN: od -An -v -tx4 -w4 %t.spv | FileCheck %s

// OpCooperativeMatrixLengthKHR, of four words, which an older disassembler does not know.
// CHECK: 0004116c
template <uint value>
using Id = vk::integral_constant<uint, value>;
using Matrix [[vk::ext_capability(6022), vk::ext_capability(5345), vk::ext_extension("SPV_KHR_cooperative_matrix")]] =
    vk::SpirvOpaqueType<4456, float, Id<3>, Id<8>, Id<8>, Id<2> >;

template <class T> uint __builtin_spv_CooperativeMatrixLengthKHR();

RWStructuredBuffer<uint> result;

[numthreads(32, 1, 1)]
void main() { result[0] = __builtin_spv_CooperativeMatrixLengthKHR<Matrix>(); }
