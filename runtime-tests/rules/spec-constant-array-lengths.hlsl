// Arrays whose lengths are different specialization constants with equal defaults have their own lengths.
// DXC: rejects a specialization constant as a length.
// --spec shortLength = 3
// --spec longLength = 9
// --expect output = 3 360 1500
#include "../emit.hlsli"

[[vk::constant_id(0)]] const uint shortLength = 2;
[[vk::constant_id(1)]] const uint longLength = 2;

groupshared uint first[shortLength];
groupshared uint second[longLength];
groupshared uint derived[shortLength * 2];

#define FILL(array, length, step) \
    for (i = 0; i < length; i++)  \
        array[i] = i * step;
#define EMIT_SUM(array, length)            \
    for (i = 0, sum = 0; i < length; i++)  \
        sum += array[i];                   \
    emit(sum);

[numthreads(1, 1, 1)]
void main()
{
    uint i, sum;
    FILL(first, shortLength, 1)
    FILL(second, longLength, 10)
    FILL(derived, shortLength * 2, 100)
    EMIT_SUM(first, shortLength)
    EMIT_SUM(second, longLength)
    EMIT_SUM(derived, shortLength * 2)
}
