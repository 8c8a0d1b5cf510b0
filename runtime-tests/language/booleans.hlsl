// A bool is 0 or 1 whatever it was made from, also when it comes from a buffer.
// --buffer flags = uint 7 0 0xffffffff 2
// --expect output = 1 0 1 1 1 2 0 1 0 0
// --expect flags = 1 1 0 1
#include "../emit.hlsli"

RWStructuredBuffer<bool4> flags;

[numthreads(1, 1, 1)]
void main()
{
    bool4 loaded = flags[0];
    emit(loaded);
    emit(loaded.x == loaded.w);
    emit(loaded.x + loaded.z);
    emit(!loaded);
    flags[0] = loaded;
    flags[0].yz = bool2(opaque(5), opaque(0));
}
