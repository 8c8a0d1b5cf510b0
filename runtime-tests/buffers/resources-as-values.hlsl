// Resources pass through locals, statics, structs, parameters and results.
// --buffer first = 1
// --buffer second = 2
// --image picture = 1x1 3 0 0 0
// --expect output = 1 2 2 3
#include "../emit.hlsli"

StructuredBuffer<uint> first, second;
Texture2D<uint4> picture;
static StructuredBuffer<uint> alias = second;

struct Material {
    Texture2D<uint4> image;
    uint read() { return image[uint2(0, 0)].x; }
};

uint front(StructuredBuffer<uint> buffer) { return buffer[0]; }
StructuredBuffer<uint> choose() { return second; }

[numthreads(1, 1, 1)]
void main()
{
    StructuredBuffer<uint> local = first;
    emit(uint3(front(local), front(alias), front(choose())));
    Material material;
    material.image = picture;
    emit(material.read());
}
