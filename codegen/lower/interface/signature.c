/* Declaring and creating stage variables. */
#include "codegen/lower/interface/signature.h"
#include "codegen/lower/types/raw.h"

#include <string.h>

/* Far above what any device offers; they bound the work on absurd input. */
enum { MOST_STAGE_VARIABLES = 1024, MOST_RUN_COMPONENTS = 1024, MOST_COMPONENTS = 1 << 18 };

enum { RENDER_TARGETS = 8 };

#define SMOOTH_MODIFIERS (MODIFIER_LINEAR | MODIFIER_CENTROID | MODIFIER_NOPERSPECTIVE | MODIFIER_SAMPLE)

static const struct {
    uint8_t scalar; /* ScalarKind */
    uint8_t count;  /* components or elements; 0 for as many as are declared */
    char wanted[52];
} forms[] = {
    [FORM_BOOL] = {SCALAR_BOOL, 1, "a bool"},
    [FORM_COVERED] = {SCALAR_BOOL, 1, "a uint"},
    [FORM_FLOAT] = {SCALAR_FLOAT, 1, "a float"},
    [FORM_FLOAT3] = {SCALAR_FLOAT, 3, "up to three floats"},
    [FORM_FLOAT4] = {SCALAR_FLOAT, 4, "a vector of four 32-bit floats"},
    [FORM_INTEGER] = {SCALAR_UINT, 1, "an integer"},
    [FORM_INTEGER3] = {SCALAR_UINT, 3, "up to three integers"},
    [FORM_MASK] = {SCALAR_UINT, 1, "an integer"},
    [FORM_EDGES] = {SCALAR_FLOAT, 4, "up to four floats"},
    [FORM_INSIDES] = {SCALAR_FLOAT, 2, "up to two floats"},
    [FORM_DISTANCES] = {SCALAR_FLOAT, 0, "a float, a vector of floats or an array of them"},
};

/* One parameter or result that is being flattened. */
typedef struct Walk {
    Lowering *lowering;
    Entry *entry;
    Port port;
    uint32_t vertex_count;
} Walk;

/* ---- Types ---- */

/* The kinds of number in a type. An array of structs stays whole, so all that it holds is interpolated alike. */
enum { HAS_BOOL = 1 << 0, HAS_FLAT = 1 << 1, HAS_SMOOTH = 1 << 2 };

static uint32_t number_kinds(Context *context, const Type *type)
{
    context_check_stack(context, 0);
    type = type_without_arrays(type);
    if (type_is_numeric(type) && type->scalar == SCALAR_BOOL)
        return HAS_BOOL;
    if (type_is_numeric(type))
        return scalar_is_float(type->scalar) && type->width != 64 ? HAS_SMOOTH : HAS_FLAT;
    if (type->kind == TYPE_SPIRV && type->spirv->opcode == SpvOpTypeVector && type->spirv->operands.count)
        return number_kinds(context, type->spirv->operands.items[0].type);
    if (type->kind == TYPE_SPIRV)
        return type->spirv->opcode == SpvOpTypeInt ? HAS_FLAT : HAS_SMOOTH;
    uint32_t kinds = 0;
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && type->leaf_count && i < type->field_count; i++) {
        const Declared *field = &type->fields[i].declared;
        uint32_t inner = number_kinds(context, field->type);
        kinds |= field->modifiers & MODIFIER_NOINTERPOLATION ? (inner & HAS_BOOL) | HAS_FLAT : inner;
    }
    return kinds;
}

