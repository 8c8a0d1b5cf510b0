/* The back end, driven through the builder: interning under a colliding hash, and random control flow at each level. */
#include "codegen/codegen.h"
#include "codegen/ir/module.h"
#include "support/diagnostics_report.h"
#include "support/source.h"
#include "tests/unit/check.h"

static void check_types_stay_apart(IrModule *module)
{
    const IrType *real = ir_type_float(module, 32), *word = ir_type_int(module, 32, false);
    IrValue four = ir_constant_uint(module, 4);
    const IrType *const types[] = {
        real,
        word,
        ir_type_int(module, 32, true),
        ir_type_stored_bool(module),
        ir_type_vector(module, real, 2),
        ir_type_vector(module, real, 3),
        ir_type_pointer(module, SpvStorageClassUniformConstant, real),
        ir_type_pointer(module, SpvStorageClassWorkgroup, real),
        ir_type_array(module, real, four),
        ir_type_array(module, real, 0),
        ir_type_array(module, real, ir_spec_constant(module, word, 4, 0, "a")),
        ir_type_array(module, real, ir_spec_constant(module, word, 4, 1, "b")),
        ir_type_laid_out_array(module, real, four, 4, NULL),
        ir_type_laid_out_array(module, real, four, 16, NULL),
        ir_type_image(module, real, (IrImage){0}),
        ir_type_image(module, word, (IrImage){0}),
        ir_type_image(module, real, (IrImage){.dimension = SpvDim2D}),
        ir_type_image(module, real, (IrImage){.format = SpvImageFormatR32f}),
        ir_type_image(module, real, (IrImage){.depth = 1}),
        ir_type_image(module, real, (IrImage){.arrayed = 1}),
        ir_type_image(module, real, (IrImage){.multisampled = 1}),
        ir_type_image(module, real, (IrImage){.sampled = 1}),
    };
    for (size_t i = 0; i < COUNT(types); i++) {
        for (size_t j = 0; j < i; j++)
            CHECK(types[i] != types[j]);
    }
    CHECK(ir_type_array(module, real, ir_constant_int(module, 4)) == ir_type_array(module, real, four));
}

static void check_constants_stay_apart(IrModule *module)
{
    const IrType *real = ir_type_float(module, 32), *wide = ir_type_int(module, 64, false);
    const IrValue values[] = {
        ir_constant_uint(module, 0),
        ir_constant_int(module, 0),
        ir_constant_number(module, real, 0.0),
        ir_constant_number(module, real, -0.0),
        ir_constant(module, wide, 0),
        ir_constant(module, wide, (uint64_t)1 << 32),
        ir_undefined(module, real),
    };
    for (size_t i = 0; i < COUNT(values); i++) {
        for (size_t j = 0; j < i; j++)
            CHECK(values[i] != values[j]);
    }
    CHECK(ir_constant_null(module, real) == values[2]);
}

enum { VARIABLES = 3, FUNCTIONS = 3 };

typedef struct Maker {
    IrBuilder builder;
    uint32_t seed;
    const IrType *word, *boolean;
    IrValue shared, array, vector, variables[VARIABLES], functions[FUNCTIONS];
    uint32_t function_count;
    bool returns_value;
} Maker;

static uint32_t pick(Maker *maker, uint32_t count)
{
    maker->seed = maker->seed * 1664525u + 1013904223u;
    return (maker->seed >> 12) % count;
}

static IrValue number(const Maker *maker, uint32_t value)
{
    return ir_constant_uint(maker->builder.module, value);
}

static IrValue make_place(Maker *maker)
{
    IrBuilder *builder = &maker->builder;
    IrValue variable = maker->variables[pick(maker, VARIABLES)];
    IrValue index = pick(maker, 8) ? number(maker, pick(maker, 4)) : ir_load(builder, variable);
    const IrValue places[] = {variable, variable, maker->shared, ir_access(builder, maker->array, index),
                              ir_access(builder, maker->vector, index)};
    return places[pick(maker, COUNT(places))];
}

static IrValue make_value(Maker *maker)
{
    IrBuilder *builder = &maker->builder;
    uint32_t choice = pick(maker, 8);
    if (choice < 3)
        return number(maker, pick(maker, 4));
    if (choice < 6 || !maker->function_count)
        return ir_load(builder, make_place(maker));
    IrValue left = make_value(maker), right = make_value(maker);
    if (choice == 6)
        return ir_emit(builder, SpvOpIAdd, maker->word, IR_LIST(left, right));
    return ir_call(builder, maker->functions[pick(maker, maker->function_count)], IR_LIST(left, maker->variables[0]));
}

static IrValue make_condition(Maker *maker)
{
    IrValue left = make_value(maker), right = make_value(maker);
    return ir_emit(&maker->builder, SpvOpULessThan, maker->boolean, IR_LIST(left, right));
}

static void make_statements(Maker *maker, int depth, bool can_break, bool can_continue);

static void make_loop(Maker *maker, int depth)
{
    IrBuilder *builder = &maker->builder;
    IrValue counter = ir_local(builder, maker->word, "i");
    ir_store(builder, counter, number(maker, 0));
    ir_begin_loop(builder, pick(maker, 2) ? SpvLoopControlUnrollMask : SpvLoopControlMaskNone);
    IrValue limit = number(maker, pick(maker, 4));
    ir_break_unless(builder,
                    ir_emit(builder, SpvOpULessThan, maker->boolean, IR_LIST(ir_load(builder, counter), limit)));
    ir_store(builder, make_place(maker), ir_load(builder, counter));
    make_statements(maker, depth, true, true);
    ir_begin_continuing(builder);
    ir_store(builder, counter,
             ir_emit(builder, SpvOpIAdd, maker->word, IR_LIST(ir_load(builder, counter), number(maker, 1))));
    ir_end_loop(builder, pick(maker, 3) ? 0 : make_condition(maker));
}

