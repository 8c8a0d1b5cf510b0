#include "tools/run/vulkan/memory.h"

#include "tools/run/vulkan/scene.h"

#include <string.h>

/* Every device has this count of samples. */
#define MULTISAMPLING VK_SAMPLE_COUNT_4_BIT

static const VkFlags descriptor_usages[] = {
    [VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER] = VK_IMAGE_USAGE_SAMPLED_BIT,
    [VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE] = VK_IMAGE_USAGE_SAMPLED_BIT,
    [VK_DESCRIPTOR_TYPE_STORAGE_IMAGE] = VK_IMAGE_USAGE_STORAGE_BIT,
    [VK_DESCRIPTOR_TYPE_INPUT_ATTACHMENT] = VK_IMAGE_USAGE_INPUT_ATTACHMENT_BIT,
    [VK_DESCRIPTOR_TYPE_UNIFORM_TEXEL_BUFFER] = VK_BUFFER_USAGE_UNIFORM_TEXEL_BUFFER_BIT,
    [VK_DESCRIPTOR_TYPE_STORAGE_TEXEL_BUFFER] = VK_BUFFER_USAGE_STORAGE_TEXEL_BUFFER_BIT,
    [VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER] = VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT,
    [VK_DESCRIPTOR_TYPE_STORAGE_BUFFER] = VK_BUFFER_USAGE_STORAGE_BUFFER_BIT,
};

/* Tries memory on the device first; a discrete GPU may have little there that the host can reach. */
static VkDeviceMemory allocate(Gpu *gpu, VkMemoryRequirements needs, VkMemoryPropertyFlags required, bool addressed)
{
    VkPhysicalDeviceMemoryProperties offered;
    vkGetPhysicalDeviceMemoryProperties(gpu->physical, &offered);
    VkMemoryAllocateFlagsInfo flags = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                       .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    VkMemoryAllocateInfo info = {.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
                                 .pNext = addressed ? &flags : NULL,
                                 .allocationSize = needs.size};
    const VkMemoryPropertyFlags choices[] = {required | VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT, required};
    for (size_t choice = 0; choice < COUNT(choices); choice++) {
        for (uint32_t type = 0; type < offered.memoryTypeCount; type++) {
            VkDeviceMemory memory = VK_NULL_HANDLE;
            info.memoryTypeIndex = type;
            if (needs.memoryTypeBits >> type & 1 && !(choices[choice] & ~offered.memoryTypes[type].propertyFlags) &&
                vkAllocateMemory(gpu->device, &info, NULL, &memory) == VK_SUCCESS) {
                GPU_OWN(gpu, DEVICE_MEMORY, memory);
                return memory;
            }
        }
    }
    FAIL("%s has no room for %zu bytes", gpu->properties.deviceName, (size_t)needs.size);
}

VkBuffer memory_create_buffer(Gpu *gpu, size_t size, VkBufferUsageFlags usage, void **mapped)
{
    VkBufferCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO, .size = size, .usage = usage};
    VkBuffer buffer = VK_NULL_HANDLE;
    VK_CHECK(vkCreateBuffer(gpu->device, &info, NULL, &buffer));
    VkMemoryRequirements needs;
    vkGetBufferMemoryRequirements(gpu->device, buffer, &needs);
    VkDeviceMemory memory =
        allocate(gpu, needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT,
                 usage & VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT);
    GPU_OWN(gpu, BUFFER, buffer);
    VK_CHECK(vkBindBufferMemory(gpu->device, buffer, memory, 0));
    VK_CHECK(vkMapMemory(gpu->device, memory, 0, VK_WHOLE_SIZE, 0, mapped));
    return buffer;
}

VkDeviceAddress memory_address(const Gpu *gpu, VkBuffer buffer)
{
    VkBufferDeviceAddressInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer};
    return vkGetBufferDeviceAddress(gpu->device, &info);
}

static VkImageSubresourceRange whole_image(const Resource *resource)
{
    bool is_depth = resource->variable.format->vulkan == VK_FORMAT_D32_SFLOAT;
    return (VkImageSubresourceRange){is_depth ? VK_IMAGE_ASPECT_DEPTH_BIT : VK_IMAGE_ASPECT_COLOR_BIT, 0,
                                     resource->shape.mips, 0, resource->shape.layers};
}

static VkImageViewType view_type(const Resource *resource)
{
    bool arrayed = resource->variable.arrayed;
    switch (resource->variable.dimension) {
    case SpvDim1D:
        return arrayed ? VK_IMAGE_VIEW_TYPE_1D_ARRAY : VK_IMAGE_VIEW_TYPE_1D;
    case SpvDim3D:
        return VK_IMAGE_VIEW_TYPE_3D;
    case SpvDimCube:
        return arrayed ? VK_IMAGE_VIEW_TYPE_CUBE_ARRAY : VK_IMAGE_VIEW_TYPE_CUBE;
    default:
        return arrayed || resource->shape.layers > 1 ? VK_IMAGE_VIEW_TYPE_2D_ARRAY : VK_IMAGE_VIEW_TYPE_2D;
    }
}

