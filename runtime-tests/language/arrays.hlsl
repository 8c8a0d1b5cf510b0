// Arrays are values: they copy on assignment and as arguments, and take dynamic indices in every dimension.
// --expect output = int 6 2 50 5 60 3 16
#include "../emit.hlsli"

static const int primes[] = {2, 3, 5, 7};

int sum(int row[3])
{
    int total = 0;
    for (int i = 0; i < 3; i++) {
        total += row[i];
        row[i] = 0;
    }
    return total;
}

[numthreads(1, 1, 1)]
void main()
{
    int grid[2][3] = {{1, 2, 3}, {4, 5, 6}};
    emit(sum(grid[0]));
    emit(grid[0][1]);
    int copy[2][3] = grid;
    grid[opaque(1)][opaque(1)] = 50;
    emit(int2(grid[1][1], copy[1][1]));
    grid[opaque(0)] = grid[1];
    emit(sum(grid[0]));
    emit(primes[opaque(1)]);
    emit(uint(sizeof(primes)));
}
