// RUN: %hlslc -T lib_6_3 -fspv-target-env=universal1.5 %s | FileCheck %s
// RUN: not %hlslc -T lib_6_3 -fspv-target-env=vulkan1.3 %s 2>&1 | FileCheck %s --check-prefix=ERROR

// CHECK: OpDecorate %twice LinkageAttributes "twice" Export
// ERROR: :[[@LINE+1]]:14: error: Vulkan cannot link modules, so exporting 'twice' needs -fspv-target-env=universal1.5
export float twice(float value)
{
    return 2 * value;
}
