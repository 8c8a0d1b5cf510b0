/* Expressions, as values and as places. */
#include "codegen/lower/code.h"

enum { CHEAP_OPERATIONS = 6 };

IrValue lower_convert_argument(Lowering *l, IrValue value, const Type *from, const Type *to)
{
    if (from == to)
        return value;
    if (type_is_numeric(from) && type_is_numeric(to))
        return lower_convert(l, value, from, to);
    return aggregate_build(l, to, &(Piece){value, from}, 1, false);
}

static bool is_splat(const Expr *expr)
{
    return expr->kind == EXPR_CONVERT && expr->operands[0]->type->leaf_count == 1 && expr->type->leaf_count > 1;
}

static IrValue lower_factor(Lowering *l, const Expr *splat)
{
    return lower_convert(l, lower_value(l, splat->operands[0]), splat->operands[0]->type, splat->type->element);
}

static IrValue lower_binary(Lowering *l, const Expr *expr)
{
    const Expr *a = expr->operands[0], *b = expr->operands[1];
    if (expr->op == OPERATOR_MULTIPLY && is_splat(a)) {
        IrValue factor = lower_factor(l, a);
        return operator_scale(l, expr->type, lower_value(l, b), factor);
    }
    IrValue left = lower_value(l, a);
    if (expr->op == OPERATOR_MULTIPLY && is_splat(b))
        return operator_scale(l, expr->type, left, lower_factor(l, b));
    return operator_binary(l, expr->op, a->type, left, lower_value(l, b));
}

/* Whether computing it needlessly is harmless, and costs less than a branch. */
static bool is_cheap(const Expr *expr, int *budget)
{
    switch (expr->kind) {
    case EXPR_CONSTANT:
        return true;
    case EXPR_VARIABLE:
        return !(expr->type->holds & HOLDS_OBJECT) || type_is_class(expr->type, CLASS_CONSTANT_BUFFER);
    case EXPR_INDEX:
        return expr->operands[1]->kind == EXPR_CONSTANT && is_cheap(expr->operands[0], budget);
    case EXPR_FIELD:
    case EXPR_SWIZZLE:
    case EXPR_CONTENTS:
    case EXPR_CONVERT:
    case EXPR_CONSTRUCT:
        *budget -= expr->count > 1 || expr->kind == EXPR_CONVERT;
        break;
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_LOGICAL:
    case EXPR_CONDITIONAL:
    case EXPR_SELECT:
        if ((expr->op == OPERATOR_DIVIDE || expr->op == OPERATOR_REMAINDER) && !scalar_is_float(expr->type->scalar))
            return false;
        --*budget;
        break;
    default:
        return false;
    }
    for (uint32_t i = 0; i < expr->count; i++) {
        if (*budget < 0 || !is_cheap(expr->operands[i], budget))
            return false;
    }
    return true;
}

static IrValue lower_logical(Lowering *l, const Expr *expr)
{
    IrValue left = lower_value(l, expr->operands[0]);
    int budget = CHEAP_OPERATIONS;
    if (is_cheap(expr->operands[1], &budget))
        return operator_binary(l, expr->op, expr->type, left, lower_value(l, expr->operands[1]));
    IrValue result = place_spill(l, left, NULL);
    ir_begin_if(l->builder, left, SpvSelectionControlMaskNone);
    if (expr->op == OPERATOR_OR)
        ir_begin_else(l->builder);
    ir_store(l->builder, result, lower_value(l, expr->operands[1]));
    ir_end_if(l->builder);
    return ir_load(l->builder, result);
}

static IrValue lower_select(Lowering *l, const Expr *expr)
{
    IrValue operands[3];
    for (unsigned i = 0; i < COUNT(operands); i++)
        operands[i] = lower_value(l, expr->operands[i]);
    return operator_select(l, expr->operands[0]->type, expr->type, operands);
}

static bool is_select(const Expr *conditional)
{
    int budget = CHEAP_OPERATIONS;
    return type_is_numeric(conditional->type) && !is_grid(conditional->type) &&
           is_cheap(conditional->operands[1], &budget) && is_cheap(conditional->operands[2], &budget);
}

static bool continues_chain(const Expr *expr)
{
    return expr->kind == EXPR_CONDITIONAL && !is_select(expr);
}

static void lower_arm(Lowering *l, const Expr *arm, IrValue result)
{
    IrValue value = lower_value(l, arm);
    if (result)
        ir_store(l->builder, result, value);
}

static IrValue lower_conditional(Lowering *l, const Expr *expr)
{
    uint32_t length = 0;
    for (const Expr *link = expr; continues_chain(link); link = link->operands[2])
        length++;
    if (!length)
        return lower_select(l, expr);
    IrValue result = expr->type->kind == TYPE_VOID ? 0 : ir_local(l->builder, ir_type(l, expr->type), NULL);
    Chain chain = chain_begin(l, length);
    for (; length--; expr = expr->operands[2]) {
        chain_if(l, &chain, lower_value(l, expr->operands[0]), SpvSelectionControlMaskNone);
        lower_arm(l, expr->operands[1], result);
        chain_else(l, &chain);
    }
    lower_arm(l, expr, result);
    chain_end(l, &chain);
    return result ? ir_load(l->builder, result) : 0;
}