static bool fits_form(Context *context, const Type *type, Form form)
{
    const Type *number = form_is_run(form) || form == FORM_DECLARED ? type_without_arrays(type) : type;
    /* An array of structs stays whole, so its fields cannot be converted. */
    if (number->kind == TYPE_STRUCT && number_kinds(context, number) & HAS_BOOL)
        return false;
    if (form == FORM_DECLARED)
        return !(type->holds & ~(uint32_t)(HOLDS_NUMBER | HOLDS_SPIRV | HOLDS_ARRAY)) &&
               (type->holds & (HOLDS_NUMBER | HOLDS_SPIRV));
    if (!type_is_numeric(number) || number->kind == TYPE_MATRIX || (type->holds & HOLDS_UNSIZED_ARRAY))
        return false;
    switch (form) {
    case FORM_FLOAT4:
        return type->columns == 4 && scalar_is_float(type->scalar) && type->width == 32;
    case FORM_COVERED:
        return type->columns == 1 && type->scalar == SCALAR_UINT;
    case FORM_DISTANCES:
        return scalar_is_float(number->scalar) && type->leaf_count <= MOST_RUN_COMPONENTS;
    default:
        return type->leaf_count <= forms[form].count;
    }
}

static const Type *without_bools(Lowering *lowering, const Type *type)
{
    const Type *number = type_without_arrays(type);
    if (!type_is_numeric(number) || number->scalar != SCALAR_BOOL)
        return type->plain;
    context_check_stack(lowering->context, 0);
    if (type->kind == TYPE_ARRAY)
        return type_array(lowering->program->types, without_bools(lowering, type->element), type->length);
    return type_with_scalar(lowering->program->types, type->plain, SCALAR_UINT);
}

static const Type *stored_type(Lowering *lowering, const Type *declared, Form form)
{
    struct Types *types = lowering->program->types;
    if (form == FORM_DECLARED)
        return without_bools(lowering, declared);
    ScalarKind scalar = forms[form].scalar;
    if (form_is_run(form))
        return type_array(types, type_numeric(types, scalar, 0, 0), MAXIMUM(forms[form].count, 1));
    if (scalar == SCALAR_UINT && scalar_is_signed(declared->scalar))
        scalar = SCALAR_INT;
    return type_numeric(types, scalar, 0, forms[form].count == 1 ? 0 : forms[form].count);
}

/* ---- Declaring ---- */

static uint32_t stream_of(const Walk *walk)
{
    return walk->port == PORT_GEOMETRY_OUT ? walk->entry->streams.count : 0;
}

static StageVariable *add_variable(const Walk *walk, Meaning meaning, const Type *type)
{
    StageVariable *variable = ARENA_NEW(walk->lowering->arena, StageVariable);
    variable->meaning = meaning;
    variable->port = walk->port;
    variable->stream = stream_of(walk);
    variable->stored = stored_type(walk->lowering, type, meaning.form);
    variable->vertex_count = walk->vertex_count;
    ARRAY_PUSH(walk->lowering->arena, &walk->entry->variables, variable);
    return variable;
}

/* A hull shader shares its built-ins with its patch constant function. */
static StageVariable *find_or_add_builtin(const Walk *walk, Meaning meaning, const Type *type)
{
    FOR_ARRAY (i, &walk->entry->variables) {
        StageVariable *variable = walk->entry->variables.items[i];
        if (variable->meaning.builtin == meaning.builtin &&
            port_is_input(variable->port) == port_is_input(walk->port) && variable->vertex_count == walk->vertex_count)
            return variable;
    }
    return add_variable(walk, meaning, type);
}

/* A built-in belongs to one stream. In any later one, the system value is ordinary data for transform feedback. */
static bool is_in_earlier_stream(const Walk *walk, SpvBuiltIn builtin)
{
    FOR_ARRAY (i, &walk->entry->variables) {
        const StageVariable *variable = walk->entry->variables.items[i];
        if (variable->meaning.builtin == builtin && variable->port == walk->port && variable->stream != stream_of(walk))
            return true;
    }
    return false;
}

