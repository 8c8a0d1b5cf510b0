// A return leaves any depth of loops and branches, and what was written before it stays written.
// --expect output = int 34 -1 1 11 111
#include "../emit.hlsli"

int findFactors(int product)
{
    for (int a = 3; a < 6; a++) {
        for (int b = a; b < 6; b++) {
            if (a * b == product)
                return a * 10 + b;
        }
    }
    return -1;
}

void partial(int stop, out int progress)
{
    progress = 1;
    if (stop == 0)
        return;
    do {
        progress += 10;
        if (stop == 1)
            return;
    } while (false);
    progress += 100;
}

[numthreads(1, 1, 1)]
void main()
{
    emit(findFactors(opaque(12)));
    emit(findFactors(opaque(7)));
    for (int stop = 0; stop < opaque(3); stop++) {
        int progress;
        partial(stop, progress);
        emit(progress);
    }
    if (opaque(1))
        return;
    output[0] = 0;
}
