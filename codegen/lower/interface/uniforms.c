/* The survey of uniforms: what each one is, which resource holds it, and what is wrong with it.
 *
 * Engines' headers declare hundreds of uniforms that a shader does not use. All of them take binding numbers and all
 * are checked, so this file does a small, fixed amount of work for each and makes no IR.
 */
#include "codegen/lower/interface/resources.h"
#include "codegen/lower/types/images.h"
#include "codegen/lower/types/raw.h"

enum { MOST_SPLIT_RESOURCES = 1 << 16 };

typedef struct Survey {
    Lowering *lowering;
    Context *context;
    Resource *globals;
    const Declared *push_constant;

} Survey;

Resource *resource_add(Lowering *lowering, ResourceKind kind, const Declared *declared)
{
    Resource *resource = ARENA_NEW(lowering->arena, Resource);
    *resource = (Resource){.declared = declared, .kind = kind, .index = lowering->interface->resources.count};
    ARRAY_PUSH(lowering->arena, &lowering->interface->resources, resource);
    return resource;
}

Resource *resource_counter(Lowering *lowering, Resource *buffer)
{
    if (!buffer->counter)
        buffer->counter = resource_add(lowering, RESOURCE_COUNTER, buffer->declared);
    return buffer->counter;
}

static bool has_attribute(const Declared *declared, AttributeKind kind)
{
    return declared->attributes && attribute_find(declared->attributes, kind);
}

/* ---- Checks ---- */

static void check_number(Context *context, const Attribute *attribute)
{
    for (uint32_t i = 0; i < attribute->argument_count; i++) {
        if (attribute->integers[i] < 0 || attribute->integers[i] > UINT32_MAX)
            diag_error(context, attribute->location, "this attribute takes numbers from 0 to %u", UINT32_MAX);
    }
}

/* What the attribute is for, if that is not this declaration; else NULL. */
static const char *misplaced_attribute(const Variable *variable, AttributeKind kind)
{
    const Declared *declared = &variable->declared;
    bool is_block = variable->storage == STORAGE_BUFFER;
    const Type *type = is_block ? NULL : declared->type, *leaf = type ? type_without_arrays(type) : NULL;
    bool is_constant_buffer = type && type->kind == TYPE_OBJECT && type->object->id == OBJECT_ConstantBuffer;
    bool is_image = leaf && type_is_class(leaf, CLASS_TEXTURE);
    switch (kind) {
    case ATTRIBUTE_VK_BINDING:
        if (has_attribute(declared, ATTRIBUTE_VK_PUSH_CONSTANT) || has_attribute(declared, ATTRIBUTE_VK_SHADER_RECORD))
            return "'vk::binding' does not apply to push constants or shader records";
        return is_block || variable->buffer || (type->holds & (HOLDS_OBJECT | HOLDS_SPIRV))
                   ? NULL
                   : "'vk::binding' applies only to resources";
    case ATTRIBUTE_VK_COUNTER_BINDING:
        return leaf && type_has_flag(leaf, OBJECT_COUNTER)
                   ? NULL
                   : "'vk::counter_binding' applies only to RW, append and consume structured buffers";
    case ATTRIBUTE_VK_INPUT_ATTACHMENT_INDEX:
        return leaf && type_is_subpass_input(leaf) ? NULL
                                                   : "'vk::input_attachment_index' applies only to subpass inputs";
    case ATTRIBUTE_VK_COMBINED_IMAGE_SAMPLER:
        return leaf && (type_is_class(leaf, CLASS_SAMPLER) || (is_image && !image_has_format(leaf)))
                   ? NULL
                   : "'vk::combinedImageSampler' applies only to textures and samplers";
    case ATTRIBUTE_VK_IMAGE_FORMAT:
        return is_image && image_has_format(leaf) ? NULL
                                                  : "'vk::image_format' applies only to RW textures and texel buffers";
    case ATTRIBUTE_VK_PUSH_CONSTANT:
        return is_constant_buffer || (type && type->kind == TYPE_STRUCT)
                   ? NULL
                   : "'vk::push_constant' applies only to a struct or a ConstantBuffer";
    case ATTRIBUTE_VK_SHADER_RECORD:
        return is_constant_buffer || (is_block && !variable->is_texture_buffer)
                   ? NULL
                   : "'vk::shader_record_ext' applies only to a cbuffer or a ConstantBuffer";
    default:
        return NULL;
    }
}

static void check_attributes(Context *context, const Variable *variable)
{
    FOR_LIST (const Attribute, attribute, variable->declared.attributes) {
        const char *message = misplaced_attribute(variable, attribute->kind);
        if (message)
            diag_error(context, attribute->location, "%s", message);
        else if (!attribute->string)
            check_number(context, attribute);
    }
}

