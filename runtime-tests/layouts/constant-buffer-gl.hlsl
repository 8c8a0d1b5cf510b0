// Under -fvk-use-gl-layout a constant buffer follows std140. Word N holds N.
// --flags -fvk-use-gl-layout
// --buffer Constants = float 0..63
// --expect output = float 0 4 8 12 16 20 24 28 32 37 44 48
#include "../emit.hlsli"

#include "members.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    emitMembers();
}
