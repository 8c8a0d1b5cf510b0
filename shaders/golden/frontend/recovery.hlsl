// RUN: not %hlslc -T cs_6_0 %s 2>&1 | FileCheck %s --implicit-check-not=error:

// What a broken declaration would have declared is not reported again where it is used.
// CHECK: :[[@LINE+1]]:22: error: expected a type before 'b'
float twice(float a, b) { return a; }

// CHECK: :[[@LINE+1]]:24: error: expected '}' before 'Third'
enum E { First, Second Third, Fourth };

[numthreads(1, 1, 1)]
void main()
{
    // CHECK: :[[@LINE+1]]:18: error: expected an expression before ';'
    float u = 1 *;
    // CHECK: :[[@LINE+1]]:43: error: expected ';'
    float v = twice(u, 1) + First + Fourth
    // CHECK: :[[@LINE+1]]:13: error: use of undeclared identifier 'missing'
    v = u + missing;
}
