// An unrolled loop keeps its breaks, continues and returns, whichever way it counts.
// --expect output = int 8 1 5 -1 31 4 3
#include "../emit.hlsli"

int find(int wanted)
{
    [unroll] for (int i = 7; i >= 0; i -= 2) {
        if (i * i == wanted)
            return i;
    }
    return -1;
}

[numthreads(1, 1, 1)]
void main()
{
    int sum = 0;
    [unroll] for (int i = 0; i < 8; i++) {
        if (i == opaque(2))
            continue;
        if (i == opaque(5))
            break;
        sum += i;
    }
    emit(sum);
    emit(int3(find(opaque(1)), find(opaque(25)), find(opaque(4))));

    uint mask = 0;
    [unroll] for (uint bit = 16; bit; bit >>= 1)
        mask |= bit;
    emit(mask);

    int steps = 0;
    [unroll] for (float x = 0; x < 1; x += 0.25)
        steps++;
    emit(steps);

    steps = 0;
    [unroll] for (int k = 0; k < 6; k++) {
        k++;
        steps++;
    }
    emit(steps);
}
