// In HLSL 2021, && || and ?: evaluate only what they need, while and(), or() and select() evaluate everything.
// --expect output = 0 1 6 1
//     0 1 1 3
//     1 20 3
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
    emit(yes ? 5u + touch() : 7u + touch());
    emit(calls);
    emit(and(no, touch()));
    emit(or(yes, touch()));
    emit(and(yes, yes));
    emit(calls);
    emit(select(bool3(yes, no, yes), uint3(1, 2, 3), uint3(10, 20, 30)));
}
