// Counting the trips of loops that turn out too long is limited. After that, only short loops are unrolled.
// RUN: %hlslc -T cs_6_0 -D COPIES=1 %s | FileCheck %s --check-prefix=FEW --implicit-check-not=OpLoopMerge
// RUN: %hlslc -T cs_6_0 -D COPIES=70 %s | FileCheck %s --check-prefix=MANY --implicit-check-not=OpLoopMerge

// FEW: OpLoopMerge
// MANY-COUNT-71: OpLoopMerge
RWStructuredBuffer<uint> output;

[numthreads(1, 1, 1)]
void main()
{
    [unroll] for (uint copy = 0; copy < COPIES; copy++) {
        [unroll] for (uint i = 0; i < 100000; i++)
            output[i] = copy;
    }
    [unroll] for (uint j = 0; j < 300; j++)
        output[j] += 1;
    [unroll] for (uint k = 0; k < 200; k++)
        output[k] *= 3;
}
