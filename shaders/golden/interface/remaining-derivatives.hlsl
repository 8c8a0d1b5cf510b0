// Only a derivative that remains limits the stage and asks for a grouping of the threads.
// RUN: %hlslc -T vs_6_0 -E vertex -DSMOOTH=false %s | FileCheck %s --implicit-check-not=OpDPdx
// RUN: %hlslc -T vs_6_0 -E vertex -DSMOOTH=false -O0 %s | FileCheck %s --implicit-check-not=OpDPdx
// RUN: %hlslc -T cs_6_0 -E compute -DSMOOTH=false %s | FileCheck %s --implicit-check-not=DerivativeGroup
// RUN: %hlslc -T cs_6_0 -E compute -DSMOOTH=true -O0 %s | FileCheck %s --check-prefix=QUADS
// RUN: not %hlslc -T vs_6_0 -E vertex -DSMOOTH=true -O0 %s 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: OpEntryPoint
// QUADS: OpExecutionMode %compute DerivativeGroupQuads
float slope(float height, bool isSmooth)
{
    // ERROR: :[[@LINE+1]]:{{[0-9]+}}: error: this needs derivatives
    return isSmooth ? ddx(height) : height;
}

float4 vertex(float height : HEIGHT) : SV_Position { return slope(height, SMOOTH); }

RWStructuredBuffer<float> heights;

[numthreads(2, 2, 1)]
void compute(uint i : SV_GroupIndex) { heights[i] = slope(heights[i], SMOOTH); }
