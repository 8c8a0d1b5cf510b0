/* The SPIR-V variables of resources, each made at its first use, and the way from a part of a uniform to them.
 *
 * Vulkan has neither structs of descriptors nor arrays of arrays of them. So each field of a struct is a variable of
 * its own, and all the dimensions of an array make one.
 */
#include "codegen/lower/interface/resources.h"
#include "codegen/lower/interface/stages.h"
#include "codegen/lower/types/divergence.h"
#include "codegen/lower/types/images.h"
#include "codegen/lower/types/raw.h"

/* A place within a resource, on the way from the uniform to one descriptor. */
typedef struct Cursor {
    Resource *resource;
    const Declared *declared; /* the uniform, or the field that was entered last */
    const char *name;
    uint32_t binding_offset;
    const Type *type; /* what is left to index */
    IrValue index;    /* into the dimensions of `declared` that are behind, or 0 when none is */
    bool wants_counter;
    Location location;
} Cursor;

enum { MOST_COPIED_RESOURCES = 1 << 16 };

static IrValue load_at(Lowering *lowering, Cursor cursor, const Step *steps, uint32_t count);

/* ---- Variables ---- */

static SpvStorageClass block_storage(const Options *options, BlockKind kind)
{
    static const SpvStorageClass classes[] = {
        [BLOCK_CONSTANT] = SpvStorageClassUniform,
        [BLOCK_GLOBALS] = SpvStorageClassUniform,
        [BLOCK_PUSH_CONSTANT] = SpvStorageClassPushConstant,
        [BLOCK_SHADER_RECORD] = SpvStorageClassShaderRecordBufferKHR,
    };
    return kind == BLOCK_TEXTURE ? storage_buffer_class(options) : classes[kind];
}

/* A struct here is a push constant's. */
static bool is_struct_block(const Type *type)
{
    return type->kind == TYPE_STRUCT || type_is_class(type, CLASS_CONSTANT_BUFFER);
}

static bool is_combined_texture(const Type *object, const Declared *declared)
{
    return type_is_class(object, CLASS_TEXTURE) && !type_has_flag(object, OBJECT_COMBINED) &&
           attribute_find(declared->attributes, ATTRIBUTE_VK_COMBINED_IMAGE_SAMPLER);
}

/* The pointer type of a variable that holds one such object. */
static const IrType *descriptor_pointer(Lowering *lowering, const Resource *resource, const Declared *declared)
{
    IrModule *module = lowering->module;
    const Type *object = type_without_arrays(declared->type);
    if (is_struct_block(object)) {
        bool is_object = object->kind == TYPE_OBJECT;
        BlockKind kind = is_object && object->object->id == OBJECT_TextureBuffer ? BLOCK_TEXTURE : resource->block;
        const IrType *block = layout_struct_block(lowering->types, kind, is_object ? object->element : object);
        divergence_check_struct_block(lowering->types, kind, is_object ? object->element : object, resource->declared);
        return ir_type_pointer(module, block_storage(lowering->options, kind), block);
    }
    const IrType *type = type_is_class(object, CLASS_TEXTURE)
                             ? image_type(lowering->types, object, declared->attributes)
                             : ir_type(lowering, object);
    if (type_is_class(object, CLASS_STRUCTURED_BUFFER))
        divergence_check_structured_buffer(lowering->types, object->element, resource->declared);
    if (type_is_buffer(object))
        return type->kind == IR_STRUCT ? type->members[0].type : type;
    if (is_combined_texture(object, declared))
        type = ir_type_sampled_image(module, type);
    return ir_type_pointer(module, SpvStorageClassUniformConstant, type);
}

static const IrType *with_dimensions(Lowering *lowering, const IrType *element, const Type *type)
{
    if (type->kind != TYPE_ARRAY)
        return element;
    IrValue length = array_length(lowering->types, type);
    if (type->length)
        length = ir_constant_uint(lowering->module, binding_count(lowering->context, type));
    return ir_type_array(lowering->module, element, length);
}

