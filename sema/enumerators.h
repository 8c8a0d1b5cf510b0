/* An enum's constants, for those who read a checked program. */
#ifndef HLSLC_SEMA_ENUMERATORS_H
#define HLSLC_SEMA_ENUMERATORS_H

#include "sema/type.h"

typedef struct Enumerator {
    const Name *name;
    uint64_t value; /* extended to 64 bits as its sign requires */
} Enumerator;

typedef ARRAY(Enumerator) Enumerators;

/* In the order of their declaration. */
Enumerators enumerators_of(Arena *arena, const Type *type);

#endif
