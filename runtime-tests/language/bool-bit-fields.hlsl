// A bool bit field shares a word with unsigned ones, and any nonzero value sets it.
// --buffer data = 2 0 0 0 0
// --expect data = 2 0x1d 1 0 0x13
struct Flags {
    bool first : 1;
    bool second : 1;
    uint count : 2;
    bool last : 1;
};

RWStructuredBuffer<uint> data : register(u0);

[numthreads(1, 1, 1)]
void main()
{
    Flags flags = {data[0], false, 3, true};
    data[1] = (uint)flags;
    data[2] = flags.first;
    data[3] = flags.second;
    flags.second = data[0];
    flags.count = 0;
    data[4] = (uint)flags;
}
