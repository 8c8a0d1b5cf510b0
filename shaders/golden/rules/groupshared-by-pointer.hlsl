// A groupshared argument goes by pointer, so the callee's atomic acts on the variable itself.
// RUN: %hlslc -T cs_6_0 -fcgl %s | FileCheck %s --check-prefix=CALL
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s

// CALL: OpFunctionCall %void %bump{{.*}} %total
// CALL: OpFunctionParameter %_ptr_Workgroup_uint
// CHECK: OpAtomicIAdd %uint %total
groupshared uint total;

void bump(inout uint counter)
{
    InterlockedAdd(counter, 1);
}

[numthreads(8, 1, 1)]
void main()
{
    bump(total);
}
