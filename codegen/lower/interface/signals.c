/* Reading and writing stage variables, as whole parameters or in the parts that code names. */
#include "codegen/lower/interface/signature.h"

/* What lowering is handed as a managed parameter. */
typedef struct Managed {
    Variable variable;
    const Signal *signal;
} Managed;

/* A part of a signal. Steps remain only below a signal that has a variable. */
typedef struct Access {
    const Signal *signal;
    IrValue vertex;
    const Step *steps;
    uint32_t step_count;
    const Type *type;
} Access;

/* Where a part starts in an array of scalars. */
typedef struct RunIndex {
    IrValue variable; /* or 0 */
    uint32_t constant;
} RunIndex;

enum { COMPONENT_Y = 1, COMPONENT_W = 3 };

static IrValue constant_index(Lowering *lowering, uint32_t index)
{
    return ir_constant_uint(lowering->module, index);
}

static IrValue construct(Lowering *lowering, const Type *type, const IrValue *parts, uint32_t count)
{
    return ir_emit(lowering->builder, SpvOpCompositeConstruct, ir_type(lowering, type), parts, count);
}

/* Between numeric types, or arrays of one length. */
static IrValue convert(Lowering *lowering, IrValue value, const Type *from, const Type *to)
{
    if (from == to)
        return value;
    if (from->kind != TYPE_ARRAY)
        return lower_convert(lowering, value, from, to);
    context_check_stack(lowering->context, 0);
    IrValue *elements = ARENA_ARRAY(lowering->arena, IrValue, from->length);
    for (uint32_t i = 0; i < from->length; i++)
        elements[i] = convert(lowering, ir_extract(lowering->builder, value, i), from->element, to->element);
    return construct(lowering, to, elements, from->length);
}

const Type *signal_indexed_type(Lowering *lowering, const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->element;
    return type_numeric(lowering->program->types, type->scalar, 0, vector_group_size(type) ? type->columns : 0);
}

static IrValue vertex_pointer(Lowering *lowering, const Access *access, uint32_t piece)
{
    IrValue pointer = access->signal->variable->pointers.items[piece];
    return access->vertex ? ir_access(lowering->builder, pointer, access->vertex) : pointer;
}

/* For a variable that is no run. Also gives the type that is stored there. */
static IrValue part_pointer(Lowering *lowering, const Access *access, const Type **stored)
{
    IrValue pointer = vertex_pointer(lowering, access, 0);
    const Type *type = access->signal->variable->stored;
    for (const Step *step = access->steps; step < access->steps + access->step_count; step++) {
        if (step->field) {
            pointer = ir_access(lowering->builder, pointer, constant_index(lowering, step->field->member));
            type = step->field->declared.type->plain;
        } else if (!type_is_numeric(type) || type_components(type) > 1) {
            pointer = ir_access(lowering->builder, pointer, step->index);
            type = signal_indexed_type(lowering, type);
        }
    }
    *stored = type;
    return pointer;
}

/* ---- Runs ---- */

/* A run that has its variable's very type is that variable. */
static bool is_partial_run(const Signal *signal)
{
    return form_is_run(signal->variable->meaning.form) && signal->type != signal->variable->stored;
}

static IrValue arithmetic(Lowering *lowering, SpvOp op, IrValue left, IrValue right)
{
    return ir_emit(lowering->builder, op, ir_type_of(lowering->module, left), IR_LIST(left, right));
}

static RunIndex run_start(Lowering *lowering, const Access *access)
{
    RunIndex start = {.constant = access->signal->first};
    const Type *type = access->signal->type;
    for (uint32_t i = 0; i < access->step_count; i++) {
        IrValue index = access->steps[i].index;
        uint64_t bits;
        type = signal_indexed_type(lowering, type);
        if (ir_constant_bits(lowering->module, index, &bits)) {
            start.constant += (uint32_t)bits * type->leaf_count;
            continue;
        }
        if (type->leaf_count > 1)
            index = arithmetic(lowering, SpvOpIMul, index, constant_index(lowering, type->leaf_count));
        start.variable = start.variable ? arithmetic(lowering, SpvOpIAdd, start.variable, index) : index;
    }
    return start;
}

