/* Declarations and definitions of functions and methods. */
#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/observe.h"
#include "sema/resolve.h"
#include "sema/template.h"

#include <string.h>

static Variable *create_parameter(Checker *c, const AstDecl *decl)
{
    Declared declared;
    uint32_t dependent_uses = c->dependent_uses;
    declarator_apply(c, declaration_common(c, decl, ON_PARAMETER), decl->declarators, &declared);
    if (!decl->declarators)
        declared.location = decl->location;
    if (declared.modifiers & MODIFIER_GROUPSHARED) /* a reference to the caller's variable */
        declared.modifiers |= MODIFIER_IN | MODIFIER_OUT;
    if (declared.type->kind == TYPE_PARTIAL) /* a struct need be complete only in the body and in calls */
        declared.type = resolve_completed(c, declared.type, declared.location);
    if (!type_is_storable(declared.type))
        declared.type =
            report_error(c, declared.location, "a parameter cannot have the type '%s'", spell(c, declared.type))->type;
    declared.type = resolve_pragma_orientation(c, declared.type, declared.modifiers);
    check_modifiers(c, &declared, ON_PARAMETER);
    Variable *parameter = variable_create(c, &declared, STORAGE_PARAMETER);
    parameter->is_dependent = c->dependent_uses != dependent_uses;
    return parameter;
}

static void create_parameters(Checker *c, Function *function, const AstDecl *decl)
{
    uint32_t count = function->has_object;
    FOR_LIST (const AstDecl, parameter, decl->members)
        count++;
    if (count > LIMIT_PARAMETERS)
        diag_fatal(c->context, decl->location, "too many parameters: the limit is %d", LIMIT_PARAMETERS);
    Variable **next = function->parameters = ARENA_ARRAY(c->arena, Variable *, count);
    function->parameter_count = function_definition(c->program, function)->variable_count = count;
    if (function->has_object) {
        Declared object = {.name = context_name(c->context, "this"),
                           .type = function->facts->record->type,
                           .modifiers = function->facts->is_const_method ? MODIFIER_CONST : 0,
                           .location = function->declared.location};
        *next = variable_create(c, &object, STORAGE_PARAMETER);
        (*next++)->is_dependent = function->facts->record->scope->horizon != 0;
    }
    FOR_LIST (const AstDecl, parameter, decl->members)
        *next++ = create_parameter(c, parameter);
    for (uint32_t i = 0; i < count; i++)
        function->parameters[i]->index = i;
}

Function *function_create(Checker *c, const AstDecl *decl, Record *record)
{
    Function *function = ARENA_NEW(c->arena, Function);
    FunctionFacts *facts = function->facts = ARENA_NEW(c->arena, FunctionFacts);
    facts->decl = decl;
    facts->scope = c->at.scope;
    facts->record = record;
    facts->is_lazy = c->at.is_lazy;
    facts->is_pattern = c->at.is_pattern;
    facts->first_scope = c->at.scope;
    facts->instantiation = c->at.instantiation;
    facts->is_const_method = decl->flags & AST_CONST_METHOD;
    if (decl->type->definition && decl->type->definition->flags & AST_HAS_BODY)
        report_error(c, decl->type->location, "a type cannot be defined in a function's result");
    Declared *declared = &function->declared;
    declarator_apply(c, declaration_common(c, decl, ON_FUNCTION), decl->declarators, declared);
    if ((declared->type->kind != TYPE_VOID && !type_is_storable(declared->type)) || type_is_unsized(declared->type))
        declared->type = report_error(c, declared->location, "a function cannot return this type")->type;
    declared->type = resolve_pragma_orientation(c, declared->type, declared->modifiers);
    check_modifiers(c, declared, ON_FUNCTION);
    function->index = c->program->definitions.count;
    ARRAY_PUSH(c->arena, &c->program->definitions, (Definition){0});
    function->qualifier = c->at.scope->qualifier;
    function->has_object = record && !(declared->modifiers & MODIFIER_STATIC);
    create_parameters(c, function, decl);
    OBSERVE(c->context, SIGHTING_FUNCTION, declared->location, declared->name, .function = function);
    return function;
}

static Expr *check_default(Checker *c, const Variable *parameter, const AstExpr *ast)
{
    const Type *type = parameter->declared.type;
    if (type->record && type->record->progress == PROGRESS_NONE)
        type = resolve_completed(c, type, ast->location);
    return check_initializer(c, ast, type);
}

Expr *function_default_argument(Checker *c, const Function *function, Variable *parameter)
{
    const AstExpr *ast = parameter->default_argument;
    if (parameter->initializer || !ast)
        return parameter->initializer;
    Position outside = c->at;
    c->at = (Position){.scope = function->facts->first_scope, .instantiation = function->facts->instantiation};
    context_check_stack(c->context, ast->location);
    context_will_change(c->context, parameter);
    parameter->initializer = check_default(c, parameter, ast);
    c->at = outside;
    return parameter->initializer;
}

