// ARGS: -T ps_6_6 -fspv-flatten-resource-arrays -fspv-reflect -fspv-use-vulkan-memory-model
RWStructuredBuffer<uint> lists[3];
static uint chosen;
float main() : SV_Target
{
    RWStructuredBuffer<uint> copy[3] = lists;
    copy[0].IncrementCounter();
    return copy[chosen][0];
}
