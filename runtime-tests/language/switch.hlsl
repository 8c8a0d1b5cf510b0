// Cases fall through, the default may stand anywhere, and break leaves only the switch.
// --expect output = int 1000 11 10 10 1100 1000 -1 303
#include "../emit.hlsli"

int classify(int selector)
{
    int score = 0;
    switch (selector) {
    case 0:
        score += 1;
    case 1:
    case 2:
        score += 10;
        break;
    case 3:
        score += 100;
    default:
        score += 1000;
        break;
    case 5:
        return -1;
    }
    return score;
}

[numthreads(1, 1, 1)]
void main()
{
    for (int i = opaque(-1); i < 6; i++)
        emit(classify(i));

    int total = 0;
    for (uint k = 0; k < opaque(6u); k++) {
        switch (k & 1) {
        case 0:
            continue;
        case 1:
            total += 100;
            break;
        }
        total++;
    }
    emit(total);
}
