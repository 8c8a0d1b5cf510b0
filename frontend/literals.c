#include "frontend/literals.h"

#include "support/diagnostics.h"

#include <math.h>
#include <stdlib.h>
#include <string.h>

enum { NOT_A_DIGIT = 99, EXPONENT_LIMIT = 100000 };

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

static void read_suffix(Context *context, const Token *token, const char *cursor, AstExpr *literal)
{
    size_t length = (size_t)(token->text + token->length - cursor);
    if (!length)
        return;
    char lower[sizeof integer_suffixes->text] = {0};
    for (size_t i = 0; length < sizeof lower && i < length; i++)
        lower[i] = (char)(cursor[i] | 0x20);
    bool is_float = literal->kind == AST_FLOAT;
    for (const Suffix *suffix = is_float ? float_suffixes : integer_suffixes; suffix->flags; suffix++) {
        if (!memcmp(lower, suffix->text, sizeof lower)) {
            literal->flags |= suffix->flags;
            return;
        }
    }
    diag_error(context, token->location, "invalid suffix '%.*s' on %s constant", (int)length, cursor,
               is_float ? "floating" : "integer");
    *literal = (AstExpr){.kind = AST_BAD_EXPR, .location = token->location};
}

static void read_integer(Context *context, const Token *token, const char *digits, const char *end, unsigned base,
                         AstExpr *literal)
{
    uint64_t value = 0;
    for (; digits < end; digits++) {
        unsigned digit = digit_value(*digits);
        if (digit >= base) {
            diag_error(context, token->location, "invalid digit '%c' in %s constant", *digits,
                       base == 2 ? "binary" : "octal");
            return;
        }
        if (value > UINT32_MAX && value > (UINT64_MAX - digit) / base) {
            diag_error(context, token->location, "integer literal is too large to be represented in any integer type");
            return;
        }
        value = value * base + digit;
    }
    literal->kind = AST_INTEGER;
    literal->flags = base == 10 ? 0 : LITERAL_NOT_DECIMAL;
    literal->integer = value;
    read_suffix(context, token, end, literal);
}

/* The digits before and after a number's point, and its exponent. */
typedef struct FloatParts {
    const char *whole, *fraction;
    int whole_count, fraction_count, exponent;
    unsigned base;
} FloatParts;

/* The number goes to the C library without its point, whose spelling would depend on the host's locale. */
static double float_value(Context *context, const FloatParts *parts)
{
    enum { EXPONENT_DIGITS = 6 };
    bool is_hexadecimal = parts->base == 16;
    int exponent = parts->exponent - parts->fraction_count * (is_hexadecimal ? 4 : 1);
    char suffix[2 + EXPONENT_DIGITS] = {is_hexadecimal ? 'p' : 'e', exponent < 0 ? '-' : '+'};
    for (int i = EXPONENT_DIGITS, rest = abs(exponent); i; i--, rest /= 10)
        suffix[1 + i] = (char)('0' + rest % 10);
    char usual[64];
    Text text = {usual, 0, sizeof usual};
    text_put(&context->arena, &text, is_hexadecimal ? "0x" : "");
    text_append(&context->arena, &text, parts->whole, (size_t)parts->whole_count);
    text_append(&context->arena, &text, parts->fraction, (size_t)parts->fraction_count);
    text_append(&context->arena, &text, suffix, sizeof suffix);
    return strtod(text.items, NULL);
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

static void read_float(Context *context, const Token *token, FloatParts parts, AstExpr *literal)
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
    literal->kind = AST_FLOAT;
    literal->real = is_infinite ? (double)INFINITY : float_value(context, &parts);
    read_suffix(context, token, cursor, literal);
}

static void read_number(Context *context, const Token *token, AstExpr *literal)
{
    const char *digits = token->text, *end = digits + token->length;
    unsigned base = 10;
    if (token->length > 2 && digits[0] == '0') {
        if ((digits[1] | 0x20) == 'x' && digit_value(digits[2]) < 16)
            base = 16;
        if ((digits[1] | 0x20) == 'b' && digit_value(digits[2]) < 2)
            base = 2;
        digits += base == 10 ? 0 : 2;
    }
    const char *last = skip_digits(digits, end, MAXIMUM(base, 10));
    if (base != 2 && last < end && (*last == '.' || (*last | 0x20) == (base == 16 ? 'p' : 'e'))) {
        FloatParts parts = {.whole = digits, .whole_count = (int)(last - digits), .base = base};
        read_float(context, token, parts, literal);
        return;
    }
    bool is_octal = base == 10 && *digits == '0' && last - digits > 1;
    read_integer(context, token, digits, last, is_octal ? 8 : base, literal);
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

void literal_read(Context *context, const Token *token, AstExpr *literal)
{
    *literal = (AstExpr){.kind = AST_BAD_EXPR, .location = token->location};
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
    literal->kind = AST_INTEGER;
    literal->flags = LITERAL_CHARACTER;
    literal->integer = (unsigned char)text.items[0];
}
