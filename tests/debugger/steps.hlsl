// Each comment of the form `at NAME` names its line for steps_test.py.
#include "shapes.hlsli"

RWStructuredBuffer<int> data;
static const int MOST = 100;
static int calls = 0;

int measure(Box box)
{
    calls++;
    int surface = area(box.size); // at measure
    return surface * box.depth;   // at volume
}

void grow(inout Box box, int amount)
{
    box.depth += amount; // at grow
}

#ifdef PASS_BUFFER
int first(RWStructuredBuffer<int> buffer) { return buffer[0]; }
#else
#define first(buffer) buffer[0]
#endif

[numthreads(1, 1, 1)]
void main(uint3 thread : SV_DispatchThreadID)
{
    const int limit = 3; // at limit
    int seed = first(data);
    int unused = seed * 7; // at unused
    Box box = {seed + int2(0, 1), 1};
    int volumes[limit] = {0, 0, 0};
    int total = 0;
    [loop] for (int i = 0; i < data[1]; i++) {
        grow(box, seed);
        volumes[i] = measure(box);
        total += volumes[i]; // at add
        if (total > MOST)
            break; // at break
    }
    int sign = 1;
    [branch] if (total < 0) {
        sign = -1;
        data[3] = 0;
    } else {
        data[3] = total / seed; // at else
    }
    data[2] = total * sign + volumes[seed - 2] + box.depth + calls; // at end
}
