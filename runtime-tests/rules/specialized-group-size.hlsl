// The host sets the size of a thread group through a specialization constant.
// --spec Width = 5
// --expect output = 30
RWStructuredBuffer<uint> output;
[[vk::constant_id(0)]] const int Width = 2;

[numthreads(Width, Width + 1, 1)]
void main()
{
    InterlockedAdd(output[0], 1);
}
