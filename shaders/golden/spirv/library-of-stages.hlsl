// In a library, each shader gets what its own stage needs, and is held to its own stage's limits.
// RUN: %hlslc -T lib_6_5 -fspv-target-env=vulkan1.2 -DVALUE=0 %s | FileCheck %s
// RUN: not %hlslc -T lib_6_5 -fspv-target-env=vulkan1.2 -DVALUE=scale %s 2>&1 | FileCheck %s --check-prefix=RECORD
// RUN: not %hlslc -T lib_6_5 -fspv-target-env=vulkan1.2 -DVALUE=0 -fspv-use-unknown-image-format %s 2>&1 | FileCheck %s --check-prefix=FORMAT

// CHECK-DAG: OpCapability Geometry
// CHECK-DAG: OpCapability ShaderLayer
[[vk::shader_record_ext]] cbuffer Record { float scale; };
RWTexture2D<uint> counts;
struct Payload { float value; };

[shader("miss")] void miss(inout Payload payload) { payload.value = scale; }

// FORMAT: :[[@LINE+1]]:{{[0-9]+}}: error: an atomic operation needs an image whose format
[shader("pixel")] void pixel(uint primitive : SV_PrimitiveID) { InterlockedAdd(counts[uint2(0, 0)], primitive); }

// RECORD: :[[@LINE+1]]:{{[0-9]+}}: error: only ray tracing shaders have a shader record
[shader("vertex")] float4 vertex(out uint layer : SV_RenderTargetArrayIndex) : SV_Position { layer = 1; return VALUE; }
