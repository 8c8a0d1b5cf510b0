// A local array of resources with a variable index is legal if its elements come from one global array.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=' Function'
// RUN: %hlslc -T ps_6_0 -O0 %s | FileCheck %s --implicit-check-not=' Function'

// CHECK: OpSelect
// CHECK: OpAccessChain %{{.*}} %textures
Texture2D textures[8];

float4 main(uint i : I, uint j : J) : SV_Target
{
    Texture2D chosen[3] = {textures[5], textures[2], textures[7]};
    chosen[j] = textures[0];
    return chosen[i].Load(0);
}
