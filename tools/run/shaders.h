/* Turns the requested files into modules, by reading or by compiling them. */
#ifndef HLSLC_RUN_SHADERS_H
#define HLSLC_RUN_SHADERS_H

#include "tools/run/module.h"
#include "tools/run/request.h"

typedef LIST(Module) Modules;

Modules shaders_load(Pool *pool, const Request *request);

#endif
