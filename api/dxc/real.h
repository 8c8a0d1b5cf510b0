/* The real DXC, which gets whatever concerns Direct3D when it lies beside the stand-in. */
#ifndef HLSLC_API_DXC_REAL_H
#define HLSLC_API_DXC_REAL_H

#include "api/dxc/interfaces.h"

/* Its DxcCreateInstance2, or its DxcCreateInstance for a NULL allocator. E_NO_SUCH_CLASS when it is not there. */
Status real_create_instance(void *allocator, const Guid *class_id, const Guid *id, void **object);

/* A new object of its own, or NULL. */
void *real_object(const Guid *class_id, const Guid *id);

/* Releases the object, whose method has given the status. */
Status real_finish(void *object, Status status);

#endif
