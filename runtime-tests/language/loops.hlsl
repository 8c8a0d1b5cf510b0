// Each kind of loop, with break and continue.
// --expect output = int 25 1 7 12 6 111
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    int odd = 0;
    for (int i = 0; i < opaque(100); i++) {
        if (i % 2 == 0)
            continue;
        if (i > 9)
            break;
        odd += i;
    }
    emit(odd);

    int once = 0;
    do {
        once++;
        continue;
    } while (opaque(0));
    emit(once);

    int steps = 0;
    while (steps++ < opaque(6))
        ;
    emit(steps);

    int pairs = 0;
    [loop] for (int a = 0; a < 4; a++)
        [unroll] for (int b = 0; b < 4; b++) {
            if (a == b)
                continue;
            pairs++;
        }
    emit(pairs);

    int low = 0;
    for (int high = opaque(11); low < high; low++, high--) {
    }
    emit(low);

    int length = 0;
    for (uint n = opaque(27u);; length++) {
        if (n == 1)
            break;
        n = n % 2 ? 3 * n + 1 : n / 2;
    }
    emit(length);
}
