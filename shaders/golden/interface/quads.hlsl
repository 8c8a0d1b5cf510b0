// Quad operations ask for a grouping of the threads where it matters, or where its extension is named.
// RUN: %hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -D SIZE=8,8 %s | FileCheck %s --check-prefixes=NEWER,SQUARES
// RUN: %hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -D SIZE=8,8 -fspv-extension=SPV_NV_compute_shader_derivatives %s | FileCheck %s --check-prefixes=OLDER,SQUARES
// RUN: %hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -D SIZE=8,8 -D "READ=QuadReadLaneAt(o[i], 1)" %s | FileCheck %s --check-prefix=SQUARES
// RUN: %hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -D SIZE=8,8 -D "READ=QuadAny(o[i] > 0)" %s | FileCheck %s --check-prefix=SQUARES
// RUN: %hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -D SIZE=8,8 -fspv-extension=KHR %s | FileCheck %s --check-prefixes=NEWER,SQUARES
// RUN: %hlslc -T cs_6_7 -D SIZE=8,8 -D "READ=ddx(o[i])" -fspv-extension=KHR %s | FileCheck %s --check-prefixes=NEWER,SQUARES
// RUN: %hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -D SIZE=64,1 -fspv-extension=SPV_KHR_compute_shader_derivatives %s | FileCheck %s --check-prefixes=NEWER,ROWS
// RUN: %hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -D SIZE=64,1 %s | FileCheck %s --check-prefix=NONE
// RUN: %hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -D SIZE=2,8 %s | FileCheck %s --check-prefix=NONE
// RUN: %hlslc -T cs_6_7 -fspv-target-env=vulkan1.1 -D SIZE=4,3 %s | FileCheck %s --check-prefix=NONE

// OLDER: OpExtension "SPV_NV_compute_shader_derivatives"
// NEWER: OpExtension "SPV_KHR_compute_shader_derivatives"
// SQUARES: OpExecutionMode %main DerivativeGroupQuads
// ROWS: OpExecutionMode %main DerivativeGroupLinear
// NONE-NOT: DerivativeGroup
// NONE: OpGroupNonUniformQuadSwap

#ifndef READ
#define READ QuadReadAcrossY(o[i])
#endif

RWStructuredBuffer<float> o;

[numthreads(SIZE, 1)]
void main(uint i : SV_GroupIndex)
{
    o[i] = READ;
}
