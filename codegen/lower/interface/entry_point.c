/* The function that Vulkan calls: it reads the inputs, calls the user's entry function and writes the outputs. */
#include "codegen/lower/interface/stages.h"

/* How one parameter crosses the interface: as signals, or as a variable that is passed by pointer. */
typedef struct Crossing {
    const Signal *input, *output;
    IrValue global;
    IrValue stream; /* its number */
    bool is_managed;
} Crossing;

/* The entry function, or a hull shader's patch constant function. */
typedef struct Callee {
    const Function *function;
    Port input, output;
    uint32_t output_vertices; /* of a hull shader, whose threads each write one */
    Crossing *parameters;
    const Signal *result;
} Callee;

typedef struct Wrapper {
    Lowering *lowering;
    Context *context;
    Stage stage;
    const Signal *input_patch, *output_patch, *control_point;
    const Declared *primitive; /* a geometry shader's first array of vertices */
    const Declared *stream;
    const Declared *vertices, *indices, *primitives, *payload;
} Wrapper;

#define PRIMITIVE_MODIFIERS                                                                                            \
    (MODIFIER_POINT | MODIFIER_LINE | MODIFIER_TRIANGLE | MODIFIER_LINEADJ | MODIFIER_TRIANGLEADJ)
#define MESH_OUTPUT_MODIFIERS (MODIFIER_VERTICES | MODIFIER_INDICES | MODIFIER_PRIMITIVES)

static const struct {
    Modifiers modifier;
    SpvExecutionMode mode;
} input_primitives[] = {
    {MODIFIER_POINT, SpvExecutionModeInputPoints},
    {MODIFIER_LINE, SpvExecutionModeInputLines},
    {MODIFIER_TRIANGLE, SpvExecutionModeTriangles},
    {MODIFIER_LINEADJ, SpvExecutionModeInputLinesAdjacency},
    {MODIFIER_TRIANGLEADJ, SpvExecutionModeInputTrianglesAdjacency},
};

/* By the number of vertices in a primitive. */
static const SpvBuiltIn index_builtins[] = {
    [1] = SpvBuiltInPrimitivePointIndicesEXT,
    [2] = SpvBuiltInPrimitiveLineIndicesEXT,
    [3] = SpvBuiltInPrimitiveTriangleIndicesEXT,
};

enum { MOST_ARRAYED_VERTICES = 1 << 16, MOST_STREAMS = 4 };

static bool is_output(const Declared *parameter)
{
    return parameter->modifiers & MODIFIER_OUT;
}

static bool is_input(const Declared *parameter)
{
    return !is_output(parameter) || (parameter->modifiers & MODIFIER_IN);
}

static Crossing refuse(const Wrapper *wrapper, const Declared *parameter, const char *message)
{
    diag_error(wrapper->context, parameter->location, "%s", message);
    return (Crossing){0};
}

static Crossing declare_global(const Wrapper *wrapper, const Declared *parameter, SpvStorageClass storage)
{
    Lowering *lowering = wrapper->lowering;
    if (parameter->type->holds & (HOLDS_OBJECT | HOLDS_UNSIZED_ARRAY))
        return refuse(wrapper, parameter, "only numbers, and structs and arrays of them, can pass between shaders");
    uint32_t flags = IR_GLOBAL_KEEP | (is_output(parameter) ? 0 : IR_GLOBAL_READ_ONLY);
    IrValue global = ir_global(lowering->module, storage, ir_type(lowering, parameter->type), declared_name(parameter),
                               flags, parameter->location);
    ARRAY_PUSH(lowering->arena, &current_entry(lowering)->own_globals, global);
    return (Crossing){.global = global};
}

/* An array or patch whose elements each cross as the parameter's element type. */
static const Signal *declare_arrayed(const Wrapper *wrapper, const Declared *parameter, Port port)
{
    const Type *type = parameter->type;
    if (type->length && type->length <= MOST_ARRAYED_VERTICES)
        return signature_declare(wrapper->lowering, parameter, type->element, port, type->length);
    diag_error(wrapper->context, parameter->location, "this parameter must have from 1 to %d elements",
               MOST_ARRAYED_VERTICES);
    return NULL;
}

/* ---- Tessellation ---- */

static bool is_same_patch(const Signal *signal, const Type *patch)
{
    return signal && signal->type == patch->element->plain && signal->vertex_count == patch->length;
}

