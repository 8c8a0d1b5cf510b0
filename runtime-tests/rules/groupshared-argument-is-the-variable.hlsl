// A callee's barrier and atomic act on the groupshared variable that it was given, not on a copy.
// DXC: rejects an atomic on a parameter.
// --expect output = 1 2 3 4 5 6 7 0 28
RWStructuredBuffer<uint> output;
groupshared uint slots[8];
groupshared uint total;

uint exchange(inout uint cells[8], uint thread)
{
    cells[thread] = thread;
    GroupMemoryBarrierWithGroupSync();
    return cells[(thread + 1) % 8];
}

void accumulate(inout uint sum, uint amount)
{
    InterlockedAdd(sum, amount);
}

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    if (thread == 0)
        total = 0;
    output[thread] = exchange(slots, thread);
    accumulate(total, thread);
    GroupMemoryBarrierWithGroupSync();
    if (thread == 0)
        output[8] = total;
}
