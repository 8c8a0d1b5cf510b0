// Registers, spaces, shifts and vk::binding put each buffer where the host expects it.
// --flags -fvk-t-shift 10 0 -fvk-b-shift 20 1
// --buffer 0.13 = 1
// --buffer 1.3 = 2
// --buffer 1.22 = 3
// --buffer 2.7 = 4
// --expect 0.5 = 1 2 3 4
StructuredBuffer<uint> shifted : register(t3);
StructuredBuffer<uint> spaced : register(t3, space1);
cbuffer Constants : register(b2, space1) {
    uint constant;
};
[[vk::binding(7, 2)]] StructuredBuffer<uint> explicitly : register(t9);
RWStructuredBuffer<uint4> output : register(u5);

[numthreads(1, 1, 1)]
void main()
{
    output[0] = uint4(shifted[0], spaced[0], constant, explicitly[0]);
}
