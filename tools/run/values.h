/* Lists of values, such as "1 2 float 0.5*4", and the bytes that they stand for. */
#ifndef HLSLC_RUN_VALUES_H
#define HLSLC_RUN_VALUES_H

#include "tools/run/scalar.h"

#define LARGEST_RESOURCE ((size_t)1 << 30)

typedef struct Field {
    size_t offset;
    Scalar type;
} Field;

/* Where a resource's scalars lie: some fields that occur once, then those of an element that repeats. */
typedef struct Layout {
    LIST(Field) fields; /* by rising offset */
    uint32_t fixed_count;
    size_t fixed_size; /* where the first element starts */
    size_t stride;     /* 0 when there are no elements */
} Layout;

Layout layout_of_vectors(Pool *pool, Scalar type, uint32_t components);

/* Past the last field, the type is SCALAR_NONE. */
Field layout_field(const Layout *layout, size_t index);

/* The word &NAME+BYTES, which stands for eight bytes that are known once the buffer exists. */
typedef struct Reference {
    size_t offset;
    const char *name;
    uint32_t addend;
} Reference;

typedef struct Values {
    LIST(Reference) references;
    uint8_t *bytes;
    uint8_t *types; /* a Scalar at the first byte of each value, and 0 elsewhere */
    size_t size, capacity;
} Values;

/* Random floats lie below one limit, and integers of 32 bits or more below the other. */
typedef struct Randomness {
    uint64_t seed;
    double float_limit; /* a negative one gives both signs */
    uint32_t integer_limit;
} Randomness;

/* Shaders take integers for counts and indices, so they are small. */
#define DEFAULT_RANDOMNESS ((Randomness){0, 1, 64})

/* Values fill the layout's fields until a word names a type; from there on they are packed. Errors cite `name`. */
Values values_parse(Pool *pool, const char *name, Strings words, const Layout *layout);

/* Pads with zeros. */
void values_extend(Pool *pool, Values *values, size_t size);

/* Overwrites every field with a value that depends only on the seed and its offset. */
void values_randomize(Values *values, const Layout *layout, Randomness randomness);

#endif
