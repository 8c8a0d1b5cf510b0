/* Initializer lists, constructors and casts of aggregates, all of which pair up flattened leaves. */
#include "sema/expressions.h"
#include "sema/resolve.h"
#include "sema/template.h"

typedef ARRAY(Expr *) Exprs;

enum { HOLDS_UNKNOWN_LENGTH = HOLDS_UNSIZED_ARRAY | HOLDS_SPECIALIZED_ARRAY };

static bool has_leaves(const Type *type)
{
    return type_is_numeric(type) || type->kind == TYPE_ARRAY || type->kind == TYPE_STRUCT || type->holds & HOLDS_HANDLE;
}

/* The leaves that a cast sees, for which the bit fields of one word count once. */
static uint64_t member_leaves(const Type *type)
{
    if (!(type->holds & HOLDS_BIT_FIELD))
        return type->leaf_count;
    if (type->kind == TYPE_ARRAY)
        return type->length * member_leaves(type->element);
    uint64_t count = 0;
    for (uint32_t i = 0; i < type->field_count; i++)
        count += field_is_first(&type->fields[i]) ? member_leaves(type->fields[i].declared.type) : 0;
    return count;
}

static bool leaves_agree(const Type *from, const Type *to, bool exact)
{
    return from == to || (!exact && type_is_numeric(from) && type_is_numeric(to));
}

bool construct_can_flatten(const Type *from, const Type *to, bool exact)
{
    if (!has_leaves(from) || !has_leaves(to) || to->holds & HOLDS_UNSIZED_ARRAY)
        return false;
    if (!exact && type_is_numeric(from) && from->leaf_count == 1)
        return !(to->holds & (HOLDS_OBJECT | HOLDS_SPIRV));
    if ((from->holds | to->holds) & HOLDS_UNKNOWN_LENGTH)
        return false;
    if (exact ? from->leaf_count != to->leaf_count : from->leaf_count < to->leaf_count)
        return false;
    if (!exact && !((from->holds | to->holds) & HOLDS_HANDLE))
        return true;
    for (uint32_t i = 0; i < to->leaf_count; i++) {
        if (i >= from->leaf_count || !leaves_agree(type_leaf(from, i), type_leaf(to, i), exact))
            return false;
    }
    return true;
}

/* A literal that fills leaves of several types must not lose what any of them could hold. */
static Expr *settle_for_fill(Checker *c, Expr *expr)
{
    if (expr->kind != EXPR_CONSTANT || !scalar_is_literal(expr->type->scalar))
        return convert_settled(c, expr);
    return convert_number(c, expr, scalar_type(c, scalar_is_float(expr->type->scalar) ? SCALAR_DOUBLE : SCALAR_INT64));
}

Expr *construct_flattened(Checker *c, Expr *expr, const Type *to, Location location)
{
    if (type_is_numeric(expr->type) && expr->type->leaf_count == 1)
        return expr_create(c, EXPR_FILL, to, location, OPERANDS(settle_for_fill(c, expr)));
    Expr *result = expr_create(c, EXPR_CONSTRUCT, to, location, OPERANDS(convert_settled(c, expr)));
    result->flags |= member_leaves(expr->type) >= member_leaves(to) ? EXPR_BY_MEMBERS : 0;
    return result;
}

/* Checks the items of a list, whatever its braces. */
static void collect(Checker *c, const AstExpr *list, Exprs *items)
{
    FOR_LIST (const AstExpr, ast, list) {
        context_check_stack(c->context, ast->location);
        if (ast->kind == AST_LIST) {
            collect(c, ast->right, items);
        } else {
            Expr *item = check_expr(c, ast);
            ARRAY_PUSH(c->arena, items, item);
        }
    }
}

static Expr *flattenable(Checker *c, Expr *item, const Type *target)
{
    if (!(target->holds & HOLDS_OBJECT))
        item = convert_contents(c, item);
    bool is_heap = item->kind == EXPR_HEAP && item->count;
    if (expr_failed(item) || ((has_leaves(item->type) || is_heap) && !(item->type->holds & HOLDS_UNKNOWN_LENGTH)))
        return item;
    return report_error(c, item->location, "a value of type '%s' cannot be flattened to its components",
                        spell(c, item->type));
}

