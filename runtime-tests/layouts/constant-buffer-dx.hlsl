// Under -fvk-use-dx-layout a scalar may follow an array's last element in the same 16 bytes. Word N holds N.
// --flags -fvk-use-dx-layout
// --buffer Constants = float 0..63
// --expect output = float 0 1 4 8 12 13 16 20 24 29 36 37
#include "../emit.hlsli"

#include "members.hlsli"

[numthreads(1, 1, 1)]
void main()
{
    emitMembers();
}
