// Operations on bits that the shader spells out in SPIR-V are folded and shared, unless they are mistyped or need more.
// RUN: %hlslc -T cs_6_0 -E folded %s | FileCheck %s --check-prefix=FOLDED
// RUN: %hlslc -T cs_6_0 -E merged %s | FileCheck %s --check-prefix=MERGED
// RUN: %hlslc -T cs_6_0 -E needy %s | FileCheck %s --check-prefix=NEEDY
// RUN: not %hlslc -T cs_6_0 -E mistyped %s 2>&1 | FileCheck %s --check-prefix=MISTYPED
RWStructuredBuffer<uint> data;

template <typename T, typename U>
[[vk::ext_instruction(/* OpBitcast */ 124)]] T bitcast(U value);
template <typename T>
[[vk::ext_instruction(/* OpBitFieldUExtract */ 203)]] T field(T value, uint offset, uint count);
[[vk::ext_instruction(/* OpIsInf */ 157)]] bool is_infinite(float value);
[[vk::ext_instruction(/* OpSelect */ 169)]] uint choose(bool condition, uint yes, uint no);
[[vk::ext_capability(/* Int64 */ 11), vk::ext_instruction(/* OpBitCount */ 205)]] uint needy_count(uint value);

// FOLDED: OpLabel
// FOLDED-NEXT: OpAccessChain
// FOLDED-NEXT: OpStore {{.*}} %uint_128
// FOLDED-NEXT: OpReturn
[numthreads(1, 1, 1)]
void folded()
{
    data[0] = choose(is_infinite(2), 0, field(bitcast<uint, float>(2), 23, 8));
}

// MERGED: [[FIELD:%[0-9]+]] = OpBitFieldUExtract
// MERGED-NEXT: OpIMul %uint [[FIELD]] [[FIELD]]
[numthreads(1, 1, 1)]
void merged(uint index : SV_DispatchThreadID)
{
    data[0] = field(index, 4, 4) * field(index, 4, 4);
}

// NEEDY: OpCapability Int64
// NEEDY: OpBitCount %uint %uint_7
[numthreads(1, 1, 1)]
void needy()
{
    data[0] = needy_count(7);
}

[numthreads(1, 1, 1)]
void mistyped()
{
    // MISTYPED: :[[@LINE+1]]:{{[0-9]+}}: error: the shader's inline SPIR-V is invalid:
    data[0] = field<float>(2, 23, 8);
}
