/* Intrinsic functions and the methods of built-in objects.
 *
 * A signature is a list of words, each a mode, an element and a shape, of which only the element is required:
 *   mode     ?  this and the later ones may be left out     >  out     =  inout
 *            &  the destination of an atomic                @  a value that is read where it lies
 *   element  b bool   i int     u uint     f float   d double   h half   s int16_t   w uint16_t   U uint64_t
 *            L int64_t   p int8_t4_packed   q uint8_t4_packed    v void     $ string
 *            T deduced from the arguments, among the row's `elements`; alone, it also has the deduced shape
 *            E the object's element    e that element's component
 *            G any type: the template argument, else the argument's own, else uint
 *            S sampler   C comparison sampler   Z either (all three absent for a combined texture)
 *            A acceleration structure   R RayDesc
 *            O any writable resource
 *   shape    1 to 4 components    N deduced, among the row's `shapes`    X that, transposed    w 3x4    t 4x3
 *            c the texture's coordinates    m those and a level    g its axes    o the same, but absent for cubes
 */
#ifndef HLSLC_SEMA_INTRINSIC_TABLE_H
#define HLSLC_SEMA_INTRINSIC_TABLE_H

#include "sema/type.h"

typedef enum Elements {
    ELEMENTS_NONE,
    ELEMENTS_FLOATS, /* without double */
    ELEMENTS_REALS,
    ELEMENTS_INTEGERS,
    ELEMENTS_SIGNED,
    ELEMENTS_WORDS,
    ELEMENTS_NUMBERS,
    ELEMENTS_ANY,
    ELEMENTS_BITS_16,
    ELEMENTS_BITS_32,
    ELEMENTS_DOUBLES,
    ELEMENTS_ATOMIC,
    ELEMENTS_EXCHANGE
} Elements;

typedef enum Shapes { SHAPES_ANY, SHAPES_VECTOR, SHAPES_MATRIX, SHAPES_SQUARE, SHAPES_PRODUCT, SHAPES_VARIADIC } Shapes;

/* What sema does with a call, besides typing it. */
typedef enum Role {
    ROLE_PLAIN,
    ROLE_ABS, /* these four are constant expressions if their arguments are */
    ROLE_MIN,
    ROLE_MAX,
    ROLE_BITCAST,
    ROLE_SAMPLE,    /* of integers only from shader model 6.7 on */
    ROLE_AT_VERTEX, /* needs an input that is not interpolated */
    ROLE_DISPATCH   /* makes a groupshared variable the task's payload */
} Role;

/* A row's owner is one of these, or a set of ObjectIds. */
#define INTRINSIC_SET_GLOBAL ((uint64_t)1 << 62)
#define INTRINSIC_SET_VK ((uint64_t)1 << 63)

typedef struct Intrinsic {
    const char *name, *parameters;
    uint64_t owners;
    char result[3];
    uint8_t elements, shapes, role;
} Intrinsic;

/* The first row with that name that one of the owners has, or NULL. */
const Intrinsic *intrinsic_find(uint64_t owners, const Name *name);

/* Sets Name.intrinsic for every row's name. */
void intrinsic_declare_names(Arena *arena, NameTable *names);
void intrinsic_suggest(uint64_t owners, Suggestion *suggestion);

const Intrinsic *intrinsic_row(uint32_t index);
uint32_t intrinsic_index(const Intrinsic *row);

/* The next row of the same name for an object of this type, which is NULL for a function. NULL after the last. */
const Intrinsic *intrinsic_next(const Intrinsic *row, const Type *object);

static inline bool intrinsic_is_method(const Intrinsic *row)
{
    return !(row->owners & (INTRINSIC_SET_GLOBAL | INTRINSIC_SET_VK));
}

#endif