static bool is_taken(const StageVariable *variable, const Declared *declared, Meaning meaning, const Semantic *semantic)
{
    if (!variable->declared || variable->meaning.builtin != meaning.builtin)
        return false;
    if (meaning.builtin == NO_BUILTIN)
        return strcmp(variable->semantic.text, semantic->text) == 0;
    /* Any number of inputs may read one built-in, if they take it at the same place in the pixel. */
    bool is_same_place =
        !((variable->declared->modifiers ^ declared->modifiers) & (MODIFIER_CENTROID | MODIFIER_SAMPLE));
    return meaning.form != FORM_DISTANCES && !(port_is_input(variable->port) && is_same_place);
}

static bool check_unique(const Walk *walk, const Declared *declared, Meaning meaning, const Semantic *semantic)
{
    FOR_ARRAY (i, &walk->entry->variables) {
        const StageVariable *other = walk->entry->variables.items[i];
        if (other->port != walk->port || other->stream != stream_of(walk) ||
            !is_taken(other, declared, meaning, semantic))
            continue;
        diag_error(walk->lowering->context, declared->location, "%s semantic '%s' is used more than once",
                   port_is_input(walk->port) ? "input" : "output", semantic->text);
        diag_note(walk->lowering->context, other->declared->location, "it is first used here");
        return false;
    }
    return true;
}

/* Unlike a system value, a [[vk::builtin]] is not converted. */
static bool is_exactly(const Type *type, Form form)
{
    bool is_like = form == FORM_INTEGER ? scalar_is_integer(type->scalar) : type->scalar == forms[form].scalar;
    return type->kind == TYPE_SCALAR && type->width == 32 && is_like;
}

static bool check_type(Context *context, const Declared *declared, const Type *type, Form form,
                       const Semantic *semantic)
{
    const Attribute *builtin = attribute_find(declared->attributes, ATTRIBUTE_VK_BUILTIN);
    bool fits = builtin ? is_exactly(type, form) : fits_form(context, type, form);
    if (fits)
        return true;
    Location location = form == FORM_FLOAT4 ? semantic->location : declared->location;
    if (form == FORM_DECLARED)
        diag_error(context, location, "'%s' cannot pass between stages", type_spelling(context, type));
    else
        diag_error(context, builtin ? builtin->location : location, "'%s' must be %s, not '%s'",
                   builtin ? builtin->string : semantic->text, forms[form].wanted, type_spelling(context, type));
    return false;
}

static void check_decorations(const Walk *walk, const Declared *declared, const Semantic *semantic)
{
    Context *context = walk->lowering->context;
    const Attribute *index = attribute_find(declared->attributes, ATTRIBUTE_VK_INDEX);
    const Attribute *location = attribute_find(declared->attributes, ATTRIBUTE_VK_LOCATION);
    if (location && attribute_find(declared->attributes, ATTRIBUTE_VK_BUILTIN))
        diag_error(context, location->location, "a built-in cannot have a 'vk::location'");
    else if (index && (walk->port != PORT_PIXEL_OUT || !location))
        diag_error(context, index->location,
                   "'vk::index' applies only to a pixel shader's output with a 'vk::location'");
    else if (index && index->integers[0] != 0 && index->integers[0] != 1)
        diag_error(context, index->location, "'vk::index' must be 0 or 1");
    else if (semantic_is(semantic, "SV_Target") && semantic->index >= RENDER_TARGETS)
        diag_error(context, semantic->location, "'%s' is beyond the last render target, SV_Target%d", semantic->text,
                   RENDER_TARGETS - 1);
    else if (semantic_is(semantic, "SV_Barycentrics") && (declared->modifiers & MODIFIER_NOINTERPOLATION))
        diag_error(context, declared->location, "barycentrics cannot be 'nointerpolation'");
}

static void insert_run(Arena *arena, StageVariable *variable, Signal *signal)
{
    ARRAY_PUSH(arena, &variable->runs, signal);
    Signal **runs = variable->runs.items;
    for (uint32_t i = variable->runs.count - 1; i && runs[i - 1]->semantic_index > signal->semantic_index; i--) {
        runs[i] = runs[i - 1];
        runs[i - 1] = signal;
    }
}

