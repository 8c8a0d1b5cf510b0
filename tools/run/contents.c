#include "tools/run/contents.h"

#include "tools/run/picture.h"

#include <string.h>

enum { DEFAULT_ELEMENTS = 1024, DEFAULT_DEPTH = 4, LONGEST_SIDE = 1 << 16, MOST_LAYERS = 1 << 12, CUBE_FACES = 6 };

static const char *const option_names[] = {
    [SETTING_BUFFER] = "buffer",       [SETTING_IMAGE] = "image", [SETTING_SAMPLER] = "sampler",
    [SETTING_TRIANGLES] = "triangles", [SETTING_SPEC] = "spec",   [SETTING_PUSH] = "push",
    [SETTING_MEMORY] = "memory",       [SETTING_BOXES] = "boxes",
};

/* Each is in the order of Vulkan's enumeration. */
static const char *const filters[] = {"nearest", "linear", NULL};
static const char *const address_modes[] = {"repeat", "mirror", "clamp", "border", NULL};
static const char *const comparisons[] = {"never",     "less",          "equal",  "less-equal", "greater",
                                          "not-equal", "greater-equal", "always", NULL};

static SettingKind setting_kind(const Resource *resource)
{
    if (resource->variable.role == ROLE_SPEC_CONSTANT)
        return SETTING_SPEC;
    if (resource->variable.role == ROLE_PUSH_CONSTANTS)
        return SETTING_PUSH;
    if (resource->variable.role == ROLE_MEMORY)
        return SETTING_MEMORY;
    if (resource_is(resource, VK_DESCRIPTOR_TYPE_SAMPLER))
        return SETTING_SAMPLER;
    if (resource_is(resource, VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR))
        return resource->has_boxes ? SETTING_BOXES : SETTING_TRIANGLES;
    return resource_is_image(resource) ? SETTING_IMAGE : SETTING_BUFFER;
}

/* The last setting wins, so the command line overrides a header. */
static Strings find_words(Request *request, const Resource *resource, SettingKind kind)
{
    Strings words = {0};
    FOR_ARRAY (i, &request->settings) {
        Setting *setting = &request->settings.items[i];
        /* The ids of specialization constants and the bindings are separate runs of numbers. */
        if (setting->kind > SETTING_PUSH || (setting->kind == SETTING_SPEC) != (kind == SETTING_SPEC) ||
            !resource_is_named(resource, setting->name))
            continue;
        if (setting->kind != setting_kind(resource) &&
            !(setting->kind == SETTING_SAMPLER && resource_has_sampler(resource)))
            FAIL("'%s' is set with --%s, not with --%s", setting->name, option_names[setting_kind(resource)],
                 option_names[setting->kind]);
        setting->used = true;
        if (setting->kind == kind)
            words = setting->words;
    }
    return words;
}

static int position(const char *const *table, const char *word)
{
    for (int i = 0; table[i]; i++) {
        if (!strcmp(table[i], word))
            return i;
    }
    return -1;
}

static VkSamplerCreateInfo parse_sampler(Strings words)
{
    VkSamplerCreateInfo info = {.sType = VK_STRUCTURE_TYPE_SAMPLER_CREATE_INFO, .maxLod = VK_LOD_CLAMP_NONE};
    info.addressModeU = VK_SAMPLER_ADDRESS_MODE_CLAMP_TO_EDGE;
    FOR_ARRAY (i, &words) {
        const char *word = words.items[i];
        if (position(filters, word) >= 0) {
            info.magFilter = info.minFilter = (VkFilter)position(filters, word);
            info.mipmapMode = (VkSamplerMipmapMode)position(filters, word);
        } else if (position(address_modes, word) >= 0) {
            info.addressModeU = (VkSamplerAddressMode)position(address_modes, word);
        } else if (position(comparisons, word) >= 0) {
            info.compareEnable = VK_TRUE;
            info.compareOp = (VkCompareOp)position(comparisons, word);
        } else {
            FAIL("'%s' is no filter (nearest, linear), address mode (clamp, repeat, mirror, border) or comparison "
                 "(less, less-equal, ...)",
                 word);
        }
    }
    info.addressModeV = info.addressModeW = info.addressModeU;
    return info;
}

static Shape default_shape(const Request *request, const Variable *variable)
{
    Shape shape = {{request->size[0], request->size[1], 1}, variable->dimension == SpvDimCube ? CUBE_FACES : 1, 1};
    if (variable->dimension == SpvDim1D)
        shape.extent[1] = 1;
    if (variable->dimension == SpvDimCube)
        shape.extent[1] = shape.extent[0];
    if (variable->dimension == SpvDim3D)
        shape.extent[2] = DEFAULT_DEPTH;
    return shape;
}

static bool parse_shape_word(Shape *shape, const char *word)
{
    uint32_t extent[3] = {1, 1, 1};
    if (!strncmp(word, "layers=", strlen("layers=")))
        return parse_counts(strchr(word, '=') + 1, &shape->layers, 1);
    if (!strncmp(word, "mips=", strlen("mips=")))
        return parse_counts(strchr(word, '=') + 1, &shape->mips, 1);
    if (*word == '0' || parse_counts(word, extent, 3) < 2)
        return false;
    memcpy(shape->extent, extent, sizeof extent);
    return true;
}

