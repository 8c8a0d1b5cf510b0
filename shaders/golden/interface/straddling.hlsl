// RUN: not %hlslc -T cs_6_0 %s 2>&1 | FileCheck %s
// RUN: %hlslc -T cs_6_0 -fvk-use-gl-layout %s | FileCheck %s --check-prefix=GL
// RUN: %hlslc -T cs_6_0 -fvk-use-scalar-layout %s | FileCheck %s --check-prefix=KEPT
// RUN: %hlslc -T cs_6_0 -Vd %s | FileCheck %s --check-prefix=KEPT

// GL: OpMemberDecorate %Inner 1 Offset 8
// KEPT: OpMemberDecorate %Inner 1 Offset 4
struct Inner {
    int tag;
    int2 pair;
};

struct Shifted {
    int2 before;
    Inner inner;
};
// CHECK-NOT: error
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: in this buffer, 'pair' crosses a 16-byte boundary
RWStructuredBuffer<Shifted> shifted;

struct Repeated {
    Shifted twice[2];
};
RWStructuredBuffer<Repeated> unused;

struct Fitting {
    int4 before;
    Inner inners[3];
};
// CHECK-NOT: error
RWStructuredBuffer<Fitting> fitting;

[numthreads(1, 1, 1)]
void main()
{
    shifted[0].inner.pair = fitting[0].inners[1].pair;
}
