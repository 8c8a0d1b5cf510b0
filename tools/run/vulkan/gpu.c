#include "tools/run/vulkan/gpu.h"

#include "tools/run/vulkan/features.h"

#include <stdio.h>
#include <string.h>

#define INSTANCE_FUNCTION(instance, name) ((PFN_##name)vkGetInstanceProcAddr((instance), #name))

typedef LIST(VkPhysicalDevice) Devices;

static const struct {
    const char *name;
    int preference;
} device_types[] = {
    [VK_PHYSICAL_DEVICE_TYPE_OTHER] = {"other", 1},
    [VK_PHYSICAL_DEVICE_TYPE_INTEGRATED_GPU] = {"integrated GPU", 4},
    [VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU] = {"discrete GPU", 5},
    [VK_PHYSICAL_DEVICE_TYPE_VIRTUAL_GPU] = {"virtual GPU", 3},
    [VK_PHYSICAL_DEVICE_TYPE_CPU] = {"CPU", 2},
};

static _Noreturn void fail_without_driver(void)
{
    FAIL("there is no Vulkan driver. Install your GPU's driver, or lavapipe, which runs on the CPU "
         "(on Debian and Ubuntu: apt-get install mesa-vulkan-drivers)");
}

void gpu_check(VkResult result, const char *call)
{
    if (result < 0)
        FAIL("%.*s failed with VkResult %d; --validate may tell why", (int)strcspn(call, "("), call, result);
}

static VKAPI_ATTR VkBool32 VKAPI_CALL on_validation_error(VkDebugUtilsMessageSeverityFlagBitsEXT severity,
                                                          VkDebugUtilsMessageTypeFlagsEXT types,
                                                          const VkDebugUtilsMessengerCallbackDataEXT *data, void *user)
{
    (void)severity, (void)types, (void)user;
    FAIL("%s", data->pMessage);
}

static void create_instance(Gpu *gpu, bool validate)
{
    const char *layer = "VK_LAYER_KHRONOS_validation", *extension = VK_EXT_DEBUG_UTILS_EXTENSION_NAME;
    VkApplicationInfo application = {
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pApplicationName = "hlslc-run", .apiVersion = VK_API_VERSION_1_3};
    VkInstanceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                 .pApplicationInfo = &application,
                                 .enabledLayerCount = validate,
                                 .ppEnabledLayerNames = &layer,
                                 .enabledExtensionCount = validate,
                                 .ppEnabledExtensionNames = &extension};
    VkResult created = vkCreateInstance(&info, NULL, &gpu->instance);
    if (created == VK_ERROR_LAYER_NOT_PRESENT)
        FAIL("--validate needs the Vulkan validation layer (on Debian and Ubuntu: apt-get install "
             "vulkan-validationlayers)");
    if (created != VK_SUCCESS)
        fail_without_driver();
    if (!validate)
        return;
    VkDebugUtilsMessengerCreateInfoEXT messenger = {.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
                                                    .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
                                                    .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
                                                    .pfnUserCallback = on_validation_error};
    PFN_vkCreateDebugUtilsMessengerEXT create = INSTANCE_FUNCTION(gpu->instance, vkCreateDebugUtilsMessengerEXT);
    VK_CHECK(create(gpu->instance, &messenger, NULL, &gpu->messenger));
}

static Devices find_devices(const Gpu *gpu)
{
    Devices devices = {0};
    if (vkEnumeratePhysicalDevices(gpu->instance, &devices.count, NULL) < 0 || !devices.count)
        fail_without_driver();
    devices.items = POOL_ARRAY(gpu->pool, VkPhysicalDevice, devices.count);
    VK_CHECK(vkEnumeratePhysicalDevices(gpu->instance, &devices.count, devices.items));
    return devices;
}

/* `wanted` is a position in the list, a part of a name, or NULL. */
static void choose_device(Gpu *gpu, const Devices *devices, const char *wanted)
{
    uint32_t number = 0;
    bool by_number = wanted && parse_counts(wanted, &number, 1);
    int best = 0;
    FOR_ARRAY (i, devices) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices->items[i], &properties);
        bool fits = by_number ? i == number : !wanted || strcasestr(properties.deviceName, wanted);
        int preference =
            properties.apiVersion < VK_API_VERSION_1_2 ? 1 : device_types[properties.deviceType].preference;
        if (fits && preference > best) {
            best = preference;
            gpu->physical = devices->items[i];
            gpu->properties = properties;
        }
    }
    if (!best)
        FAIL("no device is numbered or named '%s' (see --list-devices)", wanted ? wanted : "");
}