/* Direct3D counts vertices and instances from the start of the draw, Vulkan from the start of the buffer. */
static const StageVariable *declare_base(const Walk *walk, SpvBuiltIn builtin, const Type *type)
{
    const Options *options = walk->lowering->options;
    if (builtin == SpvBuiltInVertexIndex && options->nonzero_base_vertex)
        return find_or_add_builtin(walk, (Meaning){SpvBuiltInBaseVertex, FORM_INTEGER}, type);
    if (builtin == SpvBuiltInInstanceIndex && options->nonzero_base_instance)
        return find_or_add_builtin(walk, (Meaning){SpvBuiltInBaseInstance, FORM_INTEGER}, type);
    return NULL;
}

static void declare_leaf(const Walk *walk, Signal *signal, const Declared *declared, const Semantic *semantic)
{
    Context *context = walk->lowering->context;
    Meaning meaning;
    if (!semantic->text) {
        diag_error(context, declared->location, "'%s' needs a semantic, as it is an %s of the shader",
                   declared->name ? declared->name->text : "this parameter",
                   port_is_input(walk->port) ? "input" : "output");
        return;
    }
    signal->is_zero = walk->port == PORT_PIXEL_IN && semantic_is(semantic, "SV_CullPrimitive");
    if (signal->is_zero) {
        check_type(context, declared, signal->type, FORM_BOOL, semantic);
        return;
    }
    if (!semantic_resolve(context, semantic, declared, walk->port, &meaning))
        return;
    if (is_in_earlier_stream(walk, meaning.builtin))
        meaning = (Meaning){NO_BUILTIN, FORM_DECLARED};
    if (meaning.builtin == SpvBuiltInBaryCoordKHR && (declared->modifiers & MODIFIER_NOPERSPECTIVE))
        meaning.builtin = SpvBuiltInBaryCoordNoPerspKHR;
    check_decorations(walk, declared, semantic);
    if (!check_type(context, declared, signal->type, meaning.form, semantic) ||
        !check_unique(walk, declared, meaning, semantic))
        return;
    if (walk->entry->variables.count >= MOST_STAGE_VARIABLES)
        diag_fatal(context, declared->location, "more than %d stage variables", MOST_STAGE_VARIABLES);

    StageVariable *variable = meaning.builtin == NO_BUILTIN ? add_variable(walk, meaning, signal->type)
                                                            : find_or_add_builtin(walk, meaning, signal->type);
    if (!variable->declared) {
        variable->declared = declared;
        variable->semantic = *semantic;
    }
    signal->variable = variable;
    signal->semantic_index = semantic->index;
    signal->base = declare_base(walk, meaning.builtin, signal->type);
    if (meaning.form == FORM_DISTANCES)
        insert_run(walk->lowering->arena, variable, signal);
}

/* A struct's semantic overrides those of its fields, which take it with ascending indices. */
static void declare(const Walk *walk, Signal *signal, const Declared *declared, const Type *type, Semantic *inherited)
{
    Arena *arena = walk->lowering->arena;
    context_check_stack(walk->lowering->context, declared->location);
    Semantic own = semantic_of(declared);
    Semantic *semantic = inherited->text ? inherited : &own;
    signal->type = type->plain;
    if (type->kind != TYPE_STRUCT) {
        declare_leaf(walk, signal, declared, semantic);
        if (inherited->text)
            inherited->text =
                text_format(arena, "%.*s%u", (int)inherited->name_length, inherited->text, ++inherited->index);
        return;
    }
    if (!type->leaf_count)
        return;
    signal->fields = ARENA_ARRAY(arena, Signal, type->field_count);
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Declared *field = &type->fields[i].declared;
        if (field_is_first(&type->fields[i]))
            declare(walk, &signal->fields[i], field, field->type, semantic);
    }
}

