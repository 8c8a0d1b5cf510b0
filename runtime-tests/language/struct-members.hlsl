// An anonymous struct's members are the outer struct's; signed and unsigned bit fields do not share a word; a cast
// sees a word of bit fields whole; and arrays with the same leaves convert.
// DXC: gives 4 as the size of Signs, although its buffers hold two words.
// --expect output = int 1 2 3  8 3 1  4
#include "../emit.hlsli"

struct Outer {
    int first;
    struct { int inner; };
    int last;
};

struct Signs { uint a : 4; int b : 4; };
struct Nibbles { uint low : 4; uint high : 4; };

[numthreads(1, 1, 1)]
void main()
{
    Outer outer = {1, opaque(2), 3};
    emit(int3(outer.first, outer.inner, outer.last));

    Nibbles nibbles = (Nibbles)opaque(0x13u);
    emit(int3(sizeof(Signs), nibbles.low, nibbles.high));

    int flat[4] = {1, 2, 3, opaque(4)};
    int2 pairs[2] = flat;
    emit(pairs[1].y);
}