static Crossing declare_patch(Wrapper *wrapper, const Callee *callee, const Declared *parameter)
{
    const Type *type = parameter->type;
    bool is_input_patch = type->object->id == OBJECT_InputPatch;
    if (is_output(parameter))
        return refuse(wrapper, parameter, "a patch cannot be an 'out' parameter");
    if (wrapper->stage == STAGE_DOMAIN)
        return (Crossing){.input = declare_arrayed(wrapper, parameter, PORT_DOMAIN_POINT_IN)};
    if (wrapper->stage == STAGE_HULL && is_input_patch) {
        if (!wrapper->input_patch)
            wrapper->input_patch = declare_arrayed(wrapper, parameter, PORT_HULL_POINT_IN);
        else if (!is_same_patch(wrapper->input_patch, type))
            return refuse(wrapper, parameter, "this patch differs from the hull shader's InputPatch");
        return (Crossing){.input = wrapper->input_patch};
    }
    if (callee->input != PORT_PATCH_IN)
        return refuse(wrapper, parameter, "this kind of patch is not an input of this stage");
    if (!is_same_patch(wrapper->output_patch, type))
        return refuse(wrapper, &callee->function->declared,
                      "this function's OutputPatch differs from the control points that the hull shader returns");
    return (Crossing){.input = wrapper->output_patch};
}

/* ---- Geometry ---- */

static Crossing declare_primitive(Wrapper *wrapper, const Declared *parameter)
{
    size_t row = 0;
    while (!(parameter->modifiers & input_primitives[row].modifier))
        row++;
    if (parameter->type->kind != TYPE_ARRAY && !type_is_class(parameter->type, CLASS_PATCH))
        return refuse(wrapper, parameter, "an input primitive must be an array of vertices");
    if (wrapper->primitive && !(wrapper->primitive->modifiers & input_primitives[row].modifier))
        return refuse(wrapper, parameter, "a geometry shader has only one kind of input primitive");
    wrapper->primitive = parameter;
    stage_add_mode(wrapper->lowering, input_primitives[row].mode);
    return (Crossing){.input = declare_arrayed(wrapper, parameter, PORT_GEOMETRY_VERTEX_IN)};
}

static Crossing declare_stream(Wrapper *wrapper, const Declared *parameter)
{
    Lowering *lowering = wrapper->lowering;
    const ObjectInfo *object = parameter->type->object;
    if (wrapper->stage != STAGE_GEOMETRY)
        return refuse(wrapper, parameter, "only a geometry shader has an output stream");
    if (!is_input(parameter) || !is_output(parameter))
        return refuse(wrapper, parameter, "an output stream must be an 'inout' parameter");
    if (wrapper->stream && wrapper->stream->type->object->id != object->id)
        return refuse(wrapper, parameter, "a geometry shader has only one kind of output primitive");
    uint32_t number = current_entry(lowering)->streams.count;
    if (number == MOST_STREAMS)
        return refuse(wrapper, parameter, "a geometry shader has at most four output streams");
    wrapper->stream = parameter;
    if (object->id == OBJECT_PointStream)
        stage_add_mode(lowering, SpvExecutionModeOutputPoints);
    else if (object->id == OBJECT_LineStream)
        stage_add_mode(lowering, SpvExecutionModeOutputLineStrip);
    else
        stage_add_mode(lowering, SpvExecutionModeOutputTriangleStrip);
    const Signal *vertex = signature_declare(lowering, parameter, parameter->type->element, PORT_GEOMETRY_OUT, 0);
    ARRAY_PUSH(lowering->arena, &current_entry(lowering)->streams, vertex);
    return (Crossing){.stream = ir_constant_uint(lowering->module, number)};
}

/* ---- Meshes ---- */

static const Signal *declare_indices(const Wrapper *wrapper, const Declared *parameter)
{
    const Type *element = parameter->type->element;
    uint32_t size = stage_primitive_size(wrapper->lowering);
    if (!size)
        return NULL;
    if (!type_is_numeric(element) || element->kind == TYPE_MATRIX || element->scalar != SCALAR_UINT ||
        element->columns != size) {
        diag_error(wrapper->context, parameter->location,
                   "this output topology needs %u uint indices for each primitive", size);
        return NULL;
    }
    return signature_declare_builtin(wrapper->lowering, index_builtins[size], element, PORT_MESH_PRIMITIVE_OUT,
                                     parameter->type->length);
}