const Signal *signature_declare(Lowering *lowering, const Declared *declared, const Type *type, Port port,
                                uint32_t vertex_count)
{
    Walk walk = {lowering, current_entry(lowering), port, vertex_count};
    Signal *signal = ARENA_NEW(lowering->arena, Signal);
    signal->vertex_count = vertex_count;
    if ((uint64_t)type->leaf_count * MAXIMUM(vertex_count, 1) > MOST_COMPONENTS)
        diag_fatal(lowering->context, declared->location, "this type is too large to pass between stages");
    declare(&walk, signal, declared, type, &(Semantic){0});
    return signal;
}

const Signal *signature_declare_builtin(Lowering *lowering, SpvBuiltIn builtin, const Type *type, Port port,
                                        uint32_t vertex_count)
{
    Walk walk = {lowering, current_entry(lowering), port, vertex_count};
    Signal *signal = ARENA_NEW(lowering->arena, Signal);
    signal->type = type;
    signal->vertex_count = vertex_count;
    signal->variable = find_or_add_builtin(&walk, (Meaning){builtin, FORM_DECLARED}, type);
    return signal;
}

/* ---- Creating ---- */

/* Declarations with one semantic index share their run. */
static void place_runs(Lowering *lowering, StageVariable *variable)
{
    Signal *const *runs = variable->runs.items;
    uint32_t length = 0;
    FOR_ARRAY (i, &variable->runs) {
        runs[i]->first = i && runs[i]->semantic_index == runs[i - 1]->semantic_index ? runs[i - 1]->first : length;
        length = MAXIMUM(length, runs[i]->first + runs[i]->type->leaf_count);
    }
    variable->stored = type_array(lowering->program->types, variable->stored->element, length);
}

/* Vulkan cannot interpolate integers or doubles. The stage before need not say so, and DXC says it there only for the
 * fields and results that are integers but no arrays. */
static bool must_be_flat(Context *context, const StageVariable *variable)
{
    const Declared *declared = variable->declared;
    const Type *number = type_without_arrays(variable->stored);
    if (variable->port == PORT_PIXEL_IN) {
        uint32_t kinds = number_kinds(context, number);
        if (kinds == (HAS_FLAT | HAS_SMOOTH) && !(declared->modifiers & MODIFIER_NOINTERPOLATION))
            diag_error(context, declared->location,
                       "an array of structs is interpolated as a whole, so one with a field that cannot be must be "
                       "'nointerpolation'; or give that field an array of its own");
        return kinds & (HAS_BOOL | HAS_FLAT);
    }
    return type_is_numeric(number) && number == variable->stored && !scalar_is_float(number->scalar) &&
           !(declared->modifiers & MODIFIER_OUT);
}

static void decorate_interpolation(Lowering *lowering, const StageVariable *variable, IrValue pointer)
{
    static const struct {
        Modifiers modifier;
        SpvDecoration decoration;
    } decorations[] = {
        {MODIFIER_NOINTERPOLATION, SpvDecorationFlat},
        {MODIFIER_NOPERSPECTIVE, SpvDecorationNoPerspective},
        {MODIFIER_CENTROID, SpvDecorationCentroid},
        {MODIFIER_SAMPLE, SpvDecorationSample},
    };
    const Declared *declared = variable->declared;
    Modifiers modifiers = declared->modifiers;
    if (must_be_flat(lowering->context, variable)) {
        if ((modifiers & SMOOTH_MODIFIERS) && !scalar_is_float(type_without_arrays(variable->stored)->scalar))
            diag_error(lowering->context, declared->location, "integers and bools cannot be interpolated");
        modifiers = MODIFIER_NOINTERPOLATION;
    }
    if (variable->meaning.builtin == SpvBuiltInBaryCoordNoPerspKHR)
        modifiers &= ~MODIFIER_NOPERSPECTIVE;
    for (size_t i = 0; i < COUNT(decorations); i++) {
        if (modifiers & decorations[i].modifier)
            ir_decorate(lowering->module, pointer, decorations[i].decoration, NULL, 0);
    }
}

