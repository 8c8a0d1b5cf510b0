#include "api/dxc/classes.h"
#include "api/dxc/real.h"

/* Our own objects do not use the caller's allocator. */
static Status create_instance(void *allocator, const Guid *class_id, const Guid *id, void **object)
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
    return real_create_instance(allocator, class_id, id, object);
}

Status DxcCreateInstance(const Guid *class_id, const Guid *id, void **object)
{
    return create_instance(NULL, class_id, id, object);
}

Status DxcCreateInstance2(void *allocator, const Guid *class_id, const Guid *id, void **object)
{
    return create_instance(allocator, class_id, id, object);
}
