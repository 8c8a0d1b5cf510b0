#include "frontend/literals.h"

#include "support/diagnostics.h"
#include "support/floats.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NOT_A_DIGIT = 99, EXPONENT_LIMIT = 100000, EXACT_DIGITS = 15 };

static const double powers_of_ten[EXACT_DIGITS] = {1e0, 1e1, 1e2,  1e3,  1e4,  1e5,  1e6, 1e7,
                                                   1e8, 1e9, 1e10, 1e11, 1e12, 1e13, 1e14};

typedef struct Suffix {
    char text[4];
    uint8_t flags;
} Suffix;

static const Suffix integer_suffixes[] = {
    {"u", LITERAL_UNSIGNED},
    {"l", LITERAL_LONG},
    {"ul", LITERAL_UNSIGNED | LITERAL_LONG},
    {"lu", LITERAL_UNSIGNED | LITERAL_LONG},
    {"ll", LITERAL_LONG_LONG},
    {"ull", LITERAL_UNSIGNED | LITERAL_LONG_LONG},
    {"llu", LITERAL_UNSIGNED | LITERAL_LONG_LONG},
    {"", 0},
};

static const Suffix float_suffixes[] = {{"f", LITERAL_FLOAT}, {"h", LITERAL_HALF}, {"l", LITERAL_LONG}, {"", 0}};

static unsigned digit_value(char c)
{
    if (c >= '0' && c <= '9')
        return (unsigned)(c - '0');
    return (c | 0x20) >= 'a' && (c | 0x20) <= 'f' ? (unsigned)((c | 0x20) - 'a' + 10) : NOT_A_DIGIT;
}

static const char *skip_digits(const char *cursor, const char *end, unsigned base)
{
    while (cursor < end && digit_value(*cursor) < base)
        cursor++;
    return cursor;
}

static void read_suffix(Context *context, const Token *token, const char *cursor, Step *literal)
{
    size_t length = (size_t)(token->text + token->length - cursor);
    if (!length)
        return;
    char lower[sizeof integer_suffixes->text] = {0};
    for (size_t i = 0; length < sizeof lower && i < length; i++)
        lower[i] = (char)(cursor[i] | 0x20);
    bool is_float = literal->kind == STEP_FLOAT;
    for (const Suffix *suffix = is_float ? float_suffixes : integer_suffixes; suffix->flags; suffix++) {
        if (!memcmp(lower, suffix->text, sizeof lower)) {
            literal->op |= suffix->flags;
            return;
        }
    }
    diag_error(context, token->location, "invalid suffix '%.*s' on %s constant", (int)length, cursor,
               is_float ? "floating" : "integer");
    *literal = (Step){.kind = STEP_BAD, .location = token->location};
}

static void read_integer(Context *context, const Token *token, const char *digits, const char *end, unsigned base,
                         Step *literal)
{
    uint64_t value = 0;
    for (; digits < end; digits++) {
        unsigned digit = digit_value(*digits);
        if (digit >= base) {
            diag_error(context, token->location, "invalid digit '%c' in %s constant", *digits,
                       base == 2 ? "binary" : "octal");
            return;
        }
        if (__builtin_mul_overflow(value, base, &value) || __builtin_add_overflow(value, digit, &value)) {
            diag_error(context, token->location, "integer literal is too large to be represented in any integer type");
            return;
        }
    }
    literal->kind = STEP_INTEGER;
    literal->op = base == 10 ? 0 : LITERAL_NOT_DECIMAL;
    literal->integer = value;
    read_suffix(context, token, end, literal);
}

/* The digits before and after a number's point, and its exponent. */
typedef struct FloatParts {
    const char *whole, *fraction;
    int whole_count, fraction_count, exponent;
    unsigned base;
} FloatParts;

static double float_value(Context *context, const FloatParts *parts)
{
    int exponent = parts->exponent - parts->fraction_count * (parts->base == 16 ? 4 : 1);
    double value = 0;
    if (parts->base == 10 &&
        floats_from_decimal(parts->whole, parts->whole_count, parts->fraction, parts->fraction_count, exponent, &value))
        return value;
    /* Written without a point, whose spelling would depend on the host's locale. */
    return strtod(text_format(&context->arena, "%s%.*s%.*s%c%d", parts->base == 16 ? "0x" : "", parts->whole_count,
                              parts->whole, parts->fraction_count, parts->fraction, parts->base == 16 ? 'p' : 'e',
                              exponent),
                  NULL);
}

/* Takes the text after the exponent's letter. Returns NULL if there are no digits. */
static const char *read_exponent(const char *cursor, const char *end, int *exponent)
{
    bool negative = cursor < end && *cursor == '-';
    cursor += negative || (cursor < end && *cursor == '+');
    const char *last = skip_digits(cursor, end, 10);
    if (last == cursor)
        return NULL;
    for (; cursor < last; cursor++)
        *exponent = MINIMUM(*exponent * 10 + (*cursor - '0'), EXPONENT_LIMIT);
    *exponent = negative ? -*exponent : *exponent;
    return last;
}

