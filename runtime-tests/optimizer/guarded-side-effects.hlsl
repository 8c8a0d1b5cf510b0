// A cheap-looking branch keeps its store, its atomic and its call behind the condition.
// --expect words = 0 0 0 7 1
#include "../emit.hlsli"

RWStructuredBuffer<uint> words;

uint mark(uint index) { return words[index] = 7; }

[numthreads(1, 1, 1)]
void main()
{
    bool no = opaque(0);
    [flatten] if (no)
        words[0] = 1;
    [flatten] if (no)
        InterlockedAdd(words[1], 1);
    uint unused = no ? mark(2) : mark(3);
    InterlockedAdd(words[4], 1, unused);
}