static IrValue add_global(Lowering *lowering, Resource *resource, SpvStorageClass storage, const IrType *type,
                          const char *name, uint32_t flags)
{
    if (lowering->options->preserve_bindings && resource->kind != RESOURCE_STRUCT)
        flags |= IR_GLOBAL_KEEP;
    if (resource->block == BLOCK_SHADER_RECORD && !lowering->interface->has_ray_stage)
        diag_error(lowering->context, resource->declared->location, "only ray tracing shaders have a shader record");
    ResourceGlobal *global = ARENA_NEW(lowering->arena, ResourceGlobal);
    global->pointer = ir_global(lowering->module, storage, type, name, flags, resource->declared->location);
    global->next = resource->globals;
    resource->globals = global;
    if (resource->kind != RESOURCE_COUNTER)
        raw_describe(lowering->types, global->pointer, resource->declared);
    if (flags & IR_GLOBAL_VOLATILE)
        ir_decorate(lowering->module, global->pointer, SpvDecorationCoherent, NULL, 0);
    return global->pointer;
}

static uint32_t coherence(const Declared *declared)
{
    return declared->modifiers & MODIFIER_GLOBALLYCOHERENT ? IR_GLOBAL_VOLATILE : 0;
}

/* For -fspv-reflect: the type's name in lower case, then its arguments, as in `texture2d:<float4>`. */
static const char *user_type(Lowering *lowering, const Type *object)
{
    Text text = {0};
    for (const char *letter = object->object->name; *letter; letter++)
        text_printf(lowering->arena, &text, "%c", *letter >= 'A' && *letter <= 'Z' ? *letter - 'A' + 'a' : *letter);
    if (object->element) {
        text_printf(lowering->arena, &text, ":<%s", type_spelling(lowering->context, object->element));
        text_printf(lowering->arena, &text, object->length ? ",%u>" : ">", object->length);
    }
    return text.items;
}

static IrValue add_object(Lowering *lowering, Resource *resource, const Declared *declared, const char *name)
{
    IrModule *module = lowering->module;
    const Type *object = type_without_arrays(declared->type);
    const IrType *pointer = descriptor_pointer(lowering, resource, declared);
    uint32_t flags = type_has_flag(object, OBJECT_WRITABLE) ? coherence(declared) : IR_GLOBAL_READ_ONLY;
    const IrType *type = with_dimensions(lowering, pointer->element, declared->type);
    IrValue global = add_global(lowering, resource, pointer->storage, type, name, flags);

    const Attribute *attachment = attribute_find(declared->attributes, ATTRIBUTE_VK_INPUT_ATTACHMENT_INDEX);
    if (attachment)
        ir_decorate(module, global, SpvDecorationInputAttachmentIndex, &(uint32_t){attachment->integers[0]}, 1);
    if (type_is_class(object, CLASS_TEXTURE))
        image_check_target(lowering->types, object, resource->declared->location);
    if (type_is_class(object, CLASS_TEXTURE) && object->element->is_relaxed)
        ir_decorate(module, global, SpvDecorationRelaxedPrecision, NULL, 0);
    if (lowering->options->reflect_decorations && object->kind == TYPE_OBJECT && !type_is_class(object, CLASS_SAMPLER))
        ir_decorate_string(module, global, SpvDecorationUserTypeGOOGLE, user_type(lowering, object));
    return global;
}

static IrValue add_counter(Lowering *lowering, Resource *counter, const Declared *buffer, const char *name)
{
    const IrType *type = with_dimensions(lowering, counter_block_type(lowering->types), buffer->type);
    return add_global(lowering, counter, storage_buffer_class(lowering->options), type,
                      text_format(lowering->arena, "counter.var.%s", name), coherence(buffer));
}

static IrValue block_global(Lowering *lowering, Resource *block)
{
    if (block->globals)
        return block->globals->pointer;
    const char *name = block->declared->name->text;
    const IrType *type = layout_block(lowering->types, block->block, name, block->members);
    divergence_check_block(lowering->types, block->block, block->members);
    SpvStorageClass storage = block_storage(lowering->options, block->block);
    IrValue global = add_global(lowering, block, storage, type, name, IR_GLOBAL_READ_ONLY);
    if (lowering->options->reflect_decorations && block->block != BLOCK_GLOBALS) {
        ir_decorate_string(lowering->module, global, SpvDecorationUserTypeGOOGLE,
                           block->block == BLOCK_TEXTURE ? "tbuffer" : "cbuffer");
    }
    return global;
}