static IrValue run_element(Lowering *lowering, const Access *access, RunIndex at)
{
    IrValue index = constant_index(lowering, at.constant);
    if (at.variable)
        index = at.constant ? arithmetic(lowering, SpvOpIAdd, at.variable, index) : at.variable;
    return ir_access(lowering->builder, vertex_pointer(lowering, access, 0), index);
}

/* How many elements or components the type has in SPIR-V; 0 for a scalar. */
static uint32_t part_count(const Type *type)
{
    if (type->kind == TYPE_ARRAY)
        return type->length;
    return type->columns > 1 ? type->columns : 0;
}

static IrValue read_run(Lowering *lowering, const Access *access, const Type *type, RunIndex at)
{
    uint32_t count = part_count(type);
    if (!count) {
        IrValue value = ir_load(lowering->builder, run_element(lowering, access, at));
        return convert(lowering, value, access->signal->variable->stored->element, type);
    }
    context_check_stack(lowering->context, 0);
    const Type *element = signal_indexed_type(lowering, type);
    IrValue *parts = ARENA_ARRAY(lowering->arena, IrValue, count);
    for (uint32_t i = 0; i < count; i++, at.constant += element->leaf_count)
        parts[i] = read_run(lowering, access, element, at);
    return construct(lowering, type, parts, count);
}

static void write_run(Lowering *lowering, const Access *access, const Type *type, RunIndex at, IrValue value)
{
    uint32_t count = part_count(type);
    if (!count) {
        value = convert(lowering, value, type, access->signal->variable->stored->element);
        ir_store(lowering->builder, run_element(lowering, access, at), value);
        return;
    }
    context_check_stack(lowering->context, 0);
    const Type *element = signal_indexed_type(lowering, type);
    for (uint32_t i = 0; i < count; i++, at.constant += element->leaf_count)
        write_run(lowering, access, element, at, ir_extract(lowering->builder, value, i));
}

/* ---- Split variables, which are read and written only whole ---- */

static IrValue read_pieces(Lowering *lowering, const Access *access, const Type *type, uint32_t *next)
{
    uint32_t count = vector_group_size(type);
    if (!count)
        return ir_load(lowering->builder, vertex_pointer(lowering, access, (*next)++));
    context_check_stack(lowering->context, 0);
    IrValue *parts = ARENA_ARRAY(lowering->arena, IrValue, count);
    for (uint32_t i = 0; i < count; i++)
        parts[i] = read_pieces(lowering, access, signal_indexed_type(lowering, type), next);
    return construct(lowering, type, parts, count);
}

static void write_pieces(Lowering *lowering, const Access *access, const Type *type, uint32_t *next, IrValue value)
{
    uint32_t count = vector_group_size(type);
    context_check_stack(lowering->context, 0);
    if (!count)
        ir_store(lowering->builder, vertex_pointer(lowering, access, (*next)++), value);
    for (uint32_t i = 0; i < count; i++)
        write_pieces(lowering, access, signal_indexed_type(lowering, type), next,
                     ir_extract(lowering->builder, value, i));
}

/* ---- Direct3D's conventions for positions ---- */

static bool inverts_y(const Lowering *lowering, const StageVariable *variable)
{
    return lowering->options->invert_y && variable->meaning.builtin == SpvBuiltInPosition &&
           !port_is_input(variable->port) && variable->port != PORT_HULL_POINT_OUT;
}

static IrValue insert(Lowering *lowering, IrValue vector, uint32_t index, IrValue component)
{
    return ir_emit(lowering->builder, SpvOpCompositeInsert, ir_type_of(lowering->module, vector),
                   IR_LIST(component, vector, IR_LITERAL(index)));
}

static IrValue negate(Lowering *lowering, IrValue value)
{
    return ir_emit(lowering->builder, SpvOpFNegate, ir_type_of(lowering->module, value), IR_LIST(value));
}

