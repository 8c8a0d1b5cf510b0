/* Each rule of ir_verify, broken in a function that is otherwise sound. */
#include "codegen/ir/module.h"
#include "support/diagnostics_report.h"
#include "support/source.h"
#include "tests/unit/check.h"

/* A function that returns a uint and is being built, and a finished one for it to call. */
typedef struct Sample {
    IrModule *module;
    IrBuilder builder;
    const IrType *word, *real, *boolean, *pair;
    IrValue one, half, truth, variable, vector, callee;
} Sample;

static IrValue emit(Sample *s, uint32_t op, const IrType *type, const IrValue *operands, size_t count)
{
    return ir_emit(&s->builder, (SpvOp)op, type, operands, count);
}

static IrValue twice(Sample *s, IrValue value)
{
    return emit(s, SpvOpIAdd, s->word, IR_LIST(value, value));
}

static IrValue in_branch(Sample *s, bool other_returns)
{
    ir_begin_if(&s->builder, s->truth, 0);
    IrValue value = twice(s, s->one);
    ir_begin_else(&s->builder);
    if (other_returns)
        ir_return(&s->builder, s->one);
    ir_end_if(&s->builder);
    return value;
}

static IrValue in_loop(Sample *s, bool is_before_exit)
{
    ir_begin_loop(&s->builder, 0);
    IrValue before = twice(s, s->one);
    ir_break_unless(&s->builder, s->truth);
    IrValue after = twice(s, s->one);
    ir_begin_continuing(&s->builder);
    twice(s, after);
    ir_end_loop(&s->builder, 0);
    return is_before_exit ? before : after;
}

static void use_in_continuing(Sample *s)
{
    ir_begin_loop(&s->builder, 0);
    ir_begin_if(&s->builder, s->truth, 0);
    ir_continue(&s->builder);
    ir_end_if(&s->builder);
    IrValue value = twice(s, s->one);
    ir_begin_continuing(&s->builder);
    twice(s, value);
    ir_end_loop(&s->builder, s->truth);
}

static void use_in_next_case(Sample *s, IrValue selector)
{
    ir_begin_switch(&s->builder, selector, 0);
    ir_case(&s->builder, s->one);
    IrValue value = twice(s, s->one);
    ir_case(&s->builder, 0);
    twice(s, value);
    ir_end_switch(&s->builder);
}

static void use_itself(Sample *s)
{
    IrNode *node = ir_node(s->module, twice(s, s->one));
    node->operands[0] = node->id;
}

static void loop_with_phi(Sample *s, IrValue on_entry, IrValue fed)
{
    ir_begin_loop(&s->builder, 0);
    IrValue phi = emit(s, SpvOpPhi, s->word, IR_LIST(on_entry));
    ir_break_unless(&s->builder, s->truth);
    ir_begin_continuing(&s->builder);
    IrValue feed = emit(s, IR_OP_FEED, NULL, IR_LIST(fed));
    ir_node(s->module, feed)->detail = phi;
    ir_end_loop(&s->builder, 0);
}

static void branch_on(Sample *s, IrValue condition)
{
    ir_begin_if(&s->builder, condition, 0);
    ir_end_if(&s->builder);
}

static Sample *begin(Context *context)
{
    Sample *s = ARENA_NEW(&context->arena, Sample);
    source_init(context, (SourceAccess){0});
    IrModule *module = s->module = ir_module_create(context);
    s->word = ir_type_int(module, 32, false);
    s->real = ir_type_float(module, 32);
    s->boolean = ir_type_simple(module, IR_BOOL);
    s->pair = ir_type_vector(module, s->word, 2);
    s->one = ir_constant_uint(module, 1);
    s->half = ir_constant_number(module, s->real, 0.5);
    s->truth = ir_constant(module, s->boolean, 1);
    s->vector = ir_undefined(module, s->pair);
    s->callee = ir_function(module, "callee", s->word, &s->word, 1, IR_FUNCTION_EXPORT, 0);
    s->builder = ir_begin_function(module, s->callee);
    ir_end_function(&s->builder);
    s->builder = ir_begin_function(module, ir_function(module, "caller", s->word, NULL, 0, IR_FUNCTION_EXPORT, 0));
    s->variable = ir_local(&s->builder, s->word, "variable");
    return s;
}

