/* The variables of the source, as a debugger sees them. */
#include "codegen/lower/code.h"

static bool is_unoptimized(const Options *options)
{
    return options->level != LEVEL_OPTIMIZE && !options->optimizer_passes.count;
}

/* A variable that never changes has no memory. Without optimization it gets some, which only a debugger reads. */
static bool wants_copy(const Lowering *l, const Variable *variable)
{
    uint32_t holds = variable->declared.type->holds;
    if (!is_unoptimized(l->options))
        return false;
    if (l->options->debug_variables)
        return holds & HOLDS_NUMBER;
    return variable->storage == STORAGE_LOCAL && holds & HOLDS_NUMBER && !(holds & HOLDS_OBJECT);
}

static void describe(Lowering *l, const Variable *variable, const char *name, uint32_t argument)
{
    Place place = variable_place(l, variable);
    if (place.kind == PLACE_VALUE && wants_copy(l, variable))
        place = place_of_pointer(place.type, place_spill(l, place.value, name));
    if (l->options->debug_variables && (place.kind == PLACE_VALUE || place.kind == PLACE_POINTER))
        ir_describe_variable(l->builder, name, variable->declared.location, argument, place.value,
                             place.kind == PLACE_POINTER);
}

void debug_describe_local(Lowering *l, const Variable *variable)
{
    bool is_wanted = l->options->debug_variables || (l->options->debug_line && is_unoptimized(l->options));
    if (is_wanted && variable->storage == STORAGE_LOCAL)
        describe(l, variable, variable->declared.name->text, 0);
}

void debug_describe_parameters(Lowering *l, const Function *function)
{
    for (uint32_t i = 0; l->options->debug_variables && i < function->parameter_count; i++) {
        const Variable *parameter = function->parameters[i];
        const char *name = i < function->has_object ? "this" : declared_name(&parameter->declared);
        if (name)
            describe(l, parameter, name, i + 1);
    }
}

void debug_copy_constant(Lowering *l, const Variable *variable, const char *name, IrValue value)
{
    if (!wants_copy(l, variable))
        return;
    WordMapValue *copy = word_map_entry(l->arena, &l->code->constant_copies, &variable->index, 1);
    if (!copy->number)
        copy->number = ir_global(l->module, SpvStorageClassPrivate, ir_type_of(l->module, value), name, 0,
                                 variable->declared.location);
    ir_store(l->builder, copy->number, value);
}

void debug_mark_step(Lowering *l)
{
    if (l->options->debug_variables && is_unoptimized(l->options))
        ir_mark_step(l->builder);
}
