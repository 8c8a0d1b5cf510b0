// An atomic operation needs the image's variable, so one that was never assigned is refused wherever it is held.
// RUN: not %hlslc -T cs_6_0 %s 2>&1 | FileCheck %s
// RUN: not %hlslc -T cs_6_0 -O0 %s 2>&1 | FileCheck %s
// RUN: not %hlslc -T cs_6_0 -D IMAGE=local %s 2>&1 | FileCheck %s
// RUN: not %hlslc -T cs_6_0 -D IMAGE=holder.texels -O0 %s 2>&1 | FileCheck %s

#ifndef IMAGE
#define IMAGE global
#endif

struct Holder { RWBuffer<uint> texels; };
static RWTexture1D<uint> global;

[numthreads(4, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    RWTexture1D<uint> local;
    Holder holder;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this resource is used before anything is assigned to it
    InterlockedAdd(IMAGE[0], thread);
}
