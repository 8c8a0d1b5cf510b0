/* The features and extensions that shaders can use. All that the device has are turned on. */
#ifndef HLSLC_RUN_VULKAN_FEATURES_H
#define HLSLC_RUN_VULKAN_FEATURES_H

#include "tools/run/vulkan/gpu.h"

/* `core` heads a chain of the structs that the device knows. */
typedef struct Features {
    VkPhysicalDeviceFeatures2 core;
    VkPhysicalDeviceVulkan11Features vulkan11;
    VkPhysicalDeviceVulkan12Features vulkan12;
    VkPhysicalDeviceVulkan13Features vulkan13;
    VkPhysicalDeviceMeshShaderFeaturesEXT mesh;
    VkPhysicalDeviceAccelerationStructureFeaturesKHR acceleration;
    VkPhysicalDeviceRayQueryFeaturesKHR ray_query;
    VkPhysicalDeviceShaderAtomicFloatFeaturesEXT atomic_float;
    VkPhysicalDeviceShaderImageAtomicInt64FeaturesEXT image_int64;
    VkPhysicalDeviceFragmentShaderBarycentricFeaturesKHR barycentric;
    VkPhysicalDeviceFragmentShaderInterlockFeaturesEXT interlock;
    VkPhysicalDeviceComputeShaderDerivativesFeaturesNV derivatives;
    VkPhysicalDeviceShaderClockFeaturesKHR clock;
    Strings extensions;
} Features;

Features *features_query(const Gpu *gpu);

/* Exits with STATUS_UNSUPPORTED, and names what is missing, when the module needs more. */
void features_require(const Gpu *gpu, const Features *features, const Module *module);

#endif
