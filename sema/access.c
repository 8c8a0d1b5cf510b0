/* Naming a part of something: fields, swizzles and indexing. */
#include "sema/expressions.h"
#include "sema/resolve.h"
#include "support/observer.h"

#include <string.h>

Expr *access_field(Checker *c, Expr *object, const Field *field, Location location)
{
    const Type *type = field->is_bool ? scalar_type(c, SCALAR_BOOL) : field->declared.type;
    Expr *expr = expr_create(c, EXPR_FIELD, type, location, OPERANDS(object));
    expr->field = field;
    expr->flags |=
        (object->flags & EXPR_PLACE_FLAGS) | (field->declared.modifiers & MODIFIER_CONST ? EXPR_IS_READ_ONLY : 0);
    return expr;
}

Symbol *access_find_member(Checker *c, const Expr *object, const AstPath *path)
{
    const Record *record = object->type->record;
    Scope *scope = record->scope;
    if (!scope) {
        resolve_completed(c, object->type, path->location);
        return NULL;
    }
    if (path->next) { /* `object.Base::member`, where Base may be known only inside the struct */
        Scope *outside = c->at.scope;
        if (symbols_member(c->symbols, scope, path->name, 0))
            c->at.scope = scope;
        scope = resolve_qualifier(c, path, &path);
        c->at.scope = outside;
        if (!scope)
            return NULL;
    }
    Symbol *symbol = symbols_member(c->symbols, scope, path->name, 0);
    OBSERVE(c->context, SIGHTING_MEMBER, path->location, path->name, .symbol = symbol,
            .type = scope->record ? scope->record->type : object->type);
    if (!symbol && !record->has_errors) {
        Suggestion suggestion = {.written = path->name->text};
        symbols_suggest(c->symbols, scope, &suggestion);
        report_error(c, path->location, "no member named '%s' in '%s'%s", path->name->text, spell(c, object->type),
                     report_suggestion(c, &suggestion));
    }
    return symbol && symbol->kind != SYMBOL_ERROR ? symbol : NULL;
}

static Expr *struct_member(Checker *c, Expr *object, const AstPath *path)
{
    const Symbol *symbol = access_find_member(c, object, path);
    path = path_last(path);
    if (!symbol)
        return c->error;
    if (symbol->kind != SYMBOL_FIELD)
        return expr_of_symbol(c, symbol, path);
    Expr *owner = convert_to_base(c, object, symbol->scope->record->type);
    if (!owner)
        return report_error(c, path->location, "'%s' is not a member of '%s'", path->name->text,
                            spell(c, object->type));
    return access_field(c, owner, symbol->field, path->location);
}

/* `xyzw` or `rgba`. Returns the number of components, or 0. */
static unsigned parse_vector_swizzle(const Name *name, uint8_t components[4])
{
    const char *letters = name->text[0] >= 'w' ? "xyzw" : "rgba";
    if (name->length > 4)
        return 0;
    for (unsigned i = 0; i < name->length; i++) {
        uint8_t index = 0;
        while (index < 4 && letters[index] != name->text[i])
            index++;
        if (index == 4)
            return 0;
        components[i] = index;
    }
    return name->length;
}

/* `_m00_m12`, or `_11_23`, which counts from one. */
static unsigned parse_matrix_swizzle(const Name *name, uint8_t components[4])
{
    bool from_zero = name->text[1] == 'm';
    unsigned step = from_zero ? 4 : 3, count = name->length / step, first = from_zero ? '0' : '1';
    if (name->length % step || count > 4)
        return 0;
    for (size_t i = 0; i < count; i++) {
        const char *text = name->text + i * step;
        unsigned row = (unsigned)text[step - 2] - first, column = (unsigned)text[step - 1] - first;
        if (text[0] != '_' || (from_zero && text[1] != 'm') || row > 3 || column > 3)
            return 0;
        components[i] = (uint8_t)(row * 4 + column);
    }
    return count;
}

