// The headers inside the compiler come last on the include path, are no dependency, and have a name in messages.
// RUN: %hlslc -T cs_6_0 %s -Fo %t.spv -MD -MF %t.d && not grep -e type_traits -e vector_utils -e enable_if %t.d
// RUN: %hlslc -T cs_6_0 -HV 2018 %s -Fo %t.spv
// RUN: mkdir -p %t.include && echo '#error the own one' > %t.include/enable_if
// RUN: not %hlslc -T cs_6_0 -I %t.include %s 2>&1 | FileCheck %s --check-prefix=OWN
// RUN: not %hlslc -T cs_6_0 -D OLD_TARGET %s 2>&1 | FileCheck %s --check-prefix=TARGET
// RUN: not %hlslc -T cs_6_0 -D LONG_SLICE %s 2>&1 | FileCheck %s --check-prefix=SLICE

// OWN: include/enable_if:1:2: error: the own one
#include <type_traits>
#include "type_traits"
#include <./vector_utils>

#if !__has_include(<vk/spirv.h>) || __has_include(<vk/spirv>) || __has_include(<spirv.h>)
#error __has_include disagrees with #include
#endif

#ifdef OLD_TARGET
// TARGET: In file included from {{.*}}built-in-headers.hlsl:[[@LINE+2]]:
// TARGET-NEXT: <built-in>/vk/khr/cooperative_matrix.h:{{.*}} error: cooperative matrices need -fspv-target-env=vulkan1.3
#include <vk/khr/cooperative_matrix.h>
#endif

[numthreads(1, 1, 1)]
void main()
{
#ifdef LONG_SLICE
    // SLICE: built-in-headers.hlsl:[[@LINE+2]]:11: error: no matching function
    // SLICE: <built-in>/vector_utils:{{.*}} note: this template does not fit
    hlsl::slice<2, 2>(float3(1, 2, 3));
#endif
}