void function_check_defaults(Checker *c, Function *function)
{
    Variable **next = function->parameters + function->has_object;
    FOR_LIST (const AstDecl, decl, function->facts->decl->members) {
        Variable *parameter = *next++;
        const AstExpr *ast = decl->declarators ? decl->declarators->initializer : NULL;
        if (ast && parameter->declared.modifiers & MODIFIER_OUT)
            report_error(c, ast->location, "an 'out' parameter cannot have a default argument");
        else if (ast && function->facts->is_lazy)
            parameter->default_argument = ast;
        else if (ast)
            parameter->initializer = check_default(c, parameter, ast);
    }
}

static void require_trailing_defaults(Checker *c, const Function *function)
{
    for (uint32_t i = 1; i < function->parameter_count; i++) {
        Variable *parameter = function->parameters[i];
        if (function->parameters[i - 1]->initializer && !parameter->initializer)
            parameter->initializer =
                report_error(c, parameter->declared.location, "this parameter needs a default, as the one before has");
    }
}

static Modifiers direction_of(const Declared *parameter)
{
    return parameter->modifiers & MODIFIER_OUT ? parameter->modifiers & (MODIFIER_IN | MODIFIER_OUT) : MODIFIER_IN;
}

bool function_same_parameters(const Function *a, const Function *b)
{
    uint32_t count = a->parameter_count - a->has_object;
    if (count != b->parameter_count - b->has_object || a->facts->is_const_method != b->facts->is_const_method)
        return false;
    for (uint32_t i = 0; i < count; i++) {
        const Declared *x = &a->parameters[i + a->has_object]->declared,
                       *y = &b->parameters[i + b->has_object]->declared;
        if (x->type->plain != y->type->plain || direction_of(x) != direction_of(y) || x->type->kind == TYPE_ERROR)
            return false;
    }
    return true;
}

void function_redeclare(Checker *c, Function *function, const Function *again)
{
    const AstDecl *decl = again->facts->decl;
    const Type *result = again->declared.type->plain;
    context_will_change(c->context, function);
    OBSERVE(c->context, SIGHTING_REDECLARATION, again->declared.location, again->declared.name,
            .other = function->declared.location);
    if (decl->body && function->facts->decl->body) {
        report_redefinition(c, function->declared.name, again->declared.location, function->declared.location);
        return;
    }
    if (result != function->declared.type->plain && result->kind != TYPE_ERROR &&
        function->declared.type->kind != TYPE_ERROR) {
        report_error(c, again->declared.location, "overloads cannot differ in their result alone");
        report_note(c, function->declared.location, "the earlier declaration is here");
    }
    for (uint32_t i = again->has_object; i < again->parameter_count; i++) {
        Variable *old = function->parameters[i - again->has_object + function->has_object];
        if (old->initializer && again->parameters[i]->initializer && !function->facts->is_lazy)
            report_error(c, again->parameters[i]->declared.location, "this parameter already has a default argument");
        if (!old->initializer)
            old->initializer = again->parameters[i]->initializer;
        if (decl->body)
            old->declared = again->parameters[i]->declared;
    }
    const Attribute *attributes = check_attributes(c, decl->attributes, ON_FUNCTION, function->declared.attributes);
    if (decl->body) {
        Modifiers modifiers = function->declared.modifiers;
        function->declared = again->declared;
        function->declared.modifiers |= modifiers;
        function->facts->decl = decl;
        function->facts->scope = again->facts->scope;
    }
    function->declared.attributes = attributes;
}

void function_add_overload(Checker *c, Name *name, Function *function, Template *template, Location location)
{
    Symbol *symbol = symbols_own_or_builtin(c->symbols, c->at.scope, name);
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
        symbol = declare_symbol(c, name, SYMBOL_FUNCTIONS, location);
    else
        symbol = symbols_renew(c->symbols, symbol);
    symbol->is_builtin = false;
    uint32_t count = symbol->overloads ? symbol->overloads->count + 1 : 1;
    if (count > LIMIT_OVERLOADS)
        diag_fatal(c->context, location, "'%s' has too many overloads: the limit is %d", name->text, LIMIT_OVERLOADS);
    Overload *overload = ARENA_NEW(c->arena, Overload);
    *overload = (Overload){symbol->overloads, function, template, c->symbols->order, count};
    symbol->overloads = overload;
}

static Function *find_declared(Checker *c, Scope *scope, const Function *function)
{
    const Symbol *symbol = symbols_own(c->symbols, scope, function->declared.name);
    FOR_LIST (const Overload, overload, symbol && symbol->kind == SYMBOL_FUNCTIONS ? symbol->overloads : NULL) {
        if (overload->function && overload->function->facts->record == scope->record &&
            function_same_parameters(overload->function, function))
            return overload->function;
    }
    return NULL;
}

