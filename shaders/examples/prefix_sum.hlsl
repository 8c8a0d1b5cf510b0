// The running totals of an array, in three dispatches: each group sums its own block, one group sums the blocks'
// totals, and every block then adds the total of those before it. One group takes 256 values.
//
// --stage cs_6_0:scan_blocks
// --stage cs_6_0:scan_totals
// --stage cs_6_0:add_totals
// --buffer values = 3 1 4 1 5 9 2 6 5 3
// --print values

static const uint BLOCK = 256;

RWStructuredBuffer<uint> values;
RWStructuredBuffer<uint> totals; // one for each block

groupshared uint partial[BLOCK];

// Returns the sum of the values of this thread and of all before it. The whole group must call it.
uint scanGroup(uint thread, uint value)
{
    for (uint reach = 1; reach < BLOCK; reach *= 2) {
        partial[thread] = value;
        GroupMemoryBarrierWithGroupSync();
        if (thread >= reach)
            value += partial[thread - reach];
        GroupMemoryBarrierWithGroupSync();
    }
    return value;
}

uint valueCount()
{
    uint count, stride;
    values.GetDimensions(count, stride);
    return count;
}

[numthreads(BLOCK, 1, 1)]
void scan_blocks(uint3 id : SV_DispatchThreadID, uint3 block : SV_GroupID, uint thread : SV_GroupIndex)
{
    bool inside = id.x < valueCount();
    uint sum = scanGroup(thread, inside ? values[id.x] : 0);
    if (inside)
        values[id.x] = sum;
    if (thread == BLOCK - 1)
        totals[block.x] = sum;
}

groupshared uint carried;

[numthreads(BLOCK, 1, 1)]
void scan_totals(uint thread : SV_GroupIndex)
{
    uint blocks = (valueCount() + BLOCK - 1) / BLOCK;
    uint before = 0;
    for (uint start = 0; start < blocks; start += BLOCK) {
        uint index = start + thread;
        uint sum = before + scanGroup(thread, index < blocks ? totals[index] : 0);
        if (index < blocks)
            totals[index] = sum;
        if (thread == BLOCK - 1)
            carried = sum;
        GroupMemoryBarrierWithGroupSync();
        before = carried;
    }
}

[numthreads(BLOCK, 1, 1)]
void add_totals(uint3 id : SV_DispatchThreadID, uint3 block : SV_GroupID)
{
    if (block.x > 0 && id.x < valueCount())
        values[id.x] += totals[block.x - 1];
}
