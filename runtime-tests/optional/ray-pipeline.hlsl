// All six ray tracing stages run: rays hit triangles, pass through one, miss, hit a sphere in a box, and call.
// --stage lib_6_3
// --flags -fspv-target-env=vulkan1.2
// --groups 6
// --triangles triangles = 0 0 5 4 0 5 0 4 5  0 0 2 4 0 2 0 4 2
// --boxes boxes = -1 -1 3 1 1 5
// --hit-group hitTriangle skipNearTriangle
// --hit-group hitSphere intersectSphere
// --buffer record = 100
// --tolerance 1e-5
// --expect output = 1 2 0.25 0.5
//     0 5 0.25 0.5
//     -1 100 -1 2
//     -2 6 0 0
//     7 3 0 -1
//     10 105 0 0
[[vk::binding(0)]] RaytracingAccelerationStructure triangles;
[[vk::binding(1)]] RaytracingAccelerationStructure boxes;
[[vk::binding(2)]] RWStructuredBuffer<float4> output;

struct Record { float bias; };
[[vk::shader_record_ext]] ConstantBuffer<Record> record;

struct Payload { float4 value; };
struct Sphere { float3 normal; };
struct Argument { float2 value; };

RayDesc rayFrom(float x, float y)
{
    RayDesc ray = {float3(x, y, 0), 0, float3(0, 0, 1), 100};
    return ray;
}

[shader("raygeneration")]
void generate()
{
    Payload payload = {float4(0, 0, 0, 0)};
    uint index = DispatchRaysIndex().x;
    if (index < 2) {
        TraceRay(triangles, index ? RAY_FLAG_FORCE_NON_OPAQUE : RAY_FLAG_NONE, 0xff, 0, 0, 0, rayFrom(1, 2), payload);
    } else if (index < 4) {
        TraceRay(triangles, RAY_FLAG_NONE, 0xff, 0, 0, index - 2, rayFrom(-1, 2), payload);
    } else if (index == 4) {
        TraceRay(boxes, RAY_FLAG_NONE, 0xff, 1, 0, 0, rayFrom(0, 0), payload);
    } else {
        Argument argument = {float2(index, index)};
        CallShader(0, argument);
        payload.value.xy = argument.value;
    }
    output[index] = payload.value;
}

[shader("closesthit")]
void hitTriangle(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    payload.value = float4(PrimitiveIndex(), RayTCurrent(), hit.barycentrics);
}

[shader("anyhit")]
void skipNearTriangle(inout Payload payload, BuiltInTriangleIntersectionAttributes hit)
{
    if (PrimitiveIndex() == 1)
        IgnoreHit();
}

[shader("miss")]
void firstMiss(inout Payload payload)
{
    payload.value = float4(-1, RayTCurrent(), WorldRayOrigin().xy);
}

[shader("miss")]
void secondMiss(inout Payload payload)
{
    payload.value.xy = float2(-2, DispatchRaysDimensions().x);
}

[shader("intersection")]
void intersectSphere()
{
    float3 toCenter = float3(0, 0, 4) - ObjectRayOrigin();
    float along = dot(toCenter, ObjectRayDirection());
    float distance = along - sqrt(1 - dot(toCenter, toCenter) + along * along);
    Sphere sphere = {distance * ObjectRayDirection() - toCenter};
    ReportHit(distance, 7, sphere);
}

[shader("closesthit")]
void hitSphere(inout Payload payload, Sphere sphere)
{
    payload.value = float4(HitKind(), RayTCurrent(), sphere.normal.yz);
}

[shader("callable")]
void scale(inout Argument argument)
{
    argument.value = float2(argument.value.x * 2, argument.value.y + record.bias);
}
