/* The built-in types that take template arguments: vector, matrix and the objects. */
#include "sema/resolve.h"
#include "sema/template.h"
#include "sema/vulkan.h"

enum { MOST_ARGUMENTS = 3 };

typedef struct Written {
    const AstArgument *items[MOST_ARGUMENTS];
    const AstPath *segment;
} Written;

static bool collect(Checker *c, Written *written, unsigned fewest, unsigned most)
{
    unsigned count = 0;
    FOR_LIST (const AstArgument, argument, written->segment->arguments) {
        if (count < MOST_ARGUMENTS)
            written->items[count] = argument;
        count++;
    }
    if (count < fewest || count > most)
        report_error(c, written->segment->location, "too %s template arguments for '%s'",
                     count < fewest ? "few" : "many", written->segment->name->text);
    return count >= fewest && count <= most;
}

static const Type *type_argument(Checker *c, const Written *written, const Type *fallback)
{
    TemplateArgument argument = {ARGUMENT_TYPE, .type = fallback};
    if (written->items[0] && !arguments_check_one(c, written->items[0], &argument))
        return c->types->error;
    if (argument.kind != ARGUMENT_TYPE)
        return report_error(c, written->segment->location, "the first template argument of '%s' must be a type",
                            written->segment->name->text)
            ->type;
    return resolve_completed(c, argument.type, written->segment->location);
}

/* Leaves `value` alone if the argument is not written. */
static bool size_argument(Checker *c, const Written *written, unsigned index, uint32_t least, uint32_t most,
                          uint32_t *value)
{
    TemplateArgument argument = {0};
    if (!written->items[index])
        return true;
    if (!arguments_check_one(c, written->items[index], &argument))
        return false;
    *value = (uint32_t)argument.value;
    if (argument.kind == ARGUMENT_VALUE && argument.value >= least && argument.value <= most)
        return true;
    report_error(c, written->segment->location, "template argument %u of '%s' must be a number from %u to %u",
                 index + 1, written->segment->name->text, least, most);
    return false;
}

static const Type *numeric_type(Checker *c, Written *written, bool is_matrix)
{
    uint32_t rows = is_matrix ? 4 : 0, columns = 4;
    if (!collect(c, written, 0, is_matrix ? 3 : 2))
        return c->types->error;
    const Type *element = type_argument(c, written, scalar_type(c, SCALAR_FLOAT));
    if (element->kind == TYPE_ERROR || (is_matrix && !size_argument(c, written, 1, 1, 4, &rows)) ||
        !size_argument(c, written, is_matrix ? 2 : 1, 1, 4, &columns))
        return c->types->error;
    if (element->kind != TYPE_SCALAR && element->kind != TYPE_ENUM)
        return report_error(c, written->segment->location, "the components of a %s must be scalars, not '%s'",
                            is_matrix ? "matrix" : "vector", spell(c, element))
            ->type;
    return type_numeric(c->types, element->scalar, rows, columns);
}

/* A scalar, a vector, or a struct of up to four components of one type. */
static bool is_texel(const Type *type)
{
    if (type->kind != TYPE_STRUCT)
        return type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR || type->kind == TYPE_ENUM;
    for (uint32_t i = 0; i < type->field_count; i++) {
        const Type *member = type->fields[i].declared.type;
        if (member->kind == TYPE_STRUCT || !is_texel(member) || member->scalar != type->fields->declared.type->scalar)
            return false;
    }
    return type->leaf_count && type->leaf_count <= 4 && !(type->holds & HOLDS_BIT_FIELD);
}

/* What is wrong with the element type, or NULL. */
static const char *element_fault(const ObjectInfo *object, const Type *element)
{
    if (object->class == CLASS_TEXTURE)
        return is_texel(element) && element->packing.size <= 16
                   ? NULL
                   : "it must be up to four numbers of one type, in at most 16 bytes";
    if (object->arguments == ARGUMENTS_STRUCT)
        return element->kind == TYPE_STRUCT ? NULL : "it must be a struct";
    if (!type_is_storable(element) || (element->holds & HOLDS_OBJECT && object->class != CLASS_STRUCTURED_BUFFER))
        return "it must hold only numbers";
    return element->holds & HOLDS_UNSIZED_ARRAY ? "its size must be known" : NULL;
}

static const Type *object_type(Checker *c, Written *written, const ObjectInfo *object)
{
    static const struct {
        uint8_t fewest, most;
    } arities[] = {
        [ARGUMENTS_NONE] = {0, 0},    [ARGUMENTS_TEXEL] = {0, 1},  [ARGUMENTS_TEXEL_SAMPLES] = {0, 2},
        [ARGUMENTS_ELEMENT] = {1, 1}, [ARGUMENTS_STRUCT] = {1, 1}, [ARGUMENTS_ELEMENT_COUNT] = {2, 2},
        [ARGUMENTS_FLAGS] = {1, 2},
    };
    uint32_t length = 0;
    if (!collect(c, written, arities[object->arguments].fewest, arities[object->arguments].most))
        return c->types->error;
    if (object->arguments == ARGUMENTS_NONE || object->arguments == ARGUMENTS_FLAGS)
        return size_argument(c, written, 0, 0, UINT32_MAX, &length) ? type_object(c->types, object, NULL, length)
                                                                    : c->types->error;
    bool is_patch = object->class == CLASS_PATCH;
    const Type *element = type_argument(c, written, type_numeric(c->types, SCALAR_FLOAT, 0, 4));
    if (element->kind == TYPE_ERROR || !size_argument(c, written, 1, is_patch, is_patch ? 32 : 128, &length))
        return c->types->error;
    if (written->items[0] && written->items[0]->type)
        element = resolve_pragma_orientation(c, element, written->items[0]->type->modifiers);
    const char *fault = element_fault(object, element);
    if (fault)
        return report_error(c, written->segment->location, "'%s' cannot be the element of a %s: %s", spell(c, element),
                            object->name, fault)
            ->type;
    return type_object(c->types, object, element, length);
}

const Type *builtin_template_type(Checker *c, const Symbol *symbol, const AstPath *segment)
{
    Written written = {.segment = segment};
    TemplateArguments arguments = {0};
    if (symbol->kind == SYMBOL_VULKAN_TYPE)
        return arguments_check(c, segment, &arguments)
                   ? vulkan_type(c, (VulkanType)symbol->row, arguments, segment->location)
                   : c->types->error;
    if (symbol->kind == SYMBOL_OBJECT)
        return object_type(c, &written, symbol->object);
    return numeric_type(c, &written, symbol->kind == SYMBOL_MATRIX);
}
