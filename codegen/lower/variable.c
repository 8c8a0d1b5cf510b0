/* Variables: where they live, and how they get their first value. */
#include "codegen/lower/code.h"
#include "codegen/lower/types/raw.h"

IrValue value_precise(Lowering *l, IrValue value)
{
    uint32_t flags = l->builder->flags;
    l->builder->flags |= IR_PRECISE;
    value = EMIT(l, SpvOpCopyObject, ir_type_of(l->module, value), value);
    l->builder->flags = flags;
    return value;
}

static IrValue specialized_conversion(Lowering *l, IrValue value, const Type *from, const Type *to)
{
    const IrType *type = ir_type(l, to);
    if (type == ir_type_of(l->module, value))
        return value;
    if (from->scalar == SCALAR_BOOL)
        return ir_spec_operation(l->module, SpvOpSelect, type,
                                 IR_LIST(value, numeric_bits(l, to, 1), numeric_bits(l, to, 0)));
    SpvOp op = to->scalar == SCALAR_BOOL ? SpvOpINotEqual : SpvOpIAdd; /* shaders have no constant bitcast */
    return ir_spec_operation(l->module, op, type, IR_LIST(value, numeric_bits(l, from, 0)));
}

IrValue lower_specialized(Lowering *l, const Expr *expr)
{
    const IrType *type = ir_type(l, expr->type);
    context_check_stack(l->context, expr->location);
    if (expr->kind == EXPR_CONSTANT)
        return ir_constant(l->module, type, expr->integer);
    if (expr->kind == EXPR_VARIABLE) {
        const Variable *variable = expr->variable;
        if (variable->storage == STORAGE_SPEC_CONSTANT)
            return interface_spec_constant(l, variable);
        if (variable->value)
            return ir_constant(l->module, type, variable->value->integer);
        return variable_place(l, variable).value;
    }
    IrValue operands[3] = {0};
    const Type *first = expr->operands[0]->type;
    for (uint32_t i = 0; i < expr->count; i++)
        operands[i] = lower_specialized(l, expr->operands[i]);
    if (expr->kind == EXPR_CONVERT)
        return specialized_conversion(l, operands[0], first, expr->type);
    if (expr->op == OPERATOR_PLUS)
        return operands[0];
    if (expr->op == OPERATOR_SHIFT_LEFT || expr->op == OPERATOR_SHIFT_RIGHT)
        operands[1] =
            ir_spec_operation(l->module, SpvOpBitwiseAnd, type, IR_LIST(operands[1], numeric_bits(l, first, 31)));
    SpvOp op = expr->count == 3 ? SpvOpSelect : operator_opcode(expr->op, first->scalar);
    return ir_spec_operation(l->module, op, type, operands, expr->count);
}

static const char *full_name(Lowering *l, const Variable *variable)
{
    const char *name = variable->declared.name->text;
    return *variable->qualifier ? text_format(l->arena, "%s%s", variable->qualifier, name) : name;
}

/* A table is kept in memory, where it can be indexed, unless no entry point would fill that memory. */
static bool is_plain_constant(const Lowering *l, const Variable *variable)
{
    return variable->value && (!(variable->declared.type->holds & HOLDS_ARRAY) || l->program->exports.count);
}

static Place place_of_global(const Variable *variable, IrValue pointer)
{
    Place place = place_of_pointer(variable->declared.type->plain, pointer);
    place.is_precise = variable->declared.modifiers & MODIFIER_PRECISE;
    return place;
}

static IrValue add_global(Lowering *l, const Variable *variable, SpvStorageClass storage)
{
    const IrType *type = ir_type(l, variable->declared.type->plain);
    IrValue global = ir_global(l->module, storage, type, full_name(l, variable), 0, variable->declared.location);
    raw_describe(l->types, global, &variable->declared);
    return global;
}

/* The pointer to a groupshared variable that is not ordinary group memory in this entry point, or 0. */
static IrValue special_groupshared(Lowering *l, const Variable *variable)
{
    Code *code = l->code;
    const char *problem = lower_stage_problem(l, GROUP_STAGES, "groupshared");
    if (problem) {
        const IrType *type = ir_type(l, variable->declared.type->plain);
        return ir_refuse(l->builder, ir_type_pointer(l->module, SpvStorageClassWorkgroup, type), problem);
    }
    if (variable_is(l->program, variable, VARIABLE_TASK_PAYLOAD) && !code->task_payload && l->entry &&
        l->entry->stage == STAGE_AMPLIFICATION) {
        code->task_payload = add_global(l, variable, SpvStorageClassTaskPayloadWorkgroupEXT);
        code->payload_variable = variable;
    }
    return variable == code->payload_variable ? code->task_payload : 0;
}