static Crossing declare_mesh_output(Wrapper *wrapper, const Declared *parameter)
{
    bool is_vertices = parameter->modifiers & MODIFIER_VERTICES, is_indices = parameter->modifiers & MODIFIER_INDICES;
    const Declared **seen = &wrapper->primitives;
    if (is_vertices)
        seen = &wrapper->vertices;
    else if (is_indices)
        seen = &wrapper->indices;
    if (*seen)
        return refuse(wrapper, parameter, "a mesh shader has only one output of this kind");
    *seen = parameter;
    if (is_input(parameter) || parameter->type->kind != TYPE_ARRAY || !parameter->type->length ||
        parameter->type->length > MOST_ARRAYED_VERTICES)
        return refuse(wrapper, parameter, "a mesh shader's output must be an 'out' array of a fixed length");
    if (!is_indices && parameter->type->element->kind != TYPE_STRUCT)
        return refuse(wrapper, parameter, "a mesh shader's vertices and primitives must be structs");
    Port port = is_vertices ? PORT_MESH_VERTEX_OUT : PORT_MESH_PRIMITIVE_OUT;
    const Signal *signal = is_indices ? declare_indices(wrapper, parameter) : declare_arrayed(wrapper, parameter, port);
    return (Crossing){.output = signal, .is_managed = signal != NULL};
}

static Crossing declare_task_payload(Wrapper *wrapper, const Declared *parameter)
{
    if (wrapper->payload || is_output(parameter))
        return refuse(wrapper, parameter, "a mesh shader has only one payload, which is an input");
    wrapper->payload = parameter;
    if (parameter->type->kind != TYPE_STRUCT)
        return refuse(wrapper, parameter, "a mesh shader's payload must be a struct");
    return declare_global(wrapper, parameter, SpvStorageClassTaskPayloadWorkgroupEXT);
}

static void finish_mesh(const Wrapper *wrapper, const Declared *function)
{
    const Declared *vertices = wrapper->vertices, *indices = wrapper->indices, *primitives = wrapper->primitives;
    if (!vertices || !indices) {
        diag_error(wrapper->context, function->location, "a mesh shader needs both 'out vertices' and 'out indices'");
        return;
    }
    if (primitives && primitives->type->length != indices->type->length)
        diag_error(wrapper->context, function->location, "'primitives' and 'indices' must have the same length");
    stage_add_counted_mode(wrapper->lowering, SpvExecutionModeOutputVertices, vertices->type->length);
    stage_add_counted_mode(wrapper->lowering, SpvExecutionModeOutputPrimitivesEXT, indices->type->length);
}

/* ---- Rays ---- */

static Crossing declare_ray_parameter(const Wrapper *wrapper, const Declared *parameter, uint32_t index)
{
    if (parameter->type->kind != TYPE_STRUCT)
        return refuse(wrapper, parameter, "a ray tracing shader's parameter must be a struct");
    if (index > 0 && is_output(parameter))
        return refuse(wrapper, parameter, "hit attributes must be an 'in' parameter");
    if (index > 0)
        return declare_global(wrapper, parameter, SpvStorageClassHitAttributeKHR);
    if (!is_input(parameter) || !is_output(parameter))
        return refuse(wrapper, parameter, "a payload or callable data must be an 'inout' parameter");
    bool is_callable = wrapper->stage == STAGE_CALLABLE;
    return declare_global(wrapper, parameter,
                          is_callable ? SpvStorageClassIncomingCallableDataKHR : SpvStorageClassIncomingRayPayloadKHR);
}

static void check_ray_function(const Wrapper *wrapper, const Function *function)
{
    const StageInfo *stage = stage_info(wrapper->stage);
    if (function->declared.type->kind != TYPE_VOID || function->parameter_count != stage->ray_parameters) {
        diag_error(wrapper->context, function->declared.location, "%s shaders take %d parameter%s and return void",
                   stage->name, stage->ray_parameters, stage->ray_parameters == 1 ? "" : "s");
    }
}

/* ---- All stages ---- */

