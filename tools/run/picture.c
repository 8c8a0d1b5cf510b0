/* Channels are scaled and clamped, but no transfer function is applied: a shader's 0.5 is the file's 128. */
#include "tools/run/picture.h"

#include <math.h>
#include <png.h>

enum { CHANNELS = 4, ALPHA = 3, BRIGHTEST = 255 };

/* The stored value that stands for full brightness. */
static double full_scale(const Format *format, const char *path)
{
    if (format->vulkan == VK_FORMAT_B10G11R11_UFLOAT_PACK32 || format->vulkan == VK_FORMAT_A2B10G10R10_UNORM_PACK32)
        FAIL("'%s' cannot be converted to or from the packed format %s", path, format->name);
    if (scalar_kind(format->scalar) == KIND_FLOAT)
        return 1;
    if (format->kind != KIND_FLOAT)
        return BRIGHTEST;
    return ldexp(1, 8 * (int)scalar_size(format->scalar) - (scalar_kind(format->scalar) == KIND_SIGNED)) - 1;
}

void picture_read(Pool *pool, const char *path, Resource *image)
{
    png_image png = {.version = PNG_IMAGE_VERSION};
    if (!png_image_begin_read_from_file(&png, path))
        FAIL("cannot read '%s': %s", path, png.message);
    const Format *format = image->variable.format;
    size_t texels = (size_t)png.width * png.height, size = scalar_size(format->scalar);
    values_extend(pool, &image->values, texels * format->channels * size);
    png.format = PNG_FORMAT_RGBA;
    uint8_t *pixels = pool_alloc(pool, texels * CHANNELS);
    if (!png_image_finish_read(&png, NULL, pixels, 0, NULL))
        FAIL("cannot read '%s': %s", path, png.message);

    image->shape.extent[0] = png.width;
    image->shape.extent[1] = png.height;
    double scale = full_scale(format, path);
    for (size_t i = 0; i < texels * format->channels; i++) {
        uint8_t level = pixels[i / format->channels * CHANNELS + i % format->channels];
        scalar_store(format->scalar, level * scale / BRIGHTEST, image->values.bytes + i * size);
    }
}

void picture_write(Pool *pool, const char *path, const Resource *image)
{
    const Format *format = image->variable.format;
    size_t texels = shape_texels(&image->shape, 0), size = scalar_size(format->scalar);
    double scale = BRIGHTEST / full_scale(format, path);
    uint8_t *pixels = pool_alloc(pool, texels * CHANNELS);
    for (size_t i = 0; i < texels * CHANNELS; i++) {
        /* One channel shows as grey. */
        size_t channel = format->channels == 1 && i % CHANNELS != ALPHA ? 0 : i % CHANNELS;
        double level = channel == ALPHA ? BRIGHTEST : 0;
        if (channel < format->channels)
            level = scale * scalar_load(format->scalar,
                                        image->values.bytes + (i / CHANNELS * format->channels + channel) * size);
        pixels[i] = (uint8_t)lround(fmin(fmax(level, 0), BRIGHTEST));
    }

    png_image png = {.version = PNG_IMAGE_VERSION, .width = image->shape.extent[0], .format = PNG_FORMAT_RGBA};
    png.height = (uint32_t)(texels / png.width);
    png_alloc_size_t file_size = PNG_IMAGE_PNG_SIZE_MAX(png);
    void *file = pool_alloc(pool, file_size);
    if (!png_image_write_to_memory(&png, file, &file_size, 0, pixels, 0, NULL))
        FAIL("cannot encode '%s': %s", path, png.message);
    write_file(pool, path, file, file_size);
}