static VkImageCreateInfo describe_image(const Resource *resource)
{
    const Variable *variable = &resource->variable;
    const Shape *shape = &resource->shape;
    VkImageCreateInfo info = {.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                              .flags = variable->dimension == SpvDimCube ? VK_IMAGE_CREATE_CUBE_COMPATIBLE_BIT : 0,
                              .imageType = variable->dimension == SpvDim1D ? VK_IMAGE_TYPE_1D : VK_IMAGE_TYPE_2D,
                              .format = variable->format->vulkan,
                              .extent = {shape->extent[0], shape->extent[1], shape->extent[2]},
                              .mipLevels = shape->mips,
                              .arrayLayers = shape->layers,
                              .samples = variable->multisampled ? MULTISAMPLING : VK_SAMPLE_COUNT_1_BIT,
                              .usage = VK_IMAGE_USAGE_TRANSFER_SRC_BIT | VK_IMAGE_USAGE_TRANSFER_DST_BIT};
    if (variable->dimension == SpvDim3D)
        info.imageType = VK_IMAGE_TYPE_3D;
    if (variable->role != ROLE_TARGET)
        info.usage |= descriptor_usages[variable->descriptor];
    else if (info.format == VK_FORMAT_D32_SFLOAT)
        info.usage |= VK_IMAGE_USAGE_DEPTH_STENCIL_ATTACHMENT_BIT;
    else
        info.usage |= VK_IMAGE_USAGE_COLOR_ATTACHMENT_BIT;
    return info;
}

static void create_image(Gpu *gpu, Resource *resource)
{
    VkImageCreateInfo info = describe_image(resource);
    VkImageFormatProperties most;
    if (vkGetPhysicalDeviceImageFormatProperties(gpu->physical, info.format, info.imageType, info.tiling, info.usage,
                                                 info.flags, &most) != VK_SUCCESS ||
        info.extent.width > most.maxExtent.width || info.extent.height > most.maxExtent.height ||
        info.extent.depth > most.maxExtent.depth || info.arrayLayers > most.maxArrayLayers ||
        info.mipLevels > most.maxMipLevels || !(info.samples & most.sampleCounts))
        stop(STATUS_UNSUPPORTED, "%s cannot make '%s' in this size and the format %s", gpu->properties.deviceName,
             resource_name(gpu->pool, resource), resource->variable.format->name);
    VK_CHECK(vkCreateImage(gpu->device, &info, NULL, &resource->image));
    VkMemoryRequirements needs;
    vkGetImageMemoryRequirements(gpu->device, resource->image, &needs);
    VK_CHECK(vkBindImageMemory(gpu->device, resource->image, allocate(gpu, needs, 0, false), 0));
    GPU_OWN(gpu, IMAGE, resource->image);

    VkImageViewCreateInfo view = {.sType = VK_STRUCTURE_TYPE_IMAGE_VIEW_CREATE_INFO,
                                  .image = resource->image,
                                  .viewType = view_type(resource),
                                  .format = info.format,
                                  .subresourceRange = whole_image(resource)};
    VK_CHECK(vkCreateImageView(gpu->device, &view, NULL, &resource->image_view));
    GPU_OWN(gpu, IMAGE_VIEW, resource->image_view);
}

static void create_buffer_view(Gpu *gpu, Resource *resource)
{
    VkBufferViewCreateInfo info = {.sType = VK_STRUCTURE_TYPE_BUFFER_VIEW_CREATE_INFO,
                                   .buffer = resource->buffer,
                                   .format = resource->variable.format->vulkan,
                                   .range = VK_WHOLE_SIZE};
    VK_CHECK(vkCreateBufferView(gpu->device, &info, NULL, &resource->buffer_view));
    GPU_OWN(gpu, BUFFER_VIEW, resource->buffer_view);
}

static void create_shader_buffer(Gpu *gpu, Resource *resource)
{
    const Variable *variable = &resource->variable;
    VkBufferUsageFlags usage =
        variable->role == ROLE_MEMORY ? VK_BUFFER_USAGE_STORAGE_BUFFER_BIT : descriptor_usages[variable->descriptor];
    if (resource->addressed && !gpu->has_addresses)
        stop(STATUS_UNSUPPORTED, "%s lacks the feature bufferDeviceAddress", gpu->properties.deviceName);
    if (resource->addressed)
        usage |= VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT;
    resource->buffer = memory_create_buffer(gpu, resource->values.size, usage, &resource->mapped);
    if (resource->addressed)
        resource->address = memory_address(gpu, resource->buffer);
    if (variable->format)
        create_buffer_view(gpu, resource);
}

