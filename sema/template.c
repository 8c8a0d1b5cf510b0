/* Declarations of templates and their specializations. A template is kept as syntax; instance.c checks it. */
#include "sema/template.h"
#include "sema/declarations.h"
#include "sema/resolve.h"

const AstDecl *template_struct_of(const AstDecl *decl)
{
    const AstDecl *definition = decl->kind == AST_VARIABLES && !decl->declarators ? decl->type->definition : NULL;
    return definition && definition->kind == AST_STRUCT ? definition : NULL;
}

const AstPath *template_declared_path(const AstDecl *decl)
{
    while (decl->kind == AST_TEMPLATE)
        decl = decl->members;
    if (template_struct_of(decl))
        return template_struct_of(decl)->path;
    if (decl->kind == AST_ALIAS)
        return decl->path;
    bool has_declarator = (decl->kind == AST_FUNCTION || decl->kind == AST_VARIABLES) && decl->declarators;
    return has_declarator ? decl->declarators->path : NULL;
}

static Pattern create_pattern(Checker *c, const AstDecl *head, Scope *scope)
{
    const AstDecl *inner = head->members;
    Pattern pattern = {.parameters = head->parameters, .scope = scope, .home = scope, .section = c->section};
    FOR_LIST (const AstTemplateParameter, parameter, head->parameters)
        pattern.parameter_count++;
    pattern.decl = template_struct_of(inner) ? template_struct_of(inner) : inner;
    pattern.horizon = scope->horizon ? scope->horizon : c->symbols->order;
    pattern.id = c->forms.count;
    ARRAY_PUSH(c->arena, &c->forms, NULL);
    return pattern;
}

/* One that lies in another template is checked as part of that. */
static void check_later(Checker *c, Pattern pattern)
{
    if (!pattern.scope->horizon)
        ARRAY_PUSH(c->arena, &c->patterns, arena_copy(c->arena, &pattern, sizeof pattern));
}

static Template *create_template(Checker *c, Name *name, Pattern pattern)
{
    Template template = {.name = name, .id = ++c->next_id, .primary = pattern, .first = pattern};
    return arena_copy(c->arena, &template, sizeof template);
}

static void add_pattern(Checker *c, Pattern **list, Pattern pattern)
{
    context_will_change(c->context, list);
    pattern.next = *list;
    *list = arena_copy(c->arena, &pattern, sizeof pattern);
}

/* Gives a function template that was only declared its definition. */
static bool complete_function_template(Checker *c, const Symbol *symbol, Pattern pattern, bool compares_spelling)
{
    FOR_LIST (const Overload, overload, symbol && symbol->kind == SYMBOL_FUNCTIONS ? symbol->overloads : NULL) {
        Template *template = overload->template;
        if (!template || (template->primary.decl->body && pattern.decl->body) ||
            !redeclaration_matches(c, &template->primary, &pattern, compares_spelling))
            continue;
        if (pattern.decl->body) {
            context_will_change(c->context, template);
            template->definition = pattern;
        }
        return true;
    }
    return false;
}

/* Outside its struct or namespace, a definition may have to spell its types differently. */
static bool complete_from_outside(Checker *c, const Symbol *symbol, Pattern pattern)
{
    return complete_function_template(c, symbol, pattern, true) ||
           complete_function_template(c, symbol, pattern, false);
}

/* The instance, of the most special template that has one, with the signature that is written. Or NULL. */
static Function *find_instance(Checker *c, const Symbol *symbol, const Function *written, const AstPath *segment)
{
    TemplateArguments arguments = {0};
    if (!arguments_check(c, segment, &arguments))
        return NULL;
    uint32_t count = written->parameter_count - written->has_object;
    const Type **types = ARENA_ARRAY(c->arena, const Type *, count);
    for (uint32_t i = 0; i < count; i++)
        types[i] = written->parameters[i + written->has_object]->declared.type->plain;
    Function *best = NULL;
    FOR_LIST (const Overload, overload, symbol->overloads) {
        Function *function = overload->function;
        if (overload->template)
            function = deduce_function(c, overload->template, arguments,
                                       (Signature){types, count, written->declared.type}, segment->location);
        if (!function || !function->facts->is_lazy || !function_same_parameters(function, written))
            continue;
        const Template *rival = best ? best->facts->template : NULL;
        if (!best || (rival && overload->template &&
                      deduce_is_more_special(c, NULL, &overload->template->primary, &rival->primary, count)))
            best = function;
    }
    return best;
}

static void specialize_function(Checker *c, const Symbol *symbol, const Pattern *pattern, const AstPath *segment)
{
    Scope *outside = c->at.scope;
    c->at.scope = arguments_bind(c, pattern, (TemplateArguments){0}, symbol->scope);
    Function *written = function_create(c, pattern->decl, symbol->scope->record);
    c->at.scope = outside;
    Function *function = find_instance(c, symbol, written, segment);
    if (!function) {
        report_error(c, segment->location, "'%s' is not an instance of any template", spell_function(c, written));
        return;
    }
    if (!pattern->decl->body)
        return;
    context_will_change(c->context, function);
    if (!function->facts->is_specialized) { /* forget the general body */
        AstDecl *prototype = arena_copy(c->arena, function->facts->decl, sizeof(AstDecl));
        prototype->body = NULL;
        function->facts->decl = prototype;
    }
    function->facts->is_specialized = true;
    function_redeclare(c, function, written);
    function_use(c, function);
}

