// Typed buffers convert from their format, and report their length in elements.
// --buffer colours = rgba8 0 0 0 0 255 0 255 0
// --buffer numbers = 1 2 3 4
// --expect output = float 1 0 1 0 uint 2 3 4
// --expect numbers = 1 2 2 1
#include "../emit.hlsli"

Buffer<float4> colours;
RWBuffer<int2> numbers;

[numthreads(1, 1, 1)]
void main()
{
    emit(colours[1]);
    uint count;
    colours.GetDimensions(count);
    emit(count);
    emit(numbers.Load(1));
    numbers[1] = numbers[0].yx;
}
