// The shader's own instructions: values, literals, references, types, constants and a built-in.
// --buffer data = 0xf0 3 0 0 0 0 0 0 0 0 0
// --expect data = 0xf0 13 4 3 3 7 0xfffffff0 42 1 9 11
RWStructuredBuffer<uint> data : register(u0);

template <uint word>
using Word = vk::Literal<vk::integral_constant<uint, word> >;
template <typename T>
using LocalPointer = vk::SpirvOpaqueType</* OpTypePointer */ 32, Word</* Function */ 7>, T>;
using Pair = vk::SpirvType</* OpTypeVector */ 23, 8, 8, uint, Word<2> >;

[[vk::ext_builtin_input(/* NumWorkgroups */ 24)]] static const uint3 groups;

[[vk::ext_instruction(/* OpBitCount */ 205)]] uint count(uint value);
[[vk::ext_instruction(/* UMin */ 38, "GLSL.std.450")]] uint least(uint a, uint b);
[[vk::ext_instruction(/* OpAtomicIAdd */ 234)]] uint add([[vk::ext_reference]] uint place, uint scope, uint semantics, uint amount);
[[vk::ext_instruction(/* OpCompositeConstruct */ 80)]] Pair pair(uint a, uint b);
[[vk::ext_instruction(/* OpCompositeExtract */ 81)]] uint part(Pair whole, [[vk::ext_literal]] uint index);
[[vk::ext_instruction(/* OpConstant */ 43)]] uint constant([[vk::ext_literal]] uint bits);
[[vk::ext_instruction(/* OpCopyObject */ 83)]] LocalPointer<uint> address([[vk::ext_reference]] uint place);
[[vk::ext_instruction(/* OpStore */ 62)]] void store(LocalPointer<uint> pointer, uint value);
[[vk::ext_instruction(/* OpStore */ 62)]] void assign([[vk::ext_reference]] uint2 place, uint2 value);

uint add_in(uint scope, [[vk::ext_reference]] uint place) { return add(place, scope, 0, 10); }

[numthreads(1, 1, 1)]
void main()
{
    data[2] = count(data[0]);
    data[3] = least(data[0], data[1]);
    data[4] = add_in(vk::DeviceScope, data[1]);
    data[5] = part(pair(data[0], 7), 1);
    data[6] = constant(0xfffffff0);

    uint local = 1;
    LocalPointer<uint> pointer = address(local);
    local = 2;
    store(pointer, 42);
    data[7] = local;
    data[8] = groups.x;

    uint3 lanes = 0;
    assign(lanes.zx, uint2(9, 8));
    data[9] = lanes.z;

    // The pointer takes the storage class of what it points to.
    store(address(data[10]), 11);
}
