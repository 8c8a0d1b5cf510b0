/* What hlslc does with numbers in place of the C library, against the C library. */
#include "support/floats.h"
#include "support/text.h"
#include "tests/unit/check.h"
#include "tests/unit/random.h"

#include <limits.h>
#include <math.h>

/* Returns whether the number was within reach. */
static bool check_decimal(const char *digits, int exponent)
{
    char text[96];
    double value = -1;
    int count = (int)strlen(digits), split = count / 3;
    snprintf(text, sizeof text, "%se%d", digits, exponent);
    bool is_known = floats_from_decimal(digits, split, digits + split, count - split, exponent, &value);
    if (is_known && value != strtod(text, NULL))
        check_failed(__FILE__, __LINE__, "the nearest double", text);
    return is_known;
}

static void test_decimals(void)
{
    CHECK(check_decimal("000", 99999) && check_decimal("1", -3));
    CHECK(check_decimal("9007199254740993", 0) && check_decimal("9007199254740995", 0)); /* ties */
    CHECK(!check_decimal("1", 300) && !check_decimal("1", -300));
    CHECK(check_decimal("314159265358979323846", -20) == (sizeof(void *) == 8));
    for (int round = 0; round < 200000; round++) {
        char digits[48] = "";
        for (uint32_t i = 1 + random_below(42); i--;)
            digits[i] = (char)('0' + random_below(10));
        check_decimal(digits, (int)random_below(120) - 60);
    }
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
    Arena arena = {0};
    CHECK_TEXT(text_format(&arena, "%s", ""), "");
    CHECK_TEXT(text_format(&arena, "%d %d %u%c", INT_MIN, 0, UINT_MAX, '!'), "-2147483648 0 4294967295!");
    CHECK_TEXT(text_format(&arena, "%.*s|%.*s|%.*s", 2, "abc", 9, "abc", -1, "abc"), "ab|abc|abc");
    CHECK_TEXT(text_format(&arena, "%s %04x %d%% %g %s", "a", 171, 5, 0.5, "z"), "a 00ab 5% 0.5 z");
    uint32_t number = 0;
    CHECK_TEXT(text_read_number("4294967295x", &number), "x");
    CHECK(number == UINT32_MAX);
    CHECK(!text_read_number("4294967296", &number) && !text_read_number("-1", &number));
    CHECK(!text_read_number("18446744073709551617", &number));
    arena_free(&arena);
}

int main(void)
{
    test_decimals();
    test_halves();
    test_text();
    return 0;
}
