/* Captures of a run, through RenderDoc's in-application API. */
#ifndef HLSLC_RUN_VULKAN_CAPTURE_H
#define HLSLC_RUN_VULKAN_CAPTURE_H

#include "tools/run/common.h"

typedef struct Capture Capture;

/* Loads RenderDoc, which must happen before there is a Vulkan instance. */
Capture *capture_open(Pool *pool, const char *path);

void capture_begin(const Capture *capture);

/* Writes the file. */
void capture_end(Pool *pool, const Capture *capture);

#endif
