// Statics, structs and arrays with constant indices leave no memory. Only the member with a variable index does.
// RUN: %hlslc -T ps_6_0 %s | FileCheck %s --implicit-check-not=' Private' --implicit-check-not='OpVariable %_ptr_Function'

// CHECK: OpVariable %_ptr_Function__arr_float_uint_3 Function
struct State { float pair[2]; float table[3]; float4 colour; };
static State state;

float4 main(float x : X, uint i : I) : SV_Target
{
    state.pair[1] = x;
    state.table[i] = x;
    state.colour.y = state.pair[1] + state.table[2];
    return state.colour;
}
