/* Computes instructions on constants, in the target's widths. What SPIR-V leaves undefined is left to the driver. */
#include "codegen/passes/simplifier.h"
#include "support/floats.h"

#include <math.h>

enum { MOST_OPERANDS = 4 };

/* One component of each operand. */
typedef struct Arguments {
    uint64_t bits[MOST_OPERANDS];
    int64_t integer[MOST_OPERANDS]; /* sign-extended */
    double real[MOST_OPERANDS];
    unsigned width; /* of the first */
} Arguments;

typedef struct Result {
    bool is_known;
    uint64_t bits;
} Result;

static const Result unknown = {0};

static Result known(uint64_t bits)
{
    return (Result){true, bits};
}

static Result real(double value, const IrType *type)
{
    return isnan(value) ? unknown : known(ir_float_to_bits(value, type->width));
}

static double rounded(double value, const IrType *type)
{
    return ir_float_from_bits(ir_float_to_bits(value, type->width), type->width);
}

static Result signed_division(uint32_t op, const Arguments *in)
{
    int64_t a = in->integer[0], b = in->integer[1];
    if (!b || (b == -1 && in->bits[0] == (uint64_t)1 << (in->width - 1)))
        return unknown;
    int64_t remainder = a % b;
    if (op == SpvOpSMod && remainder && (remainder < 0) != (b < 0))
        remainder += b;
    return known((uint64_t)(op == SpvOpSDiv ? a / b : remainder));
}

static Result bit_field(uint32_t op, const Arguments *in)
{
    uint32_t at = op == SpvOpBitFieldInsert ? 2 : 1;
    uint64_t offset = in->bits[at], count = in->bits[at + 1];
    if (!count || count >= 64 || offset >= in->width || offset + count > in->width)
        return unknown;
    uint64_t mask = ((uint64_t)1 << count) - 1, field = in->bits[0] >> offset & mask;
    if (op == SpvOpBitFieldInsert)
        return known((in->bits[0] & ~(mask << offset)) | (in->bits[1] & mask) << offset);
    return known(op == SpvOpBitFieldSExtract && field >> (count - 1) ? field | ~mask : field);
}

static uint64_t reversed(uint64_t bits, unsigned width)
{
    uint64_t result = 0;
    for (unsigned i = 0; i < width; i++)
        result = result << 1 | (bits >> i & 1);
    return result;
}

static Result shift(uint32_t op, const Arguments *in)
{
    uint64_t count = in->bits[1];
    if (count >= in->width)
        return unknown;
    if (op == SpvOpShiftRightArithmetic && in->integer[0] < 0)
        return known(~(~(uint64_t)in->integer[0] >> count));
    return known(op == SpvOpShiftLeftLogical ? in->bits[0] << count : in->bits[0] >> count);
}

static Result float_to_integer(double value, bool is_signed, unsigned width)
{
    double whole = trunc(value), limit = ldexp(1, (int)width - is_signed);
    if (!(whole >= (is_signed ? -limit : 0) && whole < limit))
        return unknown;
    return known(is_signed ? (uint64_t)(int64_t)whole : (uint64_t)whole);
}

/* clang-format off */
static Result evaluate_core(uint32_t op, const Arguments *in, const IrType *type)
{
    const uint64_t a = in->bits[0], b = in->bits[1];
    const int64_t i = in->integer[0], j = in->integer[1];
    const double x = in->real[0], y = in->real[1];
    switch (op) {
    case SpvOpIAdd: return known(a + b);
    case SpvOpISub: return known(a - b);
    case SpvOpIMul: return known(a * b);
    case SpvOpSNegate: return known(0 - a);
    case SpvOpUDiv: return b ? known(a / b) : unknown;
    case SpvOpUMod: return b ? known(a % b) : unknown;
    case SpvOpSDiv: case SpvOpSRem: case SpvOpSMod: return signed_division(op, in);
    case SpvOpNot: return known(~a);
    case SpvOpLogicalNot: return known(!a);
    case SpvOpBitwiseAnd: case SpvOpLogicalAnd: return known(a & b);
    case SpvOpBitwiseOr: case SpvOpLogicalOr: return known(a | b);
    case SpvOpBitwiseXor: return known(a ^ b);
    case SpvOpShiftLeftLogical: case SpvOpShiftRightLogical: case SpvOpShiftRightArithmetic: return shift(op, in);
    case SpvOpBitFieldInsert: case SpvOpBitFieldSExtract: case SpvOpBitFieldUExtract: return bit_field(op, in);
    case SpvOpBitReverse: return known(reversed(a, in->width));
    case SpvOpBitCount: return known((uint64_t)__builtin_popcountll(a));
    case SpvOpSelect: return known(a ? b : in->bits[2]);
    case SpvOpIEqual: case SpvOpLogicalEqual: return known(a == b);
    case SpvOpINotEqual: case SpvOpLogicalNotEqual: return known(a != b);
    case SpvOpULessThan: return known(a < b);
    case SpvOpULessThanEqual: return known(a <= b);
    case SpvOpUGreaterThan: return known(a > b);
    case SpvOpUGreaterThanEqual: return known(a >= b);
    case SpvOpSLessThan: return known(i < j);
    case SpvOpSLessThanEqual: return known(i <= j);
    case SpvOpSGreaterThan: return known(i > j);
    case SpvOpSGreaterThanEqual: return known(i >= j);
    case SpvOpFOrdEqual: return known(x == y);
    case SpvOpFOrdNotEqual: return known(islessgreater(x, y));
    case SpvOpFUnordNotEqual: return known(x != y);
    case SpvOpFOrdLessThan: return known(x < y);
    case SpvOpFOrdLessThanEqual: return known(x <= y);
    case SpvOpFOrdGreaterThan: return known(x > y);
    case SpvOpFOrdGreaterThanEqual: return known(x >= y);
    case SpvOpIsNan: return known(isnan(x) != 0);
    case SpvOpIsInf: return known(isinf(x) != 0);
    case SpvOpFAdd: return real(x + y, type);
    case SpvOpFSub: return real(x - y, type);
    case SpvOpFMul: case SpvOpVectorTimesScalar: return real(x * y, type);
    case SpvOpFDiv: return real(x / y, type);
    case SpvOpFRem: return real(fmod(x, y), type);
    case SpvOpFNegate: return real(-x, type);
    case SpvOpFConvert: return real(x, type);
    /* A 64-bit integer must not round twice. */
    case SpvOpConvertSToF: return real(type->width == 32 ? (float)i : (double)i, type);
    case SpvOpConvertUToF: return real(type->width == 32 ? (float)a : (double)a, type);
    case SpvOpConvertFToS: case SpvOpConvertFToU: return float_to_integer(x, op == SpvOpConvertFToS, type->width);
    case SpvOpSConvert: return known((uint64_t)i);
    case SpvOpUConvert: case SpvOpBitcast: return known(a);
    default: return unknown;
    }
}

