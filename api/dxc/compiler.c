/* The compiler object. The older interfaces are phrased in terms of the newest. */
#include "api/dxc/blob.h"
#include "api/dxc/classes.h"
#include "api/dxc/real.h"
#include "api/dxc/system.h"
#include "api/dxc/translate.h"
#include "api/hlslc.h"

#include <stdio.h>
#include <string.h>

/* The release of DXC whose behaviour is followed. Callers choose their flags by it. */
enum { DXC_MAJOR = 1, DXC_MINOR = 10 };

typedef struct CompilerObject {
    Object object;
    hlslc_cache *cache; /* NULL if memory ran out */
    atomic_bool has_compiled;
} CompilerObject;

static void clear(void *object)
{
    hlslc_cache_free(((CompilerObject *)object)->cache);
}

/* Many programs make an object for each compile, and would only pay for filling its cache. */
static hlslc_cache *cache_of(void *self)
{
    CompilerObject *compiler = (CompilerObject *)((Face *)self)->object;
    return atomic_exchange(&compiler->has_compiled, true) ? compiler->cache : NULL;
}

/* The real DXC's compiler, if it is there and the arguments are meant for it. */
static void *real_compiler_for(const wchar_t *const *arguments, uint32_t count, const Guid *id)
{
    return translate_targets_dxil(arguments, arguments ? count : 0) ? real_object(&CLASS_COMPILER, id) : NULL;
}

static void *real_disassembler_for(Buffer module, const Guid *id)
{
    const uint32_t magic = 0x07230203;
    bool is_spirv = module.size >= sizeof magic && !memcmp(module.data, &magic, sizeof magic);
    return is_spirv ? NULL : real_object(&CLASS_COMPILER, id);
}

static Status compile(void *self, const Buffer *source, const wchar_t *const *arguments, uint32_t count, void *handler,
                      const Guid *id, void **result)
{
    if (!source || !result || (source->size && !source->data) || (count && !arguments))
        return E_INVALIDARG;
    void *real = real_compiler_for(arguments, count, &ID_COMPILER_3);
    if (real)
        return real_finish(real, METHODS(Compiler, real)->compile(real, source, arguments, count, handler, id, result));
    return object_hand_over(translate_compile(*source, arguments, count, handler, cache_of(self)), id, result);
}

static Status disassemble(void *self, const Buffer *module, const Guid *id, void **result)
{
    (void)self;
    if (!module || !result || (module->size && !module->data))
        return E_INVALIDARG;
    void *real = real_disassembler_for(*module, &ID_COMPILER_3);
    if (real)
        return real_finish(real, METHODS(Compiler, real)->disassemble(real, module, id, result));
    return object_hand_over(translate_disassemble(*module), id, result);
}

/* Releases the list, which is NULL if it could not be built. */
static Status compile_list(void *self, void *source, void *list, void *handler, void **result)
{
    Status status = source && result ? E_OUTOFMEMORY : E_INVALIDARG;
    if (source && result && list) {
        Buffer text = blob_contents(source);
        const ArgumentsMethods *methods = METHODS(Arguments, list);
        status = object_hand_over(
            translate_compile(text, methods->items(list), methods->count(list), handler, cache_of(self)), &ID_RESULT,
            result);
    }
    release(list);
    return status;
}

static Status old_compile(void *self, void *source, const wchar_t *name, const wchar_t *entry, const wchar_t *profile,
                          const wchar_t *const *arguments, uint32_t count, const Define *defines, uint32_t define_count,
                          void *handler, void **result)
{
    void *list = NULL, *real = real_compiler_for(arguments, count, &ID_COMPILER);
    if (real)
        return real_finish(real, METHODS(OldCompiler, real)
                                     ->compile(real, source, name, entry, profile, arguments, count, defines,
                                               define_count, handler, result));
    arguments_build(self, name, entry, profile, arguments, count, defines, define_count, &list);
    return compile_list(self, source, list, handler, result);
}

