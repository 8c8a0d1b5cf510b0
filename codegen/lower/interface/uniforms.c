/* The survey of uniforms: what each one is, which resource holds it, and what is wrong with it.
 *
 * Engines' headers declare hundreds of uniforms that a shader does not use. All of them take binding numbers and all
 * are checked, so this file does a small, fixed amount of work for each and makes no IR.
 */
#include "codegen/lower/interface/images.h"
#include "codegen/lower/interface/resources.h"

typedef struct Survey {
    Lowering *lowering;
    Context *context;
    Resource *globals;
    const Declared *push_constant;
    bool has_pixel_shader;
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
    switch (kind) {
    case ATTRIBUTE_VK_BINDING:
        if (has_attribute(declared, ATTRIBUTE_VK_PUSH_CONSTANT) || has_attribute(declared, ATTRIBUTE_VK_SHADER_RECORD))
            return "'vk::binding' does not apply to push constants or shader records";
        return is_block || (type->holds & HOLDS_OBJECT) ? NULL : "'vk::binding' applies only to resources";
    case ATTRIBUTE_VK_COUNTER_BINDING:
        return leaf && type_has_flag(leaf, OBJECT_COUNTER)
                   ? NULL
                   : "'vk::counter_binding' applies only to RW, append and consume structured buffers";
    case ATTRIBUTE_VK_INPUT_ATTACHMENT_INDEX:
        return leaf && type_is_subpass_input(leaf) ? NULL
                                                   : "'vk::input_attachment_index' applies only to subpass inputs";
    case ATTRIBUTE_VK_COMBINED_IMAGE_SAMPLER:
        return leaf && (type_is_class(leaf, CLASS_SAMPLER) || type_is_class(leaf, CLASS_TEXTURE))
                   ? NULL
                   : "'vk::combinedImageSampler' applies only to textures and samplers";
    case ATTRIBUTE_VK_IMAGE_FORMAT:
        return leaf && type_is_class(leaf, CLASS_TEXTURE) ? NULL
                                                          : "'vk::image_format' applies only to textures and buffers";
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
        image_check(survey->lowering, object, declared);
        break;
    case CLASS_STRUCTURED_BUFFER:
    case CLASS_CONSTANT_BUFFER:
        check_stored(survey->context, object->element, declared->location);
        break;
    case CLASS_RAY_QUERY:
    case CLASS_PATCH:
    case CLASS_STREAM:
        diag_error(survey->context, declared->location, "the host cannot supply a '%s'", object->object->name);
        break;
    default:
        break;
    }
}

static void check_array_of_objects(Context *context, const Declared *declared)
{
    for (const Type *type = declared->type; type->kind == TYPE_ARRAY; type = type->element) {
        if (type->length_expr && declared->type->element->kind == TYPE_ARRAY) {
            diag_error(context, declared->location,
                       "only an array of resources with one dimension can have a specialization constant as a length");
        }
    }
}

static void check_spec_constant(Context *context, const Variable *variable)
{
    const Declared *declared = &variable->declared;
    if (declared->type->kind != TYPE_SCALAR && declared->type->kind != TYPE_ENUM)
        diag_error(context, declared->location, "a specialization constant must be a bool, an integer or a float");
    else if (!variable->value)
        diag_error(context, declared->location, "a specialization constant needs a constant as its default value");
}

/* ---- Homes ---- */

static bool is_block_member(const Variable *variable)
{
    const Type *type = variable->declared.type;
    return variable->storage == STORAGE_UNIFORM && !(type->holds & HOLDS_OBJECT) &&
           type_without_arrays(type)->kind != TYPE_STRING &&
           !has_attribute(&variable->declared, ATTRIBUTE_VK_PUSH_CONSTANT);
}

static Resource *add_block(Lowering *lowering, ResourceKind kind, const Declared *declared)
{
    Resource *block = resource_add(lowering, kind, declared);
    block->members = ARENA_NEW(lowering->arena, Members);
    return block;
}

static void add_member(Lowering *lowering, Resource *block, const Variable *variable)
{
    check_stored(lowering->context, variable->declared.type, variable->declared.location);
    lowering->interface->homes[variable->index] = (Home){.resource = block, .member = block->members->count};
    ARRAY_PUSH(lowering->arena, block->members, &variable->declared);
}

static void check_offsets(Lowering *lowering, const Resource *block)
{
    FOR_ARRAY (i, block->members) {
        const Declared *member = block->members->items[i];
        if (annotation_find(member, AST_PACK_OFFSET) || constant_register(member)) {
            layout_check_offsets(lowering, block->block, block->members);
            return;
        }
    }
}

static Resource *add_push_constant(Survey *survey, const Declared *declared)
{
    if (survey->push_constant) {
        diag_error(survey->context, declared->location, "a shader can have only one push constant block");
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
    if (declared->type->holds & HOLDS_NUMBER)
        diag_error(survey->context, declared->location, "a uniform struct cannot hold both resources and numbers");
    else if (declared->type->holds & (HOLDS_UNSIZED_ARRAY | HOLDS_SPECIALIZED_ARRAY | HOLDS_RAY_QUERY))
        diag_error(survey->context, declared->location, "a uniform struct must hold a fixed number of resources");
    survey->lowering->interface->arrays_take_many_bindings = true;
    return resource_add(survey->lowering, RESOURCE_STRUCT, declared);
}

static Resource *add_object(Survey *survey, const Declared *declared)
{
    const Type *object = type_without_arrays(declared->type);
    check_object(survey, object, declared);
    check_array_of_objects(survey->context, declared);
    if (type_is_subpass_input(object) && !survey->has_pixel_shader)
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

    Resource *block = add_block(survey->lowering, RESOURCE_BLOCK, &buffer->declared);
    if (has_attribute(&buffer->declared, ATTRIBUTE_VK_SHADER_RECORD))
        block->block = BLOCK_SHADER_RECORD;
    else if (buffer->is_texture_buffer)
        block->block = BLOCK_TEXTURE;
    ARRAY_RESERVE(survey->lowering->arena, block->members, members->count);
    FOR_ARRAY (i, members) {
        if (is_block_member(members->items[i]))
            add_member(survey->lowering, block, members->items[i]);
    }
    check_offsets(survey->lowering, block);
}

static void add_global(Survey *survey, const Variable *variable)
{
    if (!survey->globals) {
        Declared *declared = ARENA_NEW(survey->lowering->arena, Declared);
        declared->name = context_name(survey->context, "$Globals");
        declared->location = variable->declared.location;
        survey->globals = add_block(survey->lowering, RESOURCE_GLOBALS, declared);
    }
    add_member(survey->lowering, survey->globals, variable);
}

static void add_variable(Survey *survey, const Variable *variable)
{
    check_attributes(survey->context, variable);
    if (variable->storage == STORAGE_SPEC_CONSTANT)
        check_spec_constant(survey->context, variable);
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
    FOR_ARRAY (i, &program->entry_points)
        survey.has_pixel_shader |= program->entry_points.items[i].stage == STAGE_PIXEL;

    interface->homes = ARENA_ARRAY(lowering->arena, Home, program->variable_count);
    interface->arrays_take_many_bindings = lowering->options->flatten_resource_arrays;
    FOR_ARRAY (i, &program->uniforms)
        add_variable(&survey, program->uniforms.items[i]);
    if (survey.globals)
        check_offsets(lowering, survey.globals);
}
