/* An intrinsic of literals is itself a literal: it is computed here in 64 bits, and takes its precision from its
 * context. The GPU could not do so, for SPIR-V has most of these functions only up to 32 bits. */
#include "sema/intrinsic.h"

#include <math.h>
#include <string.h>

#define DEGREE 0.017453292519943295

/* clang-format off */
static double degrees(double x) { return x / DEGREE; }
static double radians(double x) { return x * DEGREE; }
static double frac(double x) { return x - floor(x); }
static double rcp(double x) { return 1 / x; }
static double rsqrt(double x) { return 1 / sqrt(x); }
static double saturate(double x) { return fmin(fmax(x, 0), 1); }
static double scale(double x, double y) { return x * exp2(y); }
static double product(double x, double y) { return x * y; }
static double step(double x, double y) { return y >= x; }
static double power(double x, double y) { return x > 0 ? pow(x, y) : NAN; }
static double clamp(double x, double y, double z) { return fmin(fmax(x, y), z); }
static double lerp(double x, double y, double z) { return x + z * (y - x); }
static double mad(double x, double y, double z) { return x * y + z; }

static const struct {
    char name[12];
    double (*of_one)(double), (*of_two)(double, double), (*of_three)(double, double, double);
} functions[] = {
    {"abs", .of_one = fabs},        {"acos", .of_one = acos},       {"asin", .of_one = asin},
    {"atan", .of_one = atan},       {"atan2", .of_two = atan2},     {"ceil", .of_one = ceil},
    {"clamp", .of_three = clamp},   {"cos", .of_one = cos},         {"cosh", .of_one = cosh},
    {"degrees", .of_one = degrees}, {"dot", .of_two = product},     {"exp", .of_one = exp},
    {"exp2", .of_one = exp2},       {"floor", .of_one = floor},     {"fma", .of_three = fma},
    {"fmod", .of_two = fmod},       {"frac", .of_one = frac},       {"ldexp", .of_two = scale},
    {"length", .of_one = fabs},     {"lerp", .of_three = lerp},     {"log", .of_one = log},
    {"log10", .of_one = log10},     {"log2", .of_one = log2},       {"mad", .of_three = mad},
    {"max", .of_two = fmax},        {"min", .of_two = fmin},        {"mul", .of_two = product},
    {"pow", .of_two = power},       {"radians", .of_one = radians}, {"rcp", .of_one = rcp},
    {"round", .of_one = nearbyint}, {"rsqrt", .of_one = rsqrt},     {"saturate", .of_one = saturate},
    {"sin", .of_one = sin},         {"sinh", .of_one = sinh},       {"sqrt", .of_one = sqrt},
    {"step", .of_two = step},       {"tan", .of_one = tan},         {"tanh", .of_one = tanh},
    {"trunc", .of_one = trunc},
};
/* clang-format on */

/* NaN stands for a result that is left to the GPU. */
static double compute(const Intrinsic *row, const double *x)
{
    for (size_t i = 0; i < COUNT(functions); i++) {
        if (strcmp(functions[i].name, row->name) != 0)
            continue;
        if (functions[i].of_one)
            return functions[i].of_one(x[0]);
        return functions[i].of_two ? functions[i].of_two(x[0], x[1]) : functions[i].of_three(x[0], x[1], x[2]);
    }
    return NAN;
}

Expr *literal_call_fold(Checker *c, const IntrinsicMatch *match, const Call *call)
{
    const Type *literal = scalar_type(c, SCALAR_LITERAL_FLOAT);
    double arguments[3] = {0};
    if (match->result->kind != TYPE_SCALAR || !scalar_is_float(match->result->scalar) || call->count > COUNT(arguments))
        return NULL;
    for (uint32_t i = 0; i < call->count; i++) {
        const Scalar *value = call->arguments[i]->type->kind == TYPE_SCALAR ? evaluate(c, call->arguments[i]) : NULL;
        if (!value)
            return NULL;
        arguments[i] = scalar_convert(*value, literal).real;
    }
    Scalar result = {.kind = SCALAR_LITERAL_FLOAT, .real = compute(match->row, arguments)};
    return isfinite(result.real) ? expr_constant(c, literal, result, call->location) : NULL;
}