static const char *verdict(Sample *s)
{
    Context *context = s->module->context;
    ir_end_function(&s->builder);
    if (setjmp(context->bail))
        return diag_list(context)->message;
    ir_verify(s->module, "test");
    return "is sound";
}

#define EXPECT(message, code)                                                                                          \
    {                                                                                                                  \
        context_init(&context, &options);                                                                              \
        Sample *s = begin(&context);                                                                                   \
        code;                                                                                                          \
        CHECK_CONTAINS(verdict(s), message);                                                                           \
        arena_free(&context.arena);                                                                                    \
    }

static Context context;
static const Options options = {.source_path = "test.hlsl"};

static void test_definitions(void)
{
    EXPECT("is sound", twice(s, in_branch(s, true)));
    EXPECT("is sound", twice(s, in_loop(s, true)));
    EXPECT("on every path", twice(s, in_branch(s, false)));
    EXPECT("on every path", twice(s, in_loop(s, false)));
    EXPECT("on every path", use_in_continuing(s));
    EXPECT("on every path", use_in_next_case(s, s->one));
    EXPECT("not defined before it", use_itself(s));
    EXPECT("another function", twice(s, ir_parameter(s->module, s->callee, 0, NULL)));
    EXPECT("lacks an operand", twice(s, 0));
}

static void test_positions(void)
{
    EXPECT("nothing to break", emit(s, IR_OP_BREAK, NULL, NULL, 0));
    EXPECT("no loop to continue", emit(s, IR_OP_CONTINUE, NULL, NULL, 0));
    EXPECT("no paths meet", emit(s, SpvOpPhi, s->word, NULL, 0));
    EXPECT("marked as having none", emit(s, SpvOpFunctionCall, s->word, IR_LIST(s->callee, s->one)));
}

static void test_types(void)
{
    const char *const wrong = "mismatched types";
    EXPECT(wrong, twice(s, s->half));
    EXPECT(wrong, twice(s, s->vector));
    EXPECT(wrong, twice(s, ir_constant(s->module, ir_type_int(s->module, 64, false), 1)));
    EXPECT(wrong, emit(s, SpvOpIAdd, s->word, IR_LIST(s->one)));
    EXPECT(wrong, emit(s, SpvOpULessThan, s->word, IR_LIST(s->one, s->one)));
    EXPECT(wrong, emit(s, SpvOpLoad, s->real, IR_LIST(s->variable)));
    EXPECT(wrong, ir_store(&s->builder, s->variable, s->half));
    EXPECT(wrong, ir_access(&s->builder, ir_local(&s->builder, s->pair, "pair"), s->half));
    EXPECT(wrong, emit(s, SpvOpSelect, s->word, IR_LIST(s->one, s->one, s->one)));
    EXPECT(wrong, emit(s, SpvOpSelect, s->word, IR_LIST(s->truth, s->one, s->half)));
    EXPECT(wrong, ir_call(&s->builder, s->callee, IR_LIST(s->half)));
    EXPECT(wrong, ir_call(&s->builder, s->callee, NULL, 0));
    EXPECT(wrong, ir_return(&s->builder, s->half));
    EXPECT(wrong, emit(s, SpvOpReturn, NULL, NULL, 0));
    EXPECT("is sound", loop_with_phi(s, s->one, s->one));
    EXPECT(wrong, loop_with_phi(s, s->half, s->one));
    EXPECT(wrong, loop_with_phi(s, s->one, s->half));
    EXPECT(wrong, emit(s, SpvOpCompositeConstruct, s->pair, IR_LIST(twice(s, s->one), s->half)));
    EXPECT(wrong, emit(s, SpvOpCompositeConstruct, s->pair, IR_LIST(s->one, s->vector)));
    EXPECT(wrong, ir_extract(&s->builder, s->vector, 2));
    EXPECT(wrong, emit(s, SpvOpCompositeInsert, s->pair, IR_LIST(s->half, s->vector, IR_LITERAL(0))));
    EXPECT(wrong, emit(s, SpvOpVectorShuffle, s->pair, IR_LIST(s->vector, s->vector, IR_LITERAL(0))));
    EXPECT(wrong, branch_on(s, s->one));
    EXPECT(wrong, use_in_next_case(s, s->half));
}

int main(void)
{
    test_definitions();
    test_positions();
    test_types();
    return 0;
}