static void make_construct(Maker *maker, int depth, bool can_break, bool can_continue)
{
    IrBuilder *builder = &maker->builder;
    uint32_t choice = pick(maker, 4);
    if (choice == 0) {
        make_loop(maker, depth);
    } else if (choice == 1) {
        ir_begin_switch(builder, make_value(maker), SpvSelectionControlMaskNone);
        for (uint32_t i = 0, fallback = pick(maker, 5); i < 3; i++) {
            ir_case(builder, i == fallback ? 0 : number(maker, i));
            make_statements(maker, depth, true, can_continue);
        }
        ir_end_switch(builder);
    } else {
        ir_begin_if(builder, make_condition(maker), SpvSelectionControlMaskNone);
        make_statements(maker, depth, can_break, can_continue);
        ir_begin_else(builder);
        make_statements(maker, depth, can_break, can_continue);
        ir_end_if(builder);
    }
}

static void make_statements(Maker *maker, int depth, bool can_break, bool can_continue)
{
    IrBuilder *builder = &maker->builder;
    for (uint32_t i = pick(maker, 4); i > 0; i--) {
        if (depth > 0 && pick(maker, 2)) {
            make_construct(maker, depth - 1, can_break, can_continue);
        } else {
            IrValue value = make_value(maker);
            ir_store(builder, make_place(maker), value);
        }
    }
    uint32_t choice = pick(maker, 9);
    if (choice < 2 && can_break)
        ir_break(builder);
    else if (choice == 2 && can_continue)
        ir_continue(builder);
    else if (choice == 3)
        ir_return(builder, maker->returns_value ? make_value(maker) : 0);
}

static void make_body(Maker *maker, IrModule *module, IrValue function)
{
    IrBuilder *builder = &maker->builder;
    *builder = ir_begin_function(module, function);
    maker->array = ir_local(builder, ir_type_array(module, maker->word, number(maker, 4)), "array");
    maker->vector = ir_local(builder, ir_type_vector(module, maker->word, 4), "vector");
    for (int i = 0; i < VARIABLES; i++)
        maker->variables[i] = ir_local(builder, maker->word, "variable");
    ir_store(builder, maker->variables[0], ir_load(builder, maker->shared));
    if (maker->returns_value) {
        ir_store(builder, maker->variables[1], ir_parameter(module, function, 0, "value"));
        maker->variables[2] = ir_parameter(module, function, 1, "reference");
    }
    make_construct(maker, 2, false, false);
    make_construct(maker, 1, false, false);
    ir_store(builder, maker->shared, make_value(maker));
    ir_end_function(builder);
}

static void make_program(IrModule *module, uint32_t seed)
{
    Maker maker = {.seed = seed, .word = ir_type_int(module, 32, false), .boolean = ir_type_simple(module, IR_BOOL)};
    maker.shared = ir_global(module, SpvStorageClassWorkgroup, maker.word, "shared", 0, 0);
    const IrType *const parameters[] = {maker.word, ir_type_pointer(module, SpvStorageClassFunction, maker.word)};
    maker.returns_value = true;
    for (; maker.function_count < FUNCTIONS - 1; maker.function_count++) {
        uint32_t flags = pick(&maker, 8) ? 0 : IR_FUNCTION_NO_INLINE;
        maker.functions[maker.function_count] = ir_function(module, "helper", maker.word, parameters, 2, flags, 0);
        make_body(&maker, module, maker.functions[maker.function_count]);
    }
    maker.returns_value = false;
    IrValue entry = ir_function(module, "main", NULL, NULL, 0, 0, 0);
    make_body(&maker, module, entry);
    ir_entry_point(module, entry, SpvExecutionModelGLCompute, "main", NULL, 0);
    ir_execution_mode(module, entry, SpvExecutionModeLocalSize, IR_LIST(IR_LITERAL(1), IR_LITERAL(1), IR_LITERAL(1)));
}

/* Seed 0 checks interning instead. */
static void check_module(uint32_t seed, Level level)
{
    static Context context;
    const Options options = {.level = level, .source_path = "test.hlsl"};
    context_init(&context, &options);
    if (!setjmp(context.bail)) {
        source_init(&context, (SourceAccess){0});
        IrModule *module = ir_module_create(&context);
        if (seed) {
            make_program(module, seed);
            Generated generated = codegen_generate(module, NULL);
            CHECK(context.error_count || (generated.needs_validation && !generated.ran_spirv_opt));
            const char *complaint =
                codegen_validate(&context.arena, &options, generated.words.items, generated.words.count);
            if (complaint)
                diag_error(&context, 0, "%s", complaint);
        } else {
            module->types.ignored_hash_bits = module->constants.ignored_hash_bits = UINT32_MAX;
            check_types_stay_apart(module);
            check_constants_stay_apart(module);
        }
    }
    if (context.error_count)
        fprintf(stderr, "seed %u, level %d: %s\n", seed, level, diag_list(&context)->message);
    CHECK(!context.error_count);
    arena_free(&context.arena);
}

/* A seed whose program has, in a loop's continuing part, a construct that control never leaves by its end. */
enum { CONTINUING_WITH_DEAD_END = 1048 };

int main(int count, char **arguments)
{
    uint32_t seeds = count > 1 ? (uint32_t)strtoul(arguments[1], NULL, 10) : 150;
    for (uint32_t seed = 0; seed < seeds; seed++) {
        check_module(seed, LEVEL_LEGALIZE);
        check_module(seed, LEVEL_OPTIMIZE);
    }
    check_module(CONTINUING_WITH_DEAD_END, LEVEL_OPTIMIZE);
    return 0;
}
