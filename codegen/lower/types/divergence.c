/* A type is walked twice at once: as hlslc lays it out, and as DXC does. DXC departs from the language in four ways:
 *
 *   - Load<T> and Store<T> place a struct's fields as a structured buffer would, not packed as `sizeof` says.
 *   - It reads a matrix of integers or bools by rows, whatever its orientation, where it does not refuse one.
 *   - An enum takes four bytes, whatever its underlying type.
 *   - A matrix loses its orientation when it is a template's argument.
 */
#include "codegen/lower/types/divergence.h"

#include "codegen/lower/types/measure.h"

typedef struct Comparison {
    TypeMap *map;
    Rules rules;
    bool is_packed; /* by hlslc: this is a byte address buffer */
    bool dxc_takes_integer_columns;

    /* The first difference */
    const char *path;
    const Declared *member; /* the innermost that holds it */
    uint64_t offset, dxc_offset;
    uint32_t size, dxc_size;
} Comparison;

/* One part of the type, on both sides. */
typedef struct Pair {
    const Type *type, *dxc_type;
    uint64_t offset, dxc_offset;
} Pair;

static bool differs(Comparison *comparison, Pair pair);

static bool number_differs(Comparison *comparison, Pair pair, const char *path)
{
    comparison->path = path;
    comparison->offset = pair.offset;
    comparison->dxc_offset = pair.dxc_offset;
    comparison->size = pair.type->width / 8;
    comparison->dxc_size = pair.type->kind == TYPE_ENUM ? COMPONENT_SIZE : comparison->size;
    return pair.offset != pair.dxc_offset || comparison->size != comparison->dxc_size;
}

/* How far the next component of a row lies from the first, or the next of a column. */
static uint32_t matrix_step(const Comparison *comparison, const Type *type, bool by_rows, bool along_row)
{
    if (by_rows == along_row)
        return type->width / 8;
    if (is_full_matrix(type) || matrix_is_spread(comparison->map, type, comparison->rules))
        return measure_matrix(comparison->map, type, comparison->rules).stride;
    return type->width / 8;
}

static bool matrix_differs(Comparison *comparison, Pair pair, bool along_row)
{
    const TypeMap *map = comparison->map;
    if ((along_row ? pair.type->columns : pair.type->rows) == 1)
        return false;
    bool is_of_integers = is_full_matrix(pair.type) && !scalar_is_float(pair.type->scalar);
    bool dxc_by_rows =
        matrix_is_row_major(map, pair.dxc_type) || (is_of_integers && comparison->dxc_takes_integer_columns);
    pair.offset += matrix_step(comparison, pair.type, matrix_is_row_major(map, pair.type), along_row);
    pair.dxc_offset += matrix_step(comparison, pair.dxc_type, dxc_by_rows, along_row);
    return number_differs(comparison, pair, along_row ? "[0][1]" : "[1][0]");
}

static uint64_t stride_of(const Comparison *comparison, const Type *element, Rules rules)
{
    bool is_padded_by_dxc = rules & AS_DXC && type_without_arrays(element)->kind == TYPE_STRUCT;
    if (comparison->is_packed && !is_padded_by_dxc)
        return element->packing.size;
    return measure_array(measure_type(comparison->map, element, rules), 1, rules).stride;
}

/* The first two elements tell all. */
static bool elements_differ(Comparison *comparison, Pair element, bool has_several)
{
    for (unsigned index = 0; index < (has_several ? 2u : 1u); index++) {
        if (differs(comparison, element)) {
            comparison->path = text_format(comparison->map->arena, "[%u]%s", index, comparison->path);
            return true;
        }
        element.offset += stride_of(comparison, element.type, comparison->rules);
        element.dxc_offset += stride_of(comparison, element.dxc_type, comparison->rules | AS_DXC);
        if (element.offset == element.dxc_offset)
            break;
    }
    return false;
}

static bool members_differ(Comparison *comparison, const StructLayout *layout, const StructLayout *dxc_layout,
                           Pair start)
{
    uint64_t packed_end = 0;
    for (uint32_t i = 0; i < layout->count; i++) {
        const Declared *member = layout->members[i].declared;
        uint64_t packed = packing_align(packed_end, member->type->packing.alignment);
        packed_end = packed + member->type->packing.size;
        Pair pair = {member->type, measure_member_type(member, AS_DXC),
                     start.offset + (comparison->is_packed ? packed : layout->members[i].offset),
                     start.dxc_offset + dxc_layout->members[i].offset};
        if (!differs(comparison, pair))
            continue;
        if (member->name)
            comparison->path = text_format(comparison->map->arena, ".%s%s", member->name->text, comparison->path);
        if (!comparison->member)
            comparison->member = member;
        return true;
    }
    return false;
}

