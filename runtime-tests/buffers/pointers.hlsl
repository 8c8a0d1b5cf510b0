// Buffer pointers: a list that is walked and changed, casts, a pointer to a pointer, atomics and references.
// --memory nodes = &nodes+16 10 0  &nodes+32 20 1  0 0 30 0
// --memory words = 5 6 7 8
// --memory indirect = &words+8
// --push &nodes &words &indirect
// --buffer results = 0 0 0 0 0 0 0
// --expect results = 60 1 7 6 1 8 9
// --expect nodes = &nodes+16 11 1  &nodes+32 21 0  0 0 31 1
// --expect words = 105 6 70 9
struct Node;
typedef vk::BufferPointer<Node> Link;

struct Node {
    Link next;
    uint value;
    bool is_marked;

    void flip() { is_marked = !is_marked; }
};

struct Quad {
    uint items[4];
};

struct Push {
    Link head;
    vk::BufferPointer<uint> words;
    vk::BufferPointer<vk::BufferPointer<uint> > indirect;
};

[[vk::push_constant]] Push push;
RWStructuredBuffer<uint> results : register(u0);

void multiply(inout uint value, uint factor) { value *= factor; }

Link after(Link link) { return link.Get().next; }

[numthreads(1, 1, 1)]
void main()
{
    uint sum = 0, marked = 0;
    for ([[vk::aliased_pointer]] Link link = push.head; (uint64_t)link != 0; link = after(link)) {
        Node node = link.Get();
        sum += link.Get().value++;
        marked += node.is_marked;
        link.Get().flip();
    }
    results[0] = sum;
    results[1] = marked;
    results[2] = push.indirect.Get().Get();
    results[3] = vk::BufferPointer<uint>((uint64_t)push.words + 4).Get();
    Push nothing = (Push)0;
    results[4] = (uint64_t)nothing.head == 0;

    vk::BufferPointer<Quad, 4> quad = vk::reinterpret_pointer_cast<Quad, 4>(vk::BufferPointer<uint, 4>((uint64_t)push.words));
    InterlockedAdd(quad.Get().items[3], 1, results[5]);
    InterlockedAdd(push.words.Get(), 100);
    multiply(push.indirect.Get().Get(), 10);
    results[6] = quad.Get().items[marked + 2];
}
