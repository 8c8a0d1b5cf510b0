// A ray query finds the nearer of two triangles, misses beside them, and offers each as a candidate when asked to.
// --stage cs_6_5
// --flags -fspv-target-env=vulkan1.2
// --triangles scene = 0 0 5 4 0 5 0 4 5  0 0 2 4 0 2 0 4 2
// --tolerance 1e-5
// --expect output = 1 1 float 2 0.25 0.5 uint 0 1 0 float 5
#include "../emit.hlsli"

RaytracingAccelerationStructure scene;

RayDesc rayFrom(float x, float y)
{
    RayDesc ray = {float3(x, y, 0), 0, float3(0, 0, 1), 100};
    return ray;
}

[numthreads(1, 1, 1)]
void main()
{
    RayQuery<RAY_FLAG_NONE> query;
    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, rayFrom(1, 2));
    query.Proceed();
    emit(query.CommittedStatus() == COMMITTED_TRIANGLE_HIT);
    emit(query.CommittedPrimitiveIndex());
    emit(float3(query.CommittedRayT(), query.CommittedTriangleBarycentrics()));

    query.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, rayFrom(-1, 2));
    query.Proceed();
    emit(query.CommittedStatus() != COMMITTED_NOTHING);

    RayQuery<RAY_FLAG_FORCE_NON_OPAQUE> picky;
    picky.TraceRayInline(scene, RAY_FLAG_NONE, 0xff, rayFrom(1, 2));
    while (picky.Proceed()) {
        if (picky.CandidatePrimitiveIndex() == 0)
            picky.CommitNonOpaqueTriangleHit();
    }
    emit(picky.CommittedStatus() == COMMITTED_TRIANGLE_HIT);
    emit(picky.CommittedPrimitiveIndex());
    emit(picky.CommittedRayT());
}
