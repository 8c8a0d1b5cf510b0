/* Printing, saving and checking what the shaders wrote. */
#ifndef HLSLC_RUN_RESULTS_H
#define HLSLC_RUN_RESULTS_H

#include "tools/run/resources.h"

/* Returns false when a value is not the expected one. */
bool results_report(Pool *pool, const Request *request, const Resources *resources);

#endif
