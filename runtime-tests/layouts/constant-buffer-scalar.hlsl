// Under -fvk-use-scalar-layout nothing is padded. Word N holds N.
// --flags -fvk-use-scalar-layout
// --buffer Constants = float 0..63
// --expect output = float 0 1 4 6 7 8 9 11 13 16 19 20
#include "../emit.hlsli"

#include "members.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    emitMembers();
}
