/* Vulkan hosts are little-endian, so a narrow value is the first bytes of a wide one. */
#include "tools/run/scalar.h"

#include <errno.h>
#include <inttypes.h>
#include <math.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

static const struct {
    const char *name;
    ScalarKind kind;
    uint32_t size;
} scalars[] = {
    [SCALAR_NONE] = {"", KIND_UNSIGNED, 0},     [SCALAR_UINT8] = {"uint8", KIND_UNSIGNED, 1},
    [SCALAR_INT8] = {"int8", KIND_SIGNED, 1},   [SCALAR_UINT16] = {"uint16", KIND_UNSIGNED, 2},
    [SCALAR_INT16] = {"int16", KIND_SIGNED, 2}, [SCALAR_HALF] = {"half", KIND_FLOAT, 2},
    [SCALAR_UINT] = {"uint", KIND_UNSIGNED, 4}, [SCALAR_INT] = {"int", KIND_SIGNED, 4},
    [SCALAR_FLOAT] = {"float", KIND_FLOAT, 4},  [SCALAR_UINT64] = {"uint64", KIND_UNSIGNED, 8},
    [SCALAR_INT64] = {"int64", KIND_SIGNED, 8}, [SCALAR_DOUBLE] = {"double", KIND_FLOAT, 8},
};

Scalar scalar_named(const char *name)
{
    for (size_t i = 1; i < COUNT(scalars); i++) {
        if (!strcmp(scalars[i].name, name))
            return (Scalar)i;
    }
    return SCALAR_NONE;
}

Scalar scalar_of(ScalarKind kind, uint32_t size)
{
    for (size_t i = 1; i < COUNT(scalars); i++) {
        if (scalars[i].kind == kind && scalars[i].size == size)
            return (Scalar)i;
    }
    return SCALAR_NONE;
}

uint32_t scalar_size(Scalar type)
{
    return scalars[type].size;
}

ScalarKind scalar_kind(Scalar type)
{
    return scalars[type].kind;
}

const char *scalar_name(Scalar type)
{
    return scalars[type].name;
}

static double from_half(uint64_t bits)
{
    int exponent = (int)(bits >> 10 & 31), fraction = (int)(bits & 1023);
    double magnitude = exponent ? ldexp(1024 + fraction, exponent - 25) : ldexp(fraction, -24);
    if (exponent == 31)
        magnitude = fraction ? NAN : INFINITY;
    return bits >> 15 ? -magnitude : magnitude;
}

static uint64_t to_half(double value)
{
    uint64_t sign = signbit(value) ? 0x8000 : 0;
    if (isnan(value))
        return 0x7e00;
    if (fabs(value) >= 65520)
        return sign | 0x7c00;
    int exponent = fabs(value) < 0x1p-14 ? -14 : ilogb(value);
    /* Adding the significand lets its leading bit, and any carry from rounding, raise the exponent. */
    return sign | (((uint64_t)(exponent + 14) << 10) + (uint64_t)rint(ldexp(fabs(value), 10 - exponent)));
}

uint64_t scalar_bits(Scalar type, const uint8_t *bytes)
{
    uint64_t bits = 0;
    memcpy(&bits, bytes, scalar_size(type));
    return bits;
}

static int64_t sign_extended(Scalar type, const uint8_t *bytes)
{
    uint64_t sign = (UINT64_C(1) << (8 * scalar_size(type) - 1) % 64);
    return (int64_t)((scalar_bits(type, bytes) ^ sign) - sign);
}

double scalar_load(Scalar type, const uint8_t *bytes)
{
    union {
        uint64_t bits;
        float single;
        double wide;
    } value = {scalar_bits(type, bytes)};
    switch (type) {
    case SCALAR_HALF:
        return from_half(value.bits);
    case SCALAR_FLOAT:
        return value.single;
    case SCALAR_DOUBLE:
        return value.wide;
    default:
        return scalar_kind(type) == KIND_SIGNED ? (double)sign_extended(type, bytes) : (double)value.bits;
    }
}

void scalar_store(Scalar type, double value, uint8_t *bytes)
{
    if (type == SCALAR_FLOAT) {
        memcpy(bytes, &(float){(float)value}, sizeof(float));
    } else if (type == SCALAR_DOUBLE) {
        memcpy(bytes, &value, sizeof value);
    } else {
        uint64_t bits = type == SCALAR_HALF ? to_half(value) : (uint64_t)(int64_t)value;
        memcpy(bytes, &bits, scalar_size(type));
    }
}

/* Either signedness is taken for both kinds of integer, as HLSL's conversions do. */
static bool parse_integer(Scalar type, const char *text, int base, uint8_t *bytes)
{
    char *end = NULL;
    errno = 0;
    bool negative = *text == '-';
    uint64_t bits = negative ? (uint64_t)strtoll(text, &end, base) : strtoull(text, &end, base);
    uint64_t magnitude = negative && bits ? ~bits << 1 : bits;
    if (errno || end == text || *end || (scalar_size(type) < 8 && magnitude >> 8 * scalar_size(type)))
        return false;
    memcpy(bytes, &bits, scalar_size(type));
    return true;
}

bool scalar_parse(Scalar type, const char *text, uint8_t *bytes)
{
    if (!strcmp(text, "true") || !strcmp(text, "false"))
        text = *text == 't' ? "1" : "0";
    bool hexadecimal = !strncmp(text, "0x", 2);
    if (hexadecimal || scalar_kind(type) != KIND_FLOAT)
        return parse_integer(type, text, hexadecimal ? 16 : 10, bytes);
    char *end = NULL;
    scalar_store(type, strtod(text, &end), bytes);
    return end != text && !*end;
}

void scalar_text(Scalar type, const uint8_t *bytes, char text[SCALAR_TEXT_SIZE])
{
    if (scalar_kind(type) == KIND_UNSIGNED) {
        snprintf(text, SCALAR_TEXT_SIZE, "%" PRIu64, scalar_bits(type, bytes));
        return;
    }
    if (scalar_kind(type) == KIND_SIGNED) {
        snprintf(text, SCALAR_TEXT_SIZE, "%" PRId64, sign_extended(type, bytes));
        return;
    }
    for (int digits = 6; digits <= 17; digits++) {
        uint8_t again[sizeof(double)];
        snprintf(text, SCALAR_TEXT_SIZE, "%.*g", digits, scalar_load(type, bytes));
        if (scalar_parse(type, text, again) && !memcmp(again, bytes, scalar_size(type)))
            return;
    }
}
