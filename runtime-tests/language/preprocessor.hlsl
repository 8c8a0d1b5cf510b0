// Macros paste, rescan and take variable arguments; conditions use integer arithmetic.
// --flags -D LEVEL=3 -DFLAG
// --expect output = int 12 7 9 6 3 1 4
#include "../emit.hlsli"

#define JOIN(a, b) a##b
#define SQUARE(x) x * x
#define APPLY(macro, ...) macro(__VA_ARGS__)
#define SUM3(a, b, c) (a + b + c)

#if LEVEL * 2 > 5 && defined(FLAG) && !defined OTHER
static const int chosen = LEVEL;
#elif 1
#error The first branch holds.
#endif

[numthreads(1, 1, 1)]
void main()
{
    emit(int4(JOIN(1, 2), SQUARE(1 + 3), APPLY(SQUARE, 3), APPLY(SUM3, 1, 2, 3)));
    emit(int2(chosen, FLAG));
    int self = 3;
#define self (self + 1)
    emit(self);
}