static bool struct_differs(Comparison *comparison, Pair pair)
{
    StructLayout *dxc_layout = measure_struct(comparison->map, pair.type, comparison->rules | AS_DXC);
    bool *agrees = &dxc_layout->agrees[comparison->is_packed][comparison->dxc_takes_integer_columns];
    if (*agrees && pair.offset == pair.dxc_offset)
        return false;
    const StructLayout *layout =
        comparison->is_packed ? dxc_layout : measure_struct(comparison->map, pair.type, comparison->rules);
    if (members_differ(comparison, layout, dxc_layout, pair))
        return true;
    *agrees |= pair.offset == pair.dxc_offset;
    return false;
}

static bool differs(Comparison *comparison, Pair pair)
{
    const Type *type = pair.type;
    context_check_stack(comparison->map->context, 0);
    if (!(type->holds & HOLDS_NUMBER))
        return false;
    if (type->kind == TYPE_STRUCT)
        return struct_differs(comparison, pair);
    if (type->kind == TYPE_ARRAY)
        return elements_differ(comparison, (Pair){type->element, pair.dxc_type->element, pair.offset, pair.dxc_offset},
                               type->length > 1);
    if (number_differs(comparison, pair, ""))
        return true;
    return type->kind == TYPE_MATRIX && !comparison->is_packed &&
           (matrix_differs(comparison, pair, true) || matrix_differs(comparison, pair, false));
}

/* `whole` is what the path starts from. */
static void warn(const Comparison *comparison, Location location, const char *whole)
{
    Context *context = comparison->map->context;
    const char *path = comparison->path + (!*whole && *comparison->path == '.');
    unsigned long long offset = comparison->offset, dxc_offset = comparison->dxc_offset;
    if (comparison->size == comparison->dxc_size)
        diag_warning(context, WARNING_DXC_LAYOUT, location, "'%s%s' is at offset %llu, but DXC has it at offset %llu",
                     whole, path, offset, dxc_offset);
    else
        diag_warning(context, WARNING_DXC_LAYOUT, location,
                     "'%s%s' is %u bytes at offset %llu, but DXC has it as %u bytes at offset %llu", whole, path,
                     comparison->size, offset, comparison->dxc_size, dxc_offset);
}

/* In a buffer, the line to change is the member's. */
static void warn_of_buffer(const Comparison *comparison, const Declared *buffer)
{
    warn(comparison, (comparison->member ? comparison->member : buffer)->location, buffer->name->text);
    if (comparison->member)
        diag_note(comparison->map->context, buffer->location, "the buffer is declared here");
}

void divergence_check_block(TypeMap *map, BlockKind kind, const Members *members)
{
    Comparison comparison = {.map = map, .rules = block_rules(map->options, kind)};
    StructLayout layout = measure_members(map, kind, members, comparison.rules);
    StructLayout dxc_layout = measure_members(map, kind, members, comparison.rules | AS_DXC);
    if (members_differ(&comparison, &layout, &dxc_layout, (Pair){0}))
        warn(&comparison, comparison.member->location, "");
}

void divergence_check_struct_block(TypeMap *map, BlockKind kind, const Type *record, const Declared *buffer)
{
    Comparison comparison = {.map = map, .rules = block_rules(map->options, kind)};
    comparison.dxc_takes_integer_columns = kind == BLOCK_CONSTANT;
    if (differs(&comparison, (Pair){record, record, 0, 0}))
        warn_of_buffer(&comparison, buffer);
}

void divergence_check_structured_buffer(TypeMap *map, const Type *element, const Declared *buffer)
{
    Comparison comparison = {.map = map, .rules = storage_rules(map->options)};
    if (elements_differ(&comparison, (Pair){element, element, 0, 0}, true))
        warn_of_buffer(&comparison, buffer);
}

static void check_transfer(TypeMap *map, const Type *type, bool is_packed, Location location)
{
    Comparison comparison = {
        .map = map, .rules = storage_rules(map->options), .is_packed = is_packed, .dxc_takes_integer_columns = true};
    if (differs(&comparison, (Pair){type, type, 0, 0}))
        warn(&comparison, location, type_spelling(map->context, type));
}

void divergence_check_bytes(TypeMap *map, const Type *type, Location location)
{
    check_transfer(map, type, true, location);
}

void divergence_check_address(TypeMap *map, const Type *type, Location location)
{
    check_transfer(map, type, false, location);
}
