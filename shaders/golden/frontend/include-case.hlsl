// RUN: not %hlslc -T cs_6_0 include-case.hlsl 2>&1 | FileCheck %s

// On a file system that ignores case, the header is found, and its own error is reported.
// CHECK: error: {{'BROKEN.hlsli' file not found; './broken.hlsli' exists|expected an expression}}
#include "BROKEN.hlsli"
