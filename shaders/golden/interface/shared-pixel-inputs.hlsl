// A pixel shader takes the structs of the stage before it as they are.
// RUN: %hlslc -T ps_6_5 -DFLAT=nointerpolation %s | FileCheck %s --implicit-check-not=CullPrimitive --implicit-check-not="BuiltIn FragCoord"
// RUN: not %hlslc -T ps_6_5 -DFLAT= %s 2>&1 | FileCheck %s --check-prefix=MIXED

// CHECK: BuiltIn FragCoord
// CHECK: OpDecorate %in_var_LAYER Flat
// CHECK: OpVariable {{.*}} Input
// CHECK-NOT: OpKill
struct Layer { float2 uv; uint slice; };
struct Varyings
{
    float4 position : SV_Position;
    // MIXED: :[[@LINE+1]]:{{[0-9]+}}: error: an array of structs is interpolated as a whole
    FLAT Layer layers[2] : LAYER;
    bool isCulled : SV_CullPrimitive;
};

float4 main(Varyings varyings, float4 pixel : SV_Position) : SV_Target
{
    if (varyings.isCulled)
        discard;
    return float4(varyings.layers[1].uv, varyings.layers[0].slice, pixel.x + varyings.position.y);
}
