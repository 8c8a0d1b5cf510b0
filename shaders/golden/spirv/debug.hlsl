// RUN: %hlslc -T ps_6_0 -Zi -fspv-target-env=vulkan1.1 %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --check-prefix=PLAIN --implicit-check-not=OpLine --implicit-check-not=OpString

// CHECK: [[FILE:%[0-9]+]] = OpString "{{.*}}debug.hlsl"
// CHECK-NEXT: OpSource HLSL 600 [[FILE]] "// {{RUN}}
// CHECK: {{^ *}}OpModuleProcessed "hlslc-cl-option: {{.*}}-Zi
// PLAIN: OpSource HLSL 600{{$}}
float main(float x : X) : SV_Target
{
    // CHECK: {{^ *}}OpLine [[FILE]] [[@LINE+2]]
    // CHECK-NEXT: OpExtInst %float %{{.*}} Sin
    return sin(x);
}