/* SPIR-V cannot copy a ray query, which is harmless only while the source has not been used. */
static Place assign_query(Lowering *l, const Expr *expr, IrValue *value)
{
    const Variable *source = expr_root(expr->operands[1]);
    bool is_unused =
        source && !variable_is(l->program, source, VARIABLE_WRITTEN) && source->storage != STORAGE_PARAMETER;
    bool is_new = !source && expr->operands[1]->kind == EXPR_CONSTRUCT;
    if (!is_unused && !is_new)
        LOWER_ERROR(l, "a ray query that is in use cannot be assigned");
    *value = ir_undefined(l->module, ir_type(l, expr->type));
    return lower_place(l, expr->operands[0]);
}

/* The right side is evaluated first. `value` gets what the expression yields. */
static Place lower_assign(Lowering *l, const Expr *expr, IrValue *value)
{
    const Expr *source = expr->operands[1];
    if (expr->type->holds & HOLDS_RAY_QUERY)
        return assign_query(l, expr, value);
    bool scales = expr->op == OPERATOR_MULTIPLY && is_splat(source);
    *value = scales ? lower_factor(l, source) : lower_value(l, source);
    Place place = lower_place(l, expr->operands[0]);
    if (expr->op) {
        IrValue old = lower_convert(l, place_load(l, &place), expr->type, source->type);
        *value = scales ? operator_scale(l, source->type, old, *value)
                        : operator_binary(l, expr->op, source->type, old, *value);
        *value = lower_convert(l, *value, source->type, expr->type);
    }
    place_store(l, &place, *value);
    if (place.kind == PLACE_BITS)
        *value = place_load(l, &place);
    return place;
}

static Place lower_increment(Lowering *l, const Expr *expr, IrValue *value)
{
    bool adds = expr->op == OPERATOR_PRE_INCREMENT || expr->op == OPERATOR_POST_INCREMENT;
    Place place = lower_place(l, expr->operands[0]);
    IrValue old = place_load(l, &place);
    *value = operator_binary(l, adds ? OPERATOR_ADD : OPERATOR_SUBTRACT, expr->type, old,
                             numeric_constant(l, expr->type, 1));
    place_store(l, &place, *value);
    if (expr->op == OPERATOR_POST_INCREMENT || expr->op == OPERATOR_POST_DECREMENT)
        *value = old;
    else if (place.kind == PLACE_BITS)
        *value = place_load(l, &place);
    return place;
}

static IrValue lower_construct(Lowering *l, const Expr *expr)
{
    if (expr->type->kind == TYPE_VOID) {
        if (expr->count)
            lower_place(l, expr->operands[0]);
        return 0;
    }
    if (!expr->count)
        return ir_undefined(l->module, ir_type(l, expr->type));
    Piece few[4], *pieces = expr->count <= COUNT(few) ? few : ARENA_ARRAY(l->arena, Piece, expr->count);
    for (uint32_t i = 0; i < expr->count; i++)
        pieces[i] = (Piece){lower_value(l, expr->operands[i]), expr->operands[i]->type};
    return aggregate_build(l, expr->type, pieces, expr->count, expr->flags & EXPR_BY_MEMBERS);
}

static IrValue compute(Lowering *l, const Expr *expr)
{
    IrValue value = 0;
    switch ((ExprKind)expr->kind) {
    case EXPR_CONSTANT:
        return aggregate_constant(l, expr->type, &(Scalar){.integer = expr->integer});
    case EXPR_STRING:
        return ir_undefined(l->module, ir_type(l, expr->type));
    case EXPR_HEAP:
        value = lower_value(l, expr->operands[0]);
        return interface_heap_load(l, expr->flags & EXPR_IS_SAMPLER_HEAP ? HEAP_SAMPLERS : HEAP_RESOURCES, expr->type,
                                   value, expr->flags & EXPR_IS_COHERENT, expr->location);
    case EXPR_CONVERT:
        return lower_convert(l, lower_value(l, expr->operands[0]), expr->operands[0]->type, expr->type);
    case EXPR_CONSTRUCT:
        return lower_construct(l, expr);
    case EXPR_FILL:
        return aggregate_fill(l, expr->type, (Piece){lower_value(l, expr->operands[0]), expr->operands[0]->type});
    case EXPR_UNARY:
        return operator_unary(l, expr->op, expr->type, lower_value(l, expr->operands[0]));
    case EXPR_BINARY:
        return lower_binary(l, expr);
    case EXPR_LOGICAL:
        return lower_logical(l, expr);
    case EXPR_CONDITIONAL:
        return lower_conditional(l, expr);
    case EXPR_SELECT:
        return lower_select(l, expr);
    case EXPR_COMMA:
        lower_place(l, expr->operands[0]);
        return lower_value(l, expr->operands[1]);
    case EXPR_ASSIGN:
        lower_assign(l, expr, &value);
        return value;
    case EXPR_INCREMENT:
        lower_increment(l, expr, &value);
        return value;
    case EXPR_CALL:
        return lower_call(l, expr);
    case EXPR_INTRINSIC:
        return lower_intrinsic(l, expr);
    case EXPR_POINTER_CAST:
        return lower_pointer_cast(l, lower_value(l, expr->operands[0]), expr->type);
    case EXPR_INSTRUCTION:
        return lower_instruction(l, expr);
    case EXPR_EXECUTION_MODE:
        lower_execution_mode(l, expr);
        return 0;
    default: {
        Place place = lower_place(l, expr);
        return place_load(l, &place);
    }
    }
}

