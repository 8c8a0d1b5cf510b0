// RUN: %hlslc -T cs_6_0 %s -Fo %t.spv -Wno-such-warning 2>&1 | FileCheck %s --implicit-check-not=warning:
// RUN: not %hlslc -T cs_6_0 %s -WX 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: not %hlslc -T cs_6_0 %s -Werror=macro-redefined 2>&1 | FileCheck %s --check-prefix=ERROR
// RUN: %hlslc -T cs_6_0 %s -Fo %t.spv -WX -Wno-macro-redefined -Wno-conversion 2>&1 | FileCheck %s --check-prefix=OFF
// RUN: %hlslc -T cs_6_0 %s -Fo %t.spv -WX -no-warnings 2>&1 | not grep .
// RUN: not %hlslc -T cs_6_0 %s -D STRICT 2>&1 | FileCheck %s --check-prefix=STRICT

#define A 1
// CHECK: :[[@LINE+3]]:9: warning: 'A' macro redefined [-Wmacro-redefined]
// ERROR: :[[@LINE+2]]:9: error: 'A' macro redefined [-Werror,-Wmacro-redefined]
// OFF-NOT: redefined [
#define A 2

// A message stays a warning under -WX.
// CHECK: warning: built for test [-W#pragma-messages]
// OFF: warning: built for test
#define TARGET "test"
#pragma message("built for " TARGET)

// A pragma holds by place in the source, although sema runs after the whole file has been read.
#pragma dxc diagnostic push
#ifdef STRICT
#pragma dxc diagnostic error "-Wconversion"
#else
#pragma dxc diagnostic ignored "-Wconversion"
#endif
// STRICT: :[[@LINE+1]]:{{[0-9]+}}: error: {{.*}} [-Werror,-Wconversion]
float2 quiet(float4 v) { return v; }
#pragma dxc diagnostic pop
// CHECK: :[[@LINE+1]]:{{[0-9]+}}: warning: {{.*}} [-Wconversion]
float2 loud(float4 v) { return v; }

[numthreads(1, 1, 1)] void main() {}
