/* The scalar types that buffers and images hold, and their text. */
#ifndef HLSLC_RUN_SCALAR_H
#define HLSLC_RUN_SCALAR_H

#include "tools/run/common.h"

typedef enum ScalarKind { KIND_UNSIGNED, KIND_SIGNED, KIND_FLOAT } ScalarKind;

typedef enum Scalar {
    SCALAR_NONE,
    SCALAR_UINT8,
    SCALAR_INT8,
    SCALAR_UINT16,
    SCALAR_INT16,
    SCALAR_HALF,
    SCALAR_UINT,
    SCALAR_INT,
    SCALAR_FLOAT,
    SCALAR_UINT64,
    SCALAR_INT64,
    SCALAR_DOUBLE
} Scalar;

enum { SCALAR_TEXT_SIZE = 32 };

/* Both return SCALAR_NONE when there is no such type. */
Scalar scalar_named(const char *name);
Scalar scalar_of(ScalarKind kind, uint32_t size);

uint32_t scalar_size(Scalar type);
ScalarKind scalar_kind(Scalar type);
const char *scalar_name(Scalar type);

/* Returns false when the text is no value of the type. Hexadecimal digits give a float's bits. */
bool scalar_parse(Scalar type, const char *text, uint8_t *bytes);

/* Writes the shortest text that reads back as the same value. */
void scalar_text(Scalar type, const uint8_t *bytes, char text[SCALAR_TEXT_SIZE]);

uint64_t scalar_bits(Scalar type, const uint8_t *bytes);
double scalar_load(Scalar type, const uint8_t *bytes);
void scalar_store(Scalar type, double value, uint8_t *bytes);

#endif
