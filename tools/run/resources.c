#include "tools/run/resources.h"

#include "tools/run/contents.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { MOST_DESCRIPTORS = 1 << 16 };

bool resource_is(const Resource *resource, VkDescriptorType descriptor)
{
    return resource->variable.role == ROLE_DESCRIPTOR && resource->variable.descriptor == descriptor;
}

bool resource_is_image(const Resource *resource)
{
    const Variable *variable = &resource->variable;
    return variable->format && variable->role != ROLE_VERTEX_INPUT && variable->dimension != SpvDimBuffer;
}

bool resource_is_buffer(const Resource *resource)
{
    const Variable *variable = &resource->variable;
    return variable->role == ROLE_MEMORY || resource_is(resource, VK_DESCRIPTOR_TYPE_UNIFORM_BUFFER) ||
           resource_is(resource, VK_DESCRIPTOR_TYPE_STORAGE_BUFFER) ||
           (variable->format && variable->dimension == SpvDimBuffer);
}

bool resource_has_sampler(const Resource *resource)
{
    return resource_is(resource, VK_DESCRIPTOR_TYPE_SAMPLER) ||
           resource_is(resource, VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER);
}

uint32_t shape_extent(const Shape *shape, uint32_t axis, uint32_t mip)
{
    return LARGER(shape->extent[axis] >> mip, 1);
}

size_t shape_texels(const Shape *shape, uint32_t mip)
{
    return (size_t)shape_extent(shape, 0, mip) * shape_extent(shape, 1, mip) * shape_extent(shape, 2, mip) *
           shape->layers;
}

static bool spells(const char *text, size_t length, const char *name)
{
    return strlen(name) == length && !memcmp(text, name, length);
}

/* Returns which element of the resource's array the text names, or a negative number when it names another. */
static int64_t named_element(const Resource *resource, const char *text)
{
    const Variable *variable = &resource->variable;
    size_t length = strcspn(text, "[");
    char binding[SCALAR_TEXT_SIZE];
    snprintf(binding, sizeof binding, "%u.%u", variable->set, variable->binding);
    bool numbered = variable->role == ROLE_DESCRIPTOR || variable->role == ROLE_SPEC_CONSTANT;
    bool found = numbered && (spells(text, length, binding) || (!variable->set && spells(text, length, binding + 2)));
    FOR_ARRAY (i, &resource->names)
        found |= spells(text, length, resource->names.items[i]);
    if (!found)
        return -1;
    return text[length] ? strtoll(text + length + 1, NULL, 10) : 0;
}

bool resource_is_named(const Resource *resource, const char *text)
{
    return named_element(resource, text) == resource->element;
}

const char *resource_name(Pool *pool, const Resource *resource)
{
    const Variable *variable = &resource->variable;
    const char *name = *variable->name ? variable->name : pool_format(pool, "%u.%u", variable->set, variable->binding);
    return variable->count > 1 ? pool_format(pool, "%s[%u]", name, resource->element) : name;
}

