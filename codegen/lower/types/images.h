/* The image types of textures, texel buffers and subpass inputs. */
#ifndef HLSLC_CODEGEN_LOWER_TYPES_IMAGES_H
#define HLSLC_CODEGEN_LOWER_TYPES_IMAGES_H

#include "codegen/lower/types/logical.h"

/* `attributes` are the declaration's, which may name a format. A vk::SampledTexture is a sampled image. */
const IrType *image_type(TypeMap *map, const Type *texture, const Attribute *attributes);

/* Reports a texel type, or a format, that the declared texture cannot have. */
void image_check(TypeMap *map, const Type *texture, const Declared *declared);

/* Reports a texel type that only a texture which is never used can have. */
void image_check_target(TypeMap *map, const Type *texture, Location location);

/* Storage images and texel buffers do; sampled textures do not. */
bool image_has_format(const Type *texture);

#endif
