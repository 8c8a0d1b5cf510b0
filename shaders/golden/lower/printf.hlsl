// A format may be a global string, and a literal argument takes its default type.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s

string format = "%u of " "%f";

// CHECK: OpExtInstImport "NonSemantic.DebugPrintf"
// CHECK: [[FORMAT:%[0-9]+]] = OpString "%u of %f"
// CHECK: OpExtInst %void {{%[0-9]+}} 1 [[FORMAT]] {{%[0-9a-zA-Z_]+}} %float_2_5
[numthreads(1, 1, 1)]
void main(uint id : SV_GroupIndex)
{
    printf(format, id, 2.5);
}