/* `value` is the position, or the component that the access names. */
static IrValue invert_y(Lowering *lowering, const Access *access, IrValue value)
{
    IrBuilder *builder = lowering->builder;
    IrModule *module = lowering->module;
    if (!access->step_count)
        return insert(lowering, value, COMPONENT_Y, negate(lowering, ir_extract(builder, value, COMPONENT_Y)));
    IrValue is_y = ir_emit(builder, SpvOpIEqual, ir_type_simple(module, IR_BOOL),
                           IR_LIST(access->steps[0].index, constant_index(lowering, COMPONENT_Y)));
    return ir_emit(builder, SpvOpSelect, ir_type_of(module, value), IR_LIST(is_y, negate(lowering, value), value));
}

static IrValue invert_w(Lowering *lowering, IrValue position)
{
    IrValue w = ir_extract(lowering->builder, position, COMPONENT_W);
    IrValue one = ir_constant_number(lowering->module, ir_type_of(lowering->module, w), 1);
    return insert(lowering, position, COMPONENT_W, arithmetic(lowering, SpvOpFDiv, one, w));
}

/* ---- Signals ---- */

static IrValue read_variable(Lowering *lowering, const Access *access)
{
    const Signal *signal = access->signal;
    const StageVariable *variable = signal->variable;
    const Type *stored = variable->stored;
    if (is_partial_run(access->signal))
        return read_run(lowering, access, access->type, run_start(lowering, access));

    if (variable->is_split)
        return convert(lowering, read_pieces(lowering, access, stored, &(uint32_t){0}), stored, access->type);

    IrValue value = variable->pointers.count ? ir_load(lowering->builder, part_pointer(lowering, access, &stored))
                                             : interface_is_helper(lowering, variable->semantic.location);
    if (signal->base)
        value = arithmetic(lowering, SpvOpISub, value, ir_load(lowering->builder, signal->base->pointers.items[0]));
    if (variable->meaning.builtin == SpvBuiltInFragCoord && lowering->options->dx_position_w)
        value = invert_w(lowering, value);
    if (inverts_y(lowering, variable))
        value = invert_y(lowering, access, value);
    return convert(lowering, value, stored, access->type);
}

static void write_variable(Lowering *lowering, const Access *access, IrValue value)
{
    const StageVariable *variable = access->signal->variable;
    if (is_partial_run(access->signal)) {
        write_run(lowering, access, access->type, run_start(lowering, access), value);
        return;
    }
    const Type *stored = variable->stored;
    if (variable->is_split) {
        write_pieces(lowering, access, stored, &(uint32_t){0}, convert(lowering, value, access->type, stored));
        return;
    }
    IrValue pointer = part_pointer(lowering, access, &stored);
    value = convert(lowering, value, access->type, stored);
    if (inverts_y(lowering, variable))
        value = invert_y(lowering, access, value);

    uint32_t flags = lowering->builder->flags;
    if (variable->declared && (variable->declared->modifiers & MODIFIER_PRECISE)) {
        /* Passing through a precise variable marks the arithmetic that feeds it. */
        lowering->builder->flags |= IR_PRECISE;
        IrValue precise = ir_local(lowering->builder, ir_type_of(lowering->module, value), NULL);
        ir_store(lowering->builder, precise, value);
        value = ir_load(lowering->builder, precise);
    }
    ir_store(lowering->builder, pointer, value);
    lowering->builder->flags = flags;
}

static IrValue read_all_vertices(Lowering *lowering, const Signal *signal)
{
    IrValue *vertices = ARENA_ARRAY(lowering->arena, IrValue, signal->vertex_count);
    for (uint32_t i = 0; i < signal->vertex_count; i++)
        vertices[i] = signal_read(lowering, signal, constant_index(lowering, i));
    const Type *type = type_array(lowering->program->types, signal->type, signal->vertex_count);
    return construct(lowering, type, vertices, signal->vertex_count);
}

IrValue signal_read(Lowering *lowering, const Signal *signal, IrValue vertex)
{
    const Type *type = signal->type;
    if (signal->vertex_count && !vertex)
        return read_all_vertices(lowering, signal);
    if (signal->variable)
        return read_variable(lowering, &(Access){.signal = signal, .vertex = vertex, .type = type});
    if (signal->is_zero)
        return ir_constant_null(lowering->module, ir_type(lowering, type));
    if (!signal->fields)
        return ir_undefined(lowering->module, ir_type(lowering, type));

    context_check_stack(lowering->context, 0);
    IrValue *members = ARENA_ARRAY(lowering->arena, IrValue, type->field_count);
    uint32_t count = 0;
    for (uint32_t i = 0; i < type->field_count; i++) {
        if (field_is_first(&type->fields[i]))
            members[count++] = signal_read(lowering, &signal->fields[i], vertex);
    }
    return construct(lowering, type, members, count);
}

