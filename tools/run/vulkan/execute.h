/* Runs the modules on a device. */
#ifndef HLSLC_RUN_VULKAN_EXECUTE_H
#define HLSLC_RUN_VULKAN_EXECUTE_H

#include "tools/run/resources.h"
#include "tools/run/vulkan/gpu.h"

/* Replaces the values of every writable resource with what the shaders left there. */
void execute(Pool *pool, const Request *request, const Modules *modules, Resources *resources);

#endif