static Place create_global(Lowering *l, const Variable *variable)
{
    const Type *type = variable->declared.type->plain;
    if (variable->storage == STORAGE_SPEC_CONSTANT)
        return place_of_value(type, interface_spec_constant(l, variable));
    if (variable->is_specialized)
        return place_of_value(type, lower_specialized(l, variable->initializer));
    if (is_plain_constant(l, variable))
        return place_of_value(type, aggregate_constant(l, type, variable->value));
    if (type->kind == TYPE_STRING)
        return place_of_value(type, ir_undefined(l->module, ir_type(l, type)));
    if (variable->storage == STORAGE_CLASSED)
        return place_of_global(variable, interface_classed_variable(l, variable));
    SpvStorageClass storage = variable->storage == STORAGE_STATIC ? SpvStorageClassPrivate : SpvStorageClassWorkgroup;
    return place_of_global(variable, add_global(l, variable, storage));
}

/* A stage variable or an intrinsic may have declared the same input with the other sign. */
static Place builtin_place(Lowering *l, const Variable *variable)
{
    const Type *type = variable->declared.type->plain;
    IrValue pointer = interface_builtin_variable(l, variable);
    if (ir_type_of(l->module, pointer)->element == ir_type(l, type))
        return place_of_global(variable, pointer);
    return place_of_value(type, numeric_bitcast(l, ir_load(l->builder, pointer), type));
}

Place variable_place(Lowering *l, const Variable *variable)
{
    const Type *type = variable->declared.type->plain;
    if (variable->storage == STORAGE_UNIFORM)
        return place_of_managed(l, variable);
    if (variable->storage == STORAGE_LOCAL && variable->value)
        return place_of_value(type, aggregate_constant(l, type, variable->value));
    if (variable->storage == STORAGE_LOCAL || variable->storage == STORAGE_PARAMETER)
        return l->code->locals[variable->index];
    if (variable->storage == STORAGE_BUILTIN)
        return builtin_place(l, variable);
    IrValue special = variable->storage == STORAGE_GROUPSHARED ? special_groupshared(l, variable) : 0;
    if (special)
        return place_of_global(variable, special);
    if (!l->code->globals[variable->index].kind)
        l->code->globals[variable->index] = create_global(l, variable);
    return l->code->globals[variable->index];
}

static IrValue first_value(Lowering *l, const Variable *variable)
{
    const Type *type = variable->declared.type->plain;
    return variable->value ? aggregate_constant(l, type, variable->value) : lower_value(l, variable->initializer);
}

static bool needs_guard(const Variable *variable)
{
    return variable->is_local_static && variable->initializer && !variable->value && !variable->is_specialized &&
           variable->initializer->kind != EXPR_CONSTANT;
}

static IrValue guard_of(Lowering *l, const Variable *variable)
{
    IrValue *guard = &l->code->guards[variable->index];
    if (!*guard)
        *guard = ir_global(l->module, SpvStorageClassPrivate, ir_type_simple(l->module, IR_BOOL), NULL, 0,
                           variable->declared.location);
    return *guard;
}

static IrValue boolean(Lowering *l, bool value)
{
    return ir_constant(l->module, ir_type_simple(l->module, IR_BOOL), value);
}

static void initialize_statics(Lowering *l, bool of_functions)
{
    FOR_ARRAY (i, &l->program->statics) {
        const Variable *variable = l->program->statics.items[i];
        if (variable->is_local_static != of_functions)
            continue;
        const Type *type = variable->declared.type->plain;
        l->builder->location = variable->declared.location;
        Place place = variable_place(l, variable);
        if (place.kind == PLACE_VALUE && l->options->debug_variables)
            debug_copy_constant(l, variable, full_name(l, variable), place.value);
        if (place.kind != PLACE_POINTER)
            continue;
        if (needs_guard(variable))
            ir_store(l->builder, guard_of(l, variable), boolean(l, false));
        else if (variable->initializer)
            place_store(l, &place, first_value(l, variable));
        else if (!(type->holds & HOLDS_RAY_QUERY) && type->holds & (HOLDS_NUMBER | HOLDS_POINTER))
            place_store(l, &place, aggregate_fill(l, type, (Piece){boolean(l, false), numeric(l, SCALAR_BOOL, 1)}));
    }
}

