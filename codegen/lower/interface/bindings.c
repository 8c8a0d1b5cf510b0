/* Descriptor sets and binding numbers.
 *
 * What the source or the command line fixes comes first. Every other resource, used or not, then takes the lowest free
 * numbers of its set, in order of declaration, and the descriptor heaps come last.
 */
#include "codegen/lower/interface/resources.h"

#include <string.h>

/* Bindings `first` to `end - 1`, each with its set in the upper half. */
typedef struct Span {
    uint64_t first, end;
} Span;

typedef struct Binder {
    Lowering *lowering;
    const Options *options;
    ARRAY(Span) taken; /* ascending; no two touch */
} Binder;

uint32_t binding_count(Context *context, const Type *type)
{
    context_check_stack(context, 0);
    if (type->kind == TYPE_ARRAY && !type->length)
        return binding_count(context, type->element);
    return MAXIMUM(type->leaf_count, 1);
}

/* ---- The numbers in use ---- */

static uint64_t position(uint32_t set, uint32_t binding)
{
    return (uint64_t)set << 32 | binding;
}

/* The index of the first span that ends at or after `at`. */
static uint32_t find_span(const Binder *binder, uint64_t at)
{
    uint32_t low = 0, high = binder->taken.count;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (binder->taken.items[middle].end < at)
            low = middle + 1;
        else
            high = middle;
    }
    return low;
}

static void take(Binder *binder, Span span)
{
    ARRAY_RESERVE(binder->lowering->arena, &binder->taken, (size_t)binder->taken.count + 1);
    Span *spans = binder->taken.items;
    uint32_t first = find_span(binder, span.first), after = first;
    for (; after < binder->taken.count && spans[after].first <= span.end; after++)
        span = (Span){MINIMUM(span.first, spans[after].first), MAXIMUM(span.end, spans[after].end)};
    memmove(&spans[first + 1], &spans[after], (binder->taken.count - after) * sizeof(Span));
    spans[first] = span;
    binder->taken.count += first + 1 - after;
}

static uint32_t first_free(const Binder *binder, uint32_t set, uint32_t from, uint32_t count)
{
    uint64_t at = position(set, from);
    for (uint32_t i = find_span(binder, at); i < binder->taken.count && binder->taken.items[i].first < at + count; i++)
        at = binder->taken.items[i].end;
    return (uint32_t)at;
}

static uint32_t bindings_taken(const Binder *binder, const Resource *resource)
{
    const Lowering *lowering = binder->lowering;
    if (!lowering->interface->arrays_take_many_bindings || !resource->declared->type || resource->members)
        return 1;
    if (resource->kind == RESOURCE_COUNTER && !binder->options->flatten_resource_arrays)
        return 1;
    return binding_count(lowering->context, resource->declared->type);
}

static void bind(Binder *binder, Resource *resource, uint32_t set, uint32_t binding)
{
    resource->set = set;
    resource->binding = binding;
    resource->is_bound = true;
    take(binder, (Span){position(set, binding), position(set, binding) + bindings_taken(binder, resource)});
}

/* ---- What a declaration asks for ---- */

static bool is_combined(const Resource *resource)
{
    return attribute_find(resource->declared->attributes, ATTRIBUTE_VK_COMBINED_IMAGE_SAMPLER);
}

static uint32_t declared_set(const Options *options, const Declared *declared)
{
    const Attribute *binding = attribute_find(declared->attributes, ATTRIBUTE_VK_BINDING);
    if (binding)
        return binding->argument_count > 1 ? (uint32_t)binding->integers[1] : options->default_space;
    const AstAnnotation *place = annotation_find(declared, AST_REGISTER);
    return place && place->has_space ? place->space : options->default_space;
}

/* The last flag for the space wins, and one for all spaces yields to it. */
static uint32_t shift(const Options *options, char register_class, uint32_t set)
{
    const BindingShift *found = NULL;
    FOR_ARRAY (i, &options->shifts) {
        const BindingShift *candidate = &options->shifts.items[i];
        bool applies = candidate->all_spaces ? !found || found->all_spaces : candidate->space == set;
        if (candidate->register_class == register_class && applies)
            found = candidate;
    }
    return found ? (uint32_t)found->amount : 0;
}

/* The class whose shift -fvk-auto-shift-bindings applies, or 0 where DXC applies none. */
static char implied_register_class(const Resource *resource)
{
    if (resource->kind == RESOURCE_BLOCK)
        return resource->block == BLOCK_TEXTURE ? 't' : 'b';
    if (resource->kind != RESOURCE_OBJECT)
        return 0;
    const Type *object = type_without_arrays(resource->declared->type);
    if (type_is_class(object, CLASS_SAMPLER))
        return 's';
    if (type_is_class(object, CLASS_CONSTANT_BUFFER))
        return resource->block == BLOCK_TEXTURE ? 0 : 'b';
    if (type_is_class(object, CLASS_ACCELERATION_STRUCTURE) || type_is_subpass_input(object))
        return 0;
    return type_has_flag(object, OBJECT_WRITABLE) ? 'u' : 't';
}

/* ---- Numbering ---- */

static void bind_explicitly(Binder *binder, Resource *resource)
{
    const Declared *declared = resource->declared;
    bool is_counter = resource->kind == RESOURCE_COUNTER;
    const Attribute *attribute =
        attribute_find(declared->attributes, is_counter ? ATTRIBUTE_VK_COUNTER_BINDING : ATTRIBUTE_VK_BINDING);
    const AstAnnotation *place = annotation_find(declared, AST_REGISTER);
    uint32_t set = declared_set(binder->options, declared);
    if (attribute) {
        bind(binder, resource, set, (uint32_t)attribute->integers[0]);
    } else if (place && place->register_class && !is_counter) {
        char register_class = (char)(is_combined(resource) ? 't' : place->register_class);
        bind(binder, resource, set, place->number + shift(binder->options, register_class, set));
    }
}

