// Wave operations over four threads, which fit in one wave on every device.
// --flags -fspv-target-env=vulkan1.1
// --expect output =
//     10 24 4 0 1 3 1 2 5 1 0 2
//     10 24 4 1 1 3 1 2 5 0 1 1
//     10 24 4 3 1 3 1 2 5 0 1 4
//     10 24 4 6 1 3 1 2 5 0 2 3
RWStructuredBuffer<uint4> output;

[numthreads(4, 1, 1)]
void main()
{
    uint lane = WaveGetLaneIndex(), value = lane + 1;
    bool odd = value & 1;
    output[3 * lane] =
        uint4(WaveActiveSum(value), WaveActiveProduct(value), WaveActiveMax(value), WavePrefixSum(value));
    output[3 * lane + 1] =
        uint4(WaveReadLaneFirst(value), WaveReadLaneAt(value, 2), WaveActiveAnyTrue(odd), WaveActiveCountBits(odd));
    output[3 * lane + 2] =
        uint4(WaveActiveBallot(odd).x, WaveIsFirstLane(), WavePrefixCountBits(odd), WaveReadLaneAt(value, lane ^ 1));
}
