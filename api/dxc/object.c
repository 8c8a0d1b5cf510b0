#include "api/dxc/object.h"

#include <stdlib.h>
#include <string.h>

void *object_create(const Class *class)
{
    Object *object = calloc(1, class->size);
    if (!object)
        return NULL;
    object->class = class;
    atomic_init(&object->references, 1);
    for (unsigned i = 0; i < MOST_FACES; i++)
        object->faces[i] = (Face){class->faces[i].methods, object};
    return object;
}

Status object_hand_over(void *object, const Guid *id, void **result)
{
    if (result)
        *result = NULL;
    Status status = object ? query(object, id, result) : E_OUTOFMEMORY;
    release(object);
    return status;
}

bool guid_equal(const Guid *a, const Guid *b)
{
    return a && b && !memcmp(a, b, sizeof *a);
}

Status object_query(void *self, const Guid *id, void **result)
{
    Object *object = ((Face *)self)->object;
    if (!result)
        return E_POINTER;
    *result = guid_equal(id, &ID_UNKNOWN) ? object : NULL;
    for (unsigned face = 0; face < MOST_FACES; face++) {
        for (unsigned i = 0; i < MOST_IDS; i++) {
            if (guid_equal(id, object->class->faces[face].ids[i]))
                *result = &object->faces[face];
        }
    }
    return retain(*result) ? S_OK : E_NOINTERFACE;
}

unsigned long object_retain(void *self)
{
    return atomic_fetch_add(&((Face *)self)->object->references, 1) + 1;
}

unsigned long object_release(void *self)
{
    Object *object = ((Face *)self)->object;
    unsigned long left = atomic_fetch_sub(&object->references, 1) - 1;
    if (!left) {
        if (object->class->clear)
            object->class->clear(object);
        free(object);
    }
    return left;
}

Status object_not_implemented(void *self)
{
    (void)self;
    return E_NOTIMPL;
}
