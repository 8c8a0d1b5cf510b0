// Where many variables change between many exits, they stay in memory: their phis would need a value for every exit.
// RUN: %hlslc -T cs_6_0 %s | FileCheck %s --implicit-check-not='OpPhi %float'

// CHECK: OpVariable %_ptr_Function_float Function
RWStructuredBuffer<float> data;

#define FOUR(F, n) F(n##0) F(n##1) F(n##2) F(n##3)
#define SIXTEEN(F, n) FOUR(F, n##0) FOUR(F, n##1) FOUR(F, n##2) FOUR(F, n##3)
#define SIXTY_FOUR(F, n) SIXTEEN(F, n##0) SIXTEEN(F, n##1) SIXTEEN(F, n##2) SIXTEEN(F, n##3)
#define ALL(F) SIXTY_FOUR(F, 1) SIXTY_FOUR(F, 2)
#define DECLARE(n) float v##n = 0;
#define STEP(n) v##n += data[n]; if (v##n > 9) break;
#define KEEP(n) data[n] = v##n;

[numthreads(1, 1, 1)]
void main()
{
    ALL(DECLARE)
    for (;;) { ALL(STEP) }
    ALL(KEEP)
}