static void check_shape(const Resource *resource, const char *name)
{
    const Shape *shape = &resource->shape;
    SpvDim dimension = resource->variable.dimension;
    uint32_t longest = LARGER(shape->extent[0], LARGER(shape->extent[1], shape->extent[2]));
    uint32_t faces = dimension == SpvDimCube ? CUBE_FACES : 1;
    if (!shape->extent[1] || !shape->extent[2] || longest > LONGEST_SIDE ||
        (dimension == SpvDim1D && shape->extent[1] > 1) || (dimension != SpvDim3D && shape->extent[2] > 1) ||
        (dimension == SpvDimCube && shape->extent[0] != shape->extent[1]))
        FAIL("'%s' cannot be %ux%ux%u", name, shape->extent[0], shape->extent[1], shape->extent[2]);
    bool layered = resource->variable.arrayed || resource->variable.role == ROLE_TARGET;
    if (!shape->layers || shape->layers > MOST_LAYERS || shape->layers % faces || (!layered && shape->layers != faces))
        FAIL("'%s' cannot have %u layers", name, shape->layers);
    if (!shape->mips || shape->mips > 32 || !(longest >> (shape->mips - 1)))
        FAIL("'%s' cannot have %u mips", name, shape->mips);
}

/* Takes the words that describe the texels from the front. */
static Strings parse_description(Resource *resource, Strings words, const char *name)
{
    for (; words.count; words.count--, words.items++) {
        const Format *format = format_named(*words.items);
        if (format && format->kind != resource->variable.format->kind)
            FAIL("the format %s does not suit the type of '%s'", format->name, name);
        if (format)
            resource->variable.format = format;
        else if (!resource_is_image(resource) || !parse_shape_word(&resource->shape, *words.items))
            break;
    }
    return words;
}

static size_t full_size(const Request *request, const Resource *resource, const char *name)
{
    const Layout *layout = &resource->variable.layout;
    size_t given = resource->values.size, elements = 0;
    if (resource_is_image(resource)) {
        check_shape(resource, name);
        for (uint32_t mip = 0; mip < resource->shape.mips; mip++)
            elements += shape_texels(&resource->shape, mip);
        if (given > elements * layout->stride)
            FAIL("'%s' has %zu texels of format %s, but more are given", name, elements,
                 resource->variable.format->name);
    } else if (!layout->stride) {
        /* Some drivers read a block a whole row of 16 bytes at a time. */
        return (LARGER(layout->fixed_size, LARGER(given, 1)) + 15) & ~(size_t)15;
    } else if (given > layout->fixed_size) {
        elements = (given - layout->fixed_size + layout->stride - 1) / layout->stride;
    } else {
        elements = DEFAULT_ELEMENTS;
    }
    if (resource->variable.role == ROLE_VERTEX_INPUT)
        elements = LARGER(elements, request->draw[0]);
    return layout->fixed_size + elements * layout->stride;
}

/* The seed follows the binding and not the name, so modules from different compilers get the same values. */
static Randomness randomness_for(const Request *request, const Resource *resource)
{
    const Variable *variable = &resource->variable;
    const uint32_t identity[] = {variable->role, variable->set, variable->binding, resource->element};
    Randomness randomness = request->randomness;
    for (size_t i = 0; i < COUNT(identity); i++)
        randomness.seed = randomness.seed * 8191 + identity[i];
    return randomness;
}

void contents_fill(Pool *pool, Request *request, Resource *resource)
{
    Variable *variable = &resource->variable;
    const char *name = resource_name(pool, resource);
    FOR_ARRAY (i, &request->settings) {
        const Setting *setting = &request->settings.items[i];
        resource->has_boxes |= setting->kind == SETTING_BOXES && resource_is_named(resource, setting->name);
    }
    SettingKind kind = setting_kind(resource);
    if (resource_has_sampler(resource))
        resource->sampler = parse_sampler(find_words(request, resource, SETTING_SAMPLER));
    if (kind == SETTING_SAMPLER)
        return;

    Strings words = find_words(request, resource, kind);
    if (kind == SETTING_TRIANGLES || kind == SETTING_BOXES)
        variable->layout = layout_of_vectors(pool, SCALAR_FLOAT, kind == SETTING_BOXES ? 6 : 9);
    if (variable->format) {
        resource->shape = default_shape(request, variable);
        words = parse_description(resource, words, name);
        variable->layout = layout_of_vectors(pool, variable->format->scalar, variable->format->channels);
    }
    if (kind == SETTING_IMAGE && words.count == 1 && **words.items == '@' && ends_with(*words.items, ".png"))
        picture_read(pool, *words.items + 1, resource);
    else
        resource->values = values_parse(pool, name, words, &variable->layout);

    /* A specialization constant without a value keeps the shader's own. */
    if (kind == SETTING_SPEC)
        return;
    bool has_values = false;
    FOR_ARRAY (i, &words)
        has_values |= *words.items[i] != '[' && !scalar_named(words.items[i]);
    values_extend(pool, &resource->values, full_size(request, resource, name));
    if (request->random && !has_values)
        values_randomize(&resource->values, &variable->layout, randomness_for(request, resource));
}
