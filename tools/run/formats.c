#include "tools/run/formats.h"

#include <string.h>

#define FORMAT(name, vulkan, spirv, scalar, channels, kind)                                                            \
    {                                                                                                                  \
#name, VK_FORMAT_##vulkan, SpvImageFormat##spirv, SCALAR_##scalar, channels, KIND_##kind                       \
    }

/* Among formats that store the same scalars, the plain one comes first. */
static const Format formats[] = {
    FORMAT(r32f, R32_SFLOAT, R32f, FLOAT, 1, FLOAT),
    FORMAT(r32ui, R32_UINT, R32ui, UINT, 1, UNSIGNED),
    FORMAT(r32i, R32_SINT, R32i, INT, 1, SIGNED),
    FORMAT(r16f, R16_SFLOAT, R16f, HALF, 1, FLOAT),
    FORMAT(r16ui, R16_UINT, R16ui, UINT16, 1, UNSIGNED),
    FORMAT(r16i, R16_SINT, R16i, INT16, 1, SIGNED),
    FORMAT(r16, R16_UNORM, R16, UINT16, 1, FLOAT),
    FORMAT(r16snorm, R16_SNORM, R16Snorm, INT16, 1, FLOAT),
    FORMAT(r8ui, R8_UINT, R8ui, UINT8, 1, UNSIGNED),
    FORMAT(r8i, R8_SINT, R8i, INT8, 1, SIGNED),
    FORMAT(r8, R8_UNORM, R8, UINT8, 1, FLOAT),
    FORMAT(r8snorm, R8_SNORM, R8Snorm, INT8, 1, FLOAT),
    FORMAT(rg32f, R32G32_SFLOAT, Rg32f, FLOAT, 2, FLOAT),
    FORMAT(rg32ui, R32G32_UINT, Rg32ui, UINT, 2, UNSIGNED),
    FORMAT(rg32i, R32G32_SINT, Rg32i, INT, 2, SIGNED),
    FORMAT(rg16f, R16G16_SFLOAT, Rg16f, HALF, 2, FLOAT),
    FORMAT(rg16ui, R16G16_UINT, Rg16ui, UINT16, 2, UNSIGNED),
    FORMAT(rg16i, R16G16_SINT, Rg16i, INT16, 2, SIGNED),
    FORMAT(rg16, R16G16_UNORM, Rg16, UINT16, 2, FLOAT),
    FORMAT(rg16snorm, R16G16_SNORM, Rg16Snorm, INT16, 2, FLOAT),
    FORMAT(rg8ui, R8G8_UINT, Rg8ui, UINT8, 2, UNSIGNED),
    FORMAT(rg8i, R8G8_SINT, Rg8i, INT8, 2, SIGNED),
    FORMAT(rg8, R8G8_UNORM, Rg8, UINT8, 2, FLOAT),
    FORMAT(rg8snorm, R8G8_SNORM, Rg8Snorm, INT8, 2, FLOAT),
    FORMAT(rgba32f, R32G32B32A32_SFLOAT, Rgba32f, FLOAT, 4, FLOAT),
    FORMAT(rgba32ui, R32G32B32A32_UINT, Rgba32ui, UINT, 4, UNSIGNED),
    FORMAT(rgba32i, R32G32B32A32_SINT, Rgba32i, INT, 4, SIGNED),
    FORMAT(rgba16f, R16G16B16A16_SFLOAT, Rgba16f, HALF, 4, FLOAT),
    FORMAT(rgba16ui, R16G16B16A16_UINT, Rgba16ui, UINT16, 4, UNSIGNED),
    FORMAT(rgba16i, R16G16B16A16_SINT, Rgba16i, INT16, 4, SIGNED),
    FORMAT(rgba16, R16G16B16A16_UNORM, Rgba16, UINT16, 4, FLOAT),
    FORMAT(rgba16snorm, R16G16B16A16_SNORM, Rgba16Snorm, INT16, 4, FLOAT),
    FORMAT(rgba8ui, R8G8B8A8_UINT, Rgba8ui, UINT8, 4, UNSIGNED),
    FORMAT(rgba8i, R8G8B8A8_SINT, Rgba8i, INT8, 4, SIGNED),
    FORMAT(rgba8, R8G8B8A8_UNORM, Rgba8, UINT8, 4, FLOAT),
    FORMAT(rgba8snorm, R8G8B8A8_SNORM, Rgba8Snorm, INT8, 4, FLOAT),
    FORMAT(rgb32f, R32G32B32_SFLOAT, Unknown, FLOAT, 3, FLOAT),
    FORMAT(rgb32ui, R32G32B32_UINT, Unknown, UINT, 3, UNSIGNED),
    FORMAT(rgb32i, R32G32B32_SINT, Unknown, INT, 3, SIGNED),
    FORMAT(r64ui, R64_UINT, R64ui, UINT64, 1, UNSIGNED),
    FORMAT(r64i, R64_SINT, R64i, INT64, 1, SIGNED),
    FORMAT(rgba8srgb, R8G8B8A8_SRGB, Unknown, UINT8, 4, FLOAT),
    FORMAT(r11g11b10f, B10G11R11_UFLOAT_PACK32, R11fG11fB10f, UINT, 1, FLOAT),
    FORMAT(rgb10a2, A2B10G10R10_UNORM_PACK32, Rgb10A2, UINT, 1, FLOAT),
    FORMAT(rgb10a2ui, A2B10G10R10_UINT_PACK32, Rgb10a2ui, UINT, 1, UNSIGNED),
    FORMAT(d32f, D32_SFLOAT, Unknown, FLOAT, 1, FLOAT),
};

const Format *format_named(const char *name)
{
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (!strcmp(formats[i].name, name))
            return &formats[i];
    }
    return NULL;
}

const Format *format_from_spirv(SpvImageFormat format)
{
    for (size_t i = 0; format != SpvImageFormatUnknown && i < COUNT(formats); i++) {
        if (formats[i].spirv == format)
            return &formats[i];
    }
    return NULL;
}

const Format *format_of_vector(Scalar scalar, uint32_t channels)
{
    for (size_t i = 0; i < COUNT(formats); i++) {
        if (formats[i].scalar == scalar && formats[i].channels == channels)
            return &formats[i];
    }
    return NULL;
}
