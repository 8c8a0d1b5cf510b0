// In a thread group that is wide and high, a quad is a square of threads.
// --flags -fspv-target-env=vulkan1.1
// --expect across = 4 5 6 7 0 1 2 3
// --expect diagonal = 5 4 7 6 1 0 3 2
// --expect last = 5 5 7 7 5 5 7 7

RWStructuredBuffer<uint> across, diagonal, last;

[numthreads(4, 2, 1)]
void main(uint3 thread : SV_GroupThreadID)
{
    uint index = thread.y * 4 + thread.x;
    across[index] = QuadReadAcrossY(index);
    diagonal[index] = QuadReadAcrossDiagonal(index);
    last[index] = QuadReadLaneAt(index, 3);
}
