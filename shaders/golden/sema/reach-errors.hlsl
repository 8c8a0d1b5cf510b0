// Faults that count only where the entry point reaches them.
// RUN: not %hlslc -T cs_6_0 %s -Fo %t.spv 2>&1 | FileCheck %s --implicit-check-not=error:

void unreached() { unreached(); }
void missing();
void pong();
// CHECK: :[[@LINE+2]]:{{[0-9]+}}: error: 'ping' is recursive, which HLSL does not allow
// CHECK: note: this call leads back to it
void ping() { pong(); }
void pong() { ping(); }

[numthreads(1, 1, 1)]
void main()
{
    ping();
    // CHECK: :[[@LINE+1]]:{{[0-9]+}}: error: 'void missing()' is declared but not defined
    missing();
}
