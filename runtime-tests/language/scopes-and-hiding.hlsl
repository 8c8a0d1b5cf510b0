// An inner name hides an outer one, a type's too, only from its declaration to the end of its block.
// --expect output = int 1 2 3 2 6 5
#include "../emit.hlsli"

typedef int Number;
static int value = 1;

int twice(int value) { return 2 * value; }

[numthreads(1, 1, 1)]
void main()
{
    emit(value);
    int value = 2;
    emit(value);
    {
        int Number = 3, value = Number;
        emit(value);
    }
    Number after = value;
    emit(after);
    for (int value = 3; value < 4; value++)
        emit(twice(value));
    int sample = 5;
    emit(sample);
}
