// The operands of cooperative matrix instructions follow from the component type and the kind of memory.
// RUN: %hlslc -T cs_6_2 -enable-16bit-types -fspv-target-env=vulkan1.3 %s -Fo %t.spv
// RUN: od -An -v -tu4 -w4 %t.spv | tr -d ' ' | paste -sd ' ' | FileCheck %s
#include <vk/khr/cooperative_matrix.h>

using namespace vk;
using namespace vk::khr;

RWStructuredBuffer<uint> data;

template <typename T, CooperativeMatrixUse use> CooperativeMatrix<T, ScopeSubgroup, 16, 16, use> load()
{
    using Matrix = CooperativeMatrix<T, ScopeSubgroup, 16, 16, use>;
    return Matrix::template Load<CooperativeMatrixLayoutRowMajorKHR>(data, 0, 16);
}

template <typename M> void store(M value) { value.template Store<CooperativeMatrixLayoutRowMajorKHR>(data, 0, 16); }

#define FACTORS(T) load<T, CooperativeMatrixUseMatrixAKHR>(), load<T, CooperativeMatrixUseMatrixBKHR>(), \
                   load<T, CooperativeMatrixUseMatrixAccumulatorKHR>()

// The checks read words, since older disassemblers lack these instructions. 463211 starts OpCooperativeMatrixMulAddKHR.
[numthreads(32, 1, 1)]
void main()
{
    // CHECK: {{ 463211( [0-9]+){5} 0 }}
    store(cooperativeMatrixMultiplyAdd(FACTORS(half)));
    // CHECK-SAME: {{ 463211( [0-9]+){5} 15 }}
    store(cooperativeMatrixMultiplyAdd(FACTORS(int)));
    // CHECK-SAME: {{ 463211( [0-9]+){5} 16 }}
    store(cooperativeMatrixSaturatingMultiplyAdd(FACTORS(uint)));
    // CHECK-SAME: {{ 463211( [0-9]+){5} 31 }}
    store(cooperativeMatrixSaturatingMultiplyAdd(FACTORS(int)));

    // OpUConvert, then OpBitcast.
    // CHECK-SAME: {{ 262257( [0-9]+){3} 262268 }}
    store(load<uint16_t, CooperativeMatrixUseMatrixAKHR>().cast<int>());
}
