/* Plays the real libdxcompiler. Each method gives back one of its arguments, and a status of its own. Creating the
 * validator gives the number of objects that have not been released. */
#include "tests/dxc/pretend.h"

#include <string.h>

#pragma GCC diagnostic ignored "-Wunused-parameter"
/* NOLINTBEGIN(misc-unused-parameters,readability-non-const-parameter) */

static unsigned long unreleased;

static unsigned long count_release(void *self)
{
    return --unreleased;
}

static Status answer(Status status, const void *value, void **result)
{
    *result = (void *)value;
    return status;
}

static Status compile(void *self, const Buffer *source, const wchar_t *const *arguments, uint32_t count, void *handler,
                      const Guid *id, void **result)
{
    return answer(REAL_COMPILED, arguments[count - 1], result);
}

static Status disassemble(void *self, const Buffer *module, const Guid *id, void **result)
{
    return answer(REAL_DISASSEMBLED, module, result);
}

static Status old_compile(void *self, void *source, const wchar_t *name, const wchar_t *entry, const wchar_t *profile,
                          const wchar_t *const *arguments, uint32_t count, const Define *defines, uint32_t define_count,
                          void *handler, void **result)
{
    return answer(REAL_COMPILED_OLD, profile, result);
}

static Status preprocess(void *self, void *source, const wchar_t *name, const wchar_t *const *arguments, uint32_t count,
                         const Define *defines, uint32_t define_count, void *handler, void **result)
{
    return answer(REAL_PREPROCESSED, name, result);
}

static Status old_disassemble(void *self, void *module, void **listing)
{
    return answer(REAL_DISASSEMBLED_OLD, module, listing);
}

static Status compile_with_debug(void *self, void *source, const wchar_t *name, const wchar_t *entry,
                                 const wchar_t *profile, const wchar_t *const *arguments, uint32_t count,
                                 const Define *defines, uint32_t define_count, void *handler, void **result,
                                 wchar_t **debug_name, void **debug_blob)
{
    return answer(REAL_COMPILED_WITH_DEBUG, source, debug_blob);
}

static Status create_reflection(void *self, const Buffer *data, const Guid *id, void **reflection)
{
    return answer(REAL_REFLECTED, data, reflection);
}

Status DxcCreateInstance(const Guid *class_id, const Guid *id, void **object)
{
    static const CompilerMethods newest = {{.release = count_release}, compile, disassemble};
    static const OldCompilerMethods older = {
        {.release = count_release}, old_compile, preprocess, old_disassemble, compile_with_debug};
    static const UtilitiesMethods utilities = {{.release = count_release}, .create_reflection = create_reflection};
    static const void *const objects[] = {&newest, &older, &utilities};
    if (!memcmp(class_id, &CLASS_VALIDATOR, sizeof(Guid)))
        return answer(REAL_CREATED, &unreleased, object);
    unreleased++;
    if (!memcmp(class_id, &CLASS_UTILITIES, sizeof(Guid)))
        return answer(S_OK, &objects[2], object);
    return answer(S_OK, &objects[memcmp(id, &ID_COMPILER_3, sizeof(Guid)) != 0], object);
}

Status DxcCreateInstance2(void *allocator, const Guid *class_id, const Guid *id, void **object)
{
    return answer(REAL_CREATED_WITH_ALLOCATOR, allocator, object);
}

/* NOLINTEND(misc-unused-parameters,readability-non-const-parameter) */
