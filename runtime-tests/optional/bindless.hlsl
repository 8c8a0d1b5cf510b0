// Threads pick different elements of unbounded arrays.
// --image pictures[0] = 1x1 r32f 1
// --image pictures[1] = 1x1 r32f 2
// --image pictures[2] = 1x1 r32f 3
// --buffer buffers[0] = 10
// --buffer buffers[1] = 20
// --expect output = 13 22 11
Texture2D<float> pictures[] : register(t0, space1);
StructuredBuffer<float> buffers[] : register(t0, space2);
SamplerState plain;
RWStructuredBuffer<float> output;

[numthreads(3, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    Texture2D<float> picture = pictures[NonUniformResourceIndex(2 - thread)];
    output[thread] = picture.SampleLevel(plain, 0.5, 0) + buffers[NonUniformResourceIndex(thread & 1)][0];
}