static Crossing declare_parameter(Wrapper *wrapper, const Callee *callee, uint32_t index)
{
    const Declared *parameter = &callee->function->parameters[index]->declared;
    const Type *type = parameter->type;
    if (stage_info(wrapper->stage)->is_ray_stage)
        return declare_ray_parameter(wrapper, parameter, index);
    if (wrapper->stage == STAGE_GEOMETRY && (parameter->modifiers & PRIMITIVE_MODIFIERS))
        return declare_primitive(wrapper, parameter);
    if (wrapper->stage == STAGE_MESH && (parameter->modifiers & MESH_OUTPUT_MODIFIERS))
        return declare_mesh_output(wrapper, parameter);
    if (wrapper->stage == STAGE_MESH && (parameter->modifiers & MODIFIER_PAYLOAD))
        return declare_task_payload(wrapper, parameter);
    if (type_is_class(type, CLASS_PATCH))
        return declare_patch(wrapper, callee, parameter);
    if (type_is_class(type, CLASS_STREAM))
        return declare_stream(wrapper, parameter);

    Crossing crossing = {0};
    if (is_input(parameter))
        crossing.input = signature_declare(wrapper->lowering, parameter, type, callee->input, 0);
    if (is_output(parameter))
        crossing.output =
            signature_declare(wrapper->lowering, parameter, type, callee->output, callee->output_vertices);
    return crossing;
}

/* Automatic locations follow this order: the result, then the parameters. */
static void declare_callee(Wrapper *wrapper, Callee *callee)
{
    Lowering *lowering = wrapper->lowering;
    const Declared *result = &callee->function->declared;
    if (stage_info(wrapper->stage)->is_ray_stage)
        check_ray_function(wrapper, callee->function);
    else if (result->type->kind != TYPE_VOID)
        callee->result = signature_declare(lowering, result, result->type, callee->output, callee->output_vertices);
    callee->parameters = ARENA_ARRAY(lowering->arena, Crossing, callee->function->parameter_count);
    for (uint32_t i = 0; i < callee->function->parameter_count; i++) {
        callee->parameters[i] = declare_parameter(wrapper, callee, i);
        if (callee->output_vertices && !callee->result && !wrapper->output_patch)
            wrapper->output_patch = callee->parameters[i].output;
    }
    if (callee->output_vertices && callee->result)
        wrapper->output_patch = callee->result;
}

static Passed pass(Lowering *lowering, const Crossing *crossing, const Variable *parameter)
{
    const Signal *input = crossing->input;
    if (crossing->is_managed)
        return (Passed){.managed = signal_manage(lowering, crossing->output, parameter)};
    /* Indexing a patch in place spares a copy of all its vertices. */
    if (input && input->vertex_count && !variable_is(lowering->program, parameter, VARIABLE_WRITTEN) &&
        !lowering->options->pack_stage_io)
        return (Passed){.managed = signal_manage(lowering, input, parameter)};
    if (crossing->global &&
        (is_output(&parameter->declared) || !variable_is(lowering->program, parameter, VARIABLE_WRITTEN)))
        return (Passed){.pointer = crossing->global};
    if (crossing->global)
        return (Passed){.value = ir_load(lowering->builder, crossing->global)};
    if (input && !is_output(&parameter->declared))
        return (Passed){.value = signal_read(lowering, input, 0)};

    const IrType *type = ir_type(lowering, parameter->declared.type);
    IrValue local = ir_local(lowering->builder, type, declared_name(&parameter->declared));
    if (input)
        ir_store(lowering->builder, local, signal_read(lowering, input, 0));
    if (crossing->stream)
        ir_store(lowering->builder, local, crossing->stream);
    return (Passed){.pointer = local};
}

/* `vertex` is the control point that this thread writes, or 0. */
static void call(Lowering *lowering, const Callee *callee, IrValue vertex)
{
    const Function *function = callee->function;
    Passed *arguments = ARENA_ARRAY(lowering->arena, Passed, function->parameter_count);
    for (uint32_t i = 0; i < function->parameter_count; i++)
        arguments[i] = pass(lowering, &callee->parameters[i], function->parameters[i]);
    IrValue result = lower_invoke(lowering, function, arguments);
    if (callee->result)
        signal_write(lowering, callee->result, vertex, result);
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        const Crossing *crossing = &callee->parameters[i];
        if (crossing->output && !crossing->is_managed)
            signal_write(lowering, crossing->output, vertex, ir_load(lowering->builder, arguments[i].pointer));
    }
}

