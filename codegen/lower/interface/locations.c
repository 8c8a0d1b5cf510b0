/* The locations of an entry point's inputs, or of its outputs: all explicit, or else all automatic. */
#include "codegen/lower/interface/signature.h"
#include "codegen/lower/types/raw.h"

#include <stdlib.h>
#include <string.h>

typedef struct Slot {
    const StageVariable *variable;
    const Attribute *explicit;
    uint32_t order; /* of declaration */
    uint64_t first, count;
    uint32_t component, blend_index;
} Slot;

enum { MOST_LOCATIONS = 1 << 24, MOST_PACKED_COMPONENTS = 256, LOCATION_COMPONENTS = 4 };

/* A location holds four 32-bit components. */
static uint64_t location_count(Context *context, const Type *type)
{
    context_check_stack(context, 0);
    uint64_t count = 0;
    if (type->kind == TYPE_ARRAY) {
        count = location_count(context, type->element) * type->length;
    } else if (type->kind == TYPE_STRUCT) {
        for (uint32_t i = 0; type->leaf_count && i < type->field_count; i++)
            count += field_is_first(&type->fields[i]) ? location_count(context, type->fields[i].declared.type) : 0;
    } else if (type->kind == TYPE_SPIRV) {
        count = MAXIMUM((type->packing.size + 15) / 16, 1);
    } else {
        uint32_t vectors = type->columns > 1 ? type->rows : 1;
        count = (uint64_t)vectors * ((type_components(type) / vectors * MAXIMUM(type->width, 32) + 127) / 128);
    }
    return MINIMUM(count, MOST_LOCATIONS);
}

static int compare_semantics(const void *left, const void *right)
{
    const Slot *a = left, *b = right;
    int order = strcmp(a->variable->semantic.text, b->variable->semantic.text);
    return order ? order : (a->order > b->order) - (a->order < b->order);
}

/* A hull shader's outputs and a domain shader's inputs come from several declarations, in any order, and must match. */
static bool is_alphabetical(const Lowering *lowering, bool of_inputs)
{
    return lowering->options->alphabetical_stage_io ||
           lowering->entry->stage == (of_inputs ? STAGE_DOMAIN : STAGE_HULL);
}

static void check_slot(Context *context, const Slot *slots, uint32_t index)
{
    const Slot *slot = &slots[index];
    Location location = slot->explicit ? slot->explicit->location : slot->variable->semantic.location;
    if (slot->first >= MOST_LOCATIONS) {
        diag_error(context, location, "the location of '%s' is out of range", slot->variable->semantic.text);
        return;
    }
    for (const Slot *other = slots; other < slot; other++) {
        if (other->blend_index != slot->blend_index || other->first >= slot->first + slot->count ||
            slot->first >= other->first + other->count)
            continue;
        diag_error(context, location, "location %u is already taken by '%s'",
                   (unsigned)MAXIMUM(slot->first, other->first), other->variable->semantic.text);
        diag_note(context, other->variable->declared->location, "'%s' is declared here",
                  other->variable->semantic.text);
        return;
    }
}

static void decorate(IrModule *module, const Slot *slot)
{
    const StageVariable *variable = slot->variable;
    FOR_ARRAY (i, &variable->pointers) {
        IrValue pointer = variable->pointers.items[i];
        uint32_t location = (uint32_t)(slot->first + i * (slot->count / variable->pointers.count));
        ir_decorate(module, pointer, SpvDecorationLocation, &location, 1);
        if (slot->component || (variable->is_split && slot->count == variable->pointers.count))
            ir_decorate(module, pointer, SpvDecorationComponent, &slot->component, 1);
        if (attribute_find(variable->declared->attributes, ATTRIBUTE_VK_INDEX))
            ir_decorate(module, pointer, SpvDecorationIndex, &slot->blend_index, 1);
    }
}

static void assign(Lowering *lowering, Slot *slots, uint32_t count)
{
    uint64_t next = 0;
    for (uint32_t i = 0; i < count; i++) {
        Slot *slot = &slots[i];
        const StageVariable *variable = slot->variable;
        if (slot->explicit)
            slot->first = (uint64_t)slot->explicit->integers[0];
        else
            slot->first = variable->port == PORT_PIXEL_OUT ? variable->semantic.index : next;
        next = slot->first + slot->count;
        const Attribute *blend = attribute_find(variable->declared->attributes, ATTRIBUTE_VK_INDEX);
        slot->blend_index = blend ? (uint32_t)blend->integers[0] : 0;
        check_slot(lowering->context, slots, i);
        decorate(lowering->module, slot);
    }
}