static uint32_t *global_slot(Lowering *lowering, const Resource *resource, uint32_t first, uint32_t second)
{
    uint32_t key[] = {resource->index, first, second};
    return &word_map_entry(lowering->arena, &lowering->interface->resource_globals, key, COUNT(key))->number;
}

/* The variable that holds the cursor's object, or array of objects. */
static IrValue object_global(Lowering *lowering, const Cursor *cursor)
{
    Resource *resource = cursor->resource;
    interlock_note_use(lowering, type_without_arrays(cursor->declared->type));
    if (resource->kind == RESOURCE_OBJECT && resource->globals)
        return resource->globals->pointer;
    uint32_t *slot = global_slot(lowering, resource, cursor->binding_offset, 0);
    if (!*slot) {
        *slot = add_object(lowering, resource, cursor->declared, cursor->name);
        resource->globals->binding_offset = cursor->binding_offset;
    }
    return *slot;
}

static IrValue counter_global(Lowering *lowering, const Cursor *cursor)
{
    Resource *counter = resource_counter(lowering, cursor->resource);
    if (counter->globals)
        return counter->globals->pointer;
    IrValue buffer = object_global(lowering, cursor);
    IrValue global = add_counter(lowering, counter, cursor->declared, cursor->name);
    /* Flattening replaces an array by its elements, and would leave the decoration naming nothing. */
    bool is_flattened = lowering->options->flatten_resource_arrays && cursor->declared->type->kind == TYPE_ARRAY;
    if (lowering->options->reflect_decorations && !is_flattened)
        ir_decorate_id(lowering->module, buffer, SpvDecorationCounterBuffer, global);
    return global;
}

static Cursor cursor_at(Resource *resource, Location location)
{
    const Declared *declared = resource->declared;
    return (Cursor){.resource = resource,
                    .declared = declared,
                    .name = declared->name->text,
                    .type = declared->type,
                    .location = location};
}

/* ---- Following steps ---- */

static IrValue as_unsigned(Lowering *lowering, IrValue index)
{
    const IrType *type = ir_type_int(lowering->module, 32, false);
    if (ir_type_of(lowering->module, index) == type)
        return index;
    return ir_emit(lowering->builder, SpvOpBitcast, type, IR_LIST(index));
}

/* The index `outer * length + inner`. */
static IrValue join_indices(Lowering *lowering, IrValue outer, uint32_t length, IrValue inner)
{
    IrModule *module = lowering->module;
    uint64_t outer_bits, inner_bits;
    if (ir_constant_bits(module, outer, &outer_bits) && ir_constant_bits(module, inner, &inner_bits))
        return ir_constant_uint(module, (uint32_t)(outer_bits * length + inner_bits));
    const IrType *type = ir_type_int(module, 32, false);
    IrValue first = ir_emit(lowering->builder, SpvOpIMul, type,
                            IR_LIST(as_unsigned(lowering, outer), ir_constant_uint(module, length)));
    return ir_emit(lowering->builder, SpvOpIAdd, type, IR_LIST(first, as_unsigned(lowering, inner)));
}

static Cursor enter_element(Lowering *lowering, Cursor cursor, IrValue index)
{
    cursor.index = cursor.index ? join_indices(lowering, cursor.index, cursor.type->length, index) : index;
    cursor.type = cursor.type->element;
    return cursor;
}

/* The cursor's index, if it has one, is a constant. */
static Cursor enter_field(Lowering *lowering, Cursor cursor, const Field *field)
{
    uint64_t element;
    if (cursor.index && ir_constant_bits(lowering->module, cursor.index, &element)) {
        cursor.binding_offset += (uint32_t)element * cursor.type->leaf_count;
        cursor.name = text_format(lowering->arena, "%s[%u]", cursor.name, (unsigned)element);
    }
    for (const Field *earlier = cursor.type->fields; earlier < field; earlier++)
        cursor.binding_offset += earlier->declared.type->leaf_count;
    if (field->declared.name)
        cursor.name = text_format(lowering->arena, "%s.%s", cursor.name, field->declared.name->text);
    else
        cursor.name = text_format(lowering->arena, "%s.%u", cursor.name, field->member);
    cursor.declared = &field->declared;
    cursor.type = field->declared.type;
    cursor.index = 0;
    return cursor;
}

