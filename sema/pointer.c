/* What can be done with a vk::BufferPointer. */
#include "sema/expressions.h"
#include "sema/resolve.h"
#include "sema/vulkan.h"

#include <string.h>

static bool promises_less(const Type *from, const Type *to)
{
    return from->kind == TYPE_POINTER && to->kind == TYPE_POINTER && from->element == to->element &&
           to->length <= from->length;
}

static bool is_integer(const Type *type)
{
    return type->kind == TYPE_SCALAR && !scalar_is_float(type->scalar);
}

Expr *pointer_cast(Checker *c, Expr *expr, const Type *to, Location location)
{
    const Type *address = scalar_type(c, SCALAR_UINT64);
    if (to->kind == TYPE_POINTER && is_integer(expr->type))
        return expr_create(c, EXPR_POINTER_CAST, to, location, OPERANDS(convert_number(c, expr, address)));
    if (expr->type->kind == TYPE_POINTER && is_integer(to) && to->width == 64)
        return convert_number(c, expr_create(c, EXPR_POINTER_CAST, address, location, OPERANDS(expr)), to);
    return promises_less(expr->type, to) ? expr_create(c, EXPR_POINTER_CAST, to, location, OPERANDS(expr)) : NULL;
}

Expr *pointer_call_method(Checker *c, const Call *call)
{
    const Type *pointer = call->object->type;
    if (strcmp(call->name->text, "Get") != 0 || call->count)
        return report_error(c, call->location, "'%s' has only the method 'Get()'", spell(c, pointer));
    const Type *pointee = resolve_completed(c, pointer->element, call->location);
    if (pointee->kind == TYPE_ERROR)
        return c->error;
    if (pointee->holds & (HOLDS_OBJECT | HOLDS_SIZELESS))
        return report_error(c, call->location, "a buffer pointer cannot point to a '%s'", spell(c, pointee));
    Expr *place = expr_create(c, EXPR_DEREFERENCE, pointee, call->location, OPERANDS(call->object));
    bool is_const = pointer->record->arguments.items[0].qualifiers & MODIFIER_CONST;
    place->flags |= EXPR_IS_PLACE | (is_const ? EXPR_IS_READ_ONLY : 0);
    return place;
}

/* A base starts where its struct does. */
static bool starts_with(const Type *type, const Type *base)
{
    while (type != base && type->field_count && type->fields->is_base)
        type = type->fields->declared.type;
    return type == base;
}

Expr *pointer_call_cast(Checker *c, VulkanFunction function, const Call *call)
{
    if (call->count != 1 || call->arguments[0]->type->kind != TYPE_POINTER)
        return report_error(c, call->location, "'vk::%s' takes one buffer pointer", call->name->text);
    const Type *from = call->arguments[0]->type,
               *to = vulkan_type(c, VULKAN_BUFFER_POINTER, call->written, call->location);
    if (to->kind == TYPE_ERROR)
        return c->error;
    if (to->length > from->length)
        return report_error(c, call->location, "a buffer pointer cannot be cast to a greater alignment");
    if (function == VULKAN_STATIC_POINTER_CAST &&
        !starts_with(resolve_completed(c, from->element, call->location), to->element))
        return report_error(c, call->location, "'%s' is not a base of '%s'; use 'vk::reinterpret_pointer_cast'",
                            spell(c, to->element), spell(c, from->element));
    return expr_create(c, EXPR_POINTER_CAST, to, call->location, call->arguments, 1);
}