/* ---- -pack-optimized ---- */

static bool is_packed_port(const Lowering *lowering, Port port)
{
    return lowering->options->pack_stage_io && port != PORT_VERTEX_IN && port != PORT_PIXEL_OUT;
}

bool locations_are_packed(const Lowering *lowering, const StageVariable *variable)
{
    const Type *type = variable->stored;
    /* A mesh shader writes parts of its outputs in place, so they cannot be split. */
    if (lowering->entry->stage == STAGE_MESH && vector_group_size(type))
        return false;
    return variable->meaning.builtin == NO_BUILTIN && is_packed_port(lowering, variable->port) &&
           !attribute_find(variable->declared->attributes, ATTRIBUTE_VK_LOCATION) &&
           type_is_numeric(type_without_arrays(type)) && type->leaf_count <= MOST_PACKED_COMPONENTS;
}

/* Takes the first run of locations in use that all have room, or else new ones. `used` counts the components taken in
 * each. */
static void pack(Lowering *lowering, Slot *slot, Words *used)
{
    const Type *number = type_without_arrays(slot->variable->stored);
    uint32_t size = number->width == 64 ? 2 : 1;
    uint32_t needed =
        MINIMUM(size * (vector_group_size(number) ? number->columns : number->leaf_count), LOCATION_COMPONENTS);
    ARRAY_RESERVE(lowering->arena, used, used->count + slot->count);
    for (;; slot->first++) {
        if (slot->first + slot->count > used->count)
            slot->first = used->count;
        slot->component = 0;
        for (uint64_t i = slot->first; i < slot->first + slot->count; i++)
            slot->component = MAXIMUM(slot->component, (used->items[i] + size - 1) / size * size);
        if (slot->component + needed <= LOCATION_COMPONENTS)
            break;
    }
    for (uint64_t i = slot->first; i < slot->first + slot->count; i++)
        used->items[i] = slot->component + needed;
    used->count = (uint32_t)MAXIMUM(used->count, slot->first + slot->count);
    decorate(lowering->module, slot);
}

/* A patch's constants come before its control points. */
static void assign_packed(Lowering *lowering, Slot *slots, uint32_t count)
{
    Words used = {0};
    for (int per_vertex = 0; per_vertex < 2; per_vertex++) {
        for (Slot *slot = slots; slot < slots + count; slot++) {
            const StageVariable *variable = slot->variable;
            if ((variable->vertex_count != 0) != per_vertex)
                continue;
            if (locations_are_packed(lowering, variable))
                pack(lowering, slot, &used);
            else
                diag_error(lowering->context, variable->declared->location, "-pack-optimized cannot pack '%s'",
                           variable->semantic.text);
        }
    }
}

/* ---- Choosing the rule ---- */

static void report_partial(Context *context, const Slot *slots, bool of_inputs)
{
    const Slot *with = slots, *without = slots;
    while (!with->explicit)
        with++;
    while (without->explicit)
        without++;
    diag_error(context, with->explicit->location, "if one %s has a 'vk::location', all must have one",
               of_inputs ? "input" : "output");
    diag_note(context, without->variable->declared->location, "'%s' has none", without->variable->semantic.text);
}

void locations_assign(Lowering *lowering, bool of_inputs)
{
    const Entry *entry = current_entry(lowering);
    Slot *slots = ARENA_ARRAY(lowering->arena, Slot, entry->variables.count);
    uint32_t count = 0, explicit_count = 0;
    FOR_ARRAY (i, &entry->variables) {
        const StageVariable *variable = entry->variables.items[i];
        if (variable->meaning.builtin != NO_BUILTIN || port_is_input(variable->port) != of_inputs)
            continue;
        if (raw_find_decoration(variable->declared, SpvDecorationBuiltIn) ||
            raw_find_decoration(variable->declared, SpvDecorationLocation))
            continue;
        const Attribute *explicit = attribute_find(variable->declared->attributes, ATTRIBUTE_VK_LOCATION);
        explicit_count += explicit != NULL;
        slots[count++] = (Slot){.variable = variable,
                                .explicit = explicit,
                                .order = i,
                                .count = location_count(lowering->context, variable->stored)};
    }
    if (explicit_count && explicit_count < count) {
        report_partial(lowering->context, slots, of_inputs);
        return;
    }
    if (count && !explicit_count && is_packed_port(lowering, slots->variable->port)) {
        assign_packed(lowering, slots, count);
        return;
    }
    if (count && !explicit_count && is_alphabetical(lowering, of_inputs))
        qsort(slots, count, sizeof *slots, compare_semantics);
    assign(lowering, slots, count);
}
