// Each thread's ids agree with its place in the dispatch.
// --groups 2,1,2
// --expect output =
//     0 1010 100001 101011 102 1112 100103 101113
//     10000000 10001010 10100001 10101011 10000102 10001112 10100103 10101113
RWStructuredBuffer<uint> output;

[numthreads(2, 2, 1)]
void main(uint3 thread : SV_DispatchThreadID, uint3 group : SV_GroupID, uint2 local : SV_GroupThreadID,
          uint index : SV_GroupIndex)
{
    output[thread.z * 8 + thread.y * 4 + thread.x] =
        group.z * 10000000 + group.x * 100001 + local.x * 1000 + local.y * 100 + (index & 1) * 10 + (index & 2);
}
