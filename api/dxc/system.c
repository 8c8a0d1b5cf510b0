#define _GNU_SOURCE
#include "api/dxc/system.h"

#include <stdio.h>
#include <stdlib.h>
#include <string.h>

enum { LONGEST_PATH = 4096 };

/* Its address tells which library is this one. */
static const char LANDMARK = 0;

#ifdef _WIN32

#include <objbase.h>
#include <wchar.h>

AnyFunction *system_real_function(const char *name)
{
    wchar_t path[LONGEST_PATH + sizeof REAL_LIBRARY] = L"";
    HMODULE own = NULL;
    GetModuleHandleExW(GET_MODULE_HANDLE_EX_FLAG_FROM_ADDRESS | GET_MODULE_HANDLE_EX_FLAG_UNCHANGED_REFCOUNT,
                       (const void *)&LANDMARK, &own);
    wchar_t *separator = GetModuleFileNameW(own, path, LONGEST_PATH) < LONGEST_PATH ? wcsrchr(path, L'\\') : NULL;
    if (!separator)
        return NULL;
    wcscpy(separator + 1, L"" REAL_LIBRARY);
    HMODULE real = LoadLibraryExW(path, NULL, LOAD_WITH_ALTERED_SEARCH_PATH);
    return real && real != own ? (AnyFunction *)GetProcAddress(real, name) : NULL;
}

void *system_shared_allocate(size_t size)
{
    return CoTaskMemAlloc(size);
}

void system_shared_free(void *memory)
{
    CoTaskMemFree(memory);
}

#else

#include "support/platform.h"

#include <dlfcn.h>

AnyFunction *system_real_function(const char *name)
{
    char path[LONGEST_PATH];
    Dl_info own, found;
    if (!dladdr(&LANDMARK, &own))
        return NULL;
    int length = (int)platform_folder_length(own.dli_fname);
    if (snprintf(path, sizeof path, "%.*s%s" REAL_LIBRARY, length, own.dli_fname, length ? "" : "./") >= LONGEST_PATH)
        return NULL;
    void *real = dlopen(path, RTLD_LAZY | RTLD_LOCAL), *address = real ? dlsym(real, name) : NULL;
    AnyFunction *function = NULL;
    if (address && dladdr(address, &found) && found.dli_fbase != own.dli_fbase)
        memcpy(&function, &address, sizeof function);
    return function;
}

void *system_shared_allocate(size_t size)
{
    return malloc(size);
}

void system_shared_free(void *memory)
{
    free(memory);
}

#endif