static void read_float(Context *context, const Token *token, FloatParts parts, Step *literal)
{
    const char *cursor = parts.whole + parts.whole_count, *end = token->text + token->length;
    parts.fraction = cursor + (*cursor == '.');
    cursor = skip_digits(parts.fraction, end, parts.base);
    parts.fraction_count = (int)(cursor - parts.fraction);
    bool is_infinite = end - cursor >= 4 && !memcmp(cursor, "#INF", 4);
    if (is_infinite)
        cursor += 4;
    else if (cursor < end && (*cursor | 0x20) == (parts.base == 16 ? 'p' : 'e'))
        cursor = read_exponent(cursor + 1, end, &parts.exponent);
    else if (parts.base == 16)
        cursor = NULL;
    if (!cursor) {
        diag_error(context, token->location, "exponent has no digits");
        return;
    }
    literal->kind = STEP_FLOAT;
    literal->real = is_infinite ? (double)INFINITY : float_value(context, &parts);
    read_suffix(context, token, cursor, literal);
}

/* Most numbers are a few decimal digits, and perhaps a `u`, or a point and an `f`. Returns false for any other. */
static inline bool read_plain_number(const Token *token, Step *literal)
{
    const char *cursor = token->text, *end = cursor + token->length;
    char suffix = end[-1] == 'f' || end[-1] == 'u' ? *--end : 0;
    uint64_t digits = 0;
    unsigned digit = 0;
    if (token->length > EXACT_DIGITS)
        return false;
    for (; cursor < end && (digit = (unsigned char)*cursor - (unsigned)'0') < 10; cursor++)
        digits = digits * 10 + digit;
    if (cursor == end) {
        *literal = (Step){STEP_INTEGER, suffix ? LITERAL_UNSIGNED : 0, .location = token->location, .integer = digits};
        return suffix != 'f' && (*token->text != '0' || end == token->text + 1);
    }
    if (*cursor++ != '.' || suffix == 'u')
        return false;
    double divisor = powers_of_ten[end - cursor];
    for (; cursor < end && (digit = (unsigned char)*cursor - (unsigned)'0') < 10; cursor++)
        digits = digits * 10 + digit;
    /* Both operands are exact, so the one rounding is correct. */
    *literal = (Step){STEP_FLOAT, suffix ? LITERAL_FLOAT : 0, .location = token->location,
                      .real = (double)(int64_t)digits / divisor};
    return cursor == end;
}

static void read_number(Context *context, const Token *token, Step *literal)
{
    const char *digits = token->text, *end = digits + token->length;
    unsigned base = 10;
    if (token->length > 2 && digits[0] == '0') {
        base = (digits[1] | 0x20) == 'x' ? 16 : (digits[1] | 0x20) == 'b' ? 2 : 10;
        base = digit_value(digits[2]) < base ? base : 10;
        digits += base == 10 ? 0 : 2;
    }
    const char *last = skip_digits(digits, end, MAXIMUM(base, 10));
    if (base != 2 && last < end && (*last == '.' || (*last | 0x20) == (base == 16 ? 'p' : 'e'))) {
        FloatParts parts = {.whole = digits, .whole_count = (int)(last - digits), .base = base};
        read_float(context, token, parts, literal);
        return;
    }
    read_integer(context, token, digits, last, base == 10 && *digits == '0' && last - digits > 1 ? 8 : base, literal);
}

/* Takes the text after a backslash. */
static char read_escape(Context *context, const Token *token, const char **cursor)
{
    static const char letters[] = "abefnrtv", meanings[] = "\a\b\033\f\n\r\t\v";
    const char *digits = *cursor, *end = token->text + token->length - 1;
    unsigned base = *digits == 'x' ? 16 : 8, value = 0;
    if (base == 8 && digit_value(*digits) >= base) {
        const char *letter = strchr(letters, *(*cursor)++);
        return letter ? meanings[letter - letters] : *digits;
    }
    digits += base == 16;
    *cursor = skip_digits(digits, base == 8 && end - digits > 3 ? digits + 3 : end, base);
    if (*cursor == digits)
        diag_error(context, token->location, "\\x used with no following hex digits");
    for (; digits < *cursor && value <= UINT8_MAX; digits++)
        value = value * base + digit_value(*digits);
    if (value > UINT8_MAX)
        diag_error(context, token->location, "escape sequence out of range");
    return (char)value;
}

void literal_append_string(Context *context, const Token *token, Text *text)
{
    ARRAY_RESERVE(&context->arena, text, (size_t)text->count + token->length);
    for (const char *cursor = token->text + 1, *end = token->text + token->length - 1; cursor < end;) {
        char c = *cursor++;
        if (c == '\\')
            c = read_escape(context, token, &cursor);
        text->items[text->count++] = c;
    }
}

__attribute__((noinline)) static void read_any_literal(Context *context, const Token *token, Step *literal)
{
    *literal = (Step){.kind = STEP_BAD, .location = token->location};
    if (token->kind == TOKEN_NUMBER) {
        read_number(context, token, literal);
        return;
    }
    Text text = {0};
    literal_append_string(context, token, &text);
    if (text.count != 1) {
        diag_error(context, token->location, "a character literal must hold one ASCII character");
        return;
    }
    literal->kind = STEP_INTEGER;
    literal->op = LITERAL_CHARACTER;
    literal->integer = (unsigned char)text.items[0];
}

void literal_read(Context *context, const Token *token, Step *literal)
{
    if (token->kind != TOKEN_NUMBER || !read_plain_number(token, literal))
        read_any_literal(context, token, literal);
}
