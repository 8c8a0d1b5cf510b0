// Calls that fit no function, or several.
// RUN: not %hlslc -T cs_6_0 %s -Fo %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:

void either(int x) {}
void either(uint x) {}
void fill(out float4 color) { color = 0; }
Texture2D<uint> integers;
SamplerState filter;

template <typename T> T twice(T x)
{
    return x + x;
}

[numthreads(1, 1, 1)]
void main()
{
    float2 pair;
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: the call 'either(literal int)' is ambiguous
    // CHECK: note: it may mean 'void either(int)'
    either(1);
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: no matching function for the call 'either(literal int, literal int)'
    // CHECK: note: 'void either(uint)' does not fit: it has 1 parameter
    either(1, 2);
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: no matching function for the call 'fill(float2)'
    // CHECK: note: 'void fill(out float4)' does not fit: argument 1
    fill(pair);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: this expression cannot be written to
    fill(float4(1, 2, 3, 4));
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: no matching function
    // CHECK: note: this template does not fit
    twice(1, 2);
    // CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: no matching function for the call 'Load()'
    // CHECK: note: the built-in is Load(int3[, int2, out uint])
    integers.Load();
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'Texture2D<uint>' has no method 'Loda' for SPIR-V; did you mean 'Load'?
    integers.Loda(0);
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: sampling a texture of 'uint' needs shader model 6.7
    integers.SampleLevel(filter, 0, 0);
}