void signal_write(Lowering *lowering, const Signal *signal, IrValue vertex, IrValue value)
{
    const Type *type = signal->type;
    context_check_stack(lowering->context, 0);
    if (signal->vertex_count && !vertex) {
        for (uint32_t i = 0; i < signal->vertex_count; i++)
            signal_write(lowering, signal, constant_index(lowering, i), ir_extract(lowering->builder, value, i));
    } else if (signal->variable) {
        write_variable(lowering, &(Access){.signal = signal, .vertex = vertex, .type = type}, value);
    } else if (signal->fields) {
        for (uint32_t i = 0; i < type->field_count; i++) {
            if (field_is_first(&type->fields[i]))
                signal_write(lowering, &signal->fields[i], vertex,
                             ir_extract(lowering->builder, value, type->fields[i].member));
        }
    }
}

/* ---- Managed parameters ---- */

const Variable *signal_manage(Lowering *lowering, const Signal *signal, const Variable *parameter)
{
    Managed *managed = ARENA_NEW(lowering->arena, Managed);
    *managed = (Managed){*parameter, signal};
    return &managed->variable;
}

/* Once a vertex is chosen at run time, DXC keeps every field of the array in the interface. */
static void keep_fields(Lowering *lowering, const Signal *signal)
{
    context_check_stack(lowering->context, 0);
    if (signal->variable && signal->variable->pointers.count)
        ir_keep_global(lowering->module, signal->variable->pointers.items[0]);
    for (uint32_t i = 0; signal->fields && i < signal->type->field_count; i++)
        keep_fields(lowering, &signal->fields[i]);
}

/* The first step chooses the vertex. */
static Access resolve(Lowering *lowering, const Part *part)
{
    Access access = {.signal = ((const Managed *)part->variable)->signal, .type = part->type->plain};
    if (!part->step_count)
        return access;
    access.vertex = part->steps[0].index;
    if (part->step_count == 1 && !ir_is_constant(lowering->module, access.vertex))
        keep_fields(lowering, access.signal);
    access.steps = part->steps + 1;
    access.step_count = part->step_count - 1;
    for (; access.step_count && access.signal->fields; access.steps++, access.step_count--) {
        const Type *record = access.signal->type;
        uint32_t field = (uint32_t)(access.steps->field - record->fields);
        while (!field_is_first(&record->fields[field]))
            field--;
        access.signal = &access.signal->fields[field];
    }
    return access;
}

IrValue managed_pointer(Lowering *lowering, const Part *part)
{
    Access access = resolve(lowering, part);
    const StageVariable *variable = access.signal->variable;
    if (!variable || inverts_y(lowering, variable))
        return 0;
    if (is_partial_run(access.signal)) {
        bool is_element = access.vertex && access.type == variable->stored->element;
        return is_element ? run_element(lowering, &access, run_start(lowering, &access)) : 0;
    }
    const Type *stored;
    return variable->stored == access.signal->type ? part_pointer(lowering, &access, &stored) : 0;
}

IrValue managed_load(Lowering *lowering, const Part *part)
{
    Access access = resolve(lowering, part);
    if (!access.step_count)
        return signal_read(lowering, access.signal, access.vertex);
    if (access.signal->variable)
        return read_variable(lowering, &access);
    return ir_undefined(lowering->module, ir_type(lowering, part->type));
}

void interface_store(Lowering *lowering, const Part *part, IrValue value)
{
    if (part->variable->storage != STORAGE_PARAMETER) {
        diag_error(lowering->context, part->location, "cannot assign to '%s', which the host supplies",
                   declared_name(&part->variable->declared));
        return;
    }
    Access access = resolve(lowering, part);
    if (!access.step_count)
        signal_write(lowering, access.signal, access.vertex, value);
    else if (access.signal->variable)
        write_variable(lowering, &access, value);
}
