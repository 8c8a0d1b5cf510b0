/* Whether two declarations are of one function template. Overloads may differ in nothing but a constraint, such as
 * `enable_if<...>::type`, so types that are computed from the parameters are compared as they are spelled. */
#include "sema/template.h"

typedef struct Comparison {
    Checker *c;
    const Pattern *a, *b;
    bool compares_spelling;
} Comparison;

static int parameter_position(const Pattern *pattern, const Name *name)
{
    int position = 0;
    FOR_LIST (const AstTemplateParameter, parameter, pattern->parameters) {
        if (parameter->name == name)
            return position;
        position++;
    }
    return -1;
}

static bool same_types(const Comparison *both, const AstType *x, const AstType *y);
static bool same_expressions(const Comparison *both, const AstExpr *x, const AstExpr *y);

static bool same_paths(const Comparison *both, const AstPath *x, const AstPath *y)
{
    for (; x && y; x = x->next, y = y->next) {
        int position = parameter_position(both->a, x->name);
        if (position != parameter_position(both->b, y->name) || (position < 0 && x->name != y->name))
            return false;
        const AstArgument *p = x->arguments, *q = y->arguments;
        while (p && q && same_types(both, p->type, q->type) && same_expressions(both, p->value, q->value)) {
            p = p->next;
            q = q->next;
        }
        if (p || q)
            return false;
    }
    return !x && !y;
}

static bool same_nodes(const Comparison *both, const AstExpr *x, const AstExpr *y)
{
    switch ((AstExprKind)x->kind) {
    case AST_BAD_EXPR:
    case AST_THIS:
        return true;
    case AST_INTEGER:
    case AST_FLOAT:
    case AST_BOOL:
        return x->integer == y->integer;
    case AST_STRING:
        return x->string == y->string;
    case AST_NAME:
    case AST_MEMBER:
        return same_expressions(both, x->left, y->left) && same_paths(both, x->path, y->path);
    case AST_CAST:
    case AST_SIZEOF:
        return same_expressions(both, x->left, y->left) && same_types(both, x->type, y->type);
    case AST_CONSTRUCT:
        return same_types(both, ((const AstConstruct *)x)->type, ((const AstConstruct *)y)->type) &&
               same_expressions(both, x->right, y->right);
    default:
        return same_expressions(both, x->left, y->left) && same_expressions(both, x->right, y->right);
    }
}

/* Each is a list. */
static bool same_expressions(const Comparison *both, const AstExpr *x, const AstExpr *y)
{
    for (; x && y; x = x->next, y = y->next) {
        context_check_stack(both->c->context, x->location);
        if (x->kind != y->kind || x->op != y->op || !same_nodes(both, x, y))
            return false;
    }
    return !x && !y;
}

static bool same_types(const Comparison *both, const AstType *x, const AstType *y)
{
    if (!x || !y)
        return x == y;
    context_check_stack(both->c->context, x->location);
    return same_paths(both, x->path, y->path) && same_expressions(both, x->type_of, y->type_of);
}

static bool same_forms(const Comparison *both, Form p, Form q, const AstType *x, const AstType *y)
{
    return forms_are_equal(&p, &q) && (!both->compares_spelling || !form_is_computed(&p) || same_types(both, x, y));
}

static bool same_template_parameters(const Comparison *both)
{
    const AstTemplateParameter *x = both->a->parameters, *y = both->b->parameters;
    for (; x && y; x = x->next, y = y->next) {
        if (x->is_template != y->is_template || !x->type != !y->type)
            return false;
        if (x->type && !same_forms(both, form_of_type(both->c, both->a, x->type),
                                   form_of_type(both->c, both->b, y->type), x->type, y->type))
            return false;
    }
    return !x && !y;
}

bool redeclaration_matches(Checker *c, const Pattern *a, const Pattern *b, bool compares_spelling)
{
    Comparison both = {c, a, b, compares_spelling};
    const Forms *p = form_list(c, NULL, a), *q = form_list(c, NULL, b);
    if (p->count != q->count || (a->decl->flags ^ b->decl->flags) & AST_CONST_METHOD)
        return false;
    uint32_t i = 0;
    for (const AstDecl *x = a->decl->members, *y = b->decl->members; x; x = x->next, y = y->next, i++) {
        if ((x->type->modifiers ^ y->type->modifiers) & MODIFIER_OUT ||
            !same_forms(&both, p->items[i], q->items[i], x->type, y->type))
            return false;
    }
    return same_forms(&both, p->items[i], q->items[i], a->decl->type, b->decl->type) && same_template_parameters(&both);
}