/* Only under Vulkan's memory model must the barrier name the outputs, and only there may it. */
static void wait_for_control_points(Lowering *lowering)
{
    IrModule *module = lowering->module;
    bool names_outputs = lowering->options->vulkan_memory_model;
    uint32_t semantics = names_outputs ? SpvMemorySemanticsOutputMemoryMask | SpvMemorySemanticsAcquireReleaseMask : 0;
    ir_emit(lowering->builder, SpvOpControlBarrier, NULL,
            IR_LIST(ir_constant_uint(module, SpvScopeWorkgroup),
                    ir_constant_uint(module, names_outputs ? SpvScopeWorkgroup : SpvScopeInvocation),
                    ir_constant_uint(module, semantics)));
}

/* Every thread makes one control point. When all have, the first computes the patch's constants. */
static void call_hull(const Wrapper *wrapper, const Callee *hull, const Callee *patch)
{
    Lowering *lowering = wrapper->lowering;
    IrModule *module = lowering->module;
    IrValue vertex = signal_read(lowering, wrapper->control_point, 0);
    call(lowering, hull, vertex);
    wait_for_control_points(lowering);
    IrValue is_first = ir_emit(lowering->builder, SpvOpIEqual, ir_type_simple(module, IR_BOOL),
                               IR_LIST(vertex, ir_constant_uint(module, 0)));
    ir_begin_if(lowering->builder, is_first, SpvSelectionControlMaskNone);
    call(lowering, patch, 0);
    ir_end_if(lowering->builder);
}

static void declare_hull(Wrapper *wrapper, Callee *hull, Callee *patch)
{
    Lowering *lowering = wrapper->lowering;
    const Attribute *points = stage_attribute(lowering, ATTRIBUTE_OUTPUT_CONTROL_POINTS);
    hull->output_vertices = points && points->integers[0] > 0 ? (uint32_t)MINIMUM(points->integers[0], 32) : 1;
    declare_callee(wrapper, hull);
    const Type *index = type_numeric(lowering->program->types, SCALAR_UINT, 0, 0);
    wrapper->control_point = signature_declare_builtin(lowering, SpvBuiltInInvocationId, index, PORT_HULL_IN, 0);
    if (patch->function)
        declare_callee(wrapper, patch);
}

static void check_parameters(const Wrapper *wrapper, const Function *function)
{

    if (wrapper->stage == STAGE_MESH)
        finish_mesh(wrapper, &function->declared);
    if (wrapper->stage == STAGE_GEOMETRY && (!wrapper->primitive || !wrapper->stream)) {
        diag_error(wrapper->context, function->declared.location,
                   "a geometry shader needs an input primitive and an output stream");
    }
}

void interface_build_entry_point(Lowering *lowering)
{
    const EntryPoint *point = lowering->entry;
    const Declared *declared = &point->function->declared;
    const StageInfo *stage = stage_info(point->stage);
    Entry *entry = current_entry(lowering);
    entry->function = ir_function(lowering->module, declared->name->text, ir_type_simple(lowering->module, IR_VOID),
                                  NULL, 0, 0, declared->location);
    stage_add_modes(lowering);

    Wrapper wrapper = {.lowering = lowering, .context = lowering->context, .stage = point->stage};
    Callee callee = {.function = point->function, .input = stage->input, .output = stage->output};
    Callee patch = {.function = point->patch_constant_function, .input = PORT_PATCH_IN, .output = PORT_PATCH_OUT};
    if (point->stage == STAGE_HULL)
        declare_hull(&wrapper, &callee, &patch);
    else
        declare_callee(&wrapper, &callee);
    check_parameters(&wrapper, point->function);
    signature_create_variables(lowering);
    stage_add_variable_modes(lowering);
    stage_add_numbered_modes(lowering);
    stage_check_options(lowering);

    IrBuilder builder = ir_begin_function(lowering->module, entry->function);
    builder.location = declared->location;
    lowering->builder = &builder;
    lower_initialize_statics(lowering);
    builder.location = declared->location;
    if (point->stage != STAGE_HULL)
        call(lowering, &callee, 0);
    else if (patch.function)
        call_hull(&wrapper, &callee, &patch);
    ir_end_function(&builder);
    lowering->builder = NULL;
}
