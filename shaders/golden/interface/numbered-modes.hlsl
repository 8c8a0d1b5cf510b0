// vk::spvexecutionmode adds a mode with what it needs, and a mode that cannot be is the user's error.
// RUN: %hlslc -T ps_6_0 -DMODE=5366 %s | FileCheck %s
// RUN: not %hlslc -T ps_6_0 -DMODE=14 %s 2>&1 | FileCheck %s -DWHAT="this shader asks for the execution modes" --check-prefix=ERROR
// RUN: not %hlslc -T ps_6_0 -DMODE=10 %s 2>&1 | FileCheck %s -DWHAT="pixel shaders cannot have the execution mode PointMode" --check-prefix=ERROR
// RUN: not %hlslc -T ps_6_0 -DMODE=17 %s 2>&1 | FileCheck %s -DWHAT="execution mode 17 is not supported" --check-prefix=ERROR

// CHECK: OpCapability FragmentShaderPixelInterlockEXT
// CHECK-DAG: OpExecutionMode %main DepthLess
// CHECK-DAG: OpExecutionMode %main PixelInterlockOrderedEXT
// ERROR: numbered-modes.hlsl:{{[0-9:]+}} error: [[WHAT]]
[[vk::spvexecutionmode(15)]] [[vk::spvexecutionmode(MODE)]]
float main(float4 position : SV_Position) : SV_Depth { return position.z / 2; }
