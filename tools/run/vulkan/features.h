/* The features and extensions that shaders can use. Those of core Vulkan are all turned on, and an extension is turned
 * on when a module declares something that needs it. */
#ifndef HLSLC_RUN_VULKAN_FEATURES_H
#define HLSLC_RUN_VULKAN_FEATURES_H

#include "tools/run/vulkan/gpu.h"

typedef struct Features {
    const VkPhysicalDeviceFeatures2 *chain;
    Strings extensions;
} Features;

/* Exits with STATUS_UNSUPPORTED, and names what is missing, when a module needs more than the device has. */
Features features_choose(Gpu *gpu, const Modules *modules);

#endif