/* The struct template that a qualified name such as `S<T>::f` lies in, or NULL. `segment` gets the `S<T>`. */
static Template *enclosing_template(Checker *c, const AstPath *path, const AstPath **segment)
{
    Scope *scope = path->from_global ? c->symbols->global : NULL;
    for (; path->next; path = path->next) {
        const Symbol *symbol = scope ? symbols_member(c->symbols, scope, path->name, 0) : resolve_name(c, path->name);
        *segment = path;
        if (!symbol || symbol->kind != SYMBOL_NAMESPACE)
            return symbol && symbol->kind == SYMBOL_TEMPLATE && !symbol->template->builtin ? symbol->template : NULL;
        scope = symbol->members;
    }
    return NULL;
}

static void declare_function(Checker *c, Pattern pattern, const AstPath *path)
{
    if (pattern.parameters && !path_is_qualified(path)) {
        check_later(c, pattern);
        if (!complete_function_template(c, symbols_own(c->symbols, c->at.scope, path->name), pattern, true))
            function_add_overload(c, path->name, NULL, create_template(c, path->name, pattern), path->location);
        return;
    }
    const Symbol *symbol = resolve_path(c, path, &path);
    if (!symbol)
        return;
    pattern.scope = pattern.home = symbol->scope;
    if (pattern.parameters)
        check_later(c, pattern);
    if (symbol->kind == SYMBOL_FUNCTIONS && !pattern.parameters)
        specialize_function(c, symbol, &pattern, path);
    else if (!complete_from_outside(c, symbol, pattern))
        report_error(c, path->location, "this matches no template named '%s'", path->name->text);
}

static void declare_specialization(Checker *c, Pattern pattern, const AstPath *path)
{
    const Symbol *symbol = resolve_path(c, path, &path);
    if (!symbol)
        return;
    if (symbol->kind != SYMBOL_TEMPLATE || symbol->template->builtin || !path->has_arguments ||
        pattern.decl->kind != symbol->template->primary.decl->kind || pattern.decl->kind == AST_ALIAS) {
        report_error(c, path->location, "'%s' is not a template that can be specialized in this way", path->name->text);
        return;
    }
    pattern.arguments = path;
    pattern.home = symbol->template->primary.home;
    check_later(c, pattern);
    if (pattern.parameters)
        add_pattern(c, &symbol->template->specializations, pattern);
    else
        instance_specialize(c, symbol->template, &pattern);
}

static void declare_primary(Checker *c, Pattern pattern, const AstPath *path)
{
    bool is_outside = path_is_qualified(path);
    const Symbol *previous =
        is_outside ? resolve_path(c, path, &path) : symbols_own(c->symbols, c->at.scope, path->name);
    if (is_outside && !previous)
        return;
    if (is_outside)
        pattern.scope = pattern.home = previous->scope;
    check_later(c, pattern);
    if (previous && previous->kind == SYMBOL_TEMPLATE && pattern.decl->kind == AST_STRUCT &&
        previous->template->primary.parameter_count == pattern.parameter_count) {
        if (!(pattern.decl->flags & AST_HAS_BODY))
            return;
        if (!(previous->template->primary.decl->flags & AST_HAS_BODY)) {
            context_will_change(c->context, previous->template);
            previous->template->primary = pattern;
            return;
        }
    }
    if (is_outside)
        report_error(c, path->location, "this matches no undefined struct template named '%s'", path->name->text);
    else
        declare_symbol(c, path->name, SYMBOL_TEMPLATE, path->location)->template =
            create_template(c, path->name, pattern);
}

void check_template(Checker *c, const AstDecl *decl)
{
    const AstDecl *inner = decl->members;
    const AstPath *path = inner ? template_declared_path(inner) : NULL;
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
    Pattern pattern = create_pattern(c, decl, c->at.scope);
    const AstPath *owner = NULL;
    Template *enclosing = decl->parameters ? enclosing_template(c, path, &owner) : NULL;
    if (enclosing && template_struct_of(inner)) {
        report_error(c, path->location, "defining a template's member struct outside the template is not supported");
        return;
    }
    if (enclosing) {
        pattern.arguments = owner;
        add_pattern(c, &enclosing->outside_members, pattern);
        return;
    }
    if (inner->kind == AST_TEMPLATE)
        check_template(c, inner);
    else if (inner->kind == AST_FUNCTION)
        declare_function(c, pattern, path);
    else if (inner->kind == AST_VARIABLES && inner->declarators && path_is_qualified(path) &&
             !path_last(path)->has_arguments)
        check_variables(c, inner, NULL);
    else if (path_last(path)->has_arguments || (path_is_qualified(path) && !decl->parameters))
        declare_specialization(c, pattern, path);
    else
        declare_primary(c, pattern, path);
}

void template_complete_member(Checker *c, const Record *record, const Pattern *outside, Scope *scope)
{
    Pattern pattern = create_pattern(c, outside->decl, scope);
    if (pattern.decl->kind == AST_FUNCTION)
        complete_from_outside(
            c, symbols_own(c->symbols, record->scope, path_last(pattern.decl->declarators->path)->name), pattern);
}