void gpu_list_devices(Pool *pool)
{
    Gpu gpu = {.pool = pool};
    create_instance(&gpu, false);
    Devices devices = find_devices(&gpu);
    choose_device(&gpu, &devices, NULL);
    FOR_ARRAY (i, &devices) {
        VkPhysicalDeviceProperties properties;
        vkGetPhysicalDeviceProperties(devices.items[i], &properties);
        printf("%u: %s, %s, Vulkan %u.%u%s\n", i, properties.deviceName, device_types[properties.deviceType].name,
               VK_API_VERSION_MAJOR(properties.apiVersion), VK_API_VERSION_MINOR(properties.apiVersion),
               devices.items[i] == gpu.physical ? " (default)" : "");
    }
    vkDestroyInstance(gpu.instance, NULL);
}

static void choose_queue_family(Gpu *gpu, VkQueueFlags needed)
{
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, NULL);
    VkQueueFamilyProperties *families = POOL_ARRAY(gpu->pool, VkQueueFamilyProperties, count);
    vkGetPhysicalDeviceQueueFamilyProperties(gpu->physical, &count, families);
    while (gpu->queue_family < count && !(families[gpu->queue_family].queueFlags & needed))
        gpu->queue_family++;
    if (gpu->queue_family == count)
        stop(STATUS_UNSUPPORTED, "%s has no queue for this kind of shader", gpu->properties.deviceName);
    gpu->has_timestamps = families[gpu->queue_family].timestampValidBits;
}

void gpu_query_properties(const Gpu *gpu, void *properties, VkStructureType type)
{
    memcpy(properties, &type, sizeof type);
    VkPhysicalDeviceProperties2 head = {.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2, .pNext = properties};
    vkGetPhysicalDeviceProperties2(gpu->physical, &head);
}

static void create_device(Gpu *gpu, const Modules *modules)
{
    gpu_query_properties(gpu, &gpu->vulkan11, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES);
    gpu_query_properties(gpu, &gpu->vulkan12, VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES);
    Features features = features_choose(gpu, modules);
    VkDeviceQueueCreateInfo queue = {.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                     .queueFamilyIndex = gpu->queue_family,
                                     .queueCount = 1,
                                     .pQueuePriorities = &(float){1}};
    VkDeviceCreateInfo info = {.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                               .pNext = features.chain,
                               .queueCreateInfoCount = 1,
                               .pQueueCreateInfos = &queue,
                               .enabledExtensionCount = features.extensions.count,
                               .ppEnabledExtensionNames = features.extensions.items};
    VK_CHECK(vkCreateDevice(gpu->physical, &info, NULL, &gpu->device));
    vkGetDeviceQueue(gpu->device, gpu->queue_family, 0, &gpu->queue);
}

static void create_command_buffer(Gpu *gpu)
{
    VkCommandPoolCreateInfo pool = {.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                    .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                    .queueFamilyIndex = gpu->queue_family};
    VkCommandBufferAllocateInfo buffer = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                          .commandBufferCount = 1};
    VK_CHECK(vkCreateCommandPool(gpu->device, &pool, NULL, &buffer.commandPool));
    GPU_OWN(gpu, COMMAND_POOL, buffer.commandPool);
    VK_CHECK(vkAllocateCommandBuffers(gpu->device, &buffer, &gpu->commands));
}

Gpu gpu_open(Pool *pool, const Request *request, const Modules *modules)
{
    Gpu gpu = {.pool = pool};
    create_instance(&gpu, request->validate);
    Devices devices = find_devices(&gpu);
    choose_device(&gpu, &devices, request->device);
    if (gpu.properties.apiVersion < VK_API_VERSION_1_2)
        stop(STATUS_UNSUPPORTED, "%s lacks Vulkan 1.2", gpu.properties.deviceName);
    bool computes = modules->items[0].stage & (VK_SHADER_STAGE_COMPUTE_BIT | RAY_STAGES);
    choose_queue_family(&gpu, computes ? VK_QUEUE_COMPUTE_BIT : VK_QUEUE_GRAPHICS_BIT);
    create_device(&gpu, modules);
    create_command_buffer(&gpu);
    return gpu;
}