static uint64_t highest_bit(uint64_t bits)
{
    return bits ? 63 - (uint64_t)__builtin_clzll(bits) : UINT64_MAX;
}

static Result evaluate_glsl_integer(uint32_t op, const Arguments *in)
{
    const uint64_t a = in->bits[0], b = in->bits[1], c = in->bits[2];
    const int64_t i = in->integer[0], j = in->integer[1], k = in->integer[2];
    switch (op) {
    case GLSLstd450SAbs: return known(i < 0 ? 0 - a : a);
    case GLSLstd450SSign: return known(i < 0 ? UINT64_MAX : i > 0);
    case GLSLstd450UMin: return known(MINIMUM(a, b));
    case GLSLstd450UMax: return known(MAXIMUM(a, b));
    case GLSLstd450SMin: return known(i < j ? a : b);
    case GLSLstd450SMax: return known(i > j ? a : b);
    case GLSLstd450UClamp: return b > c ? unknown : known(MINIMUM(MAXIMUM(a, b), c));
    case GLSLstd450SClamp: return j > k ? unknown : known((uint64_t)MINIMUM(MAXIMUM(i, j), k));
    case GLSLstd450FindILsb: return known(highest_bit(a & (0 - a)));
    case GLSLstd450FindUMsb: return known(highest_bit(a));
    case GLSLstd450FindSMsb: return known(highest_bit((uint64_t)(i < 0 ? ~i : i)));
    default: return unknown;
    }
}

/* NaN stands for a result that is not folded. */
static double evaluate_glsl_real(uint32_t op, const Arguments *in, const IrType *type)
{
    const double x = in->real[0], y = in->real[1], z = in->real[2], degree = 0.017453292519943295;
    if (isnan(x) || isnan(y) || isnan(z))
        return NAN;
    switch (op) {
    case GLSLstd450RoundEven: return nearbyint(x);
    case GLSLstd450Trunc: return trunc(x);
    case GLSLstd450FAbs: return fabs(x);
    case GLSLstd450FSign: return (x > 0) - (x < 0);
    case GLSLstd450Floor: return floor(x);
    case GLSLstd450Ceil: return ceil(x);
    case GLSLstd450Fract: return x - floor(x);
    case GLSLstd450Radians: return x * degree;
    case GLSLstd450Degrees: return x / degree;
    case GLSLstd450Sin: return sin(x);
    case GLSLstd450Cos: return cos(x);
    case GLSLstd450Tan: return tan(x);
    case GLSLstd450Asin: return asin(x);
    case GLSLstd450Acos: return acos(x);
    case GLSLstd450Atan: return atan(x);
    case GLSLstd450Atan2: return x == 0 && y == 0 ? NAN : atan2(x, y);
    case GLSLstd450Pow: return x > 0 ? pow(x, y) : NAN;
    case GLSLstd450Exp: return exp(x);
    case GLSLstd450Exp2: return exp2(x);
    case GLSLstd450Log: return x > 0 ? log(x) : NAN;
    case GLSLstd450Log2: return x > 0 ? log2(x) : NAN;
    case GLSLstd450Sqrt: return sqrt(x);
    case GLSLstd450InverseSqrt: return x > 0 ? 1 / sqrt(x) : NAN;
    case GLSLstd450FMin: case GLSLstd450NMin: return y < x ? y : x;
    case GLSLstd450FMax: case GLSLstd450NMax: return x < y ? y : x;
    case GLSLstd450FClamp: case GLSLstd450NClamp: return y > z ? NAN : MINIMUM(MAXIMUM(x, y), z);
    case GLSLstd450FMix: return rounded(x * rounded(1 - z, type), type) + rounded(y * z, type);
    case GLSLstd450Step: return y >= x;
    default: return NAN;
    }
}
/* clang-format on */

