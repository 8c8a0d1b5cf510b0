// Variables that exchange values in a loop are all updated at once, and keep their last values after it.
// --expect output = 2 3 1 55 89 34
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    uint a = 1, b = 2, c = 3;
    for (int i = 0; i < opaque(4); i++) {
        uint kept = a;
        a = b;
        b = c;
        c = kept;
    }
    emit(uint3(a, b, c));

    uint2 pair = uint2(0, 1);
    uint previous;
    do {
        previous = pair.x;
        pair = uint2(pair.y, pair.x + pair.y);
    } while (pair.x < opaque(50u));
    emit(uint3(pair, previous));
}
