// A prototype may be the first to name a struct, and a method may take arrays of its own struct.
// --expect output = uint 8 9 32
#include "../emit.hlsli"

uint total(struct Pair pair);
struct Pair {
    uint a, b;
    uint last(Pair grid[2][2]) { return grid[1][1].b + a; }
};
uint total(Pair pair) { return pair.a + pair.b; }

[numthreads(1, 1, 1)]
void main()
{
    Pair pair = {3, 5}, grid[2][2] = {1, 2, 3, 4, 5, 6, 7, 8};
    emit(total(pair));
    emit(grid[0][0].last(grid));
    emit(sizeof(grid));
}
