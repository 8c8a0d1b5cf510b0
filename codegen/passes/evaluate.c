/* Computes instructions on constants, in the target's widths. What SPIR-V leaves undefined is left to the driver. */
#include "codegen/passes/simplifier.h"
#include "support/arithmetic.h"

#include <math.h>

enum { MOST_OPERANDS = 4 };

/* One component of each operand. */
typedef struct Arguments {
    uint64_t bits[MOST_OPERANDS];
    int64_t integer[MOST_OPERANDS]; /* sign-extended */
    double real[MOST_OPERANDS];
    unsigned width; /* of the first */
} Arguments;

/* The bits of a scalar of any type. */
typedef IntegerResult Result;

static const Result unknown = {0};

static Result known(uint64_t bits)
{
    return (Result){true, bits};
}

static Result real(double value, const IrType *type)
{
    return isnan(value) ? unknown : known(floats_to_bits(value, type->width));
}

static double rounded(double value, const IrType *type)
{
    return floats_round(value, type->width);
}

static Result on_unsigned(Arithmetic op, const Arguments *in)
{
    return arithmetic_on_integers(op, in->bits[0], in->bits[1], in->width, false);
}

static Result on_signed(Arithmetic op, const Arguments *in)
{
    return arithmetic_on_integers(op, (uint64_t)in->integer[0], (uint64_t)in->integer[1], in->width, true);
}

static Result on_floats(Arithmetic op, const Arguments *in, const IrType *type)
{
    return real(arithmetic_on_floats(op, in->real[0], in->real[1], type->width), type);
}

static Result compare_unsigned(unsigned orders, const Arguments *in)
{
    return known(orders & arithmetic_order_integers(in->bits[0], in->bits[1], false));
}

static Result compare_signed(unsigned orders, const Arguments *in)
{
    return known(orders & arithmetic_order_integers((uint64_t)in->integer[0], (uint64_t)in->integer[1], true));
}

static Result compare_floats(unsigned orders, const Arguments *in)
{
    return known(orders & arithmetic_order_floats(in->real[0], in->real[1]));
}

