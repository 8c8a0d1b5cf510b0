/* PNG files to and from images. */
#ifndef HLSLC_RUN_PICTURE_H
#define HLSLC_RUN_PICTURE_H

#include "tools/run/resources.h"

/* Sets the image's size, and fills its first mip and layer in the image's own format. */
void picture_read(Pool *pool, const char *path, Resource *image);

/* Writes the first mip, with layers and slices one below the other. */
void picture_write(Pool *pool, const char *path, const Resource *image);

#endif
