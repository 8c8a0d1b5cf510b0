// An operator on values of one enum gives that enum, which overloads can tell from an integer.
// --expect output = int 1 1 1 1 1 2 2 2 -2 3
#include "../emit.hlsli"

enum Flag { First = 1, Second = 2 };

int kind(Flag flag) { return 1; }
int kind(int number) { return 2; }

[numthreads(1, 1, 1)]
void main()
{
    Flag flag = opaque(1) ? First : Second;
    emit(int4(kind(flag | Second), kind(flag + Second), kind(~flag), kind(-First)));
    emit(int4(kind(flag << First), kind(flag + 1), kind(flag | 1), kind(!flag)));
    Flag others = ~flag, sum = flag + Second;
    emit(int2(others, sum));
}
