// What SPIR-V cannot do is named, where the entry point reaches it.
// RUN: not %hlslc -T vs_6_6 %s -Fo %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:

Texture2D image;
SamplerComparisonState compare;
ByteAddressBuffer bytes;

void unreached() { abort(); }

float4 main(uint id : SV_VertexID) : SV_Position
{
    uint status, local = 0;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'GatherCmpGreen' is not supported for SPIR-V
    image.GatherCmpGreen(compare, 0, 0);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: the status argument of 'Load' is not supported for this kind of buffer
    bytes.Load(0, status);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'InterlockedAdd' needs groupshared memory
    InterlockedAdd(local, 1);
    return 0;
}