static uint32_t item_leaves(const Expr *item)
{
    return item->type->kind == TYPE_PARTIAL ? 1 : item->type->leaf_count;
}

/* Fits an item to the leaves of `type` from `first` on. */
static Expr *fit_item(Checker *c, Expr *item, const Type *type, uint32_t first)
{
    const Type *from = item->type;
    if (!item_leaves(item))
        return item;
    const Type *leaf = type_leaf(type, first);
    if (from->kind == TYPE_PARTIAL || from->kind == TYPE_OBJECT || from->kind == TYPE_POINTER)
        return convert_implicit(c, item, leaf);
    for (uint32_t i = 0; (type->holds | from->holds) & HOLDS_HANDLE && i < from->leaf_count; i++) {
        if (!leaves_agree(type_leaf(from, i), type_leaf(type, first + i), false))
            return report_error(c, item->location, "cannot initialize '%s' from '%s'",
                                spell(c, type_leaf(type, first + i)), spell(c, type_leaf(from, i)));
    }
    if (type_is_numeric(from) && (from->leaf_count == 1 || type_is_numeric(type_without_arrays(type))))
        return convert_number(c, item, type_with_scalar(c->types, from, leaf->scalar));
    return convert_settled(c, item);
}

static Expr *build(Checker *c, const Type *type, Exprs items, Location location)
{
    uint64_t count = 0;
    FOR_ARRAY (i, &items) {
        items.items[i] = flattenable(c, items.items[i], type);
        if (expr_failed(items.items[i]) || type->kind == TYPE_ERROR)
            return c->error;
        count += item_leaves(items.items[i]);
    }
    if (type_is_unsized(type) && type->element->leaf_count && count) {
        uint64_t length = (count + type->element->leaf_count - 1) / type->element->leaf_count;
        type = resolve_array(c, type->element, length, location);
        if (type->kind == TYPE_ERROR)
            return c->error;
    }
    if (!has_leaves(type) || type->holds & HOLDS_UNKNOWN_LENGTH)
        return report_error(c, location, "'%s' cannot be built from a list, since its size is not known",
                            spell(c, type));
    if (count != type->leaf_count)
        return report_error(c, location, "too %s components for '%s': %u are needed, and %llu are given",
                            count < type->leaf_count ? "few" : "many", spell(c, type), type->leaf_count,
                            (unsigned long long)count);
    uint32_t first = 0;
    FOR_ARRAY (i, &items) {
        Expr *item = items.items[i] = fit_item(c, items.items[i], type, first);
        if (expr_failed(item))
            return item;
        first += item->type->leaf_count;
    }
    return expr_create(c, EXPR_CONSTRUCT, type, location, items.items, items.count);
}

Expr *check_initializer(Checker *c, const AstExpr *ast, const Type *type)
{
    if (ast->kind != AST_LIST)
        return convert_implicit(c, check_expr(c, ast), type);
    Exprs items = {0};
    collect(c, ast->right, &items);
    return type->kind == TYPE_ERROR ? c->error : build(c, type->plain, items, ast->location);
}

Expr *construct_value(Checker *c, const Type *type, Expr **arguments, uint32_t count, Location location)
{
    type = type->plain;
    if (type->kind == TYPE_ERROR)
        return c->error;
    if (!count && type_is_class(type, CLASS_RAY_QUERY))
        return expr_create(c, EXPR_CONSTRUCT, type, location, NULL, 0);
    bool gathers = type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX ||
                   (count && type->kind == TYPE_SCALAR && type_is_numeric(arguments[0]->type) &&
                    arguments[0]->type->leaf_count > 1);
    if (count == 1 && !gathers)
        return convert_explicit(c, arguments[0], type, location);
    if (!type_is_numeric(type))
        return report_error(c, location, "only numeric types have constructors; use a braced list or a cast for '%s'",
                            spell(c, type));
    return build(c, type, (Exprs){arguments, count, count}, location);
}

Expr *check_construct(Checker *c, const AstConstruct *ast)
{
    const Type *type = resolve_complete_type(c, ast->type);
    Expr *few[4];
    Exprs items = {.items = few, .capacity = COUNT(few)};
    collect(c, ast->expr.right, &items);
    return construct_value(c, type, items.items, items.count, ast->expr.location);
}