/* Those of functions get only constants here, and come first since a global's initializer may call any function. */
void lower_initialize_statics(Lowering *l)
{
    Location location = l->builder->location;
    initialize_statics(l, true);
    initialize_statics(l, false);
    l->builder->location = location;
}

static void initialize_once(Lowering *l, const Variable *variable)
{
    IrValue guard = guard_of(l, variable);
    IrValue is_first = operator_unary(l, OPERATOR_NOT, numeric(l, SCALAR_BOOL, 1), ir_load(l->builder, guard));
    Place place = variable_place(l, variable);
    ir_begin_if(l->builder, is_first, SpvSelectionControlMaskNone);
    place_store(l, &place, first_value(l, variable));
    ir_store(l->builder, guard, boolean(l, true));
    ir_end_if(l->builder);
}

static void allocate(Lowering *l, const Variable *variable, const IrType *type)
{
    Place *place = &l->code->locals[variable->index];
    *place =
        place_of_pointer(variable->declared.type->plain, ir_local(l->builder, type, variable->declared.name->text));
    place->is_precise = variable->declared.modifiers & MODIFIER_PRECISE;
    if (variable->declared.attributes)
        raw_describe(l->types, place->value, &variable->declared);
}

void variable_hoist(Lowering *l, const Variable *variable)
{
    allocate(l, variable, ir_type(l, variable->declared.type->plain));
}

/* A ray query or an unbounded array has no value to copy, so a variable that is initialized from one is another name
 * for it. */
static void declare_alias(Lowering *l, const Variable *variable)
{
    const Expr *source = variable->initializer;
    if (source && (source->flags & EXPR_IS_PLACE || source->kind == EXPR_CALL))
        l->code->locals[variable->index] = lower_place(l, source);
    else if (source && source->count)
        LOWER_ERROR(l, "'%s' can only be initialized from a variable", variable->declared.name->text);
    if (!l->code->locals[variable->index].kind)
        variable_hoist(l, variable);
}

static void declare_value(Lowering *l, const Variable *variable)
{
    const Type *type = variable->declared.type->plain;
    Place *place = &l->code->locals[variable->index];
    *place = place_of_value(type, ir_undefined(l->module, ir_type(l, type))); /* as `int x = x;` reads it */
    if (variable->initializer)
        place->value = lower_value(l, variable->initializer);
}

static void declare_memory(Lowering *l, const Variable *variable)
{
    const Place *place = &l->code->locals[variable->index];
    if (!variable->is_hoisted && variable->initializer && variable->declared.type->holds & HOLDS_OBJECT) {
        /* A resource's IR type may differ from its HLSL type's, by its image format. */
        declare_value(l, variable);
        IrValue value = place->value;
        allocate(l, variable, ir_type_of(l->module, value));
        place_store(l, place, value);
        return;
    }
    if (!variable->is_hoisted)
        variable_hoist(l, variable);
    if (variable->initializer)
        place_store(l, place, lower_value(l, variable->initializer));
}

/* A variable that never changes is just its first value, which spares the passes the work of finding that out. */
static bool needs_memory(const Lowering *l, const Variable *variable)
{
    return variable_is(l->program, variable, VARIABLE_WRITTEN) || variable->is_hoisted ||
           variable->declared.type->holds & HOLDS_ARRAY || variable->declared.modifiers & MODIFIER_PRECISE ||
           variable->declared.attributes;
}

void variable_declare_local(Lowering *l, const Variable *variable)
{
    if (variable_is(l->program, variable, VARIABLE_REACHED) && needs_guard(variable))
        initialize_once(l, variable);
    if (variable->storage == STORAGE_CLASSED && variable->initializer)
        ir_store(l->builder, variable_place(l, variable).value, lower_value(l, variable->initializer));
    if (variable->storage != STORAGE_LOCAL || variable->value)
        return;
    if (variable->declared.type->holds & (HOLDS_RAY_QUERY | HOLDS_UNSIZED_ARRAY))
        declare_alias(l, variable);
    else if (needs_memory(l, variable))
        declare_memory(l, variable);
    else
        declare_value(l, variable);
}
