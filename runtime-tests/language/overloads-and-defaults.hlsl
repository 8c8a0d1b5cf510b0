// An exact match beats a conversion, a shape beats a spread, and missing arguments take their defaults.
// --expect output = 1 2 3 4 5 4 123 153 156
#include "../emit.hlsli"

struct Tag {
    int unused;
};

uint which(int) { return 1; }
uint which(uint) { return 2; }
uint which(float) { return 3; }
uint which(float3) { return 4; }
uint which(Tag) { return 5; }

uint digits(uint a, uint b = 2, uint c = 3);

[numthreads(1, 1, 1)]
void main()
{
    Tag tag = {0};
    emit(uint3(which(opaque(1)), which(1u), which(1.0f)));
    emit(uint3(which(float3(1, 2, 3)), which(tag), which(int3(1, 2, 3))));
    emit(uint3(digits(1), digits(1, 5), digits(1, 5, 6)));
}

uint digits(uint a, uint b, uint c)
{
    return a * 100 + b * 10 + c;
}
