// Threads that leave loops and functions at different times each keep their own values.
// --expect output = 0 0 1 7 2 5 8 99
RWStructuredBuffer<uint> output;
static uint steps;

void count(uint n)
{
    while (n > 1) {
        if (++steps > 10) {
            steps = 99;
            return;
        }
        switch (n & 1) {
        case 0:
            n /= 2;
            continue;
        }
        n = 3 * n + 1;
    }
}

[numthreads(8, 1, 1)]
void main(uint thread : SV_GroupIndex)
{
    count(thread);
    output[thread] = steps;
}
