#include "tools/run/vulkan/capture.h"

#ifdef HLSLC_HAS_RENDERDOC

#include <dlfcn.h>
#include <errno.h>
#include <renderdoc_app.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

struct Capture {
    RENDERDOC_API_1_1_2 *api;
    const char *path;
};

Capture *capture_open(Pool *pool, const char *path)
{
    Capture *capture = POOL_ARRAY(pool, Capture, 1);
    capture->path = path;
    void *library = dlopen("librenderdoc.so", RTLD_NOW);
    pRENDERDOC_GetAPI get_api = NULL;
    if (library)
        *(void **)&get_api = dlsym(library, "RENDERDOC_GetAPI");
    if (!get_api || !get_api(eRENDERDOC_API_Version_1_1_2, (void **)&capture->api))
        stop(STATUS_UNSUPPORTED,
             "--capture needs librenderdoc.so (on Debian and Ubuntu: apt-get install librenderdoc)");
    /* This makes Vulkan's loader add RenderDoc's layer. */
    setenv("ENABLE_VULKAN_RENDERDOC_CAPTURE", "1", true);
    capture->api->SetCaptureFilePathTemplate(pool_format(pool, "%s.partial", path));
    return capture;
}

void capture_begin(const Capture *capture)
{
    capture->api->StartFrameCapture(NULL, NULL);
}

void capture_end(Pool *pool, const Capture *capture)
{
    uint32_t length = 0;
    if (!capture->api->EndFrameCapture(NULL, NULL) || !capture->api->GetCapture(0, NULL, &length, NULL))
        FAIL("RenderDoc made no capture in '%s'; it needs its Vulkan layer, and a folder to write to", capture->path);
    /* RenderDoc adds an ending of its own to the name. */
    char *written = pool_alloc(pool, length + 1);
    capture->api->GetCapture(0, written, &length, NULL);
    if (!rename(written, capture->path))
        return;
    int reason = errno;
    remove(written);
    FAIL("cannot write '%s': %s", capture->path, strerror(reason));
}

#else

Capture *capture_open(Pool *pool, const char *path)
{
    (void)pool, (void)path;
    stop(STATUS_UNSUPPORTED, "--capture needs a build with renderdoc_app.h (on Debian and Ubuntu: apt-get install "
                             "librenderdoc-dev)");
}

void capture_begin(const Capture *capture)
{
    (void)capture;
}

void capture_end(Pool *pool, const Capture *capture)
{
    (void)pool, (void)capture;
}

#endif
