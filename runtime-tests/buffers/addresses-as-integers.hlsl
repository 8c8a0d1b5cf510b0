// A list in a buffer with no binding is walked through raw loads, and ends in a buffer that has one.
// --flags -fspv-target-env=vulkan1.2
// --memory nodes = &tail 30 0  &nodes 20 0  &nodes+16 10 0
// --buffer tail = 0 0 40 0
// --push &nodes+32
// --expect visited = &nodes+32 &nodes+16 &nodes &tail
// --expect nodes = &tail 30 60  &nodes 20 30  &nodes+16 10 10
// --expect tail = 0 0 40 100
struct Start { uint64_t head; };
[[vk::push_constant]] Start start;
RWStructuredBuffer<uint64_t> visited;
RWByteAddressBuffer tail;

[numthreads(1, 1, 1)]
void main()
{
    uint count = tail.Load(0), total = 0;
    for (uint64_t node = start.head; node != 0; node = vk::RawBufferLoad<uint64_t>(node, 8)) {
        visited[count++] = node;
        total += vk::RawBufferLoad<uint>(node + 8);
        vk::RawBufferStore<uint>(node + 12, total);
    }
}