static Expr *swizzle(Checker *c, Expr *object, const AstPath *path)
{
    const Type *type = object->type;
    uint8_t components[4] = {0};
    unsigned count = type->kind == TYPE_MATRIX ? parse_matrix_swizzle(path->name, components)
                                               : parse_vector_swizzle(path->name, components);
    if (!count)
        return report_error(c, path->location, "'%s' is not a swizzle of '%s'", path->name->text, spell(c, type));
    unsigned seen = 0, flags = object->flags & EXPR_PLACE_FLAGS;
    for (unsigned i = 0; i < count; i++) {
        if (components[i] / 4 >= type->rows || components[i] % 4 >= type->columns)
            return report_error(c, path->location, "the swizzle '%s' is out of bounds for '%s'", path->name->text,
                                spell(c, type));
        if (seen >> components[i] & 1)
            flags = 0; /* a component that is named twice cannot be written */
        seen |= 1u << components[i];
    }
    const Type *result = type_numeric(c->types, type->scalar, 0, count > 1 ? count : 0);
    Expr *expr = expr_create(c, EXPR_SWIZZLE, result, path->location, OPERANDS(object));
    memcpy(expr->components, components, sizeof components);
    expr->flags |= flags;
    OBSERVE(c->context, SIGHTING_BUILT_IN, path->location, path->name, .expr = expr);
    return expr;
}

static bool is_indexable_texture(const ObjectInfo *object)
{
    return object->class == CLASS_TEXTURE && object->dimension != DIMENSION_CUBE &&
           object->dimension != DIMENSION_SUBPASS;
}

/* `texture.mips` and `texture.sample`, which two indices must follow. */
static bool names_levels(const ObjectInfo *object, const Name *name)
{
    if (!is_indexable_texture(object) || object->flags & OBJECT_WRITABLE || object->dimension == DIMENSION_BUFFER)
        return false;
    return !strcmp(name->text, object->flags & OBJECT_MULTISAMPLED ? "sample" : "mips");
}

Expr *access_member(Checker *c, Expr *object, const AstPath *path)
{
    object = convert_contents(c, object);
    const Type *type = object->type;
    if (expr_failed(object))
        return object;
    if (type->kind == TYPE_STRUCT)
        return struct_member(c, object, path);
    OBSERVE(c->context, SIGHTING_MEMBER, path->location, path->name, .type = type);
    if (type_is_numeric(type))
        return swizzle(c, object, path);
    if (type->kind == TYPE_OBJECT && names_levels(type->object, path->name))
        return expr_create(c, EXPR_ELEMENT, c->types->partial, path->location, OPERANDS(object));
    bool has_length = type->length &&
                      (type->kind == TYPE_ARRAY ? c->options->hlsl_version == 2016 : type_is_class(type, CLASS_PATCH));
    if (has_length && !strcmp(path->name->text, "Length"))
        return expr_constant(c, scalar_type(c, SCALAR_UINT), (Scalar){.integer = type->length}, path->location);
    return report_error(c, path->location, "'%s' has no field named '%s'", spell(c, type), path->name->text);
}

/* An int stays signed, and everything else becomes a uint. */
static Expr *convert_index(Checker *c, Expr *index)
{
    const Type *type = index->type;
    if (!type_is_numeric(type) || type->leaf_count > 1 || (type->record && type->record->is_scoped_enum))
        return report_error(c, index->location, "an index must be a scalar, not '%s'", spell(c, type));
    bool is_int = type->scalar == SCALAR_INT || type->scalar == SCALAR_LITERAL_INT;
    return convert_number(c, index, scalar_type(c, is_int ? SCALAR_INT : SCALAR_UINT));
}

static bool is_never_run(Checker *c)
{
    for (const Guard *guard = c->at.guard; guard; guard = guard->outer) {
        const Scalar *value = guard->condition->type->leaf_count == 1 ? evaluate(c, guard->condition) : NULL;
        if (expr_failed(guard->condition))
            return true;
        if (value && scalar_convert(*value, scalar_type(c, SCALAR_BOOL)).integer != guard->holds)
            return true;
    }
    return false;
}

/* What a constant index into this type must stay below, or 0. */
static uint32_t index_bound(const Type *type)
{
    if (type_is_numeric(type))
        return type->kind == TYPE_MATRIX ? type->rows : type->columns;
    return type->kind == TYPE_ARRAY || type_is_class(type, CLASS_PATCH) ? type->length : 0;
}

