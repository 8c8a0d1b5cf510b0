// Assignments are expressions, a target is evaluated once, and a compound assignment converts its result back.
// --expect output = int 5 7 7 5
//     1 10 25 3
//     9 9 8 float 2.5 3.5
#include "../emit.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    int a = opaque(5);
    emit(a++);
    emit(++a);
    emit(a--);
    emit(--a);

    int values[2] = {20, 10}, index = opaque(0);
    values[index++] += 5;
    emit(int3(index, values[1], values[0]));
    int whole = 7;
    whole /= 2;
    emit(whole);

    int b, c;
    b = c = 9;
    emit(int2(b, c));
    emit((b -= 2, b + 1));
    float2 pair = float2(1.5, 2.5);
    pair++;
    emit(pair);
}
