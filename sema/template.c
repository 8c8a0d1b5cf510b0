/* Declarations of templates and their specializations. A template is kept as syntax; instance.c checks it. */
#include "sema/template.h"
#include "sema/declarations.h"
#include "sema/resolve.h"

static const AstDecl *struct_of(const AstDecl *decl)
{
    const AstDecl *definition = decl->kind == AST_VARIABLES && !decl->declarators ? decl->type->definition : NULL;
    return definition && definition->kind == AST_STRUCT ? definition : NULL;
}

static const AstPath *declared_path(const AstDecl *decl)
{
    while (decl->kind == AST_TEMPLATE)
        decl = decl->members;
    if (struct_of(decl))
        return struct_of(decl)->path;
    if (decl->kind == AST_ALIAS)
        return decl->path;
    bool has_declarator = (decl->kind == AST_FUNCTION || decl->kind == AST_VARIABLES) && decl->declarators;
    return has_declarator ? decl->declarators->path : NULL;
}

static uint32_t count_parameters(const AstTemplateParameter *parameters)
{
    uint32_t count = 0;
    FOR_LIST (const AstTemplateParameter, parameter, parameters)
        count++;
    return count;
}

static Template *create_template(Checker *c, Name *name, Pattern pattern)
{
    Template *template = ARENA_NEW(c->arena, Template);
    *template = (Template){.name = name, .id = ++c->next_id, .primary = pattern};
    template->parameter_count = count_parameters(pattern.parameters);
    template->first_parameters = pattern.parameters;
    return template;
}

static void add_pattern(Checker *c, Pattern **list, Pattern pattern)
{
    pattern.next = *list;
    *list = arena_copy(c->arena, &pattern, sizeof pattern);
}

static int parameter_position(const AstTemplateParameter *parameters, const Name *name)
{
    for (int position = 0; parameters; parameters = parameters->next, position++) {
        if (parameters->name == name)
            return position;
    }
    return -1;
}

static bool same_spelling(const Pattern *a, const AstType *x, const Pattern *b, const AstType *y);

static bool same_paths(const Pattern *a, const AstPath *x, const Pattern *b, const AstPath *y)
{
    for (; x && y; x = x->next, y = y->next) {
        int position = parameter_position(a->parameters, x->name);
        if (position != parameter_position(b->parameters, y->name) || (position < 0 && x->name != y->name))
            return false;
        const AstArgument *p = x->arguments, *q = y->arguments;
        for (; p && q; p = p->next, q = q->next) {
            if (p->type && q->type &&
                ((p->type->modifiers ^ q->type->modifiers) & MODIFIER_CONST || !same_spelling(a, p->type, b, q->type)))
                return false;
        }
        if (p || q)
            return false;
    }
    return !x && !y;
}

/* Whether two types are written alike, but for the names of the template parameters. */
static bool same_spelling(const Pattern *a, const AstType *x, const Pattern *b, const AstType *y)
{
    return !((x->modifiers ^ y->modifiers) & MODIFIER_OUT) && same_paths(a, x->path, b, y->path);
}

static bool same_signature(const Pattern *a, const Pattern *b)
{
    const AstDecl *x = a->decl->members, *y = b->decl->members;
    while (x && y && same_spelling(a, x->type, b, y->type)) {
        x = x->next;
        y = y->next;
    }
    return !x && !y && count_parameters(a->parameters) == count_parameters(b->parameters);
}

/* Gives a function template that was only declared its definition. */
static bool complete_function_template(const Symbol *symbol, Pattern pattern)
{
    FOR_LIST (const Overload, overload, symbol && symbol->kind == SYMBOL_FUNCTIONS ? symbol->overloads : NULL) {
        Template *template = overload->template;
        if (!template || (template->primary.decl->body && pattern.decl->body) ||
            !same_signature(&template->primary, &pattern))
            continue;
        if (pattern.decl->body)
            template->definition = pattern;
        return true;
    }
    return false;
}

static void specialize_function(Checker *c, const Symbol *symbol, const AstDecl *decl, const AstPath *segment)
{
    Scope *outside = c->at.scope;
    c->at.scope = symbol->scope;
    Function *written = function_create(c, decl, symbol->scope->record);
    c->at.scope = outside;
    uint32_t count = written->parameter_count - written->has_object;
    const Type **types = ARENA_ARRAY(c->arena, const Type *, count + 1);
    for (uint32_t i = 0; i < count; i++)
        types[i] = written->parameters[i + written->has_object]->declared.type->plain;
    FOR_LIST (const Overload, overload, symbol->overloads) {
        Function *function = overload->function;
        if (overload->template)
            function = deduce_function(c, overload->template, segment, types, count, written->declared.type,
                                       segment->location);
        if (!function || !function->facts->is_lazy || !function_same_parameters(function, written))
            continue;
        if (!decl->body)
            return;
        if (!function->facts->is_specialized) { /* forget the general body */
            AstDecl *prototype = arena_copy(c->arena, function->facts->decl, sizeof(AstDecl));
            prototype->body = NULL;
            function->facts->decl = prototype;
        }
        function->facts->is_specialized = true;
        function_redeclare(c, function, written);
        function_use(c, function);
        return;
    }
    report_error(c, segment->location, "'%s' is not an instance of any template", spell_function(c, written));
}

