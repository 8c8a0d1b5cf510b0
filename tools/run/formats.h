/* The formats of images and texel buffers. */
#ifndef HLSLC_RUN_FORMATS_H
#define HLSLC_RUN_FORMATS_H

#include "tools/run/scalar.h"

#include <spirv/unified1/spirv.h>
#include <vulkan/vulkan_core.h>

typedef struct Format {
    const char *name;
    VkFormat vulkan;
    SpvImageFormat spirv;
    Scalar scalar;     /* as stored; a packed texel is one uint */
    uint32_t channels; /* stored scalars in a texel */
    ScalarKind kind;   /* as the shader sees it */
} Format;

/* Each returns NULL when there is no such format. */
const Format *format_named(const char *name);
const Format *format_from_spirv(SpvImageFormat format);

/* The format that stores the scalars unchanged. */
const Format *format_of_vector(Scalar scalar, uint32_t channels);

#endif