static Status old_preprocess(void *self, void *source, const wchar_t *name, const wchar_t *const *arguments,
                             uint32_t count, const Define *defines, uint32_t define_count, void *handler, void **result)
{
    void *list = NULL, *real = real_compiler_for(arguments, count, &ID_COMPILER);
    if (real)
        return real_finish(
            real, METHODS(OldCompiler, real)
                      ->preprocess(real, source, name, arguments, count, defines, define_count, handler, result));
    arguments_build(self, name, NULL, NULL, arguments, count, defines, define_count, &list);
    if (list && METHODS(Arguments, list)->add_utf8(list, (const char *[]){"-P"}, 1) < 0) {
        release(list);
        list = NULL;
    }
    return compile_list(self, source, list, handler, result);
}

static Status old_disassemble(void *self, void *module, void **listing)
{
    (void)self;
    if (!module || !listing)
        return E_INVALIDARG;
    void *real = real_disassembler_for(blob_contents(module), &ID_COMPILER);
    if (real)
        return real_finish(real, METHODS(OldCompiler, real)->disassemble(real, module, listing));
    Outputs *outputs = translate_disassemble(blob_contents(module));
    Status status = outputs ? outputs->status : E_OUTOFMEMORY;
    *listing = status < 0 ? NULL : retain(outputs->blobs[OUT_DISASSEMBLY]);
    release(outputs);
    return status;
}

/* SPIR-V keeps its debug information inside the module, so there is no separate blob. */
static Status old_compile_with_debug(void *self, void *source, const wchar_t *name, const wchar_t *entry,
                                     const wchar_t *profile, const wchar_t *const *arguments, uint32_t count,
                                     const Define *defines, uint32_t define_count, void *handler, void **result,
                                     wchar_t **debug_name, void **debug_blob)
{
    void *real = real_compiler_for(arguments, count, &ID_COMPILER_2);
    if (real)
        return real_finish(real, METHODS(OldCompiler, real)
                                     ->compile_with_debug(real, source, name, entry, profile, arguments, count, defines,
                                                          define_count, handler, result, debug_name, debug_blob));
    if (debug_name)
        *debug_name = NULL;
    if (debug_blob)
        *debug_blob = NULL;
    return old_compile(self, source, name, entry, profile, arguments, count, defines, define_count, handler, result);
}

static Status get_version(void *self, uint32_t *major, uint32_t *minor)
{
    (void)self;
    if (!major || !minor)
        return E_INVALIDARG;
    *major = DXC_MAJOR;
    *minor = DXC_MINOR;
    return S_OK;
}

static Status get_flags(void *self, uint32_t *flags)
{
    (void)self;
    if (flags)
        *flags = 0;
    return flags ? S_OK : E_INVALIDARG;
}

static Status get_text(void *self, char **text)
{
    enum { ROOM = 64 };
    (void)self;
    if (!text)
        return E_INVALIDARG;
    *text = system_shared_allocate(ROOM);
    if (*text)
        snprintf(*text, ROOM, "hlslc-%s", hlslc_version());
    return *text ? S_OK : E_OUTOFMEMORY;
}

/* Engines key their shader caches on the hash, so it names hlslc and its version. */
static Status get_commit(void *self, uint32_t *count, char **hash)
{
    if (count)
        *count = 0;
    return count ? get_text(self, hash) : E_INVALIDARG;
}

void *compiler_create(void)
{
    static const CompilerMethods newest = {UNKNOWN_METHODS, compile, disassemble};
    static const OldCompilerMethods older = {UNKNOWN_METHODS, old_compile, old_preprocess, old_disassemble,
                                             old_compile_with_debug};
    static const VersionMethods version = {UNKNOWN_METHODS, get_version, get_flags, get_commit};
    static const VersionTextMethods text = {UNKNOWN_METHODS, get_text};
    static const Class class = {sizeof(CompilerObject),
                                clear,
                                {{&newest, {&ID_COMPILER_3}},
                                 {&older, {&ID_COMPILER, &ID_COMPILER_2}},
                                 {&version, {&ID_VERSION, &ID_VERSION_2}},
                                 {&text, {&ID_VERSION_3}}}};
    CompilerObject *compiler = object_create(&class);
    if (compiler)
        compiler->cache = hlslc_cache_create();
    return compiler;
}