void gpu_own(Gpu *gpu, VkObjectType type, uint64_t handle)
{
    *LIST_ADD(gpu->pool, &gpu->objects) = (OwnedObject){type, handle};
}

static void destroy(const Gpu *gpu, OwnedObject object)
{
#define DESTROY(TYPE, Handle, function)                                                                                \
    case VK_OBJECT_TYPE_##TYPE:                                                                                        \
        function(gpu->device, (Handle)object.handle, NULL);                                                            \
        break;
    switch (object.type) {
        DESTROY(ACCELERATION_STRUCTURE_KHR, VkAccelerationStructureKHR,
                DEVICE_FUNCTION(gpu, vkDestroyAccelerationStructureKHR))
        DESTROY(BUFFER, VkBuffer, vkDestroyBuffer)
        DESTROY(BUFFER_VIEW, VkBufferView, vkDestroyBufferView)
        DESTROY(COMMAND_POOL, VkCommandPool, vkDestroyCommandPool)
        DESTROY(DESCRIPTOR_POOL, VkDescriptorPool, vkDestroyDescriptorPool)
        DESTROY(DESCRIPTOR_SET_LAYOUT, VkDescriptorSetLayout, vkDestroyDescriptorSetLayout)
        DESTROY(DEVICE_MEMORY, VkDeviceMemory, vkFreeMemory)
        DESTROY(FRAMEBUFFER, VkFramebuffer, vkDestroyFramebuffer)
        DESTROY(IMAGE, VkImage, vkDestroyImage)
        DESTROY(IMAGE_VIEW, VkImageView, vkDestroyImageView)
        DESTROY(PIPELINE, VkPipeline, vkDestroyPipeline)
        DESTROY(PIPELINE_LAYOUT, VkPipelineLayout, vkDestroyPipelineLayout)
        DESTROY(QUERY_POOL, VkQueryPool, vkDestroyQueryPool)
        DESTROY(RENDER_PASS, VkRenderPass, vkDestroyRenderPass)
        DESTROY(SAMPLER, VkSampler, vkDestroySampler)
        DESTROY(SHADER_MODULE, VkShaderModule, vkDestroyShaderModule)
    default:
        break;
    }
#undef DESTROY
}

void gpu_close(Gpu *gpu)
{
    while (gpu->objects.count)
        destroy(gpu, gpu->objects.items[--gpu->objects.count]);
    vkDestroyDevice(gpu->device, NULL);
    if (gpu->messenger)
        INSTANCE_FUNCTION(gpu->instance, vkDestroyDebugUtilsMessengerEXT)(gpu->instance, gpu->messenger, NULL);
    vkDestroyInstance(gpu->instance, NULL);
}

void gpu_begin(const Gpu *gpu)
{
    VkCommandBufferBeginInfo info = {.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    VK_CHECK(vkBeginCommandBuffer(gpu->commands, &info));
}

void gpu_barrier(const Gpu *gpu)
{
    VkMemoryBarrier barrier = {.sType = VK_STRUCTURE_TYPE_MEMORY_BARRIER,
                               .srcAccessMask = VK_ACCESS_MEMORY_WRITE_BIT,
                               .dstAccessMask = VK_ACCESS_MEMORY_READ_BIT | VK_ACCESS_MEMORY_WRITE_BIT};
    vkCmdPipelineBarrier(gpu->commands, VK_PIPELINE_STAGE_ALL_COMMANDS_BIT,
                         VK_PIPELINE_STAGE_ALL_COMMANDS_BIT | VK_PIPELINE_STAGE_HOST_BIT, 0, 1, &barrier, 0, NULL, 0,
                         NULL);
}

void gpu_finish(const Gpu *gpu)
{
    gpu_barrier(gpu);
    VK_CHECK(vkEndCommandBuffer(gpu->commands));
    VkSubmitInfo info = {
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &gpu->commands};
    VK_CHECK(vkQueueSubmit(gpu->queue, 1, &info, VK_NULL_HANDLE));
    VK_CHECK(vkQueueWaitIdle(gpu->queue));
}
