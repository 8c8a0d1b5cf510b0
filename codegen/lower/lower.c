/* Lowering a program: each entry point, then the functions that it turns out to call. */
#include "codegen/lower/code.h"
#include "codegen/lower/types/raw.h"

const char *lower_stage_problem(Lowering *l, uint32_t stages, const char *what)
{
    if (!l->entry || stages >> l->entry->stage & 1)
        return NULL;
    return text_format(l->arena, "'%s' cannot be used in this kind of shader", what);
}

bool lower_require_stage(Lowering *l, uint32_t stages, const char *what)
{
    const char *problem = lower_stage_problem(l, stages, what);
    if (problem)
        ir_refuse(l->builder, NULL, problem);
    return !problem;
}

const IrType *lower_result_type(Lowering *l, const Function *function)
{
    const Type *type = function->declared.type->plain;
    return type->holds & HOLDS_RAY_QUERY ? ir_type_pointer(l->module, SpvStorageClassFunction, ir_type(l, type))
                                         : ir_type(l, type);
}

static IrValue declare_instance(Lowering *l, const Function *function, const Passed *arguments, uint32_t flags)
{
    const IrType **types = ARENA_ARRAY(l->arena, const IrType *, function->parameter_count);
    size_t count = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        if (!arguments[i].managed)
            types[count++] = ir_type_of(l->module, arguments[i].value | arguments[i].pointer);
    }
    const Declared *declared = &function->declared;
    const char *name = declared->name->text;
    if (*function->qualifier)
        name = text_format(l->arena, "%s%s", function->qualifier, name);
    flags |= attribute_find(declared->attributes, ATTRIBUTE_NO_INLINE) ? IR_FUNCTION_NO_INLINE : 0;
    IrValue value =
        ir_function(l->module, name, lower_result_type(l, function), types, count, flags, declared->location);
    if (l->entry && function == l->entry->function) /* its decorations are its result's */
        ir_need(l->module, raw_needs(l->types, declared->attributes));
    else if (declared->attributes)
        raw_describe(l->types, value, declared);
    arguments = arena_copy(l->arena, arguments, function->parameter_count * sizeof *arguments);
    ARRAY_PUSH(l->arena, &l->code->pending, (Instance){function, arguments, value});
    return value;
}

IrValue lower_invoke(Lowering *l, const Function *function, const Passed *arguments)
{
    Code *code = l->code;
    IrValue *values = ARENA_ARRAY(l->arena, IrValue, function->parameter_count);
    size_t count = 0;
    code->key.count = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        uint64_t identity = (uintptr_t)arguments[i].managed;
        if (!identity) {
            values[count] = arguments[i].value | arguments[i].pointer;
            identity = (uint64_t)ir_type_of(l->module, values[count++])->index << 2 | (arguments[i].value ? 1 : 3);
        }
        ARRAY_PUSH(l->arena, &code->key, (uint32_t)identity);
        ARRAY_PUSH(l->arena, &code->key, (uint32_t)(identity >> 32));
    }
    ARRAY_PUSH(l->arena, &code->key, function->index); /* last, so that neighbours get neighbouring slots */
    WordMapValue *instance = word_map_entry(l->arena, &code->instances, code->key.items, code->key.count);
    if (!instance->number)
        instance->number = declare_instance(l, function, arguments, 0);
    return ir_call(l->builder, instance->number, values, count);
}

static Place receive(Lowering *l, const Instance *instance, uint32_t index, uint32_t *position)
{
    const Variable *parameter = instance->function->parameters[index];
    const Passed *passed = &instance->arguments[index];
    const Type *type = parameter->declared.type->plain;
    if (passed->managed)
        return place_of_managed(l, passed->managed);
    const char *name = parameter->declared.name ? parameter->declared.name->text : NULL;
    IrValue value = ir_parameter(l->module, instance->value, (*position)++, name);
    if (parameter->declared.attributes && (!l->entry || instance->function != l->entry->function))
        raw_describe(l->types, value, &parameter->declared);
    Place place = passed->pointer ? place_of_pointer(type, value) : place_of_value(type, value);
    if (passed->value && (variable_is(l->program, parameter, VARIABLE_WRITTEN) || type->holds & HOLDS_ARRAY ||
                          type_is_class(type, CLASS_PATCH)))
        place = place_of_pointer(type, place_spill(l, value, name));
    place.is_precise = parameter->declared.modifiers & MODIFIER_PRECISE;
    if (place.is_precise && place.kind == PLACE_VALUE)
        place.value = value_precise(l, value);
    return place;
}

static void lower_instance(Lowering *l, Instance instance)
{
    const Function *function = instance.function;
    IrBuilder builder = ir_begin_function(l->module, instance.value);
    builder.location = function->declared.location;
    l->builder = &builder;
    l->code->function = function;
    l->code->locals = ARENA_ARRAY(l->arena, Place, function_definition(l->program, function)->variable_count);
    uint32_t position = 0;
    for (uint32_t i = 0; i < function->parameter_count; i++)
        l->code->locals[i] = receive(l, &instance, i, &position);
    debug_describe_parameters(l, function);
    lower_statements(l, function_definition(l->program, function)->body);
    builder.location = function_definition(l->program, function)->end;
    ir_end_function(&builder);
    l->builder = NULL;
}

/* Instances are not shared between entry points, since what an intrinsic may do depends on the stage. */
static void lower_pending(Lowering *l)
{
    FOR_ARRAY (i, &l->code->pending)
        lower_instance(l, l->code->pending.items[i]);
    l->code->pending.count = 0;
    l->code->instances = (WordMap){0};
    l->code->task_payload = 0;
    l->code->payload_variable = NULL;
}

/* As in DXC, every parameter of an exported function is a pointer. */
static void declare_export(Lowering *l, const Function *function)
{
    Passed *arguments = ARENA_ARRAY(l->arena, Passed, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const IrType *type = ir_type(l, function->parameters[i]->declared.type->plain);
        arguments[i].pointer = ir_undefined(l->module, ir_type_pointer(l->module, SpvStorageClassFunction, type));
    }
    declare_instance(l, function, arguments, IR_FUNCTION_EXPORT);
}

static IrValue specialized_length(void *lowering, const Expr *length)
{
    return lower_specialized(lowering, length);
}

IrModule *lower_program(Context *context, Program *program)
{
    Code code = {.globals = ARENA_ARRAY(&context->arena, Place, program->variable_count + 1),
                 .guards = ARENA_ARRAY(&context->arena, IrValue, program->variable_count + 1)};
    Lowering lowering = {.context = context, .arena = &context->arena, .options = context->options, .program = program};
    Lowering *l = &lowering;
    l->module = ir_module_create(context);
    TypeMap types = {.context = context,
                     .arena = l->arena,
                     .options = l->options,
                     .program = program,
                     .module = l->module,
                     .specialized_length = specialized_length,
                     .owner = l};
    l->types = &types;
    l->code = &code;
    interface_begin(l);
    FOR_ARRAY (i, &program->entry_points) {
        l->entry = &program->entry_points.items[i];
        interface_build_entry_point(l);
        lower_pending(l);
    }
    l->entry = NULL;
    FOR_ARRAY (i, &program->exports)
        declare_export(l, program->exports.items[i]);
    lower_pending(l);
    interface_finish(l);
    layout_close_pointers(l->types);
    return l->module;
}
