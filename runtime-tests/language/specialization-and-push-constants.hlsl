// Specialization constants take the host's values or keep their own; push constants are packed tightly.
// --spec count = -3
// --spec 1 = 2.5
// --spec enabled = false
// --push uint 7 float 1.5 2.5 uint 8 9
// --expect output = int -3 float 2.5 uint 0 11 7 float 1.5 2.5 uint 9
#include "../emit.hlsli"

[[vk::constant_id(0)]] const int count = 1;
[[vk::constant_id(1)]] const float scale = 1;
[[vk::constant_id(2)]] const bool enabled = true;
[[vk::constant_id(3)]] const uint untouched = 11;

struct Push {
    uint first;
    float2 second;
    uint rest[2];
};
[[vk::push_constant]] Push push;

[numthreads(1, 1, 1)]
void main()
{
    emit(count);
    emit(scale);
    emit(uint3(enabled, untouched, push.first));
    emit(push.second);
    emit(push.rest[1]);
}
