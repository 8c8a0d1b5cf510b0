// A function keeps 512 locals apart, each changed in a branch and read at the end. They start as 0 to 511, and the
// odd ones are doubled: 511 * 512 / 2 + 256 * 256.
// --expect output = int 196352 510 1022
#include "../emit.hlsli"

#define EIGHT(F, n) F(n##0) F(n##1) F(n##2) F(n##3) F(n##4) F(n##5) F(n##6) F(n##7)
#define SIXTY_FOUR(F, n) \
    EIGHT(F, n##0) EIGHT(F, n##1) EIGHT(F, n##2) EIGHT(F, n##3) \
    EIGHT(F, n##4) EIGHT(F, n##5) EIGHT(F, n##6) EIGHT(F, n##7)
#define EACH_OCTAL(F) \
    SIXTY_FOUR(F, 00) SIXTY_FOUR(F, 01) SIXTY_FOUR(F, 02) SIXTY_FOUR(F, 03) \
    SIXTY_FOUR(F, 04) SIXTY_FOUR(F, 05) SIXTY_FOUR(F, 06) SIXTY_FOUR(F, 07)

#define DECLARE(n) int local##n = n + zero;
#define DOUBLE_IF_ODD(n) if (local##n & 1) local##n *= 2;
#define ADD(n) sum += local##n;

int3 total(int zero)
{
    int sum = 0;
    EACH_OCTAL(DECLARE)
    EACH_OCTAL(DOUBLE_IF_ODD)
    EACH_OCTAL(ADD)
    return int3(sum, local0776, local0777);
}

[numthreads(1, 1, 1)]
void main()
{
    emit(total(opaque(0)));
}