static bool is_split(const Cursor *cursor)
{
    return cursor->type->kind == TYPE_STRUCT && cursor->resource->kind == RESOURCE_STRUCT;
}

/* Whether the cursor is at an element of an array of structs that only the running shader knows. */
static bool needs_choice(const Lowering *lowering, const Cursor *cursor)
{
    uint64_t element;
    return is_split(cursor) && cursor->index && !ir_constant_bits(lowering->module, cursor->index, &element);
}

/* Follows steps until they reach a descriptor, or need a choice. Returns how many it took. */
static uint32_t advance(Lowering *lowering, Cursor *cursor, const Step *steps, uint32_t count)
{
    uint32_t taken = 0;
    for (; taken < count; taken++) {
        if (cursor->type->kind == TYPE_ARRAY)
            *cursor = enter_element(lowering, *cursor, steps[taken].index);
        else if (is_split(cursor) && !needs_choice(lowering, cursor))
            *cursor = enter_field(lowering, *cursor, steps[taken].field);
        else
            break;
    }
    return taken;
}

static IrValue element_of(Lowering *lowering, IrValue global, IrValue index)
{
    return index ? ir_access(lowering->builder, global, index) : global;
}

static IrValue follow(Lowering *lowering, IrValue pointer, const Step *steps, uint32_t count)
{
    for (uint32_t i = 0; i < count; i++) {
        IrValue index =
            steps[i].field ? ir_constant_int(lowering->module, (int32_t)steps[i].field->member) : steps[i].index;
        pointer = ir_access(lowering->builder, pointer, index);
    }
    return pointer;
}

/* ---- -fspv-preserve-bindings ---- */

static void declare_fields(Lowering *lowering, Cursor cursor)
{
    const Type *type = cursor.type;
    context_check_stack(lowering->context, 0);
    if (type_without_arrays(type)->kind == TYPE_OBJECT) {
        ir_keep_global(lowering->module, object_global(lowering, &cursor));
        return;
    }
    for (uint32_t i = 0; type->leaf_count && type->kind == TYPE_ARRAY && i < type->length; i++)
        declare_fields(lowering, enter_element(lowering, cursor, ir_constant_uint(lowering->module, i)));
    for (uint32_t i = 0; type->leaf_count && type->kind == TYPE_STRUCT && i < type->field_count; i++)
        declare_fields(lowering, enter_field(lowering, cursor, &type->fields[i]));
}

void resources_declare_all(Lowering *lowering)
{
    /* DXC keeps the unused fields of a struct that is in use, but only where entry points list their resources. */
    bool keeps_fields = lowering->options->target >= TARGET_VULKAN_1_1_SPIRV_1_4;
    FOR_ARRAY (i, &lowering->interface->resources) {
        Resource *resource = lowering->interface->resources.items[i];
        Cursor cursor = cursor_at(resource, 0);
        if (resource->kind == RESOURCE_BLOCK)
            block_global(lowering, resource);
        else if (resource->kind == RESOURCE_OBJECT)
            object_global(lowering, &cursor);
        else if (resource->kind == RESOURCE_STRUCT && resource->globals && keeps_fields)
            declare_fields(lowering, cursor);
        if (resource->counter)
            counter_global(lowering, &cursor);
    }
}

/* ---- Loading ---- */

static IrValue join_counter(Lowering *lowering, const Type *type, IrValue buffer, IrValue counter)
{
    return ir_emit(lowering->builder, SpvOpCompositeConstruct, ir_type(lowering, type), IR_LIST(buffer, counter));
}

