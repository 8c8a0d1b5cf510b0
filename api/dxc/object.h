/* What the stand-in's objects share: reference counts and the search for an interface. */
#ifndef HLSLC_API_DXC_OBJECT_H
#define HLSLC_API_DXC_OBJECT_H

#include "api/dxc/interfaces.h"

#include <stdatomic.h>

enum { MOST_FACES = 4, MOST_IDS = 3 };

/* One table of methods, and the interfaces that it serves. */
typedef struct FaceKind {
    const void *methods;
    const Guid *ids[MOST_IDS];
} FaceKind;

typedef struct Class {
    size_t size;
    void (*clear)(void *object); /* frees what the object holds; may be NULL */
    FaceKind faces[MOST_FACES];
} Class;

/* What callers point to. */
typedef struct Face {
    const void *methods;
    struct Object *object;
} Face;

/* Starts every object, whose address is thus that of its first face. */
typedef struct Object {
    Face faces[MOST_FACES];
    const Class *class;
    atomic_ulong references;
} Object;

/* Returns a zeroed object with one reference, or NULL. */
void *object_create(const Class *class);

/* Gives the caller's reference to `object` away as the interface `id`. A NULL object is E_OUTOFMEMORY. */
Status object_hand_over(void *object, const Guid *id, void **result);

bool guid_equal(const Guid *a, const Guid *b);

Status object_query(void *self, const Guid *id, void **result);
unsigned long object_retain(void *self);
unsigned long object_release(void *self);
Status object_not_implemented(void *self);

/* clang-format off */
#define UNKNOWN_METHODS {object_query, object_retain, object_release}
/* clang-format on */

#endif
