// Each call, and each turn of a loop, initializes its locals again and may leave by another return.
// --expect output = 100 11 100 13 1 1 1
#include "../emit.hlsli"

uint visit(uint step)
{
    uint counts[2] = {0, 10};
    counts[step & 1] += step;
    for (uint i = 0; i < 2; i++) {
        if (!(step & 1))
            return 100;
    }
    return counts[1];
}

[numthreads(1, 1, 1)]
void main()
{
    for (uint step = 0; step < opaque(4u); step++)
        emit(visit(step));
    for (int i = 0; i < opaque(3); i++) {
        uint fresh[3] = (uint[3])0;
        fresh[i]++;
        emit(fresh[0] + fresh[1] + fresh[2]);
    }
}
