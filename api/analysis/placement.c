#include "api/analysis/placement.h"

#include "codegen/lower/interface/resources.h"
#include "codegen/lower/types/measure.h"

Lowering *placement_survey(Context *context, Program *program)
{
    Arena *arena = &context->arena;
    Lowering *survey = ARENA_NEW(arena, Lowering);
    *survey = (Lowering){context, arena, context->options, program, .module = ir_module_create(context)};
    survey->types = ARENA_NEW(arena, TypeMap);
    *survey->types = (TypeMap){context, arena, context->options, program, .module = survey->module};
    survey->interface = ARENA_NEW(arena, Interface);
    survey->interface->has_pixel_stage = context->options->stage == STAGE_PIXEL || context->options->lacks_profile;
    FOR_ARRAY (i, &program->entry_points)
        survey->interface->has_pixel_stage |= program->entry_points.items[i].stage == STAGE_PIXEL;
    uniforms_survey(survey);
    FOR_ARRAY (i, &survey->interface->resources) {
        Resource *resource = survey->interface->resources.items[i];
        if (resource->kind == RESOURCE_OBJECT &&
            attribute_find(resource->declared->attributes, ATTRIBUTE_VK_COUNTER_BINDING))
            resource_counter(survey, resource);
    }
    bindings_assign(survey);
    return survey;
}

static const Resource *resource_of(const Lowering *survey, const Variable *variable)
{
    if (variable->storage == STORAGE_UNIFORM)
        return survey->interface->homes[variable->index].resource;
    FOR_ARRAY (i, &survey->interface->resources) {
        if (survey->interface->resources.items[i]->declared == &variable->declared)
            return survey->interface->resources.items[i];
    }
    return NULL;
}

static Slot slot_of(const Resource *resource)
{
    return resource ? (Slot){resource->is_bound, resource->set, resource->binding} : (Slot){0};
}

/* What lies in the memory of the uniform's buffer, or NULL if it has none with a layout. */
static const Type *stored_type(const Resource *resource, const Variable *variable)
{
    const Type *type = type_without_arrays(variable->declared.type);
    if (type_is_class(type, CLASS_STRUCTURED_BUFFER) || type_is_class(type, CLASS_CONSTANT_BUFFER))
        return type->element;
    return resource->members || resource->block == BLOCK_PUSH_CONSTANT ? type : NULL;
}

static BufferKind kind_of(const Resource *resource, const Variable *variable)
{
    if (resource->block == BLOCK_SHADER_RECORD ||
        type_is_class(type_without_arrays(variable->declared.type), CLASS_STRUCTURED_BUFFER))
        return BUFFER_STORAGE;
    if (resource->block == BLOCK_PUSH_CONSTANT)
        return BUFFER_PUSHED;
    return resource->block == BLOCK_TEXTURE ? BUFFER_TEXTURE : BUFFER_CONSTANT;
}

static Rules rules_of(const Lowering *survey, BufferKind kind)
{
    static const BlockKind blocks[] = {
        [BUFFER_CONSTANT] = BLOCK_CONSTANT, [BUFFER_TEXTURE] = BLOCK_TEXTURE, [BUFFER_PUSHED] = BLOCK_PUSH_CONSTANT};
    if (kind == BUFFER_BYTES)
        return PACKED;
    return kind == BUFFER_STORAGE ? storage_rules(survey->options) : block_rules(survey->options, blocks[kind]);
}

static Bytes bytes_of(const Placed *member)
{
    return (Bytes){member->offset, member->end - member->offset};
}

UniformPlacement placement_of_uniform(Lowering *survey, const Variable *variable)
{
    const Resource *resource = resource_of(survey, variable);
    if (!resource)
        return (UniformPlacement){0};
    UniformPlacement placement = {.slot = slot_of(resource),
                                  .counter = slot_of(resource->counter),
                                  .is_push_constant = resource->block == BLOCK_PUSH_CONSTANT};
    Rules rules = rules_of(survey, kind_of(resource, variable));
    if (resource->members) {
        StructLayout layout = measure_members(survey->types, resource->block, resource->members, rules);
        placement.bytes.size = layout.extent.size;
        if (variable->storage == STORAGE_UNIFORM) {
            placement.block = resource->declared->name;
            placement.bytes = bytes_of(&layout.members[survey->interface->homes[variable->index].member]);
        }
    } else if (stored_type(resource, variable)) {
        Extent extent = measure_type(survey->types, stored_type(resource, variable), rules);
        if (type_is_class(type_without_arrays(variable->declared.type), CLASS_STRUCTURED_BUFFER))
            placement.stride = measure_array(extent, 1, rules).stride;
        else
            placement.bytes.size = extent.size;
    }
    return placement;
}

static bool holds_struct(const Type *type, const Type *record)
{
    type = type_without_arrays(type);
    for (uint32_t i = 0; type->depth > record->depth && i < type->field_count; i++) {
        if (holds_struct(type->fields[i].declared.type, record))
            return true;
    }
    return type == record;
}

unsigned placement_buffer_kinds(const Lowering *survey, const Type *record)
{
    unsigned kinds = 0;
    FOR_ARRAY (i, &survey->program->uniforms) {
        const Variable *variable = survey->program->uniforms.items[i];
        const Resource *resource = variable->storage == STORAGE_UNIFORM ? resource_of(survey, variable) : NULL;
        const Type *stored = resource ? stored_type(resource, variable) : NULL;
        if (stored && holds_struct(stored, record))
            kinds |= 1u << kind_of(resource, variable);
    }
    return kinds;
}

Bytes placement_in_struct(Lowering *survey, BufferKind kind, const Type *record, const Field *field)
{
    const StructLayout *layout = measure_struct(survey->types, record, rules_of(survey, kind));
    return field ? bytes_of(&layout->members[field->member]) : (Bytes){0, layout->extent.size};
}
