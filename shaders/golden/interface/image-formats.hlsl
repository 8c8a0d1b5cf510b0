// RUN: %hlslc -T cs_6_0 -fspv-preserve-bindings %s | FileCheck %s --check-prefixes=CHECK,INFERRED
// RUN: %hlslc -T cs_6_0 -fspv-preserve-bindings -O0 %s | FileCheck %s --check-prefixes=CHECK,INFERRED
// RUN: %hlslc -T cs_6_0 -fspv-preserve-bindings -fspv-use-unknown-image-format %s | FileCheck %s --check-prefixes=CHECK,UNKNOWN
// RUN: not %hlslc -T cs_6_0 -D WRONG %s 2>&1 | FileCheck %s --check-prefix=ERROR

// INFERRED-DAG: OpTypeImage %uint 3D 2 0 0 2 Rg32ui
// UNKNOWN-DAG:  OpTypeImage %uint 3D 2 0 0 2 Unknown
RWTexture3D<uint2> pairs;
// CHECK-DAG: OpTypeImage %int Buffer 2 0 0 1 Unknown
Buffer<int3> triples;
// CHECK-DAG: OpTypeImage %float 2D 2 0 0 2 Rgba8
[[vk::image_format("rgba8")]] RWTexture2D<float4> target;

#ifdef WRONG
// ERROR: :[[@LINE+1]]:{{[0-9]+}}: error: image format 'r32i' does not hold texels of type 'float'
[[vk::image_format("r32i")]] RWTexture2D<float> wrong;
#endif

void clear(RWTexture2D<float4> image)
{
    image[uint2(0, 0)] = 0;
}

[numthreads(1, 1, 1)]
void main()
{
    clear(target);
}
