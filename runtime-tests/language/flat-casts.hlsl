// A cast between aggregates converts scalar by scalar, and a cast from a scalar fills every one.
// --expect output = int 1 2 3 float 7 7 7 4 5 6
#include "../emit.hlsli"

struct Floats {
    float a;
    float2 b;
};
struct Integers {
    int2 a;
    int b;
};

[numthreads(1, 1, 1)]
void main()
{
    Floats floats = {opaque(1.5f), 2.5, 3.5};
    Integers integers = (Integers)floats;
    emit(int3(integers.a, integers.b));
    floats = (Floats)opaque(7);
    emit(float3(floats.a, floats.b));
    float values[3] = {4, 5, 6};
    floats = (Floats)values;
    emit(float3(floats.a, floats.b));
}
