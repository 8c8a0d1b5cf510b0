// Append, consume and the counter methods move a counter that lives in a buffer of its own.
// --buffer queue = 10 20 30
// --buffer counter.var.queue = 3
// --buffer counter.var.list = 1
// --buffer counter.var.counted = 5
// --expect list = 0 30 20
// --expect counter.var.queue = 1
// --expect counter.var.list = 3
// --expect counted = 5 6 6
ConsumeStructuredBuffer<uint> queue;
AppendStructuredBuffer<uint> list;
RWStructuredBuffer<uint> counted;

[numthreads(1, 1, 1)]
void main()
{
    list.Append(queue.Consume());
    list.Append(queue.Consume());
    counted[0] = counted.IncrementCounter();
    counted[1] = counted.IncrementCounter();
    counted[2] = counted.DecrementCounter();
}
