// Braces mean nothing inside an initializer list: its scalars are dealt out in order, and converted.
// --expect output = float 1 2 int 3 4 5 float 6
//     float 1 2 3 4 5 6 int 0 0
#include "../emit.hlsli"

struct Inner {
    int values[3];
};
struct Outer {
    float2 position;
    Inner inner;
    float last;
};

[numthreads(1, 1, 1)]
void main()
{
    float3 middle = float3(2, 3, opaque(4.5f));
    Outer outer = {1, middle, {{5}, 6}};
    emit(outer.position);
    emit(int3(outer.inner.values[0], outer.inner.values[1], outer.inner.values[2]));
    emit(outer.last);

    float3 unsized[] = {outer};
    emit(unsized[0]);
    emit(unsized[1]);
    Outer zero = (Outer)0;
    emit(int2(zero.inner.values[opaque(2)], zero.last));
}
