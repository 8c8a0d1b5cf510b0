#include "api/dxc/classes.h"

Status DxcCreateInstance(const Guid *class_id, const Guid *id, void **object)
{
    static const struct {
        const Guid *id;
        void *(*create)(void);
    } classes[] = {
        {&CLASS_COMPILER, compiler_create}, {&CLASS_UTILITIES, utilities_create}, {&CLASS_ARGUMENTS, arguments_create}};
    if (!object)
        return E_POINTER;
    for (size_t i = 0; i < sizeof classes / sizeof *classes; i++) {
        if (guid_equal(class_id, classes[i].id))
            return object_hand_over(classes[i].create(), id, object);
    }
    *object = NULL;
    return E_NO_SUCH_CLASS;
}

/* All memory comes from malloc, so the caller's allocator is not used. */
Status DxcCreateInstance2(void *allocator, const Guid *class_id, const Guid *id, void **object)
{
    (void)allocator;
    return DxcCreateInstance(class_id, id, object);
}
