// Types and constants are declared once, however often and under whatever name they are used.
// RUN: %hlslc -T cs_6_0 -fcgl %s | FileCheck %s --implicit-check-not=OpTypeInt --implicit-check-not=OpTypeFloat --implicit-check-not='OpConstant %uint 77'

// CHECK-DAG: OpTypeInt 32 0
// CHECK-DAG: OpTypeFloat 32
// CHECK-DAG: OpTypeInt 32 1
// CHECK-DAG: OpConstant %uint 77
typedef uint Word;
struct Item { bool flag; Word word; int number; float real; };
RWStructuredBuffer<Item> items;

[numthreads(1, 1, 1)]
void main()
{
    items[0].word = items[1].flag ? 77u : items[2].word + 77u;
}