static bool is_sampler_or_texture(VkDescriptorType descriptor)
{
    return descriptor == VK_DESCRIPTOR_TYPE_SAMPLER || descriptor == VK_DESCRIPTOR_TYPE_SAMPLED_IMAGE ||
           descriptor == VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

/* A texture and a sampler on one binding make a combined image sampler. */
static void merge(Variable *known, const Variable *other)
{
    bool differ = known->descriptor != other->descriptor, writable = known->writable || other->writable;
    if (differ && !(is_sampler_or_texture(known->descriptor) && is_sampler_or_texture(other->descriptor)))
        FAIL("'%s' and '%s' are different kinds of resource on binding %u of set %u; move one, or use the "
             "compiler's -fvk-{b,t,s,u}-shift",
             known->name, other->name, known->binding, known->set);
    if ((other->format && !known->format) || other->layout.fixed_size > known->layout.fixed_size)
        *known = *other;
    known->writable = writable;
    if (differ)
        known->descriptor = VK_DESCRIPTOR_TYPE_COMBINED_IMAGE_SAMPLER;
}

static void add_variable(Pool *pool, Resources *slots, const Variable *variable)
{
    Resource *slot = NULL;
    FOR_ARRAY (i, slots) {
        const Variable *known = &slots->items[i].variable;
        if (known->role == variable->role && known->set == variable->set && known->binding == variable->binding)
            slot = &slots->items[i];
    }
    if (slot) {
        merge(&slot->variable, variable);
    } else {
        slot = LIST_ADD(pool, slots);
        slot->variable = *variable;
    }
    *LIST_ADD(pool, &slot->names) = variable->role == ROLE_PUSH_CONSTANTS ? "push constants" : variable->name;
}

/* No variable stands for the depth buffer: there is one when it is asked for. */
static void add_depth_buffer(Pool *pool, Resources *slots, const Request *request, const Modules *modules)
{
    const Variable depth = {.name = "depth",
                            .role = ROLE_TARGET,
                            .binding = UINT32_MAX,
                            .count = 1,
                            .writable = true,
                            .format = format_named("d32f"),
                            .dimension = SpvDim2D};
    if (modules->items[0].stage & (VK_SHADER_STAGE_COMPUTE_BIT | RAY_STAGES))
        return;
    FOR_ARRAY (i, &request->settings) {
        const Setting *setting = &request->settings.items[i];
        if (setting->kind == SETTING_IMAGE && !strcmp(setting->name, depth.name))
            add_variable(pool, slots, &depth);
    }
}

/* Such a buffer's elements have the type that its values start with, or else are uints. */
static void add_memory(Pool *pool, Resources *slots, const Setting *setting)
{
    Scalar type = setting->words.count ? scalar_named(*setting->words.items) : SCALAR_NONE;
    Variable memory = {.name = setting->name,
                       .role = ROLE_MEMORY,
                       .count = 1,
                       .writable = true,
                       .layout = layout_of_vectors(pool, type ? type : SCALAR_UINT, 1)};
    FOR_ARRAY (i, slots) {
        Variable *known = &slots->items[i].variable;
        if (known->role != ROLE_MEMORY)
            continue;
        if (!strcmp(known->name, memory.name)) {
            known->layout = memory.layout;
            return;
        }
        memory.binding++;
    }
    add_variable(pool, slots, &memory);
}

static Resource *find_referenced(const Resources *resources, const Reference *reference)
{
    FOR_ARRAY (i, resources) {
        Resource *buffer = &resources->items[i];
        if (!resource_is_buffer(buffer) || !resource_is_named(buffer, reference->name))
            continue;
        if (reference->addend > buffer->values.size)
            FAIL("'&%s+%u' is past the buffer's %zu bytes", reference->name, reference->addend, buffer->values.size);
        return buffer;
    }
    FAIL("'&%s' names no buffer; --memory makes one that has no binding", reference->name);
}

/* A shader may write to any buffer whose address it has. */
static void mark_addressed(const Resources *resources, const Values *values)
{
    FOR_ARRAY (i, &values->references) {
        Resource *buffer = find_referenced(resources, &values->references.items[i]);
        buffer->addressed = buffer->variable.writable = true;
    }
}

void resources_store_addresses(const Resources *resources, Values *values)
{
    FOR_ARRAY (i, &values->references) {
        const Reference *reference = &values->references.items[i];
        const Resource *buffer = find_referenced(resources, reference);
        if (!buffer->addressed)
            FAIL("'&%s' is expected, but no input gives the shaders that address", reference->name);
        uint64_t address = buffer->address + reference->addend;
        memcpy(values->bytes + reference->offset, &address, sizeof address);
    }
}

/* An unbounded array reaches to the last element that an option names. */
static uint32_t element_count(const Resource *slot, const Request *request)
{
    int64_t count = slot->variable.count;
    if (!count) {
        count = 1;
        FOR_ARRAY (i, &request->settings) {
            int64_t last = named_element(slot, request->settings.items[i].name);
            if (last >= count)
                count = last + (last < INT64_MAX);
        }
    }
    if (count > MOST_DESCRIPTORS)
        FAIL("'%s' has more than %d elements", slot->variable.name, MOST_DESCRIPTORS);
    return (uint32_t)count;
}

Resources resources_gather(Pool *pool, Request *request, const Modules *modules)
{
    Resources slots = {0}, resources = {0};
    FOR_ARRAY (i, modules) {
        FOR_ARRAY (k, &modules->items[i].variables)
            add_variable(pool, &slots, &modules->items[i].variables.items[k]);
    }
    add_depth_buffer(pool, &slots, request, modules);
    FOR_ARRAY (i, &request->settings) {
        if (request->settings.items[i].kind == SETTING_MEMORY)
            add_memory(pool, &slots, &request->settings.items[i]);
    }
    FOR_ARRAY (i, &slots) {
        Resource resource = slots.items[i];
        resource.variable.count = element_count(&resource, request);
        for (; resource.element < resource.variable.count; resource.element++)
            *LIST_ADD(pool, &resources) = resource;
    }
    FOR_ARRAY (i, &resources)
        contents_fill(pool, request, &resources.items[i]);
    FOR_ARRAY (i, &resources)
        mark_addressed(&resources, &resources.items[i].values);

    /* This is no error, because the compiler may have removed the resource. */
    FOR_ARRAY (i, &request->settings) {
        const Setting *setting = &request->settings.items[i];
        if (setting->kind <= SETTING_PUSH && !setting->used)
            fprintf(stderr, "hlslc-run: warning: no shader uses '%s'\n", setting->name);
    }
    return resources;
}