static void decorate(Lowering *lowering, const StageVariable *variable, IrValue pointer)
{
    IrModule *module = lowering->module;
    SpvBuiltIn builtin = variable->meaning.builtin;
    Port port = variable->port;
    if (builtin != NO_BUILTIN)
        ir_decorate(module, pointer, SpvDecorationBuiltIn, &(uint32_t){builtin}, 1);
    if (!variable->declared)
        return;
    raw_describe(lowering->types, pointer, variable->declared);
    if (port == PORT_PATCH_OUT || (port == PORT_DOMAIN_IN && builtin != SpvBuiltInTessCoord))
        ir_decorate(module, pointer, SpvDecorationPatch, NULL, 0);
    if (port == PORT_GEOMETRY_OUT && current_entry(lowering)->streams.count > 1)
        ir_decorate(module, pointer, SpvDecorationStream, &variable->stream, 1);
    if (port == PORT_MESH_PRIMITIVE_OUT)
        ir_decorate(module, pointer, SpvDecorationPerPrimitiveEXT, NULL, 0);
    bool is_interpolated = port == PORT_PIXEL_IN || port == PORT_VERTEX_OUT || port == PORT_MESH_VERTEX_OUT;
    if (is_interpolated && variable->meaning.form != FORM_DISTANCES)
        decorate_interpolation(lowering, variable, pointer);
    if (type_without_arrays(variable->stored)->is_relaxed)
        ir_decorate(module, pointer, SpvDecorationRelaxedPrecision, NULL, 0);
    if (lowering->options->reflect_decorations)
        ir_decorate_string(module, pointer, SpvDecorationUserSemantic, variable->semantic.text);
}

/* With -Gis, DXC drops no input. */
static bool keeps_inputs(const Options *options)
{
    return options->preserve_interface || options->ieee_strict;
}

static void create_global(Lowering *lowering, StageVariable *variable, const Type *stored)
{
    bool is_input = port_is_input(variable->port);
    const IrType *type = ir_type(lowering, stored);
    if (variable->vertex_count)
        type = ir_type_array(lowering->module, type, ir_constant_uint(lowering->module, variable->vertex_count));

    const char *name = NULL;
    if (variable->meaning.builtin == NO_BUILTIN)
        name = text_format(lowering->arena, "%s.var.%s", is_input ? "in" : "out", variable->semantic.text);
    /* The next stage may read an output that this one never writes. */
    uint32_t flags = !is_input || keeps_inputs(lowering->options) ? IR_GLOBAL_KEEP : 0;
    IrValue pointer = ir_global(lowering->module, is_input ? SpvStorageClassInput : SpvStorageClassOutput, type, name,
                                flags | (is_input ? IR_GLOBAL_READ_ONLY : 0), variable->semantic.location);
    ARRAY_PUSH(lowering->arena, &variable->pointers, pointer);
    ARRAY_PUSH(lowering->arena, &current_entry(lowering)->own_globals, pointer);
    decorate(lowering, variable, pointer);
}

static void create(Lowering *lowering, StageVariable *variable)
{
    if (variable->runs.count)
        place_runs(lowering, variable);
    const Type *piece = variable->stored;
    variable->is_split = vector_group_size(piece) && locations_are_packed(lowering, variable);
    while (variable->is_split && vector_group_size(piece))
        piece = signal_indexed_type(lowering, piece);
    for (uint32_t i = 0; i < variable->stored->leaf_count / piece->leaf_count; i++)
        create_global(lowering, variable, piece);
}

void signature_create_variables(Lowering *lowering)
{
    const Entry *entry = current_entry(lowering);
    FOR_ARRAY (i, &entry->variables) {
        if (entry->variables.items[i]->meaning.builtin != SpvBuiltInHelperInvocation)
            create(lowering, entry->variables.items[i]);
    }
    locations_assign(lowering, true);
    locations_assign(lowering, false);
}