void memory_create(Gpu *gpu, Resource *resource)
{
    const Variable *variable = &resource->variable;
    size_t size = resource->values.size;
    if (resource_has_sampler(resource)) {
        VK_CHECK(vkCreateSampler(gpu->device, &resource->sampler, NULL, &resource->sampler_handle));
        GPU_OWN(gpu, SAMPLER, resource->sampler_handle);
    }
    if (resource_is_image(resource)) {
        create_image(gpu, resource);
        resource->buffer = memory_create_buffer(
            gpu, size, VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT, &resource->mapped);
    } else if (resource_is(resource, VK_DESCRIPTOR_TYPE_ACCELERATION_STRUCTURE_KHR)) {
        resource->scene = scene_build(gpu, &resource->values, resource->has_boxes);
    } else if (variable->role == ROLE_VERTEX_INPUT) {
        resource->buffer = memory_create_buffer(gpu, size, VK_BUFFER_USAGE_VERTEX_BUFFER_BIT, &resource->mapped);
    } else if (resource_is_buffer(resource)) {
        create_shader_buffer(gpu, resource);
    }
}

static void copy_mips(const Gpu *gpu, const Resource *resource, bool to_device)
{
    const Shape *shape = &resource->shape;
    VkBufferImageCopy copy = {.imageSubresource = {whole_image(resource).aspectMask, 0, 0, shape->layers}};
    for (uint32_t mip = 0; mip < shape->mips; mip++) {
        copy.imageSubresource.mipLevel = mip;
        copy.imageExtent =
            (VkExtent3D){shape_extent(shape, 0, mip), shape_extent(shape, 1, mip), shape_extent(shape, 2, mip)};
        if (to_device)
            vkCmdCopyBufferToImage(gpu->commands, resource->buffer, resource->image, VK_IMAGE_LAYOUT_GENERAL, 1, &copy);
        else
            vkCmdCopyImageToBuffer(gpu->commands, resource->image, VK_IMAGE_LAYOUT_GENERAL, resource->buffer, 1, &copy);
        copy.bufferOffset += shape_texels(shape, mip) * resource->variable.layout.stride;
    }
}

/* Vulkan copies nothing into a multisampled image, so every sample takes the first texel's value. */
static void clear_to_first_texel(const Gpu *gpu, const Resource *resource)
{
    const Format *format = resource->variable.format;
    VkImageSubresourceRange range = whole_image(resource);
    VkClearColorValue color = {.uint32 = {0}};
    if (scalar_size(format->scalar) != sizeof(uint32_t) || range.aspectMask != VK_IMAGE_ASPECT_COLOR_BIT)
        FAIL("the multisampled image '%s' needs 32-bit colour channels", resource_name(gpu->pool, resource));
    memcpy(&color, resource->values.bytes, resource->variable.layout.stride);
    vkCmdClearColorImage(gpu->commands, resource->image, VK_IMAGE_LAYOUT_GENERAL, &color, 1, &range);
}

static void upload_image(const Gpu *gpu, const Resource *resource)
{
    VkImageMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_IMAGE_MEMORY_BARRIER,
                                    .dstAccessMask = VK_ACCESS_TRANSFER_WRITE_BIT,
                                    .newLayout = VK_IMAGE_LAYOUT_GENERAL,
                                    .srcQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .dstQueueFamilyIndex = VK_QUEUE_FAMILY_IGNORED,
                                    .image = resource->image,
                                    .subresourceRange = whole_image(resource)};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_TOP_OF_PIPE_BIT, VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 0, NULL,
                         0, NULL, 1, &barrier);
    if (resource->variable.multisampled)
        clear_to_first_texel(gpu, resource);
    else
        copy_mips(gpu, resource, true);
}

void memory_upload(const Gpu *gpu, const Resources *resources)
{
    gpu_begin(gpu);
    FOR_ARRAY (i, resources) {
        const Resource *resource = &resources->items[i];
        if (resource->mapped)
            memcpy(resource->mapped, resource->values.bytes, resource->values.size);
        if (resource->image)
            upload_image(gpu, resource);
    }
    gpu_finish(gpu);
}

void memory_download(const Gpu *gpu, Resources *resources)
{
    gpu_begin(gpu);
    FOR_ARRAY (i, resources) {
        const Resource *resource = &resources->items[i];
        if (resource->image && resource->variable.writable && !resource->variable.multisampled)
            copy_mips(gpu, resource, false);
    }
    gpu_finish(gpu);
    FOR_ARRAY (i, resources) {
        Resource *resource = &resources->items[i];
        if (!resource->variable.writable)
            continue;
        resource->initial = resource->values.bytes;
        resource->values.bytes =
            memcpy(pool_alloc(gpu->pool, resource->values.size), resource->mapped, resource->values.size);
    }
}
