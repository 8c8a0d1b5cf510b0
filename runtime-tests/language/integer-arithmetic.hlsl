// Integers wrap, divide toward zero, and shift by the low five bits of the count.
// --expect output = int -3 -3 3 1
//     -2147483648 0 -1 2147483644
//     -4 1073741820 2 -1
//     2 7 5 -7
#include "../emit.hlsli"

void run(int seven, int two, uint one)
{
    emit(int4(-seven / two, seven / -two, -seven / -two, seven % two));
    emit(int4(0x7fffffff + int(one), 0x80000000u * uint(two), 0u - one, uint(-seven) / uint(two)));
    emit(int4(-seven >> one, uint(-seven - 9) >> two, one << (32 + one), -seven >> 31));
    emit(int4(6 & (two + 1), 6 | (two + 1), 6 ^ (two + 1), ~(seven - 1)));
}

[numthreads(1, 1, 1)]
void main()
{
    run(7, 2, 1);
}
