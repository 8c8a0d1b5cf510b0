/* The rows of the intrinsics' table as prototypes. sema/intrinsic_table.h explains the words of a signature. `T` stands
 * for the type that a call deduces, and `N` for its size. */
#include "api/analysis/state.h"
#include "sema/intrinsic_table.h"

#include <string.h>

static const char *const elements[128] = {
    ['b'] = "bool",
    ['i'] = "int",
    ['u'] = "uint",
    ['f'] = "float",
    ['d'] = "double",
    ['h'] = "half",
    ['s'] = "int16_t",
    ['w'] = "uint16_t",
    ['U'] = "uint64_t",
    ['L'] = "int64_t",
    ['p'] = "int8_t4_packed",
    ['q'] = "uint8_t4_packed",
    ['v'] = "void",
    ['$'] = "string",
    ['T'] = "T",
    ['G'] = "T",
    ['S'] = "SamplerState",
    ['Z'] = "SamplerState",
    ['C'] = "SamplerComparisonState",
    ['A'] = "RaytracingAccelerationStructure",
    ['R'] = "RayDesc",
    ['O'] = "Resource",
};

static const char *const modes[128] = {['>'] = "out ", ['='] = "inout ", ['&'] = "inout ", ['@'] = ""};
static const char *const fixed_shapes[128] = {
    ['2'] = "2", ['3'] = "3", ['4'] = "4", ['N'] = "N", ['X'] = "", ['w'] = "3x4", ['t'] = "4x3"};
static const char *const roles[128] = {['c'] = " location", ['m'] = " location_and_level", ['o'] = " offset"};

static const char *element_text(Analysis *a, char element, const Type *object)
{
    if (element == 'E' || element == 'e')
        return type_spelling(a->context, element == 'E' ? object->element : type_leaf(object->element, 0));
    return elements[(int)element];
}

static const char *shape_text(Analysis *a, char shape, const Type *object)
{
    unsigned count = 1;
    if (shape == 'c' || shape == 'm')
        count = object_coordinates(object->object) + (shape == 'm');
    else if (shape == 'g' || shape == 'o')
        count = object_axes(object->object);
    else if (fixed_shapes[(int)shape])
        return fixed_shapes[(int)shape];
    return count > 1 ? text_format(a->arena, "%u", count) : "";
}

/* NULL for a parameter that this object's method does not have. */
static const char *word_text(Analysis *a, const char *word, const Type *object)
{
    const char *mode = modes[(int)*word];
    word += mode != NULL;
    char element = word[0], shape = word[1];
    if (object && ((shape == 'o' && object->object->dimension == DIMENSION_CUBE) ||
                   (strchr("SCZ", element) && object->object->flags & OBJECT_COMBINED)))
        return NULL;
    return text_format(a->arena, "%s%s%s%s", mode ? mode : "", element_text(a, element, object),
                       element == 'T' && shape == 'N' ? "" : shape_text(a, shape, object),
                       roles[(int)shape] ? roles[(int)shape] : "");
}

Prototype intrinsic_prototype(Analysis *a, const Intrinsic *row, const Type *object)
{
    Prototype prototype = {0};
    Text label = {0};
    text_printf(a->arena, &label, "%s %s(", word_text(a, row->result, object), row->name);
    bool is_optional = false;
    for (const char *word = row->parameters; *word; word += strcspn(word, " "), word += *word == ' ') {
        is_optional |= *word == '?';
        const char *parameter = word_text(a, word + (*word == '?'), object);
        if (parameter)
            prototype_add_parameter(a, &prototype, &label,
                                    is_optional ? text_format(a->arena, "[%s]", parameter) : parameter);
    }
    if (row->shapes == SHAPES_VARIADIC)
        prototype_add_parameter(a, &prototype, &label, "...");
    text_put(a->arena, &label, ")");
    prototype.label = label.items;
    return prototype;
}

const Intrinsic *intrinsic_of_sighting(const Sighting *sighting, const Type **object)
{
    const Symbol *symbol = sighting_symbol(sighting);
    *object = sighting->kind == SIGHTING_MEMBER && sighting->type->kind == TYPE_OBJECT ? sighting->type : NULL;
    if (*object)
        return intrinsic_find((uint64_t)1 << sighting->type->object->id, sighting->name);
    return symbol && symbol->kind == SYMBOL_FUNCTIONS ? symbol->intrinsic : NULL;
}
