// A store changes only its own bytes: an element that goes to `inout` is not copied back, and a half spares the other.
// --flags -T cs_6_2 -enable-16bit-types
// --buffer units = 0*8
// --buffer singles = 0xffffffff*2
// --buffer triples = 0x55555555*6
// --expect units = 100 1 101 1 102 1 103 1
// --expect singles = 0x00020001 0x00040003
// --expect triples = 0x00010000 0x00030002 0x00050004 0x00070006 0x00090008 0x000b000a
struct Unit { uint life, hits; };
RWStructuredBuffer<Unit> units;
RWByteAddressBuffer singles, triples;

void update(inout Unit unit, uint i)
{
    unit.life = 100 + i;
    InterlockedAdd(units[(i + 1) % 4].hits, 1);
}

[numthreads(4, 1, 1)]
void main(uint i : SV_GroupIndex)
{
    update(units[i], i);
    singles.Store<uint16_t>(i * 2, uint16_t(i + 1));
    triples.Store<uint16_t3>(i * 6, uint16_t3(i * 3 + uint3(0, 1, 2)));
}