static void bind_automatically(Binder *binder, Resource *resource)
{
    const Options *options = binder->options;
    if (resource->block == BLOCK_GLOBALS && options->globals_slot.given) {
        resource->set = options->globals_slot.set;
        resource->binding = options->globals_slot.binding;
        resource->is_bound = true;
        return;
    }
    uint32_t set = declared_set(options, resource->declared);
    uint32_t from = options->auto_shift_bindings ? shift(options, implied_register_class(resource), set) : 0;
    bind(binder, resource, set, first_free(binder, set, from, bindings_taken(binder, resource)));
}

/* With -fvk-bind-register, the command line places everything. */
static void bind_by_register(Binder *binder, Resource *resource)
{
    const Options *options = binder->options;
    const Declared *declared = resource->declared;
    Context *context = binder->lowering->context;
    const AstAnnotation *place = annotation_find(declared, AST_REGISTER);
    if (resource->block == BLOCK_GLOBALS) {
        if (!options->globals_slot.given)
            diag_error(context, declared->location, "with -fvk-bind-register, $Globals needs -fvk-bind-globals");
        return;
    }
    if (resource->kind == RESOURCE_COUNTER) {
        diag_error(context, declared->location, "-fvk-bind-register cannot place the counter of '%s'",
                   declared->name->text);
        return;
    }
    if (!place || !place->register_class) {
        diag_error(context, declared->location, "with -fvk-bind-register, '%s' needs a register", declared->name->text);
        return;
    }
    uint32_t space = place->has_space ? place->space : options->default_space;
    FOR_ARRAY (i, &options->register_bindings) {
        const RegisterBinding *given = &options->register_bindings.items[i];
        if (given->register_class == place->register_class && given->number == place->number && given->space == space) {
            bind(binder, resource, given->slot.set, given->slot.binding);
            return;
        }
    }
    diag_error(context, declared->location, "no -fvk-bind-register names register %c%u of space %u",
               place->register_class, place->number, space);
}

/* A heap's number is kept free even if the shader does not use the heap. */
static void bind_heap_explicitly(Binder *binder, Heap heap, BindingSlot slot)
{
    Resource *resource = binder->lowering->interface->heaps[heap];
    if (slot.given && resource)
        bind(binder, resource, slot.set, slot.binding);
    else if (slot.given)
        take(binder, (Span){position(slot.set, slot.binding), position(slot.set, slot.binding) + 1});
}

static void bind_remaining_heaps(Binder *binder)
{
    Resource *const *heaps = binder->lowering->interface->heaps;
    for (int heap = 0; heap < HEAP_COUNT; heap++) {
        if (heaps[heap] && !heaps[heap]->is_bound)
            bind(binder, heaps[heap], 0, first_free(binder, 0, 0, 1));
    }
}

/* ---- The result ---- */

/* Of resources that the shader uses: `register(t0)` and `register(s0)` are apart in Direct3D, and collide here. */
static void warn_of_overlap(Lowering *lowering, WordMap *users, Resource *resource, uint32_t binding)
{
    uint32_t key[] = {resource->set, binding};
    WordMapValue *user = word_map_entry(lowering->arena, users, key, COUNT(key));
    const Resource *other = user->pointer;
    if (!other) {
        user->pointer = resource;
    } else if (other != resource && !(is_combined(other) && is_combined(resource))) {
        diag_warning(lowering->context, WARNING_BINDING_OVERLAP, resource->declared->location,
                     "'%s' shares binding %u of set %u with '%s'", resource->declared->name->text, binding,
                     resource->set, other->declared->name->text);
        diag_note(lowering->context, other->declared->location, "'%s' is declared here", other->declared->name->text);
    }
}

static void decorate_globals(Lowering *lowering)
{
    WordMap users = {0};
    FOR_ARRAY (i, &lowering->interface->resources) {
        Resource *resource = lowering->interface->resources.items[i];
        FOR_LIST (const ResourceGlobal, global, resource->is_bound ? resource->globals : NULL) {
            uint32_t binding = resource->binding + global->binding_offset;
            ir_decorate(lowering->module, global->pointer, SpvDecorationDescriptorSet, &resource->set, 1);
            ir_decorate(lowering->module, global->pointer, SpvDecorationBinding, &binding, 1);
            warn_of_overlap(lowering, &users, resource, binding);
        }
    }
}

static void bind_the_rest(Binder *binder, void (*bind_one)(Binder *, Resource *))
{
    FOR_ARRAY (i, &binder->lowering->interface->resources) {
        Resource *resource = binder->lowering->interface->resources.items[i];
        if (!resource->is_bound && resource->kind != RESOURCE_HEAP && resource_takes_binding(resource))
            bind_one(binder, resource);
    }
}

void bindings_assign(Lowering *lowering)
{
    const Options *options = lowering->options;
    Binder binder = {.lowering = lowering, .options = options};
    bind_heap_explicitly(&binder, HEAP_RESOURCES, options->resource_heap_slot);
    bind_heap_explicitly(&binder, HEAP_SAMPLERS, options->sampler_heap_slot);
    bind_heap_explicitly(&binder, HEAP_COUNTERS, options->counter_heap_slot);
    bind_the_rest(&binder, options->register_bindings.count ? bind_by_register : bind_explicitly);
    bind_the_rest(&binder, bind_automatically);
    bind_remaining_heaps(&binder);
    decorate_globals(lowering);
}
