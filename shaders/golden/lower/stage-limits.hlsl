// A stage's limits apply to the code that remains, at every level.
// RUN: for level in -O3 -O0 -fcgl; do %hlslc -T vs_6_6 $level -D WANTED=0 %s -Fo %t.spv || exit 1; done
// RUN: not %hlslc -T vs_6_6 -D WANTED=1 %s 2>&1 | FileCheck %s --check-prefix=DISCARD
// RUN: not %hlslc -T vs_6_6 -D WANTED=1 -fcgl %s 2>&1 | FileCheck %s --check-prefix=DISCARD
// RUN: not %hlslc -T vs_6_6 -D WANTED=2 -O0 %s 2>&1 | FileCheck %s --check-prefix=SHARED
// RUN: not %hlslc -T vs_6_6 -D WANTED=3 %s 2>&1 | FileCheck %s --check-prefix=RAY
// RUN: not %hlslc -T vs_6_6 -D WANTED=4 %s 2>&1 | FileCheck %s --check-prefix=BARRIER
groupshared float total[2];

float helper(int wanted, float x)
{
    // RAY: :[[@LINE+1]]:{{[0-9]+}}: error: 'RayTMin' cannot be used in this kind of shader
    float nearest = RayTMin();
    // DISCARD: :[[@LINE+2]]:{{[0-9]+}}: error: 'clip' cannot be used in this kind of shader
    if (wanted == 1)
        clip(x);
    // SHARED: :[[@LINE+2]]:{{[0-9]+}}: error: 'groupshared' cannot be used in this kind of shader
    if (wanted == 2)
        total[1] = x;
    // BARRIER: :[[@LINE+2]]:{{[0-9]+}}: error: 'GroupMemoryBarrier' cannot be used in this kind of shader
    if (wanted == 4)
        GroupMemoryBarrier();
    return wanted == 3 ? nearest : x;
}

float4 main(float x : X) : SV_Position { return helper(WANTED, x); }
