// An unrolled loop's counter is a constant, as a texel offset and an index into resources must be.
// --image pictures[0] = 3x1 r32f 1 2 4
// --image pictures[1] = 3x1 r32f 10 20 40
// --expect output = float 77
#include "../emit.hlsli"

Texture2D<float> pictures[2];
SamplerState plain;

[numthreads(1, 1, 1)]
void main()
{
    float sum = 0;
    [unroll] for (int i = 0; i < 2; i++) {
        [unroll] for (int x = -1; x <= 1; x++)
            sum += pictures[i].SampleLevel(plain, 0.5, 0, int2(x, 0));
    }
    emit(sum);
}
