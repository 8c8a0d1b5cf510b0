/* Checking a program: declarations in order, then the template instances that they asked for. */
#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/observe.h"
#include "sema/resolve.h"
#include "sema/template.h"

static void check_namespace(Checker *c, const AstDecl *decl)
{
    Scope *outside = c->at.scope;
    if (outside->kind != SCOPE_NAMESPACE) {
        report_error(c, decl->location, "a namespace cannot be declared here");
        return;
    }
    if (decl->path) {
        Name *name = decl->path->name;
        Symbol *symbol = symbols_own_or_builtin(c->symbols, outside, name);
        if (!symbol || symbol->kind != SYMBOL_NAMESPACE) {
            symbol = declare_symbol(c, name, SYMBOL_NAMESPACE, decl->path->location);
            symbol->members = symbols_create_scope(c->symbols, SCOPE_NAMESPACE, outside);
            symbol->members->qualifier = text_format(c->arena, "%s%s::", outside->qualifier, name->text);
        }
        c->at.scope = symbol->members;
    }
    FOR_LIST (const AstDecl, member, decl->members)
        check_declaration(c, member, NULL);
    c->at.scope = outside;
}

static void check_using(Checker *c, const AstDecl *decl)
{
    const AstPath *last = NULL;
    const Symbol *symbol = resolve_path(c, decl->path, &last);
    if (!symbol && decl->kind == AST_USING)
        symbols_add(c->symbols, c->at.scope, last->name, SYMBOL_ERROR, last->location);
    if (!symbol)
        return;
    if ((decl->kind == AST_USING_NAMESPACE) != (symbol->kind == SYMBOL_NAMESPACE)) {
        report_error(c, last->location, "'%s' is %s namespace", last->name->text,
                     symbol->kind == SYMBOL_NAMESPACE ? "a" : "not a");
    } else if (symbol->kind == SYMBOL_NAMESPACE) {
        symbols_open(c->symbols, c->at.scope, symbol->members, last->location);
    } else if (symbol->kind == SYMBOL_FUNCTIONS) {
        FOR_LIST (const Overload, overload, symbol->overloads)
            function_add_overload(c, last->name, overload->function, overload->template, last->location);
    } else {
        const Symbol *previous = symbols_own(c->symbols, c->at.scope, last->name);
        if (previous && previous->kind == symbol->kind && previous->type == symbol->type)
            return;
        Symbol *alias = declare_symbol(c, last->name, symbol->kind, last->location);
        alias->type = symbol->type;
        alias->type_modifiers = symbol->type_modifiers;
        if (symbol->kind == SYMBOL_FIELD)
            alias->scope = symbol->scope;
    }
}

static void check_alias(Checker *c, const AstDecl *decl)
{
    Declared declared = {
        .name = decl->path->name, .modifiers = decl->type->modifiers, .location = decl->path->location};
    declared.type = resolve_type(c, decl->type, &declared.modifiers);
    attribute_add_to_type(c, decl->attributes, declared.type);
    declare_typedef(c, &declared);
}

static void check_static_assert(Checker *c, const AstDecl *decl)
{
    const Expr *condition = check_condition(c, check_expr(c, decl->condition));
    const AstExpr *message = decl->condition->next;
    const Scalar *value = evaluate(c, condition);
    if (!value && !expr_failed(condition)) {
        report_error(c, condition->location, "a static assertion needs a constant");
        evaluate_explain(c, condition);
    } else if (value && !value->integer) {
        report_error(c, decl->location, "the static assertion failed%s%s", message ? ": " : "",
                     message && message->kind == AST_STRING ? message->string->text : "");
    }
}

Stmt **check_declaration(Checker *c, const AstDecl *decl, Stmt **tail)
{
    context_check_stack(c->context, decl->location);
    if (c->context->observer)
        observe_declaration(c, decl);
    c->symbols->order += c->at.scope->kind == SCOPE_NAMESPACE;
    switch (decl->kind) {
    case AST_VARIABLES:
        return check_variables(c, decl, tail);
    case AST_FUNCTION:
        check_function(c, decl);
        break;
    case AST_STRUCT:
    case AST_ENUM:
        check_definition(c, decl);
        break;
    case AST_BUFFER:
        check_buffer(c, decl);
        break;
    case AST_NAMESPACE:
        check_namespace(c, decl);
        break;
    case AST_USING_NAMESPACE:
    case AST_USING:
        check_using(c, decl);
        break;
    case AST_ALIAS:
        check_alias(c, decl);
        break;
    case AST_STATIC_ASSERT:
        check_static_assert(c, decl);
        break;
    case AST_TEMPLATE:
        check_template(c, decl);
        break;
    case AST_BAD_DECL:
        FOR_LIST (const AstDeclarator, declarator, decl->declarators) {
            if (declarator->path)
                declare_symbol(c, path_last(declarator->path)->name, SYMBOL_ERROR, declarator->location);
        }
        break;
    }
    return tail;
}

