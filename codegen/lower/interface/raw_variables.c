/* Variables whose built-in or storage class the shader gives by number. */
#include "codegen/lower/interface/signature.h"
#include "codegen/lower/types/raw.h"

IrValue interface_entry_function(const Lowering *lowering)
{
    return current_entry(lowering)->function;
}

/* An entry point may list a built-in only once. */
static IrValue find_stage_variable(const Lowering *lowering, SpvBuiltIn builtin, bool is_input)
{
    for (uint32_t i = 0; lowering->entry && i < current_entry(lowering)->variables.count; i++) {
        const StageVariable *variable = current_entry(lowering)->variables.items[i];
        if (variable->meaning.builtin == builtin && port_is_input(variable->port) == is_input &&
            variable->pointers.count)
            return variable->pointers.items[0];
    }
    return 0;
}

static IrValue builtin_output(Lowering *lowering, SpvBuiltIn builtin, const Declared *declared)
{
    uint32_t key[] = {SpvStorageClassOutput, builtin};
    uint32_t *global = &word_map_entry(lowering->arena, &lowering->interface->shared_globals, key, COUNT(key))->number;
    if (!*global) {
        *global = ir_global(lowering->module, SpvStorageClassOutput, ir_type(lowering, declared->type),
                            declared_name(declared), 0, declared->location);
        ir_decorate(lowering->module, *global, SpvDecorationBuiltIn, &(uint32_t){builtin}, 1);
    }
    return *global;
}

IrValue interface_builtin_variable(Lowering *lowering, const Variable *variable)
{
    const Declared *declared = &variable->declared;
    const Attribute *input = attribute_find(declared->attributes, ATTRIBUTE_VK_EXT_BUILTIN_INPUT);
    const Attribute *attribute = input ? input : attribute_find(declared->attributes, ATTRIBUTE_VK_EXT_BUILTIN_OUTPUT);
    SpvBuiltIn builtin = (SpvBuiltIn)attribute->integers[0];
    const IrType *type = ir_type(lowering, declared->type);
    IrValue pointer = find_stage_variable(lowering, builtin, input);
    if (!pointer)
        pointer = input ? interface_builtin(lowering, builtin, type, declared->location)
                        : builtin_output(lowering, builtin, declared);
    const IrType *known = ir_type_of(lowering->module, pointer)->element;
    bool differs_in_sign = ir_scalar_type(known)->kind == IR_INT && ir_scalar_type(type)->kind == IR_INT &&
                           ir_lane_count(known) == ir_lane_count(type) &&
                           ir_scalar_type(known)->width == ir_scalar_type(type)->width;
    if (known != type && !(input && differs_in_sign)) {
        diag_error(lowering->context, declared->location, "the shader also uses this built-in with another type");
        return ir_undefined(lowering->module, ir_type_pointer(lowering->module, SpvStorageClassPrivate, type));
    }
    ir_note_raw(lowering->module, pointer);
    raw_describe(lowering->types, pointer, declared);
    return pointer;
}

IrValue interface_classed_variable(Lowering *lowering, const Variable *variable)
{
    const Declared *declared = &variable->declared;
    SpvStorageClass storage =
        (SpvStorageClass)attribute_find(declared->attributes, ATTRIBUTE_VK_EXT_STORAGE_CLASS)->integers[0];
    IrValue global = ir_global(lowering->module, storage, ir_type(lowering, declared->type), declared_name(declared), 0,
                               declared->location);
    const Attribute *location = attribute_find(declared->attributes, ATTRIBUTE_VK_LOCATION);
    if (location)
        ir_decorate(lowering->module, global, SpvDecorationLocation, &(uint32_t){location->integers[0]}, 1);
    ir_note_raw(lowering->module, global);
    raw_describe(lowering->types, global, declared);
    return global;
}
