#include "api/dxc/real.h"

#include "api/dxc/system.h"

typedef Status Create(const Guid *class_id, const Guid *id, void **object);
typedef Status CreateWithAllocator(void *allocator, const Guid *class_id, const Guid *id, void **object);

Status real_create_instance(void *allocator, const Guid *class_id, const Guid *id, void **object)
{
    AnyFunction *create = system_real_function(allocator ? "DxcCreateInstance2" : "DxcCreateInstance");
    *object = NULL;
    if (!create || !class_id || !id)
        return E_NO_SUCH_CLASS;
    return allocator ? ((CreateWithAllocator *)create)(allocator, class_id, id, object)
                     : ((Create *)create)(class_id, id, object);
}

void *real_object(const Guid *class_id, const Guid *id)
{
    void *object = NULL;
    return real_create_instance(NULL, class_id, id, &object) < 0 ? NULL : object;
}

Status real_finish(void *object, Status status)
{
    release(object);
    return status;
}
