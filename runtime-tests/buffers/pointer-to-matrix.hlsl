// A matrix behind a buffer pointer has the order and stride that it would have in a buffer.
// --memory numbers = float 1 2 3 4
// --push &numbers
// --buffer results = float 0 0 0
// --expect results = float 3 2 2
// --expect numbers = float 1 9 3 4
struct Push {
    vk::BufferPointer<float2x2> columns;
};

struct ByRows {
    row_major float2x2 rows;
};

[[vk::push_constant]] Push push;
RWStructuredBuffer<float> results : register(u0);

[numthreads(1, 1, 1)]
void main()
{
    float2x2 whole = push.columns.Get();
    results[0] = whole[0][1];
    results[1] = push.columns.Get()[1][0];
    results[2] = vk::reinterpret_pointer_cast<ByRows>(push.columns).Get().rows[0][1];
    push.columns.Get()._21 = 9;
}
