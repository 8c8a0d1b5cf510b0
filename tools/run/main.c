/* hlslc-run: runs shaders on a Vulkan device. docs/hlslc-run.md is its manual. */
#include "tools/run/results.h"
#include "tools/run/vulkan/execute.h"

#include <stdio.h>

static bool run(Pool *pool, Request *request)
{
    Modules modules = shaders_load(pool, request);
    Resources resources = resources_gather(pool, request, &modules);
    execute(pool, request, &modules, &resources);
    return results_report(pool, request, &resources);
}

int main(int argument_count, char **arguments)
{
    Pool pool = {0};
    Request request = request_parse(&pool, argument_count, arguments);
    bool passed = true;
    if (request.list_devices)
        gpu_list_devices(&pool);
    else
        passed = run(&pool, &request);
    pool_free(&pool);
    if (fflush(stdout))
        FAIL("cannot write to standard output");
    return passed ? 0 : STATUS_FAILED;
}
