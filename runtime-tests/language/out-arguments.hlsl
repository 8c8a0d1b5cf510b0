// Out arguments are written back through swizzles, elements and conversions.
// --expect output = int 2 1 8 0 7 float 7 8 int 1 12
#include "../emit.hlsli"

void exchange(inout int a, inout int b)
{
    int kept = a;
    a = b;
    b = kept;
}

void fill(out int2 pair) { pair = int2(7, 8); }
void addTen(inout int value) { value += 10; }

[numthreads(1, 1, 1)]
void main()
{
    int a = opaque(1), b = 2;
    exchange(a, b);
    emit(int2(a, b));
    int3 v = 0;
    fill(v.zx);
    emit(v);
    float2 converted;
    fill(converted);
    emit(converted);
    int values[2] = {1, 2};
    addTen(values[opaque(1)]);
    emit(int2(values[0], values[1]));
}
