// The warnings of -Wall.
// RUN: %hlslc -T cs_6_0 -Wall %s -Fo %t.spv 2>&1 | FileCheck %s --implicit-check-not=warning:

RWStructuredBuffer<float> output;
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the initializer of 'ignored' is ignored
float ignored = 1;

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the 'out' parameter 'x' is never written [-Wparameter-usage]
void forgets(out float x) {}
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the 'out' parameter 'v' is never written [-Wuninitialized]
void forgetsVector(out float2 v) {}

// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: the unknown attribute 'numthread' is ignored; did you mean 'numthreads'?
[numthread(1)] [numthreads(1, 1, 1)]
void main(uint3 id : SV_DispatchThreadID)
{
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: implicit truncation of 'uint3' to 'float' [-Wconversion]
    output[0] = id;
    double wide = id.x;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: conversion from 'double' to the smaller 'float' may lose data [-Wconversion]
    output[1] = wide;
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: implicit conversion to 'int' changes 1.5 to 1 [-Wliteral-conversion]
    int whole = 1.5;
    float previous, never;
    for (uint i = 0; i < id.x; i++) {
        if (i)
            output[i] = previous;
        previous = i;
    }
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: 'never' is read before anything is written to it [-Wuninitialized]
    output[2] = never;
}
