// NonUniform survives folding where a branch chooses between constants, and goes where one constant is left.
// RUN: %hlslc -T ps_6_0 -D 'CHOICE=x > 0' %s | FileCheck %s
// RUN: %hlslc -T ps_6_0 -D CHOICE=true %s | FileCheck %s --check-prefix=ONE --implicit-check-not=NonUniform

// CHECK: OpDecorate %{{[0-9]+}} NonUniform
// ONE: OpAccessChain {{.*}} %textures %{{u?}}int_3
Texture2D textures[4];

Texture2D at(uint i) { return textures[NonUniformResourceIndex(i) + 1]; }

float4 main(float x : X) : SV_Target
{
    Texture2D chosen = at(0);
    if (CHOICE)
        chosen = at(2);
    return chosen.Load(0);
}