/* Each body or definition may ask for more of either. */
static void check_instances(Checker *c)
{
    for (uint32_t functions = 0, members = 0;
         functions < c->instances_to_check.count || members < c->undefined_members.count;) {
        if (members < c->undefined_members.count) {
            instance_define_variable(c, c->undefined_members.items[members++].member);
            continue;
        }
        function_instantiate(c, c->instances_to_check.items[functions++]);
    }
}

/* One that is written somewhere starts from zero, like any other static variable. */
static void report_undefined_members(Checker *c)
{
    FOR_ARRAY (i, &c->undefined_members) {
        MemberUse use = c->undefined_members.items[i];
        Variable *variable = use.member->variable;
        if (!variable->is_undefined || !variable_is(c->program, variable, VARIABLE_REACHED) ||
            variable_is(c->program, variable, VARIABLE_WRITTEN))
            continue;
        report_error(c, use.location, "the static member '%s' of '%s' is declared but not defined",
                     use.member->name->text, spell(c, use.member->scope->record->type));
        report_note(c, variable->declared.location, "it is declared here");
        variable_mark(c->program, variable, VARIABLE_WRITTEN); /* one report is enough */
    }
}

static Checker *adopt(Context *context, Checker checker)
{
    checker.context = context;
    checker.arena = &context->arena;
    checker.options = context->options;
    return arena_copy(&context->arena, &checker, sizeof checker);
}

Checker *sema_begin(Context *context)
{
    Checker *c = adopt(context, (Checker){0});
    c->program = ARENA_NEW(c->arena, Program);
    ARRAY_PUSH(c->arena, &c->program->marks, 0); /* for variables that are declared nowhere */
    c->types = c->program->types = types_create(c->arena, c->options->enable_16bit_types);
    c->error = expr_create(c, EXPR_ERROR, c->types->error, 0, NULL, 0);
    c->symbols = symbols_create(context, builtin_declare, c);
    c->at.scope = c->symbols->global;
    return c;
}

Checker *sema_continue(Context *context, const Checker *earlier)
{
    Checker *c = adopt(context, *earlier);
    Arena *arena = c->arena;
    Program *program = c->program = arena_copy(arena, earlier->program, sizeof *program);
    c->types = program->types = types_continue(arena, earlier->types);
    c->symbols = symbols_continue(context, earlier->symbols, c);
    ARRAY_DETACH(arena, &program->uniforms);
    ARRAY_DETACH(arena, &program->statics);
    ARRAY_DETACH(arena, &program->marks);
    ARRAY_DETACH(arena, &program->definitions);
    word_map_detach(arena, &c->instances);
    word_map_detach(arena, &c->explicit_specializations);
    word_map_detach(arena, &c->intrinsic_matches);
    word_map_detach(arena, &c->builtin_templates);
    word_map_detach(arena, &c->builtin_variables);
    ARRAY_DETACH(arena, &c->patterns);
    ARRAY_DETACH(arena, &c->forms);
    ARRAY_DETACH(arena, &c->undefined_members);
    ARRAY_DETACH(arena, &c->instances_to_check);
    ARRAY_DETACH(arena, &c->definitions);
    /* These hold nothing from one global declaration to the next. */
    c->labels = (WordMap){0};
    c->key = (Words){0};
    c->methods = (Functions){0};
    c->interpreter = NULL;
    return c;
}

void sema_check_globals(Checker *c, const AstDecl *globals)
{
    FOR_LIST (const AstDecl, decl, globals) {
        diag_enter_section(c->context, c->section);
        check_declaration(c, decl, NULL);
        c->section++;
    }
    diag_enter_section(c->context, c->section);
}

Program *sema_finish(Checker *c)
{
    check_instances(c);
    entry_find_all(c);
    if (!c->context->error_count)
        reach_program(c);
    report_undefined_members(c);
    pattern_check_all(c);
    return c->program;
}
