// An argument prefers a promotion, then a change of sign, then a narrower parameter, then any other conversion.
// An intrinsic that fits wins over a function of the same name, but a method hides it.
// --expect output = int 2 1 1 1 1 2  3 9 7 7
#include "../emit.hlsli"

int signOrWidth(uint x) { return 1; }
int signOrWidth(int64_t x) { return 2; }
int signOrFloat(int x) { return 1; }
int signOrFloat(float x) { return 2; }
int mixed(int a, int b) { return 1; }
int mixed(float a, float b) { return 2; }
int signs(int a, int b) { return 1; }
int signs(uint a, uint b) { return 2; }
int splatOrWiden(float2 x) { return 1; }
int splatOrWiden(double x) { return 2; }
int halves(float a, float b) { return 1; }
int halves(half a, half b) { return 2; }

int abs(int x) { return 9; }
float fma(float a, float b, float c) { return 7; }
int transpose(int3 v) { return 7; }

struct Hider {
    int sign(int2 x) { return 9; }
    int call(int x) { return sign(x); }
};

[numthreads(1, 1, 1)]
void main()
{
    int i = opaque(3);
    uint u = i;
    float f = i;
    emit(signOrWidth(i));
    emit(signOrFloat(u));
    emit(mixed(i, f));
    emit(signs(i, u));
    emit(splatOrWiden(f));
    emit(halves((half)f, 1.0));

    Hider hider;
    emit(abs(-i));
    emit(hider.call(i));
    emit((int)fma(f, f, f));
    emit(transpose(i.xxx));
}
