/* Telling the requests that are meant for the real DXC from ours. */
#ifndef HLSLC_API_DXIL_H
#define HLSLC_API_DXIL_H

#include "api/hlslc.h"

#include <stdbool.h>

/* Whether the arguments, with their response files, lack -spirv. False when memory runs out. */
bool dxil_is_target(const hlslc_request *request);

#endif
