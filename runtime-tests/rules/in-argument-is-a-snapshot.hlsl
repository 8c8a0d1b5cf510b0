// An `in` argument keeps the value that it had at the call, whatever the callee does to the variable or to its copy.
// --expect output = 1 50 7 2 3 60
#include "../emit.hlsli"

static uint counter = 1;
static uint table[2] = {2, 0};
groupshared uint cell;

uint changeGlobal(uint seen)
{
    counter = 50;
    return seen;
}

uint changeParameter(uint copy[2])
{
    copy[0] += 5;
    return copy[0];
}

void setCell() { cell = 60; }

uint changeThroughCall(uint seen)
{
    setCell();
    return seen;
}

[numthreads(1, 1, 1)]
void main()
{
    emit(changeGlobal(counter));
    emit(counter);
    emit(changeParameter(table));
    emit(table[0]);
    cell = 3;
    emit(changeThroughCall(cell));
    emit(cell);
}