/* What the builder stamps on instructions; an expression sets its own and puts its parent's back. */
typedef struct Stamp {
    Location location;
    uint32_t flags;
} Stamp;

/* Whether all the instructions that the expression itself adds compute min16 values. Others also work on addresses,
 * indices or raw bits, so they mark no more than what they load. */
static bool is_relaxed_arithmetic(const Expr *expr)
{
    if (!expr->type->is_relaxed)
        return false;
    switch (expr->kind) {
    case EXPR_CONVERT:
    case EXPR_UNARY:
    case EXPR_BINARY:
    case EXPR_CONDITIONAL:
    case EXPR_SELECT:
    case EXPR_INCREMENT:
        return true;
    case EXPR_ASSIGN:
        return expr->operands[1]->type->is_relaxed;
    case EXPR_CONSTRUCT:
    case EXPR_INTRINSIC:
        for (uint32_t i = 0; i < expr->count; i++) {
            const Type *type = expr->operands[i]->type;
            if (!type_is_numeric(type) || (!type->is_relaxed && type->scalar != SCALAR_BOOL))
                return false;
        }
        return true;
    default:
        return false;
    }
}

static Stamp stamp(Lowering *l, const Expr *expr)
{
    Stamp outer = {l->builder->location, l->builder->flags};
    context_check_stack(l->context, expr->location);
    l->builder->location = expr->location;
    l->builder->flags = is_relaxed_arithmetic(expr) ? IR_RELAXED : 0;
    return outer;
}

static void restore(Lowering *l, Stamp outer)
{
    l->builder->location = outer.location;
    l->builder->flags = outer.flags;
}

IrValue lower_value(Lowering *l, const Expr *expr)
{
    Stamp outer = stamp(l, expr);
    IrValue value = compute(l, expr);
    restore(l, outer);
    return value;
}

static Place lower_element(Lowering *l, const Expr *expr)
{
    Place resource = lower_place(l, expr->operands[0]);
    IrValue level = expr->count > 2 ? lower_value(l, expr->operands[2]) : 0;
    IrValue index = lower_value(l, expr->operands[1]);
    if (type_is_class(resource.type, CLASS_TEXTURE))
        return place_texel(l, resource, index, level);
    return buffer_element(l, &resource, index);
}

static Place locate(Lowering *l, const Expr *expr)
{
    IrValue value = 0;
    Place whole;
    switch (expr->kind) {
    case EXPR_VARIABLE:
        return variable_place(l, expr->variable);
    case EXPR_FIELD:
        return place_field(l, lower_place(l, expr->operands[0]), expr->field);
    case EXPR_SWIZZLE:
        return place_swizzle(l, lower_place(l, expr->operands[0]), expr->components, expr->type);
    case EXPR_INDEX:
        whole = lower_place(l, expr->operands[0]);
        return place_index(l, whole, lower_value(l, expr->operands[1]), expr->type);
    case EXPR_ELEMENT:
        return lower_element(l, expr);
    case EXPR_DEREFERENCE:
        return lower_dereference(l, expr);
    case EXPR_CONTENTS:
        whole = lower_place(l, expr->operands[0]);
        whole.type = expr->type;
        return whole;
    case EXPR_REFERENCE:
        return lower_place(l, expr->operands[0]);
    case EXPR_ASSIGN:
        return lower_assign(l, expr, &value);
    default:
        if (expr->kind == EXPR_INCREMENT && expr->flags & EXPR_IS_PLACE)
            return lower_increment(l, expr, &value);
        if (expr->kind == EXPR_CALL && expr->type->holds & HOLDS_RAY_QUERY)
            return place_of_pointer(expr->type, lower_call(l, expr));
        return place_of_value(expr->type, compute(l, expr));
    }
}

Place lower_place(Lowering *l, const Expr *expr)
{
    Stamp outer = stamp(l, expr);
    Place place = locate(l, expr);
    restore(l, outer);
    return place;
}
