// Line information follows #line to another file.
// RUN: %hlslc -T ps_6_0 -fspv-debug=line %s | FileCheck %s

// CHECK: {{^ *}}[[FOG:%[0-9]+]] = OpString "common/fog.hlsli"
// CHECK: {{^ *}}OpLine [[FOG]] 300
#line 300 "common/fog.hlsli"
float4 main(float depth : DEPTH) : SV_Target { return exp(depth); }
