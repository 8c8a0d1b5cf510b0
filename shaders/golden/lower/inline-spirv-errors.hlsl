// Invalid SPIR-V that the shader wrote itself is an error at its line.
// RUN: not %hlslc -T cs_6_0 -E mistyped %s 2>&1 | FileCheck %s --check-prefix=MISTYPED
// RUN: not %hlslc -T cs_6_0 -E too_few %s 2>&1 | FileCheck %s --check-prefix=FEW
// RUN: not %hlslc -T cs_6_0 -E unknown -O0 %s 2>&1 | FileCheck %s --check-prefix=UNKNOWN
// RUN: not %hlslc -T cs_6_0 -E bad_type %s 2>&1 | FileCheck %s --check-prefix=TYPE
// RUN: not %hlslc -T cs_6_0 -E bad_mode %s 2>&1 | FileCheck %s --check-prefix=MODE
// RUN: not %hlslc -T cs_6_0 -E short_mode %s 2>&1 | FileCheck %s --check-prefix=SHORT
// RUN: not %hlslc -T cs_6_0 -E bad_capability %s 2>&1 | FileCheck %s --check-prefix=CAPABILITY
RWStructuredBuffer<uint> data;

[[vk::ext_instruction(/* OpIAdd */ 128)]] uint add(uint a, uint b);
[[vk::ext_instruction(/* OpFAdd */ 129)]] uint add_floats(uint a, uint b);
[[vk::ext_instruction(/* OpIAdd */ 128)]] uint add_one(uint a);
[[vk::ext_instruction(3999)]] uint nothing(uint a);

[numthreads(1, 1, 1)]
void mistyped()
{
    data[0] = add(data[0], 1);
    // MISTYPED: :[[@LINE+1]]:{{[0-9]+}}: error: the shader's inline SPIR-V is invalid: Expected floating
    data[1] = add_floats(data[1], 1);
    data[2] = add(data[2], 1);
}

[numthreads(1, 1, 1)]
void too_few()
{
    data[0] = add(data[0], 1);
    // FEW: :[[@LINE+1]]:{{[0-9]+}}: error: the shader's inline SPIR-V is invalid:
    data[1] = add_one(data[1]);
}

[numthreads(1, 1, 1)]
void unknown()
{
    data[0] = add(data[0], 1);
    // UNKNOWN: :[[@LINE+1]]:{{[0-9]+}}: error: the shader's inline SPIR-V is invalid: Invalid opcode: 3999
    data[1] = nothing(data[1]);
}

// TYPE: :[[@LINE+1]]:{{[0-9]+}}: error: the shader's inline SPIR-V is invalid:
typedef vk::SpirvType<23, 20, 4, uint, vk::Literal<vk::integral_constant<uint, 5> > > Five;
[[vk::ext_instruction(/* OpUndef */ 1)]] Five five();

[numthreads(1, 1, 1)]
void bad_type()
{
    data[0] = add(data[0], 1);
    five();
}

[numthreads(1, 1, 1)]
void bad_mode()
{
    data[0] = add(data[0], 1);
    // MODE: :[[@LINE+1]]:{{[0-9]+}}: error: the shader's inline SPIR-V is invalid:
    vk::ext_execution_mode(/* OriginUpperLeft */ 7);
}

[numthreads(1, 1, 1)]
void short_mode()
{
    // SHORT: :[[@LINE+1]]:{{[0-9]+}}: error: the shader's inline SPIR-V is invalid:
    vk::ext_execution_mode(/* LocalSizeHint, which takes three operands */ 18, 1);
}

// CAPABILITY: :[[@LINE+1]]:{{[0-9]+}}: error: the shader's inline SPIR-V is invalid: Invalid capability
[[vk::ext_capability(999)]]
[numthreads(1, 1, 1)]
void bad_capability() { data[0] = add(data[0], 1); }
