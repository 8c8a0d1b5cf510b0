// Swizzles read, repeat, reorder and write components, also of scalars and through other swizzles.
// --expect output = int 4 3 2 1 2 2 1
//     20 2 10 4
//     2 20 11 5
//     7 7 7 11 2 99 11 5
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    int4 v = int4(opaque(1), 2, 3, 4);
    emit(v.wzyx);
    emit(v.ggr);
    v.zx = int2(10, 20);
    emit(v);
    v.xy = v.yx;
    v.zw += 1;
    emit(v);
    int scalar = 7;
    emit(scalar.xxx);
    emit(v.wzy.y);
    v[opaque(1)] = 99;
    emit(v);
}
