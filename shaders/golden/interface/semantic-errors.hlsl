// RUN: not %hlslc -T ps_6_0 -E missing %s 2>&1 | FileCheck %s --check-prefix=MISSING
// RUN: not %hlslc -T ps_6_0 -E misplaced %s 2>&1 | FileCheck %s --check-prefix=MISPLACED
// RUN: not %hlslc -T ps_6_0 -E repeated %s 2>&1 | FileCheck %s --check-prefix=REPEATED
// RUN: not %hlslc -T ps_6_0 -E narrow %s 2>&1 | FileCheck %s --check-prefix=NARROW
// RUN: not %hlslc -T ps_6_0 -E partial %s 2>&1 | FileCheck %s --check-prefix=PARTIAL
// RUN: not %hlslc -T ps_6_0 -E colliding %s 2>&1 | FileCheck %s --check-prefix=COLLIDING
// RUN: not %hlslc -T cs_6_0 -E sizeless %s 2>&1 | FileCheck %s --check-prefix=SIZELESS

// MISSING: :[[@LINE+1]]:{{[0-9]+}}: error: 'uv' needs a semantic
void missing(float2 uv) {}

// MISPLACED: :[[@LINE+1]]:{{[0-9]+}}: error: 'SV_VertexID' cannot be a pixel shader's input
void misplaced(uint id : SV_VertexID) {}

// REPEATED: :[[@LINE+1]]:{{[0-9]+}}: error: input semantic 'UV' is used more than once
void repeated(float2 a : UV, float2 b : UV) {}

// NARROW: :[[@LINE+1]]:{{[0-9]+}}: error: 'SV_Position' must be a vector of four 32-bit floats, not 'float2'
void narrow(float2 position : SV_Position) {}

// PARTIAL: :[[@LINE+1]]:{{[0-9]+}}: error: if one input has a 'vk::location', all must have one
void partial([[vk::location(1)]] float a : A, float b : B) {}

// COLLIDING: :[[@LINE+1]]:{{[0-9]+}}: error: location 1 is already taken by 'A'
void colliding([[vk::location(0)]] float2x2 a : A, [[vk::location(1)]] float b : B) {}

// SIZELESS: :[[@LINE+1]]:{{[0-9]+}}: error: the compute shader 'sizeless' needs the attribute 'numthreads'
void sizeless() {}