static IrValue load_descriptor(Lowering *lowering, const Cursor *cursor, const Step *steps, uint32_t count)
{
    IrValue pointer = element_of(lowering, object_global(lowering, cursor), cursor->index);
    if (type_is_buffer(cursor->type)) {
        if (!cursor->wants_counter || !type_has_flag(cursor->type, OBJECT_COUNTER))
            return pointer;
        IrValue counter = element_of(lowering, counter_global(lowering, cursor), cursor->index);
        return join_counter(lowering, cursor->type, pointer, counter);
    }
    IrValue value = ir_load(lowering->builder, follow(lowering, pointer, steps, count));
    if (!is_combined_texture(cursor->type, cursor->declared))
        return value;
    return ir_emit(lowering->builder, SpvOpImage, ir_type_of(lowering->module, value)->element, IR_LIST(value));
}

static IrValue load_composite(Lowering *lowering, const Cursor *cursor)
{
    const Type *type = cursor->type;
    bool is_array = type->kind == TYPE_ARRAY;
    if ((is_array && !type->length) || type->leaf_count > MOST_COPIED_RESOURCES) {
        diag_error(lowering->context, cursor->location,
                   "'%s' can be copied only if it has a fixed number of resources, up to %d", cursor->name,
                   MOST_COPIED_RESOURCES);
        return ir_undefined(lowering->module, ir_type(lowering, type));
    }
    uint32_t count = is_array ? type->length : type->field_count;
    IrValue *parts = ARENA_ARRAY(lowering->arena, IrValue, count);
    for (uint32_t i = 0; i < count; i++) {
        Step step =
            is_array ? (Step){.index = ir_constant_uint(lowering->module, i)} : (Step){.field = &type->fields[i]};
        parts[i] = load_at(lowering, *cursor, &step, 1);
    }
    return ir_emit(lowering->builder, SpvOpCompositeConstruct, ir_type(lowering, type), parts, count);
}

/* Chooses among the variables of all the elements. The choice is legal only if optimization comes to know the index. */
static IrValue load_chosen(Lowering *lowering, Cursor cursor, const Step *steps, uint32_t count)
{
    IrModule *module = lowering->module;
    IrBuilder *builder = lowering->builder;
    IrValue index = as_unsigned(lowering, cursor.index);
    cursor.index = ir_constant_uint(module, 0);
    IrValue first = load_at(lowering, cursor, steps, count);
    IrValue chosen = ir_local(builder, ir_type_of(module, first), NULL);
    ir_store(builder, chosen, first);
    for (uint32_t i = 1; i < cursor.declared->type->leaf_count / MAXIMUM(cursor.type->leaf_count, 1); i++) {
        cursor.index = ir_constant_uint(module, i);
        IrValue matches = ir_emit(builder, SpvOpIEqual, ir_type_simple(module, IR_BOOL), IR_LIST(index, cursor.index));
        ir_begin_if(builder, matches, SpvSelectionControlMaskNone);
        ir_store(builder, chosen, load_at(lowering, cursor, steps, count));
        ir_end_if(builder);
    }
    return ir_load(builder, chosen);
}

static IrValue load_at(Lowering *lowering, Cursor cursor, const Step *steps, uint32_t count)
{
    context_check_stack(lowering->context, cursor.location);
    uint32_t taken = advance(lowering, &cursor, steps, count);
    if (needs_choice(lowering, &cursor))
        return load_chosen(lowering, cursor, steps + taken, count - taken);
    if (cursor.type->kind == TYPE_ARRAY || is_split(&cursor))
        return load_composite(lowering, &cursor);
    return load_descriptor(lowering, &cursor, steps + taken, count - taken);
}

static bool is_misplaced_subpass_input(const Lowering *lowering, const Part *part)
{
    return type_is_subpass_input(type_without_arrays(part->type)) &&
           (!lowering->entry || lowering->entry->stage != STAGE_PIXEL);
}

/* A library may have ray tracing shaders beside others. */
static void check_shader_record(Lowering *lowering, const Resource *resource)
{
    if (resource->block == BLOCK_SHADER_RECORD && lowering->entry && !stage_info(lowering->entry->stage)->is_ray_stage)
        ir_refuse(lowering->builder, NULL, "only ray tracing shaders have a shader record");
}

