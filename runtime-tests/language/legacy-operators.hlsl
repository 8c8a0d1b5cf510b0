// Before HLSL 2021, && || and ?: work by component and evaluate both sides, and a loop's variable outlives it.
// --flags -HV 2018
// --expect output = 0 1 2 1 0 1 1 1 20 3
#include "../emit.hlsli"

static uint calls = 0;

bool touch()
{
    calls++;
    return true;
}

[numthreads(1, 1, 1)]
void main()
{
    bool yes = opaque(1), no = opaque(0);
    emit(no && touch());
    emit(yes || touch());
    emit(calls);
    bool2 mixed = bool2(yes, no);
    emit(mixed && yes);
    emit(mixed || !mixed);
    emit(mixed ? uint2(1, 2) : uint2(10, 20));
    for (uint i = 0; i < 3; i++) {
    }
    emit(i);
}
