// In a constant buffer a vector may not straddle 16 bytes, and elements and columns take 16 each. Word N holds N.
// --buffer Constants = float 0..63
// --expect output = float 0 1 4 8 12 16 20 24 28 33 40 44
#include "../emit.hlsli"

#include "members.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    emitMembers();
}
