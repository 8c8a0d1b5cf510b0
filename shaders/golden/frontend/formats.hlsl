// RUN: not %hlslc -T cs_6_0 formats.hlsl 2>&1 | FileCheck %s --strict-whitespace
// RUN: not %hlslc -T cs_6_0 formats.hlsl -fdiagnostics-format=msvc 2>&1 | FileCheck %s --check-prefix=MSVC
// RUN: not %hlslc -T cs_6_0 formats.hlsl -fdiagnostics-format=json 2>&1 | python3 -m json.tool | FileCheck %s --check-prefix=JSON
// RUN: not %hlslc -T cs_6_0 formats.hlsl -fcolor-diagnostics 2>&1 | cat -v | FileCheck %s --check-prefix=COLOUR

#include "broken.hlsli"
// CHECK: {{^}}In file included from formats.hlsl:6:
// CHECK-NEXT: {{^}}./broken.hlsli:3:16: error: expected an expression before '*'
// CHECK-NEXT: {{^}}static int a = FOUR(1);
// CHECK-NEXT: {{^}}               ^~~~{{$}}
// CHECK-NEXT: {{^}}./broken.hlsli:2:17: note: expanded from macro 'FOUR'
// CHECK: {{^}}./broken.hlsli:1:25: note: expanded from macro 'TWICE'

// MSVC: In file included from formats.hlsl(6):
// MSVC-NEXT: ./broken.hlsli(3,16): error: expected an expression before '*'

// JSON: "version": 1,
// JSON: "severity": "error",
// JSON-NEXT: "message": "expected an expression before '*'",
// JSON-NEXT: "file": "./broken.hlsli",
// JSON-NEXT: "line": 3,
// JSON-NEXT: "column": 16,
// JSON-NEXT: "range": [
// JSON-NEXT: 16,
// JSON-NEXT: 20
// JSON: "included_from": [
// JSON: "line": 6
// JSON: "notes": [
// JSON: "message": "expanded from macro 'FOUR'",

// COLOUR: [1;31merror: {{.*}}[0m

// The caret allows for tabs and for characters of several bytes, and #line renames the place.
#line 100 "renamed.fx"
/* é */	static int b = @;
// CHECK: {{^}}renamed.fx:100:25: error: stray '@' in the program
// CHECK-NEXT: {{^}}/* é */ static int b = @;
// CHECK-NEXT: {{^}}                       ^{{$}}
// CHECK-NOT: error

[numthreads(1, 1, 1)] void main() {}
