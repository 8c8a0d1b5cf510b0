/* Everything that the shaders read and write, with its contents on the host. */
#ifndef HLSLC_RUN_RESOURCES_H
#define HLSLC_RUN_RESOURCES_H

#include "tools/run/shaders.h"

typedef struct Shape {
    uint32_t extent[3];
    uint32_t layers, mips;
} Shape;

/* One buffer, image, sampler or block of constants. An array of descriptors is a run of resources. */
typedef struct Resource {
    Variable variable; /* with the format and the layout in use */
    Strings names;     /* stages may name one binding differently */
    uint32_t element;
    Shape shape;
    Values values;          /* an image's are by mip, then layer, then row */
    const uint8_t *initial; /* the bytes of a writable resource before the run */
    VkSamplerCreateInfo sampler;
    bool has_boxes; /* for an acceleration structure */
    bool addressed; /* whether some value is its address */

    VkBuffer buffer; /* for an image, the one that it is copied through */
    void *mapped;
    VkDeviceAddress address;
    VkBufferView buffer_view;
    VkImage image;
    VkImageView image_view;
    VkSampler sampler_handle;
    VkAccelerationStructureKHR scene;
} Resource;

typedef LIST(Resource) Resources;

Resources resources_gather(Pool *pool, Request *request, const Modules *modules);

/* Writes the address that each &NAME among the values stands for. */
void resources_store_addresses(const Resources *resources, Values *values);

/* Whether the text is one of the resource's names, or its binding. */
bool resource_is_named(const Resource *resource, const char *text);

/* A name for messages. */
const char *resource_name(Pool *pool, const Resource *resource);

bool resource_is(const Resource *resource, VkDescriptorType descriptor);
bool resource_is_buffer(const Resource *resource);
bool resource_is_image(const Resource *resource);
bool resource_has_sampler(const Resource *resource);

uint32_t shape_extent(const Shape *shape, uint32_t axis, uint32_t mip);

/* Over all layers. */
size_t shape_texels(const Shape *shape, uint32_t mip);

#endif
