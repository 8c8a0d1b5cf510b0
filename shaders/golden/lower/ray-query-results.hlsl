// A ray query that a function returns is the one that it initialized.
// RUN: %hlslc -T cs_6_5 -fspv-target-env=vulkan1.2 %s | FileCheck %s
// RUN: %hlslc -T cs_6_5 -fspv-target-env=vulkan1.2 -O0 %s | FileCheck %s

RaytracingAccelerationStructure scene;
RWStructuredBuffer<uint> output;

RayQuery<RAY_FLAG_FORCE_OPAQUE> start()
{
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, (RayDesc)1);
    return query;
}

// CHECK: OpRayQueryInitializeKHR [[QUERY:%[0-9a-z_]+]]
// CHECK: OpRayQueryProceedKHR %bool [[QUERY]]
[numthreads(1, 1, 1)]
void main()
{
    RayQuery<RAY_FLAG_FORCE_OPAQUE> query = start();
    output[0] = query.Proceed();
}
