/* Scalar arithmetic in the widths that the GPU uses. Sema and the passes both fold constants through it.
 *
 * An integer is held in 64 bits, extended as its sign requires. A float is a double that is rounded to its width.
 */
#ifndef HLSLC_SUPPORT_ARITHMETIC_H
#define HLSLC_SUPPORT_ARITHMETIC_H

#include "support/floats.h"

typedef enum Arithmetic {
    ARITHMETIC_ADD,
    ARITHMETIC_SUBTRACT,
    ARITHMETIC_MULTIPLY,
    ARITHMETIC_DIVIDE,
    ARITHMETIC_REMAINDER, /* with the sign of the dividend */
    ARITHMETIC_SHIFT_LEFT,
    ARITHMETIC_SHIFT_RIGHT,
    ARITHMETIC_AND,
    ARITHMETIC_OR,
    ARITHMETIC_XOR
} Arithmetic;

/* How two numbers compare. A comparison is the set of the orders for which it holds. */
typedef enum Order {
    ORDER_LESS = 1 << 0,
    ORDER_EQUAL = 1 << 1,
    ORDER_GREATER = 1 << 2,
    ORDER_NONE = 1 << 3 /* one is a NaN */
} Order;

/* Where SPIR-V leaves a result undefined, `bits` is what an HLSL constant expression gives: a shift count wraps, the
 * lowest number over -1 is itself, and a float that does not fit becomes the nearest integer that does. A NaN, and a
 * division by zero, give 0. */
typedef struct IntegerResult {
    bool is_defined;
    uint64_t bits;
} IntegerResult;

/* Cuts to the width, and extends again. */
uint64_t arithmetic_wrap(uint64_t bits, unsigned width, bool is_signed);

IntegerResult arithmetic_on_integers(Arithmetic op, uint64_t a, uint64_t b, unsigned width, bool is_signed);

/* Floats have no shifts and no bitwise operations. */
double arithmetic_on_floats(Arithmetic op, double a, double b, unsigned width);

Order arithmetic_order_integers(uint64_t a, uint64_t b, bool is_signed);
Order arithmetic_order_floats(double a, double b);

/* `width` is the result's. */
double arithmetic_to_float(uint64_t integer, bool is_signed, unsigned width);
IntegerResult arithmetic_to_integer(double value, unsigned width, bool is_signed);

#endif
