#include "tools/run/shaders.h"

#include "api/hlslc.h"

#include <spawn.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

static void read_module(Pool *pool, const char *path, Module *module)
{
    size_t size = 0;
    module->words = read_file(pool, path, &size);
    module->word_count = size / sizeof(uint32_t);
}

static void add_arguments(Pool *pool, Strings *arguments, const char *const *more, size_t count)
{
    for (size_t i = 0; i < count; i++)
        *LIST_ADD(pool, arguments) = more[i];
}

static bool compile_with_library(Pool *pool, Strings arguments, Module *module)
{
    hlslc_request request = HLSLC_REQUEST_INIT;
    request.arguments = arguments.items;
    request.argument_count = arguments.count;
    hlslc_result *result = hlslc_compile(&request);
    fputs(hlslc_result_messages(result), stderr);
    module->word_count = hlslc_result_word_count(result);
    size_t size = module->word_count * sizeof(uint32_t);
    if (size)
        module->words = memcpy(pool_alloc(pool, size), hlslc_result_words(result), size);
    hlslc_result_free(result);
    return size != 0;
}

static bool compile_with_program(Pool *pool, const char *program, Strings flags, Module *module)
{
    const char *folder = getenv("TMPDIR");
    char *output = pool_format(pool, "%s/hlslc-run-XXXXXX", folder ? folder : "/tmp");
    int descriptor = mkstemp(output);
    if (descriptor < 0)
        FAIL("cannot make the temporary file '%s'", output);
    close(descriptor);

    Strings arguments = {0};
    add_arguments(pool, &arguments, (const char *[]){program, "-spirv"}, 2);
    add_arguments(pool, &arguments, flags.items, flags.count);
    add_arguments(pool, &arguments, (const char *[]){"-Fo", output, NULL}, 3);
    pid_t child = 0;
    int status = 0, error = posix_spawnp(&child, program, NULL, NULL, (char *const *)arguments.items, environ);
    bool compiled = !error && waitpid(child, &status, 0) == child && !status;
    if (compiled)
        read_module(pool, output, module);
    remove(output);
    if (error)
        FAIL("cannot run '%s': %s", program, strerror(error));
    return compiled;
}

static void compile(Pool *pool, const Request *request, const ShaderRequest *shader, Module *module)
{
    const char *start[] = {shader->path, "-T", shader->profile ? shader->profile : "cs_6_0", "-E",
                           shader->entry ? shader->entry : "main"};
    Strings arguments = {0};
    add_arguments(pool, &arguments, start, COUNT(start));
    add_arguments(pool, &arguments, shader->flags.items, shader->flags.count);
    add_arguments(pool, &arguments, request->flags.items, request->flags.count);
    if (!(request->compiler ? compile_with_program(pool, request->compiler, arguments, module)
                            : compile_with_library(pool, arguments, module)))
        FAIL("'%s' did not compile", shader->path);
}

/* A library of ray tracing shaders gives all of them, unless one is named. */
static void add_modules(Pool *pool, Modules *modules, Module unread)
{
    Module first = unread;
    module_reflect(pool, &first);
    *LIST_ADD(pool, modules) = first;
    for (uint32_t i = 1; !unread.entry && first.stage & RAY_STAGES && i < first.ray_entries.count; i++) {
        Module *other = LIST_ADD(pool, modules);
        *other = unread;
        other->entry = first.ray_entries.items[i];
        module_reflect(pool, other);
    }
}

Modules shaders_load(Pool *pool, const Request *request)
{
    Modules modules = {0};
    FOR_ARRAY (i, &request->shaders) {
        const ShaderRequest *shader = &request->shaders.items[i];
        Module module = {.path = shader->path};
        memcpy(module.groups, request->overrides_groups ? request->groups : shader->groups, sizeof module.groups);
        bool is_module = ends_with(shader->path, ".spv");
        if (is_module)
            read_module(pool, shader->path, &module);
        else
            compile(pool, request, shader, &module);
        if (is_module || (shader->profile && !strncmp(shader->profile, "lib_", strlen("lib_"))))
            module.entry = shader->entry;
        add_modules(pool, &modules, module);
    }
    return modules;
}
