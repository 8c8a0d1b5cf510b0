#include "codegen/lower/types/images.h"

#include <string.h>

typedef struct NamedFormat {
    char name[12];
    uint8_t format;    /* SpvImageFormat */
    uint8_t component; /* ScalarKind */
} NamedFormat;

static const NamedFormat named_formats[] = {
#define FORMAT(name, format, component) {name, SpvImageFormat##format, SCALAR_##component},
#include "codegen/lower/types/image_formats.def"
#undef FORMAT
};

/* By component type, for texels of one to four components. What is left out is Unknown. */
static const uint8_t inferred_formats[SCALAR_COUNT][4] = {
    [SCALAR_MIN12INT] = {SpvImageFormatR16i, SpvImageFormatRg16i, 0, SpvImageFormatRgba16i},
    [SCALAR_MIN16INT] = {SpvImageFormatR16i, SpvImageFormatRg16i, 0, SpvImageFormatRgba16i},
    [SCALAR_MIN16UINT] = {SpvImageFormatR16ui, SpvImageFormatRg16ui, 0, SpvImageFormatRgba16ui},
    [SCALAR_INT] = {SpvImageFormatR32i, SpvImageFormatRg32i, 0, SpvImageFormatRgba32i},
    [SCALAR_UINT] = {SpvImageFormatR32ui, SpvImageFormatRg32ui, 0, SpvImageFormatRgba32ui},
    [SCALAR_INT64] = {SpvImageFormatR64i},
    [SCALAR_UINT64] = {SpvImageFormatR64ui},
    [SCALAR_MIN10FLOAT] = {SpvImageFormatR16f, SpvImageFormatRg16f, 0, SpvImageFormatRgba16f},
    [SCALAR_MIN16FLOAT] = {SpvImageFormatR16f, SpvImageFormatRg16f, 0, SpvImageFormatRgba16f},
    [SCALAR_HALF] = {SpvImageFormatR16f, SpvImageFormatRg16f, 0, SpvImageFormatRgba16f},
    [SCALAR_FLOAT] = {SpvImageFormatR32f, SpvImageFormatRg32f, 0, SpvImageFormatRgba32f},
};

static const uint8_t dimensions[] = {
    [DIMENSION_1D] = SpvDim1D,     [DIMENSION_2D] = SpvDim2D,         [DIMENSION_3D] = SpvDim3D,
    [DIMENSION_CUBE] = SpvDimCube, [DIMENSION_BUFFER] = SpvDimBuffer, [DIMENSION_SUBPASS] = SpvDimSubpassData,
};

enum { DEPTH_UNKNOWN = 2, WITH_SAMPLER = 1, WITHOUT_SAMPLER = 2 };

static const NamedFormat *find_format(const Attribute *attribute)
{
    for (size_t i = 0; attribute && i < COUNT(named_formats); i++) {
        if (strcmp(named_formats[i].name, attribute->string) == 0)
            return &named_formats[i];
    }
    return NULL;
}

/* The 32- or 64-bit type as which Vulkan reads such a component. */
static ScalarKind component_kind(const Type *number)
{
    if (scalar_is_float(number->scalar))
        return number->width == 64 ? SCALAR_DOUBLE : SCALAR_FLOAT;
    if (number->width == 64)
        return number->scalar;
    return scalar_is_signed(number->scalar) ? SCALAR_INT : SCALAR_UINT;
}

bool image_has_format(const Type *texture)
{
    return type_has_flag(texture, OBJECT_WRITABLE) || texture->object->dimension == DIMENSION_BUFFER;
}

static SpvImageFormat infer_format(const TypeMap *map, const Type *texture)
{
    const Type *texel = texture->element;
    bool is_true_half = texel->scalar == SCALAR_HALF && texel->width == 16;
    if (!image_has_format(texture) || map->options->unknown_image_format || is_true_half || texel->leaf_count - 1 >= 4)
        return SpvImageFormatUnknown;
    return inferred_formats[texel->scalar][texel->leaf_count - 1];
}

const IrType *image_type(TypeMap *map, const Type *texture, const Attribute *attributes)
{
    const Type *texel = texture->element;
    ScalarKind component =
        texel->width == 16 && map->options->target == TARGET_UNIVERSAL_1_5 ? texel->scalar : component_kind(texel);
    const Attribute *attribute = attribute_find(attributes, ATTRIBUTE_VK_IMAGE_FORMAT);
    const NamedFormat *named = find_format(attribute);
    SpvImageFormat format = named ? named->format : SpvImageFormatUnknown;
    bool is_storage = type_has_flag(texture, OBJECT_WRITABLE) || type_is_subpass_input(texture);
    IrImage image = {
        .dimension = dimensions[texture->object->dimension],
        .format = attribute ? format : infer_format(map, texture),
        .depth = DEPTH_UNKNOWN,
        .arrayed = type_has_flag(texture, OBJECT_ARRAYED),
        .multisampled = type_has_flag(texture, OBJECT_MULTISAMPLED),
        .sampled = is_storage ? WITHOUT_SAMPLER : WITH_SAMPLER,
    };
    const Type *sampled = type_numeric(map->program->types, component, 0, 0);
    const IrType *type = ir_type_image(map->module, logical_type(map, sampled), image);
    return type_has_flag(texture, OBJECT_COMBINED) ? ir_type_sampled_image(map->module, type) : type;
}

static void check_format(TypeMap *map, const Type *texture, const Declared *declared)
{
    const Attribute *attribute = attribute_find(declared->attributes, ATTRIBUTE_VK_IMAGE_FORMAT);
    const NamedFormat *named = find_format(attribute);
    if (attribute && !named) {
        diag_warning(map->context, WARNING_IGNORED_ATTRIBUTES, attribute->location,
                     "there is no image format '%s'; using 'unknown'", attribute->string);
    } else if (named && named->component != SCALAR_COUNT && named->component != component_kind(texture->element)) {
        diag_error(map->context, declared->location, "image format '%s' does not hold texels of type '%s'", named->name,
                   type_spelling(map->context, texture->element));
    }
}

void image_check_target(TypeMap *map, const Type *texture, Location location)
{
    const Type *texel = texture->element;
    if (texel->scalar == SCALAR_DOUBLE && map->options->target != TARGET_UNIVERSAL_1_5) {
        diag_error(map->context, location, "Vulkan has no images with texels of type '%s'",
                   type_spelling(map->context, texel));
    }
}

void image_check(TypeMap *map, const Type *texture, const Declared *declared)
{
    const Type *texel = texture->element;
    if (!type_is_numeric(texel)) {
        diag_error(map->context, declared->location, "a texel must be a scalar or a vector, not '%s'",
                   type_spelling(map->context, texel));
    } else if (declared->attributes) {
        check_format(map, texture, declared);
    }
}
