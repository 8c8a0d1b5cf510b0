/* IDxcResult: a status, and a blob for each kind of output. */
#ifndef HLSLC_API_DXC_OUTPUTS_H
#define HLSLC_API_DXC_OUTPUTS_H

#include "api/dxc/object.h"

typedef struct Outputs {
    Object object;
    Status status;
    uint32_t primary_kind;
    uint32_t code_page; /* of the text outputs */
    void *blobs[OUT_LIMIT], *names[OUT_LIMIT];
} Outputs;

Outputs *outputs_create(Status status, uint32_t code_page);

/* Copies the data, which is UTF-8 for every kind but OUT_OBJECT. `name` may be NULL. */
void outputs_add(Outputs *outputs, uint32_t kind, const void *data, size_t size, const char *name);

#endif
