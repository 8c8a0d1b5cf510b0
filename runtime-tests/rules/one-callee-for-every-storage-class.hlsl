// The same function and method work on a local, a static, a groupshared variable and a buffer's element.
// --buffer stored = 4
// --expect output = 11 21 31
// --expect stored = 41
#include "../emit.hlsli"

struct Counter {
    uint value;
    void step() { value++; }
};

RWStructuredBuffer<Counter> stored;
static Counter global = {2};
groupshared Counter group;

void scale(inout uint value) { value *= 10; }

void update(inout Counter counter)
{
    scale(counter.value);
    counter.step();
}

[numthreads(1, 1, 1)]
void main()
{
    Counter local = {1};
    group.value = 3;
    update(local);
    update(global);
    update(group);
    update(stored[0]);
    emit(uint3(local.value, global.value, group.value));
}
