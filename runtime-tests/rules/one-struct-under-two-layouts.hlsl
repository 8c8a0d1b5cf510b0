// A struct's array has a stride of 16 in a constant buffer and of 4 in a structured buffer, and copies convert.
// --buffer Settings = float 0..15
// --expect copies = float 0 4 8 12 0 104 8 12
struct Samples {
    float weights[3];
    float total;
};

cbuffer Settings {
    Samples given;
};
RWStructuredBuffer<Samples> copies;

[numthreads(1, 1, 1)]
void main()
{
    copies[0] = given;
    Samples local = copies[0];
    local.weights[1] += 100;
    copies[1] = local;
}