static void complete_type(Checker *c, Declared *declared)
{
    const Type *type = resolve_completed(c, declared->type, declared->location);
    if (type == declared->type)
        return;
    context_will_change(c->context, declared);
    declared->type = type;
}

void function_check_body(Checker *c, Function *function)
{
    const FunctionFacts *facts = function->facts;
    const AstStmt *block = facts->decl->body;
    Position outside = c->at;
    Body body = {.function = function, .is_damaged = facts->is_pattern};
    uint32_t errors = c->context->error_count, open_structs = c->open_structs;
    c->open_structs = 0;
    c->at = (Position){.body = &body, .instantiation = facts->instantiation, .is_pattern = facts->is_pattern};
    c->at.scope = symbols_create_scope(c->symbols, SCOPE_BLOCK, facts->scope);
    complete_type(c, &function->declared);
    for (uint32_t i = function->has_object; i < function->parameter_count; i++) {
        Declared *declared = &function->parameters[i]->declared;
        complete_type(c, declared);
        if (declared->name)
            declare_symbol(c, declared->name, SYMBOL_VARIABLE, declared->location)->variable = function->parameters[i];
    }
    Stmt *checked = stmt_create(c, STMT_BLOCK, block->location);
    function_definition(c->program, function)->body = checked;
    checked->body = check_statements(c, block->body);
    function_definition(c->program, function)->end = block->end;
    if (c->context->error_count == errors && !body.is_damaged)
        flow_check(c, function);
    c->at = outside;
    c->open_structs = open_structs;
}

void function_instantiate(Checker *c, Function *function)
{
    if (!function->facts->decl->body)
        instance_find_definition(c, function);
    if (function->facts->decl->body && !function_definition(c->program, function)->body)
        function_check_body(c, function);
}

void function_use(Checker *c, Function *function)
{
    Definition *definition = function_definition(c->program, function);
    if (!function->facts->is_lazy || definition->is_queued || c->at.is_unevaluated)
        return;
    definition->is_queued = true;
    ARRAY_PUSH(c->arena, &c->instances_to_check, function);
}

static void check_operator_name(Checker *c, const AstDecl *decl, const Function *function)
{
    static const char allowed[] = " + - * / % ^ & | ~ ! < > << >> == != <= >= && || , () [] ";
    const char *name = function->declared.name->text;
    Location location = function->declared.location;
    if (decl->flags & AST_CONVERSION)
        report_error(c, location, "conversions cannot be overloaded");
    if (strncmp(name, "operator", 8) != 0 || !strpbrk(name, "+-*/%^&|~!=<>,(["))
        return;
    if (c->options->hlsl_version < 2021)
        report_error(c, location, "operator overloading needs HLSL 2021");
    else if (!strstr(allowed, text_format(c->arena, " %s ", name + 8)))
        report_error(c, location, "'%s' cannot be overloaded", name);
    else if (!function->has_object && c->options->hlsl_version == 2021)
        report_error(c, location, "'%s' must be a method", name);
}

static void define(Checker *c, Function *function)
{
    if (function->facts->is_lazy)
        return;
    if (c->open_structs) {
        ARRAY_PUSH(c->arena, &c->methods, function);
        return;
    }
    function_check_body(c, function);
    if (!function->facts->record)
        ARRAY_PUSH(c->arena, &c->definitions, function);
}

void check_function(Checker *c, const AstDecl *decl)
{
    const AstPath *path = decl->declarators->path;
    if (c->at.is_pattern) { /* a prototype in a template's body */
        declare_symbol(c, path_last(path)->name, SYMBOL_ERROR, path->location);
        return;
    }
    Scope *outer_scope = c->at.scope;
    Body *outer_body = c->at.body;
    bool is_qualified = path_is_qualified(path);
    Scope *home = is_qualified ? resolve_qualifier(c, path, &path) : outer_scope;
    if (!home)
        return;
    if (home->kind == SCOPE_BLOCK && decl->body) {
        report_error(c, path->location, "a function cannot be defined inside another");
        return;
    }
    c->at.scope = home->kind == SCOPE_BLOCK ? c->symbols->global : home;
    c->at.body = NULL;
    Function *function = function_create(c, decl, home->record);
    function_check_defaults(c, function);
    check_operator_name(c, decl, function);
    Function *earlier = find_declared(c, c->at.scope, function);
    if (earlier) {
        function_redeclare(c, earlier, function);
        function = earlier;
    } else if (is_qualified) {
        report_error(c, path->location, "'%s' matches no declaration", spell_function(c, function));
    } else {
        function_add_overload(c, path->name, function, NULL, path->location);
    }
    require_trailing_defaults(c, function);
    c->at.scope = outer_scope;
    c->at.body = outer_body;
    if (decl->body && function->facts->decl == decl && (earlier || !is_qualified))
        define(c, function);
}
