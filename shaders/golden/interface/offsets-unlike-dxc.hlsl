// Where hlslc reads other bytes than DXC does, a warning gives both offsets, and -WX leaves it a warning.
// RUN: %hlslc -T cs_6_0 -WX %s -Fo %t.spv 2>&1 | FileCheck %s
// RUN: test "$(%hlslc -T cs_6_0 %s -Fo %t.spv 2>&1 | grep -c 'hlsl:.*: warning:')" = 4
// RUN: not %hlslc -T cs_6_0 -Werror=dxc-layout %s -Fo %t.spv 2>/dev/null
// RUN: %hlslc -T cs_6_0 -Wno-dxc-layout %s 2>&1 | FileCheck %s --check-prefix=QUIET --implicit-check-not=warning:

// QUIET: OpEntryPoint
struct Tight { float3 position; float radius; };
struct Padded { float weight; float4 color; };

// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: 'grid.cells[0][1]' is at offset 16, but DXC has it at offset 4
struct Grid { int2x2 cells; };

enum Flags : uint64_t { NONE };
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: 'items[0].flags' is 8 bytes at offset 8, but DXC has it as 4 bytes at offset 4
struct Item { uint id; Flags flags; };

typedef row_major float2x2 Rows;
// CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: 'turn.value[0][1]' is at offset 4, but DXC has it at offset 16
template <typename T> struct Box { T value; };

ByteAddressBuffer bytes;
ConstantBuffer<Grid> grid;
StructuredBuffer<Item> items;
cbuffer Frame { Box<Rows> turn; };
RWStructuredBuffer<float> output;

[numthreads(1, 1, 1)]
void main()
{
    output[0] = bytes.Load<Tight>(0).radius + grid.cells[0][1] + items[0].id + turn.value[0][1];
    // CHECK-DAG: :[[@LINE+1]]:{{[0-9]+}}: warning: 'Padded.color' is at offset 4, but DXC has it at offset 16
    output[1] = bytes.Load<Padded>(0).color.x;
}
