/* Half floats, the arithmetic that folds constants, and numbers in text. */
#include "support/arithmetic.h"
#include "support/text.h"
#include "tests/unit/check.h"

#include <math.h>

static bool is_defined(IntegerResult result, int64_t expected)
{
    return result.is_defined && result.bits == (uint64_t)expected;
}

static bool is_undefined(IntegerResult result, int64_t fallback)
{
    return !result.is_defined && result.bits == (uint64_t)fallback;
}

static IntegerResult on_signed(Arithmetic op, int64_t a, int64_t b, unsigned width)
{
    return arithmetic_on_integers(op, (uint64_t)a, (uint64_t)b, width, true);
}

static void test_integers(void)
{
    CHECK(is_defined(on_signed(ARITHMETIC_ADD, INT16_MAX, 1, 16), INT16_MIN));
    CHECK(is_defined(arithmetic_on_integers(ARITHMETIC_SUBTRACT, 0, 1, 32, false), UINT32_MAX));
    CHECK(is_defined(on_signed(ARITHMETIC_REMAINDER, -7, 2, 32), -1));
    CHECK(is_defined(on_signed(ARITHMETIC_SHIFT_RIGHT, -8, 2, 32), -2));
    CHECK(is_undefined(on_signed(ARITHMETIC_SHIFT_LEFT, 1, 33, 32), 2));
    CHECK(is_undefined(on_signed(ARITHMETIC_DIVIDE, 1, 0, 32), 0));
    CHECK(is_undefined(on_signed(ARITHMETIC_DIVIDE, INT32_MIN, -1, 32), INT32_MIN));
    CHECK(is_undefined(on_signed(ARITHMETIC_REMAINDER, INT64_MIN, -1, 64), 0));
    CHECK(arithmetic_order_integers(UINT64_MAX, 0, true) == ORDER_LESS);
    CHECK(arithmetic_order_integers(UINT64_MAX, 0, false) == ORDER_GREATER);
}

static void test_floats(void)
{
    CHECK(arithmetic_on_floats(ARITHMETIC_ADD, 2048, 1, 16) == 2048);
    CHECK(arithmetic_on_floats(ARITHMETIC_MULTIPLY, 0x1p127, -2, 32) == -INFINITY);
    CHECK(arithmetic_order_floats(0.0, -0.0) == ORDER_EQUAL && arithmetic_order_floats(NAN, 0) == ORDER_NONE);
    CHECK(floats_to_bits(arithmetic_to_float(0x8000008000000001u, false, 32), 32) == 0x5f000001);
    CHECK(floats_to_bits(arithmetic_to_float(0 - (uint64_t)0x4000004000000001, true, 32), 32) == 0xde800001);
    CHECK(arithmetic_to_float(65519, false, 16) == 65504 && arithmetic_to_float(UINT64_MAX, false, 16) == INFINITY);
    CHECK(is_defined(arithmetic_to_integer(-0.5, 32, false), 0));
    CHECK(is_defined(arithmetic_to_integer(-0x1p63, 64, true), INT64_MIN));
    CHECK(is_undefined(arithmetic_to_integer(0x1p31, 32, true), INT32_MAX));
    CHECK(is_undefined(arithmetic_to_integer(-1e30, 32, true), INT32_MIN));
    CHECK(is_undefined(arithmetic_to_integer(-1, 32, false), 0));
    CHECK(is_undefined(arithmetic_to_integer(NAN, 32, true), 0));
}

static void test_halves(void)
{
    enum { LARGEST = 0x7bff, SIGN = 0x8000 };
    CHECK(floats_from_half(0x3c00) == 1 && floats_from_half(1) == 0x1p-24 && floats_from_half(LARGEST) == 65504);
    for (unsigned bits = 0; bits <= LARGEST; bits++) {
        double value = floats_from_half((uint16_t)bits);
        double tie = (value + (bits < LARGEST ? floats_from_half((uint16_t)(bits + 1)) : 65536)) / 2;
        CHECK(floats_to_half(value) == bits && floats_to_half(-value) == (bits | SIGN));
        CHECK(floats_to_half(nextafter(tie, 0)) == bits && floats_to_half(nextafter(tie, 1e9)) == bits + 1);
        CHECK(floats_to_half(tie) == bits + bits % 2);
    }
    CHECK(isnan(floats_from_half(floats_to_half(NAN))) && floats_from_half(floats_to_half(-1e9)) == -INFINITY);
}

static void test_text(void)
{
    uint32_t number = 0;
    CHECK_TEXT(text_read_number("4294967295x", &number), "x");
    CHECK(number == UINT32_MAX);
    CHECK(!text_read_number("4294967296", &number) && !text_read_number("-1", &number));
    CHECK(!text_read_number("18446744073709551617", &number));
}

int main(void)
{
    test_integers();
    test_floats();
    test_halves();
    test_text();
    return 0;
}