/* Reports a type that cannot lie in a buffer's memory. */
static void check_stored(Context *context, const Type *type, Location location)
{
    const char *problem = NULL;
    if (type->holds & HOLDS_OBJECT)
        problem = "it holds a resource";
    else if (type->holds & HOLDS_SIZELESS)
        problem = "it holds a SPIR-V type that has no size";
    else if (type->holds & HOLDS_UNSIZED_ARRAY)
        problem = "an array in it has no length";
    else if (type->holds & HOLDS_SPECIALIZED_ARRAY)
        problem = "the length of an array in it is a specialization constant";
    if (problem)
        diag_error(context, location, "'%s' cannot be stored in a buffer: %s", type_spelling(context, type), problem);
}

static void check_object(Survey *survey, const Type *object, const Declared *declared)
{
    switch ((ObjectClass)object->object->class) {
    case CLASS_TEXTURE:
        image_check(survey->lowering->types, object, declared);
        break;
    case CLASS_STRUCTURED_BUFFER:
    case CLASS_CONSTANT_BUFFER:
        check_stored(survey->context, object->element, declared->location);
        break;

    default:
        break;
    }
}

static void check_dimensions(Context *context, const Declared *declared)
{
    const Type *type = declared->type;
    if (type->kind != TYPE_ARRAY || type->element->kind != TYPE_ARRAY)
        return;
    if (type_has_flag(type_without_arrays(type), OBJECT_COUNTER))
        diag_error(context, declared->location,
                   "an array of RW, append or consume structured buffers can have only one dimension");
    else if (type->holds & HOLDS_SPECIALIZED_ARRAY)
        diag_error(context, declared->location,
                   "an array of resources whose length is a specialization constant can have only one dimension");
}

static bool holds_buffer(Context *context, const Type *type)
{
    context_check_stack(context, 0);
    type = type_without_arrays(type);
    for (uint32_t i = 0; type->kind == TYPE_STRUCT && (type->holds & HOLDS_OBJECT) && i < type->field_count; i++) {
        if (holds_buffer(context, type->fields[i].declared.type))
            return true;
    }
    return type_is_buffer(type) || type_is_class(type, CLASS_CONSTANT_BUFFER);
}

static void check_spec_constant(Context *context, const Declared *declared)
{
    if (declared->type->width != 32)
        diag_error(context, declared->location,
                   "a specialization constant must be a bool, or a 32-bit integer or float");
}

/* ---- Homes ---- */

static bool is_block_member(const Variable *variable)
{
    const Type *type = variable->declared.type;
    if (type->holds & HOLDS_SIZELESS || has_attribute(&variable->declared, ATTRIBUTE_VK_EXT_STORAGE_CLASS))
        return false;
    bool has_data = (type->holds & (HOLDS_NUMBER | HOLDS_POINTER | HOLDS_SPIRV)) ||
                    (variable->buffer && type_without_arrays(type)->kind == TYPE_STRUCT);
    return variable->storage == STORAGE_UNIFORM && has_data && !(type->holds & HOLDS_OBJECT) &&
           !has_attribute(&variable->declared, ATTRIBUTE_VK_PUSH_CONSTANT);
}

static Resource *add_block(Lowering *lowering, const Declared *declared, BlockKind kind)
{
    Resource *block = resource_add(lowering, RESOURCE_BLOCK, declared);
    block->block = kind;
    block->members = ARENA_NEW(lowering->arena, Members);
    return block;
}

static void add_member(Lowering *lowering, Resource *block, const Variable *variable)
{
    check_stored(lowering->context, variable->declared.type, variable->declared.location);
    lowering->interface->homes[variable->index] = (Home){.resource = block, .member = block->members->count};
    ARRAY_PUSH(lowering->arena, block->members, &variable->declared);
}

static Resource *add_push_constant(Survey *survey, const Declared *declared)
{
    if (survey->push_constant) {
        diag_error(survey->context, attribute_find(declared->attributes, ATTRIBUTE_VK_PUSH_CONSTANT)->location,
                   "a shader can have only one push constant block");
        diag_note(survey->context, survey->push_constant->location, "the first is declared here");
    }
    survey->push_constant = declared;
    const Type *type = declared->type;
    check_stored(survey->context, type->kind == TYPE_OBJECT && type->element ? type->element : type,
                 declared->location);
    Resource *resource = resource_add(survey->lowering, RESOURCE_OBJECT, declared);
    resource->block = BLOCK_PUSH_CONSTANT;
    return resource;
}

static Resource *add_struct(Survey *survey, const Declared *declared)
{
    if (declared->type->holds & HOLDS_SPIRV)
        diag_error(survey->context, declared->location, "a uniform struct cannot hold an opaque SPIR-V type");
    else if (declared->type->holds & (HOLDS_NUMBER | HOLDS_POINTER))
        diag_error(survey->context, declared->location, "a uniform struct cannot hold both resources and numbers");
    else if ((declared->type->holds & (HOLDS_UNSIZED_ARRAY | HOLDS_SPECIALIZED_ARRAY)) ||
             declared->type->leaf_count > MOST_SPLIT_RESOURCES)
        diag_error(survey->context, declared->location,
                   "a uniform struct must hold a fixed number of resources, up to %d", MOST_SPLIT_RESOURCES);
    else if (holds_buffer(survey->context, declared->type))
        diag_error(
            survey->context, declared->location,
            "a uniform struct can hold textures and samplers, but no constant, structured or byte address buffer");
    survey->lowering->interface->arrays_take_many_bindings = true;
    return declared->type->leaf_count ? resource_add(survey->lowering, RESOURCE_STRUCT, declared) : NULL;
}

