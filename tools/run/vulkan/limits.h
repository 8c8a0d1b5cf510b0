/* Checks a run against the device's limits and formats, since a driver may crash on what exceeds them. */
#ifndef HLSLC_RUN_VULKAN_LIMITS_H
#define HLSLC_RUN_VULKAN_LIMITS_H

#include "tools/run/resources.h"
#include "tools/run/vulkan/gpu.h"

/* Exits with STATUS_UNSUPPORTED, and names the limit or the format. */
void limits_check(const Gpu *gpu, const Request *request, const Modules *modules, const Resources *resources);

#endif
