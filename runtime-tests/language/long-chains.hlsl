// Long chains of `else if` and `?:` take one arm, test nothing after it, and let it break or continue a loop.
// --expect output = 1000 1 1033 16 1100 17 1203 36 7 64 3 1233 48 0 64
#include "../emit.hlsli"

#define FOUR(F, n) F(n##0) F(n##1) F(n##2) F(n##3)
#define SIXTEEN(F, n) FOUR(F, n##0) FOUR(F, n##1) FOUR(F, n##2) FOUR(F, n##3)
#define ALL(F) SIXTEEN(F, 10) SIXTEEN(F, 11) SIXTEEN(F, 12) SIXTEEN(F, 13)
#define ARM(n) if (reaches(key, n)) found = n; else
#define JUMP(n) if (key == n) { if (n == 1300) break; continue; } else
#define PICK(n) reaches(key, n) ? n :

static uint tests;

bool reaches(uint key, uint limit)
{
    tests++;
    return key <= limit;
}

void search(uint key)
{
    uint found;
    tests = 0;
    ALL(ARM) found = 7;
    emit(uint2(found, tests));
}

void pick(uint key)
{
    tests = 0;
    uint found = ALL(PICK) 0;
    emit(uint2(found, tests));
}

[numthreads(1, 1, 1)]
void main()
{
    search(opaque(0));
    search(opaque(1033));
    search(opaque(1034));
    search(opaque(1203));
    search(opaque(2000));
    uint misses = 0;
    for (uint key = opaque(1000); key < 2000; key += 50) {
        ALL(JUMP) misses++;
    }
    emit(misses);
    pick(opaque(1233));
    pick(opaque(2000));
}
