// An early return becomes an else. One from inside a loop needs a block, which is a switch with only a default.
// RUN: %hlslc -T ps_6_0 -E nested %s | FileCheck %s --check-prefix=NESTED --implicit-check-not=OpSwitch
// RUN: %hlslc -T ps_6_0 -E looping %s | FileCheck %s --check-prefix=LOOPING

// NESTED: OpSelectionMerge
// NESTED: Sin
// NESTED: Cos
// NESTED: OpPhi %float
float nested(float x : X) : SV_Target
{
    if (x < 0)
        return sin(x);
    return cos(x);
}

// LOOPING: OpLoopMerge
// LOOPING: OpPhi %bool
// LOOPING: OpStore
// LOOPING-NEXT: OpReturn
float looping(float x : X) : SV_Target
{
    for (int i = 0; i < 9; i++) {
        x *= x;
        if (x > 5)
            return i;
    }
    return x;
}