static Resource *add_object(Survey *survey, const Declared *declared)
{
    const Type *object = type_without_arrays(declared->type);
    check_object(survey, object, declared);
    check_dimensions(survey->context, declared);
    if (!survey->lowering->interface->has_pixel_stage && has_attribute(declared, ATTRIBUTE_VK_INPUT_ATTACHMENT_INDEX))
        return NULL;

    Resource *resource = resource_add(survey->lowering, RESOURCE_OBJECT, declared);
    if (object->object->id == OBJECT_TextureBuffer)
        resource->block = BLOCK_TEXTURE;
    else if (has_attribute(declared, ATTRIBUTE_VK_SHADER_RECORD))
        resource->block = BLOCK_SHADER_RECORD;
    /* The counter of an RWStructuredBuffer comes only when code needs it, and so after every other resource. */
    if (type_has_flag(object, OBJECT_QUEUE))
        resource_counter(survey->lowering, resource);
    return resource;
}

/* For a uniform that is no member of a block. */
static void add_resource(Survey *survey, const Variable *variable)
{
    const Declared *declared = &variable->declared;
    const Type *leaf = type_without_arrays(declared->type);
    Home *home = &survey->lowering->interface->homes[variable->index];
    if (has_attribute(declared, ATTRIBUTE_VK_PUSH_CONSTANT))
        home->resource = add_push_constant(survey, declared);
    else if (leaf->kind == TYPE_SPIRV)
        home->resource = resource_add(survey->lowering, RESOURCE_OBJECT, declared);
    else if (has_attribute(declared, ATTRIBUTE_VK_EXT_STORAGE_CLASS) && leaf->kind != TYPE_OBJECT)
        diag_error(survey->context, declared->location, "only a resource or a SPIR-V type can have this storage class");
    else if (leaf->kind == TYPE_STRUCT)
        home->resource = add_struct(survey, declared);
    else if (leaf->kind == TYPE_OBJECT)
        home->resource = add_object(survey, declared);
}

/* The resources that a cbuffer declares are numbered before it, and it takes no binding if they are all it has. */
static void add_buffer(Survey *survey, const Variable *buffer)
{
    const Variables *members = &buffer->members;
    uint32_t resource_count = 0;
    FOR_ARRAY (i, members) {
        if (members->items[i]->storage == STORAGE_UNIFORM && !is_block_member(members->items[i])) {
            add_resource(survey, members->items[i]);
            resource_count++;
        }
    }
    if (resource_count == members->count)
        return;

    BlockKind kind = buffer->is_texture_buffer ? BLOCK_TEXTURE : BLOCK_CONSTANT;
    if (has_attribute(&buffer->declared, ATTRIBUTE_VK_SHADER_RECORD))
        kind = BLOCK_SHADER_RECORD;
    Resource *block = add_block(survey->lowering, &buffer->declared, kind);
    ARRAY_RESERVE(survey->lowering->arena, block->members, members->count);
    FOR_ARRAY (i, members) {
        if (is_block_member(members->items[i]))
            add_member(survey->lowering, block, members->items[i]);
    }
    layout_check_offsets(survey->lowering->types, block->block, block->members);
}

static void add_global(Survey *survey, const Variable *variable)
{
    if (!survey->globals) {
        Declared *declared = ARENA_NEW(survey->lowering->arena, Declared);
        declared->name = context_name(survey->context, "$Globals");
        declared->location = variable->declared.location;
        survey->globals = add_block(survey->lowering, declared, BLOCK_GLOBALS);
    }
    add_member(survey->lowering, survey->globals, variable);
}

static void add_variable(Survey *survey, const Variable *variable)
{
    if (variable->declared.attributes) {
        check_attributes(survey->context, variable);
        ir_need(survey->lowering->module, raw_needs(survey->lowering->types, variable->declared.attributes));
    }
    if (variable->storage == STORAGE_SPEC_CONSTANT)
        check_spec_constant(survey->context, &variable->declared);
    else if (variable->storage == STORAGE_BUFFER)
        add_buffer(survey, variable);
    else if (!variable->buffer && is_block_member(variable))
        add_global(survey, variable);
    else if (!variable->buffer)
        add_resource(survey, variable);
}

void uniforms_survey(Lowering *lowering)
{
    const Program *program = lowering->program;
    Interface *interface = lowering->interface;
    Survey survey = {.lowering = lowering, .context = lowering->context};

    interface->homes = ARENA_ARRAY(lowering->arena, Home, program->variable_count);
    interface->arrays_take_many_bindings = lowering->options->flatten_resource_arrays;
    FOR_ARRAY (i, &program->uniforms)
        add_variable(&survey, program->uniforms.items[i]);
    if (survey.globals)
        layout_check_offsets(lowering->types, BLOCK_GLOBALS, survey.globals->members);
}