/* The remainder that has the sign of the divisor. */
static Result signed_modulo(const Arguments *in)
{
    Result remainder = on_signed(ARITHMETIC_REMAINDER, in);
    if (remainder.bits && ((int64_t)remainder.bits < 0) != (in->integer[1] < 0))
        remainder.bits += in->bits[1];
    return remainder;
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

static uint64_t count_ones(uint64_t bits)
{
    uint64_t count = 0;
    for (; bits; bits &= bits - 1)
        count++;
    return count;
}

/* clang-format off */
static Result evaluate_core(uint32_t op, const Arguments *in, const IrType *type)
{
    const uint64_t a = in->bits[0], b = in->bits[1];
    const uint64_t extended = (uint64_t)in->integer[0];
    const double x = in->real[0];
    switch (op) {
    case SpvOpIAdd: return on_unsigned(ARITHMETIC_ADD, in);
    case SpvOpISub: return on_unsigned(ARITHMETIC_SUBTRACT, in);
    case SpvOpIMul: return on_unsigned(ARITHMETIC_MULTIPLY, in);
    case SpvOpSNegate: return known(0 - a);
    case SpvOpUDiv: return on_unsigned(ARITHMETIC_DIVIDE, in);
    case SpvOpUMod: return on_unsigned(ARITHMETIC_REMAINDER, in);
    case SpvOpSDiv: return on_signed(ARITHMETIC_DIVIDE, in);
    case SpvOpSRem: return on_signed(ARITHMETIC_REMAINDER, in);
    case SpvOpSMod: return signed_modulo(in);
    case SpvOpNot: return known(~a);
    case SpvOpLogicalNot: return known(!a);
    case SpvOpBitwiseAnd: case SpvOpLogicalAnd: return on_unsigned(ARITHMETIC_AND, in);
    case SpvOpBitwiseOr: case SpvOpLogicalOr: return on_unsigned(ARITHMETIC_OR, in);
    case SpvOpBitwiseXor: return on_unsigned(ARITHMETIC_XOR, in);
    case SpvOpShiftLeftLogical: return on_unsigned(ARITHMETIC_SHIFT_LEFT, in);
    case SpvOpShiftRightLogical: return on_unsigned(ARITHMETIC_SHIFT_RIGHT, in);
    case SpvOpShiftRightArithmetic: return on_signed(ARITHMETIC_SHIFT_RIGHT, in);
    case SpvOpBitFieldInsert: case SpvOpBitFieldSExtract: case SpvOpBitFieldUExtract: return bit_field(op, in);
    case SpvOpBitReverse: return known(reversed(a, in->width));
    case SpvOpBitCount: return known(count_ones(a));
    case SpvOpSelect: return known(a ? b : in->bits[2]);
    case SpvOpIEqual: case SpvOpLogicalEqual: return compare_unsigned(ORDER_EQUAL, in);
    case SpvOpINotEqual: case SpvOpLogicalNotEqual: return compare_unsigned(ORDER_LESS | ORDER_GREATER, in);
    case SpvOpULessThan: return compare_unsigned(ORDER_LESS, in);
    case SpvOpULessThanEqual: return compare_unsigned(ORDER_LESS | ORDER_EQUAL, in);
    case SpvOpUGreaterThan: return compare_unsigned(ORDER_GREATER, in);
    case SpvOpUGreaterThanEqual: return compare_unsigned(ORDER_GREATER | ORDER_EQUAL, in);
    case SpvOpSLessThan: return compare_signed(ORDER_LESS, in);
    case SpvOpSLessThanEqual: return compare_signed(ORDER_LESS | ORDER_EQUAL, in);
    case SpvOpSGreaterThan: return compare_signed(ORDER_GREATER, in);
    case SpvOpSGreaterThanEqual: return compare_signed(ORDER_GREATER | ORDER_EQUAL, in);
    case SpvOpFOrdEqual: return compare_floats(ORDER_EQUAL, in);
    case SpvOpFOrdNotEqual: return compare_floats(ORDER_LESS | ORDER_GREATER, in);
    case SpvOpFUnordNotEqual: return compare_floats(ORDER_LESS | ORDER_GREATER | ORDER_NONE, in);
    case SpvOpFOrdLessThan: return compare_floats(ORDER_LESS, in);
    case SpvOpFOrdLessThanEqual: return compare_floats(ORDER_LESS | ORDER_EQUAL, in);
    case SpvOpFOrdGreaterThan: return compare_floats(ORDER_GREATER, in);
    case SpvOpFOrdGreaterThanEqual: return compare_floats(ORDER_GREATER | ORDER_EQUAL, in);
    case SpvOpIsNan: return known(isnan(x) != 0);
    case SpvOpIsInf: return known(isinf(x) != 0);
    case SpvOpFAdd: return on_floats(ARITHMETIC_ADD, in, type);
    case SpvOpFSub: return on_floats(ARITHMETIC_SUBTRACT, in, type);
    case SpvOpFMul: case SpvOpVectorTimesScalar: return on_floats(ARITHMETIC_MULTIPLY, in, type);
    case SpvOpFDiv: return on_floats(ARITHMETIC_DIVIDE, in, type);
    case SpvOpFRem: return on_floats(ARITHMETIC_REMAINDER, in, type);
    case SpvOpFNegate: return real(-x, type);
    case SpvOpFConvert: return real(x, type);
    case SpvOpConvertSToF: return real(arithmetic_to_float(extended, true, type->width), type);
    case SpvOpConvertUToF: return real(arithmetic_to_float(a, false, type->width), type);
    case SpvOpConvertFToS: case SpvOpConvertFToU: return arithmetic_to_integer(x, type->width, op == SpvOpConvertFToS);
    case SpvOpSConvert: return known(extended);
    case SpvOpUConvert: case SpvOpBitcast: return known(a);
    default: return unknown;
    }
}

/* -1 when there is none. */
static uint64_t highest_bit(uint64_t bits)
{
    uint64_t length = 0;
    for (; bits; bits >>= 1)
        length++;
    return length - 1;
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
    return floats_from_bits(scalar->bits, scalar->type->width);
}

static unsigned width_of(const IrNode *scalar)
{
    return scalar->type->kind == IR_BOOL ? 1 : scalar->type->width;
}

static Result evaluate_lane(const IrModule *module, const IrNode *node, const IrValue *operands, uint32_t lane)
{
    Arguments in = {.width = width_of(lane_of(module, operands[0], lane))};
    for (uint32_t i = 0; i < node->count; i++) {
        const IrNode *scalar = lane_of(module, operands[i], lane);
        in.bits[i] = scalar->bits;
        in.integer[i] = (int64_t)arithmetic_wrap(scalar->bits, width_of(scalar), true);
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
    if (!node->count || node->count > MOST_OPERANDS || !ir_has_lanes(node->type))
        return 0;
    uint32_t count = ir_lane_count(node->type);
    for (uint32_t i = 0; i < node->count; i++) {
        if (IR_IS_LITERAL(operands[i]) || !ir_has_lanes(ir_type_of(module, operands[i])))
            return 0;
    }
    if (node->op == SpvOpBitcast && ir_lane_count(ir_type_of(module, operands[0])) != count)
        return 0;
    IrValue lanes[4] = {0};
    for (uint32_t lane = 0; lane < count; lane++) {
        Result result = node->traits & OP_LANEWISE ? evaluate_lane(module, node, operands, lane)
                                                   : evaluate_across(module, node, operands, lane);
        if (!result.is_defined)
            return 0;
        lanes[lane] = ir_constant(module, ir_scalar_type(node->type), result.bits);
    }
    return count == 1 ? lanes[0] : ir_constant_composite(module, node->type, lanes);
}
