// A scope with many names finds each one after another scope has used it, whenever it was declared.
// --expect output = int 1 13 14 15 7 40 9 21
#include "../emit.hlsli"

namespace many {
static const int a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12, m = 13;
struct both { int n; };
static const int both = 40;
}

int hide(int a, int m, int both, int late) { return a + m + both + late; }
static const int first = many::a;

namespace many {
static const int late = 9;
}

[numthreads(1, 1, 1)]
void main()
{
    int a = 1, b = 2, c = 3, d = 4, e = 5, f = 6, g = 7, h = 8, i = 9, j = 10, k = 11, l = 12, m = 13;
    { int a = 0, m = 0; }
    emit(a * first);
    emit(m);
    int n = 14, o = 15;
    { int n = 0, o = 0, g = 0, late = 0; }
    emit(n);
    emit(o);
    emit(g);
    emit(many::both);
    emit(many::late);
    emit(hide(many::a, many::m, many::g, 0));
}