/* The struct template that a qualified name such as `S<T>::f` lies in, or NULL. */
static Template *enclosing_template(Checker *c, const AstPath *path)
{
    Scope *scope = path->from_global ? c->symbols->global : NULL;
    for (; path->next; path = path->next) {
        const Symbol *symbol =
            scope ? symbols_member(c->symbols, scope, path->name) : symbols_lookup(c->symbols, c->at.scope, path->name);
        if (!symbol || symbol->kind != SYMBOL_NAMESPACE)
            return symbol && symbol->kind == SYMBOL_TEMPLATE ? symbol->template : NULL;
        scope = symbol->members;
    }
    return NULL;
}

static void declare_function(Checker *c, Pattern pattern, const AstPath *path)
{
    if (pattern.parameters && !path_is_qualified(path)) {
        if (!complete_function_template(symbols_own(c->symbols, c->at.scope, path->name), pattern))
            function_add_overload(c, path->name, NULL, create_template(c, path->name, pattern), path->location);
        return;
    }
    const Symbol *symbol = resolve_path(c, path, &path);
    if (!symbol)
        return;
    pattern.scope = symbol->scope;
    if (symbol->kind == SYMBOL_FUNCTIONS && !pattern.parameters)
        specialize_function(c, symbol, pattern.decl, path);
    else if (!complete_function_template(symbol, pattern))
        report_error(c, path->location, "this matches no template named '%s'", path->name->text);
}

static void declare_specialization(Checker *c, Pattern pattern, const AstPath *path)
{
    const Symbol *symbol = resolve_path(c, path, &path);
    if (!symbol)
        return;
    if (symbol->kind != SYMBOL_TEMPLATE || !path->has_arguments ||
        pattern.decl->kind != symbol->template->primary.decl->kind || pattern.decl->kind == AST_ALIAS)
        report_error(c, path->location, "'%s' is not a template that can be specialized in this way", path->name->text);
    else if (pattern.parameters)
        add_pattern(c, &symbol->template->specializations, pattern);
    else
        instance_specialize(c, symbol->template, &pattern);
}

static void declare_primary(Checker *c, Pattern pattern, const AstPath *path)
{
    Symbol *previous = symbols_own(c->symbols, c->at.scope, path->name);
    if (previous && previous->kind == SYMBOL_TEMPLATE && pattern.decl->kind == AST_STRUCT &&
        previous->template->parameter_count == count_parameters(pattern.parameters)) {
        if (!(pattern.decl->flags & AST_HAS_BODY))
            return;
        if (!(previous->template->primary.decl->flags & AST_HAS_BODY)) {
            previous->template->primary = pattern;
            return;
        }
    }
    declare_symbol(c, path->name, SYMBOL_TEMPLATE, path->location)->template = create_template(c, path->name, pattern);
}

void check_template(Checker *c, const AstDecl *decl)
{
    const AstDecl *inner = decl->members;
    const AstPath *path = inner ? declared_path(inner) : NULL;
    if (c->options->hlsl_version < 2021)
        report_error(c, decl->location, "templates need HLSL 2021");
    if (!inner || decl->flags & AST_INSTANTIATION)
        return;
    if (inner->kind == AST_BAD_DECL) {
        check_declaration(c, inner, NULL);
        return;
    }
    if (!path) {
        report_error(c, decl->location, "a template must declare a named struct, function, alias or variable");
        return;
    }
    Pattern pattern = {.parameters = decl->parameters, .decl = inner, .scope = c->at.scope};
    pattern.decl = struct_of(inner) ? struct_of(inner) : inner;
    pattern.horizon =
        c->at.scope->horizon ? c->at.scope->horizon : c->overload_count + 1 + (inner->kind == AST_FUNCTION);
    Template *enclosing = decl->parameters ? enclosing_template(c, path) : NULL;
    if (enclosing)
        add_pattern(c, &enclosing->outside_members, pattern);
    else if (inner->kind == AST_TEMPLATE)
        check_template(c, inner);
    else if (inner->kind == AST_FUNCTION)
        declare_function(c, pattern, path);
    else if (inner->kind == AST_VARIABLES && inner->declarators && path_is_qualified(path) &&
             !path_last(path)->has_arguments)
        check_variables(c, inner, NULL);
    else if (path_is_qualified(path) || path->has_arguments)
        declare_specialization(c, pattern, path);
    else
        declare_primary(c, pattern, path);
}

void template_complete_member(Checker *c, const Record *record, const Pattern *outside, Scope *scope)
{
    Pattern pattern = {.parameters = outside->decl->parameters, .decl = outside->decl->members, .scope = scope};
    if (pattern.decl->kind == AST_FUNCTION)
        complete_function_template(symbols_own(c->symbols, record->scope, path_last(declared_path(pattern.decl))->name),
                                   pattern);
}
