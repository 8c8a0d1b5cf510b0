// ARGS: -T ps_6_6 -fspv-flatten-resource-arrays -fspv-reflect
RWStructuredBuffer<uint> buffers[2];

uint main() : SV_Target
{
    return buffers[0].IncrementCounter() + buffers[1][0];
}
