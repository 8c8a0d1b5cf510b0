// A cheap if becomes a select. A derivative, a division and [branch] each keep theirs.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=OpSelectionMerge

// CHECK: OpSelect %float
// CHECK: OpSelectionMerge {{.*}} None
// CHECK: OpDPdx
// CHECK: OpSelectionMerge {{.*}} None
// CHECK: OpUDiv
// CHECK: OpSelectionMerge {{.*}} DontFlatten
float main(float x : X, uint n : N) : SV_Target
{
    if (x > 1)
        x = x * 2;
    if (x > 2)
        x = ddx(x);
    if (n != 0)
        n = 100 / n;
    [branch] if (x > 3)
        x += n;
    return x;
}
