// An unsigned operand makes even a wider result unsigned, `l` does not widen, and a shifted literal takes the count's
// sign. An intrinsic of literals is a literal.
// --expect output = int 0 4 8 1 -1 1
#include "../emit.hlsli"

int precision(half x) { return 1; }
int precision(float x) { return 2; }

[numthreads(1, 1, 1)]
void main()
{
    uint one = opaque(1u);
    int64_t minusTwo = opaque(-2);
    emit((int)(minusTwo + one < 0));
    emit((int)sizeof(1l));
    emit((int)sizeof(1ll));
    emit((int)((1 << (one * 31)) >> 31));
    emit((1 << (int)(one * 31)) >> 31);
    emit(precision((half)one * sqrt(2.0)));
}