static Expr *index_composite(Checker *c, Expr *object, Expr *index, Location location)
{
    const Type *type = object->type, *element = type->element;
    uint32_t length = index_bound(type);
    if (type->kind == TYPE_MATRIX)
        element = type_numeric(c->types, type->scalar, 0, type->columns);
    index = convert_index(c, index);
    if (expr_failed(index))
        return index;
    const Scalar *known = length ? evaluate(c, index) : NULL;
    if (known && known->integer >= length && !is_never_run(c))
        return report_error(c, index->location, "index %d is out of bounds for '%s'", (int)known->integer,
                            spell(c, type));
    Expr *expr = expr_create(c, EXPR_INDEX, element, location, OPERANDS(object, index));
    expr->flags |= (object->flags & EXPR_PLACE_FLAGS) | (type->kind == TYPE_OBJECT ? EXPR_IS_READ_ONLY : 0);
    return expr;
}

/* `level` is NULL, or the mip level or sample. */
static Expr *index_resource(Checker *c, Expr *object, Expr *index, Expr *level, Location location)
{
    const ObjectInfo *info = object->type->object;
    unsigned count = info->class == CLASS_TEXTURE ? object_coordinates(info) : 1;
    if (type_is_numeric(index->type) && index->type->leaf_count > count)
        return report_error(c, index->location, "'%s' takes %u coordinate%s, not a '%s'", spell(c, object->type), count,
                            count > 1 ? "s" : "", spell(c, index->type));
    bool is_int = type_is_numeric(index->type) && index->type->scalar == SCALAR_INT;
    index =
        convert_implicit(c, index, type_numeric(c->types, is_int ? SCALAR_INT : SCALAR_UINT, 0, count > 1 ? count : 0));
    if (expr_failed(index))
        return index;
    Expr *operands[] = {object, index, level};
    Expr *expr = expr_create(c, EXPR_ELEMENT, object->type->element, location, operands, level ? 3 : 2);
    expr->flags |= EXPR_IS_PLACE | (info->flags & OBJECT_WRITABLE ? 0 : EXPR_IS_READ_ONLY);
    return expr;
}

/* NULL if the expression has all the indices that it takes. */
static Expr *index_partial(Checker *c, Expr *partial, Expr *index, Location location)
{
    if (partial->kind == EXPR_ELEMENT && partial->count == 2)
        return index_resource(c, partial->operands[0], index, partial->operands[1], location);
    if (partial->kind == EXPR_HEAP && partial->count)
        return NULL;
    index = convert_implicit(c, index, scalar_type(c, SCALAR_UINT));
    if (expr_failed(index))
        return index;
    if (partial->kind == EXPR_ELEMENT)
        return expr_create(c, EXPR_ELEMENT, partial->type, location, OPERANDS(partial->operands[0], index));
    Expr *heap = expr_create(c, EXPR_HEAP, partial->type, partial->location, OPERANDS(index));
    heap->flags |= partial->flags;
    return heap;
}

Expr *access_index(Checker *c, Expr *object, Expr *index, Location location)
{
    object = convert_contents(c, object);
    const Type *type = object->type;
    Expr *result = NULL;
    if (expr_failed(object) || expr_failed(index))
        return c->error;
    if (type->kind == TYPE_ARRAY || type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX ||
        type_is_class(type, CLASS_PATCH))
        return index_composite(c, object, index, location);
    if (type->kind == TYPE_OBJECT &&
        (is_indexable_texture(type->object) ||
         (type->object->class == CLASS_STRUCTURED_BUFFER && !(type->object->flags & OBJECT_QUEUE))))
        return index_resource(c, object, index, NULL, location);
    if (type->kind == TYPE_PARTIAL)
        result = index_partial(c, object, index, location);
    else if (type->kind == TYPE_STRUCT)
        result = call_operator(c, "[]", (Expr *[]){object, index}, 2, location);
    if (result)
        return result;
    report_error(c, location, "'%s' cannot be indexed", spell(c, type));
    report_range(c, object);
    return c->error;
}
