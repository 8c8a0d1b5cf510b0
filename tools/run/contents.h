/* Gives a resource the shape, values and sampler state that the options ask for, or the defaults. */
#ifndef HLSLC_RUN_CONTENTS_H
#define HLSLC_RUN_CONTENTS_H

#include "tools/run/resources.h"

/* Marks the settings that name the resource as used. */
void contents_fill(Pool *pool, Request *request, Resource *resource);

#endif
