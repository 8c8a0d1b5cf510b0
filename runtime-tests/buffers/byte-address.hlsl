// Byte-address buffers load and store words, vectors and structs at any multiple of four.
// --buffer source = 10 11 12 13 float 1.5 2.5
// --buffer target = 0*8
// --expect output = 11 11 12 13 24 13 float 1.5 2.5
// --expect target = 0 1 2 3 13 float 1.5 2.5 uint 0
#include "../emit.hlsli"

struct Record {
    uint id;
    float2 position;
};
ByteAddressBuffer source;
RWByteAddressBuffer target;

[numthreads(1, 1, 1)]
void main()
{
    emit(source.Load(4));
    emit(source.Load3(opaque(4u)));
    uint size;
    source.GetDimensions(size);
    emit(size);
    Record record = source.Load<Record>(12);
    emit(record.id);
    emit(record.position);
    target.Store3(4, uint3(1, 2, 3));
    target.Store<Record>(16, record);
}