/* A scalar operand serves for every component. */
static const IrNode *lane_of(const IrModule *module, IrValue constant, uint32_t lane)
{
    const IrNode *node = ir_node(module, constant);
    return node->op == SpvOpConstantComposite ? ir_operand(module, node, lane) : node;
}

static double real_lane(const IrModule *module, IrValue constant, uint32_t lane)
{
    const IrNode *scalar = lane_of(module, constant, lane);
    return ir_float_from_bits(scalar->bits, scalar->type->width);
}

static Result evaluate_lane(const IrModule *module, const IrNode *node, const IrValue *operands, uint32_t lane)
{
    Arguments in = {.width = lane_of(module, operands[0], lane)->type->width};
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *scalar = lane_of(module, operands[i], lane);
        uint64_t sign = scalar->type->width ? (uint64_t)1 << (scalar->type->width - 1) : 0;
        in.bits[i] = scalar->bits;
        in.integer[i] = (int64_t)((scalar->bits ^ sign) - sign);
        in.real[i] = scalar->type->kind == IR_FLOAT ? real_lane(module, operands[i], lane) : 0;
    }
    const IrType *type = ir_scalar_type(node->type);
    if (node->op != SpvOpExtInst)
        return evaluate_core(node->op, &in, type);
    return type->kind == IR_FLOAT ? real(evaluate_glsl_real(node->detail, &in, type), type)
                                  : evaluate_glsl_integer(node->detail, &in);
}

static double dot(const IrModule *module, IrValue a, IrValue b)
{
    const IrType *type = ir_type_of(module, a), *scalar = ir_scalar_type(type);
    double sum = -0.0;
    for (uint32_t i = 0; i < ir_lane_count(type); i++)
        sum = rounded(sum + rounded(real_lane(module, a, i) * real_lane(module, b, i), scalar), scalar);
    return sum;
}

/* Instructions whose components depend on all of their operands'. */
static Result evaluate_across(const IrModule *module, const IrNode *node, const IrValue *operands, uint32_t lane)
{
    const IrType *type = ir_scalar_type(node->type);
    uint32_t count = ir_lane_count(ir_type_of(module, operands[0])), set = 0;
    if (node->op == SpvOpAny || node->op == SpvOpAll) {
        for (uint32_t i = 0; i < count; i++)
            set += (uint32_t)lane_of(module, operands[0], i)->bits;
        return known(node->op == SpvOpAny ? set : set == count);
    }
    if (node->op == SpvOpDot)
        return real(dot(module, operands[0], operands[1]), type);
    if (node->op != SpvOpExtInst || (node->detail != GLSLstd450Length && node->detail != GLSLstd450Normalize))
        return unknown;
    double length = sqrt(dot(module, operands[0], operands[0]));
    return real(node->detail == GLSLstd450Length ? length : real_lane(module, operands[0], lane) / length, type);
}

static IrValue evaluate_composite(IrModule *module, const IrNode *node, const IrValue *operands)
{
    if (node->op == SpvOpCompositeExtract)
        return ir_constant_member(module, operands[0], IR_LITERAL_WORD(operands[1]));
    return node->op == SpvOpCompositeConstruct ? ir_constant_construct(module, node->type, operands, node->count) : 0;
}

IrValue evaluate_instruction(IrModule *module, const IrNode *node, const IrValue *operands)
{
    if (node->op == SpvOpCompositeExtract || node->op == SpvOpCompositeConstruct)
        return evaluate_composite(module, node, operands);
    if (!node->count || node->count > MOST_OPERANDS || node->type->kind > IR_VECTOR)
        return 0;
    uint32_t count = ir_lane_count(node->type);
    for (uint32_t i = 0; i < node->count; i++) {
        if (IR_IS_LITERAL(operands[i]) || ir_type_of(module, operands[i])->kind > IR_VECTOR)
            return 0;
    }
    if (node->op == SpvOpBitcast && ir_lane_count(ir_type_of(module, operands[0])) != count)
        return 0;
    IrValue lanes[4] = {0};
    for (uint32_t lane = 0; lane < count; lane++) {
        Result result = node->traits & OP_LANEWISE ? evaluate_lane(module, node, operands, lane)
                                                   : evaluate_across(module, node, operands, lane);
        if (!result.is_known)
            return 0;
        lanes[lane] = ir_constant(module, ir_scalar_type(node->type), result.bits);
    }
    return count == 1 ? lanes[0] : ir_constant_composite(module, node->type, lanes);
}