static IrValue load_part(Lowering *lowering, const Part *part, bool wants_counter)
{
    Resource *resource = lowering->interface->homes[part->variable->index].resource;
    if (resource)
        check_shader_record(lowering, resource);
    bool is_misplaced = is_misplaced_subpass_input(lowering, part);
    if (is_misplaced)
        ir_refuse(lowering->builder, NULL, "only a pixel shader can read a subpass input");
    if (!resource || is_misplaced)
        return ir_undefined(lowering->module, ir_type(lowering, part->type));
    if (resource->members)
        return ir_load(lowering->builder, uniform_pointer(lowering, part));
    Cursor cursor = cursor_at(resource, part->location);
    cursor.wants_counter = wants_counter;
    return load_at(lowering, cursor, part->steps, part->step_count);
}

IrValue uniform_load(Lowering *lowering, const Part *part)
{
    return load_part(lowering, part, true);
}

IrValue interface_buffer(Lowering *lowering, const Part *part)
{
    return load_part(lowering, part, false);
}

/* Whether a load through a pointer to what the cursor is at gives its value. */
static bool is_addressable(const Lowering *lowering, const Cursor *cursor)
{
    const Type *type = cursor->type, *object = type_without_arrays(type);
    if (type_is_buffer(object) || is_combined_texture(object, cursor->declared))
        return false;
    if (type->kind != TYPE_ARRAY)
        return !is_split(cursor) && !needs_choice(lowering, cursor);
    return !cursor->index && type->element == object && !is_struct_block(object);
}

IrValue uniform_pointer(Lowering *lowering, const Part *part)
{
    const Home *home = &lowering->interface->homes[part->variable->index];
    if (!home->resource || is_misplaced_subpass_input(lowering, part))
        return 0;
    check_shader_record(lowering, home->resource);
    if (home->resource->members) {
        IrValue block = block_global(lowering, home->resource);
        IrValue member = ir_access(lowering->builder, block, ir_constant_int(lowering->module, (int32_t)home->member));
        return follow(lowering, member, part->steps, part->step_count);
    }
    if (type_is_buffer(type_without_arrays(part->type)))
        return 0;
    Cursor cursor = cursor_at(home->resource, part->location);
    uint32_t taken = advance(lowering, &cursor, part->steps, part->step_count);
    if (!is_addressable(lowering, &cursor))
        return 0;
    IrValue pointer = element_of(lowering, object_global(lowering, &cursor), cursor.index);
    return follow(lowering, pointer, part->steps + taken, part->step_count - taken);
}

/* ---- Descriptor heaps ---- */

static Resource *heap_resource(Lowering *lowering, Heap heap, Location location)
{
    Resource **resource = &lowering->interface->heaps[heap];
    if (!*resource) {
        Declared *declared = ARENA_NEW(lowering->arena, Declared);
        const char *name = heap == HEAP_SAMPLERS ? "SamplerDescriptorHeap" : "ResourceDescriptorHeap";
        *declared = (Declared){.name = context_name(lowering->context, name), .location = location};
        *resource = resource_add(lowering, RESOURCE_HEAP, declared);
    }
    return *resource;
}

IrValue interface_heap_load(Lowering *lowering, Heap which, const Type *type, IrValue index, bool is_coherent,
                            Location location)
{
    Resource *heap = heap_resource(lowering, which, location);
    const char *name = heap->declared->name->text;
    Declared array = {.type = type_array(lowering->program->types, type, 0)};
    if (is_coherent && type_has_flag(type, OBJECT_WRITABLE))
        array.modifiers = MODIFIER_GLOBALLYCOHERENT;

    interlock_note_use(lowering, type);
    uint32_t *global = global_slot(lowering, heap, type->index, coherence(&array));
    if (!*global)
        *global = add_object(lowering, heap, &array, name);
    IrValue pointer = ir_access(lowering->builder, *global, index);
    if (!type_is_buffer(type))
        return ir_load(lowering->builder, pointer);
    if (!type_has_flag(type, OBJECT_COUNTER))
        return pointer;

    Resource *counters = heap_resource(lowering, HEAP_COUNTERS, location);
    if (!counters->globals)
        add_counter(lowering, counters, &(Declared){.type = array.type}, name);
    return join_counter(lowering, type, pointer, ir_access(lowering->builder, counters->globals->pointer, index));
}
