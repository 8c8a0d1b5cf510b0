/* Instances of templates: the template's syntax is checked again in a scope that binds its parameters. */
#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/resolve.h"
#include "sema/template.h"

static void bind(Checker *c, Scope *scope, const AstTemplateParameter *parameter, TemplateArgument argument)
{
    if (!parameter->name || !argument.type)
        return;
    Symbol *symbol = symbols_add(c->symbols, scope, parameter->name, argument.is_value ? SYMBOL_CONSTANT : SYMBOL_TYPE,
                                 parameter->location);
    if (argument.is_value)
        symbol->constant = expr_constant(c, argument.type, (Scalar){.integer = argument.value}, parameter->location);
    else
        symbol->type = argument.type;
    symbol->is_const_type = argument.is_const;
}

Scope *instance_scope(Checker *c, const Pattern *pattern, TemplateArguments arguments, Scope *parent)
{
    Scope *scope = symbols_create_scope(c->symbols, SCOPE_TEMPLATE, parent);
    const AstTemplateParameter *parameters = pattern->parameters;
    scope->horizon = MAXIMUM(scope->horizon, pattern->horizon);
    for (uint32_t i = 0; parameters && i < arguments.count; parameters = parameters->next)
        bind(c, scope, parameters, arguments.items[i++]);
    return scope;
}

static bool check_value(Checker *c, const AstExpr *ast, TemplateArgument *argument)
{
    const AstPath *last = NULL;
    const Symbol *symbol = ast->kind == AST_NAME ? resolve_path(c, ast->path, &last) : NULL;
    if (ast->kind == AST_NAME && !symbol)
        return false;
    if (symbol && symbol->kind == SYMBOL_TYPE) { /* a dependent name, which the parser took for a value */
        *argument = (TemplateArgument){.type = symbol->type, .is_const = symbol->is_const_type};
        return true;
    }
    int64_t value = 0;
    bool is_constant = evaluate_integer(c, symbol ? expr_of_symbol(c, symbol, last) : check_expr(c, ast),
                                        "a template argument", &value);
    *argument = (TemplateArgument){scalar_type(c, SCALAR_INT64), (uint64_t)value, .is_value = true};
    return is_constant;
}

bool instance_check_argument(Checker *c, const AstArgument *ast, TemplateArgument *argument)
{
    if (ast->value)
        return check_value(c, ast->value, argument);
    Modifiers modifiers = ast->type->modifiers;
    *argument = (TemplateArgument){.type = resolve_type(c, ast->type, &modifiers)};
    argument->is_const = modifiers & MODIFIER_CONST;
    if (argument->type->kind == TYPE_PARTIAL)
        argument->type = resolve_completed(c, argument->type, ast->type->location);
    return argument->type->kind != TYPE_ERROR;
}

bool instance_written_arguments(Checker *c, const Template *template, const AstPath *segment,
                                TemplateArguments *arguments)
{
    arguments->count = template->parameter_count;
    TemplateArgument *next = arguments->items = ARENA_ARRAY(c->arena, TemplateArgument, arguments->count + 1);
    FOR_LIST (const AstArgument, ast, segment ? segment->arguments : NULL) {
        if (next == arguments->items + arguments->count) {
            if (template->primary.decl->kind != AST_FUNCTION)
                report_error(c, segment->location, "too many template arguments for '%s'", template->name->text);
            return false;
        }
        if (!instance_check_argument(c, ast, next++))
            return false;
    }
    return true;
}

static bool finish_argument(Checker *c, const AstTemplateParameter *parameter, const AstTemplateParameter *first,
                            TemplateArgument *argument, Location location)
{
    const AstTemplateParameter *defaults = parameter->default_type || parameter->default_value ? parameter : first;
    AstArgument fallback = {.type = defaults->default_type, .value = defaults->default_value};
    const char *name = parameter->name ? parameter->name->text : "";
    if (!argument->type && !fallback.type && !fallback.value) {
        report_error(c, location, "no argument for the template parameter '%s'", name);
        return false;
    }
    if (!argument->type && !instance_check_argument(c, &fallback, argument))
        return false;
    if (argument->is_value != (parameter->type != NULL)) {
        report_error(c, location, "the template parameter '%s' needs a %s", name, parameter->type ? "value" : "type");
        return false;
    }
    if (!argument->is_value)
        return true;
    const Type *type = resolve_type(c, parameter->type, NULL);
    if (type->kind == TYPE_ERROR)
        return false;
    if ((type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM) || scalar_is_float(type->scalar)) {
        report_error(c, parameter->location, "a template parameter cannot have the type '%s'", spell(c, type));
        return false;
    }
    argument->value = scalar_convert((Scalar){.kind = SCALAR_INT64, .integer = argument->value}, type).integer;
    argument->type = type;
    return true;
}

bool instance_finish_arguments(Checker *c, const Template *template, TemplateArguments arguments, Location location)
{
    Scope *outside = c->at.scope;
    const AstTemplateParameter *parameter = template->primary.parameters, *first = template->first_parameters;
    bool succeeded = true, needs_scope = false;
    for (uint32_t i = 0; i < arguments.count; i++)
        needs_scope |= arguments.items[i].is_value || !arguments.items[i].type;
    if (needs_scope)
        c->at.scope = symbols_create_scope(c->symbols, SCOPE_TEMPLATE, template->primary.scope);
    for (uint32_t i = 0; succeeded && i < arguments.count; i++, parameter = parameter->next, first = first->next) {
        succeeded = finish_argument(c, parameter, first, &arguments.items[i], location);
        if (succeeded && needs_scope && i + 1 < arguments.count)
            bind(c, c->at.scope, parameter, arguments.items[i]);
    }
    c->at.scope = outside;
    return succeeded;
}

static WordMapValue *slot_in(Checker *c, WordMap *map, const Template *template, TemplateArguments arguments)
{
    c->key.count = 0;
    ARRAY_PUSH(c->arena, &c->key, template->id);
    for (uint32_t i = 0; i < arguments.count; i++) {
        ARRAY_PUSH(c->arena, &c->key, arguments.items[i].type->index << 1 | arguments.items[i].is_const);
        ARRAY_PUSH(c->arena, &c->key, (uint32_t)arguments.items[i].value);
        ARRAY_PUSH(c->arena, &c->key, (uint32_t)(arguments.items[i].value >> 32));
    }
    return word_map_entry(c->arena, map, c->key.items, c->key.count);
}

/* Moves into the template; the caller restores the position. */
static void enter(Checker *c, const Template *template, TemplateArguments arguments, Scope *scope, Location location)
{
    Instantiation *instantiation = ARENA_NEW(c->arena, Instantiation);
    const Instantiation *outer = c->at.instantiation;
    *instantiation = (Instantiation){outer, template, arguments, location, outer ? outer->depth + 1 : 1};
    if (instantiation->depth > LIMIT_TEMPLATE_DEPTH)
        diag_fatal(c->context, location, "templates nest too deeply: the limit is %d", LIMIT_TEMPLATE_DEPTH);
    if (++c->instance_count > LIMIT_TEMPLATE_INSTANCES)
        diag_fatal(c->context, location, "too many template instances: the limit is %d", LIMIT_TEMPLATE_INSTANCES);
    c->at = (Position){.scope = scope, .instantiation = instantiation, .is_lazy = true};
}

static const AstPath *specialized_name(const Pattern *pattern)
{
    return path_last(pattern->decl->kind == AST_STRUCT ? pattern->decl->path : pattern->decl->declarators->path);
}

void instance_specialize(Checker *c, Template *template, const Pattern *pattern)
{
    const AstPath *segment = specialized_name(pattern);
    TemplateArguments arguments = {0};
    if (!instance_written_arguments(c, template, segment, &arguments) ||
        !instance_finish_arguments(c, template, arguments, segment->location))
        return;
    WordMapValue *slot = slot_in(c, &c->explicit_specializations, template, arguments);
    const Pattern *earlier = slot->pointer;
    const Symbol *instance = slot_in(c, &c->instances, template, arguments)->pointer;
    if (earlier && (earlier->decl->kind != AST_STRUCT || earlier->decl->flags & AST_HAS_BODY))
        report_redefinition(c, template->name, segment->location, earlier->decl->location);
    else if (instance && (instance->kind != SYMBOL_TYPE || instance->type->record->progress != PROGRESS_NONE))
        report_error(c, segment->location, "this specialization comes after the instance has been used");
    slot->pointer = arena_copy(c->arena, pattern, sizeof *pattern);
    template->has_explicit_specializations = true;
}

/* The most special pattern that fits; `arguments` become those of its own parameters. */
static const Pattern *choose_pattern(Checker *c, const Template *template, TemplateArguments *arguments,
                                     Location location)
{
    const Pattern *best = &template->primary, *rival = NULL;
    TemplateArguments given = *arguments;
    uint32_t best_rank = 0;
    if (template->has_explicit_specializations && slot_in(c, &c->explicit_specializations, template, given)->pointer)
        return slot_in(c, &c->explicit_specializations, template, given)->pointer;
    FOR_LIST (const Pattern, pattern, template->specializations) {
        TemplateArguments deduced = {0};
        if (!deduce_specialization(c, template, pattern, specialized_name(pattern), given, &deduced))
            continue;
        uint32_t rank = deduce_specificity(pattern, specialized_name(pattern)) + 1;
        bool is_forward = pattern->decl->kind == AST_STRUCT && !(pattern->decl->flags & AST_HAS_BODY);
        if (rank == best_rank && !is_forward)
            rival = pattern;
        if (rank > best_rank) {
            rival = NULL;
            best = pattern;
            best_rank = rank;
            *arguments = deduced;
        }
    }
    if (rival) {
        report_error(c, location, "'%s' fits several specializations",
                     spell_template(c->context, template->name, given));
        report_note(c, rival->decl->location, "one is here");
        report_note(c, best->decl->location, "another is here");
    }
    return best;
}

static Symbol *instantiate_alias_or_variable(Checker *c, Template *template, TemplateArguments arguments,
                                             Location location)
{
    Position outside = c->at;
    TemplateArguments bound = arguments;
    const Pattern *pattern = choose_pattern(c, template, &bound, location);
    const AstDecl *decl = pattern->decl;
    Scope *parameters = instance_scope(c, pattern, bound, pattern->scope);
    enter(c, template, arguments, parameters, location);
    Symbol *symbol = ARENA_NEW(c->arena, Symbol);
    *symbol = (Symbol){.name = template->name, .scope = parameters, .kind = SYMBOL_TYPE};
    if (decl->kind == AST_ALIAS) {
        c->at.failed = outside.failed;
        Modifiers modifiers = decl->type->modifiers;
        symbol->type = resolve_type(c, decl->type, &modifiers);
        symbol->is_const_type = modifiers & MODIFIER_CONST;
        symbol = symbol->type->kind == TYPE_ERROR ? NULL : symbol;
    } else {
        Declared declared;
        declarator_apply(c, declaration_common(c, decl, ON_GLOBAL), decl->declarators, &declared);
        declared.name = context_name(c->context, spell_template(c->context, template->name, arguments));
        symbol->kind = SYMBOL_VARIABLE;
        symbol->variable = variable_declare(c, &declared, decl->declarators);
    }
    c->at = outside;
    return symbol;
}

const Symbol *instance_symbol(Checker *c, Template *template, const AstPath *segment)
{
    TemplateArguments arguments = {0};
    if (!instance_written_arguments(c, template, segment, &arguments) ||
        !instance_finish_arguments(c, template, arguments, segment->location))
        return NULL;
    WordMapValue *slot = slot_in(c, &c->instances, template, arguments);
    if (slot->pointer)
        return slot->pointer;
    if (template->primary.decl->kind != AST_STRUCT)
        return slot->pointer = instantiate_alias_or_variable(c, template, arguments, segment->location);
    Record *record = record_create(c, TYPE_STRUCT, template->name);
    record->template = template;
    record->arguments = arguments;
    Symbol symbol = {.name = template->name, .kind = SYMBOL_TYPE, .type = record->type};
    return slot->pointer = arena_copy(c->arena, &symbol, sizeof symbol);
}

/* The scope of a member that is defined outside its struct, where the parameters may have other names. */
static Scope *outside_scope(Checker *c, const Record *record, const Pattern *member)
{
    return instance_scope(c, member, record->bound_arguments, record->scope);
}

static void define_outside_members(Checker *c, const Record *record)
{
    FOR_LIST (const Pattern, member, record->template->outside_members) {
        if (member->decl->kind == AST_TEMPLATE) {
            template_complete_member(c, record, member, outside_scope(c, record, member));
        } else if (member->decl->kind == AST_VARIABLES) {
            c->at.scope = outside_scope(c, record, member);
            check_variables(c, member->decl, NULL);
        }
    }
}

void instance_complete(Checker *c, Record *record, Location location)
{
    Position outside = c->at;
    record->bound_arguments = record->arguments;
    const Pattern *pattern = choose_pattern(c, record->template, &record->bound_arguments, location);
    if (!(pattern->decl->flags & AST_HAS_BODY))
        return;
    enter(c, record->template, record->arguments, instance_scope(c, pattern, record->bound_arguments, pattern->scope),
          location);
    record_define(c, record, pattern->decl);
    if (pattern == &record->template->primary)
        define_outside_members(c, record);
    c->at = outside;
}

static Record *record_around(const Scope *scope)
{
    while (scope->kind == SCOPE_TEMPLATE)
        scope = scope->parent;
    return scope->record;
}

Function *instance_function(Checker *c, Template *template, TemplateArguments arguments, Location location)
{
    Position outside = c->at;
    const Pattern *pattern = &template->primary;
    bool failed = false;
    c->at.failed = &failed;
    WordMapValue *slot = instance_finish_arguments(c, template, arguments, location)
                             ? slot_in(c, &c->instances, template, arguments)
                             : NULL;
    if (slot && !slot->pointer) {
        enter(c, template, arguments, instance_scope(c, pattern, arguments, pattern->scope), location);
        c->at.failed = &failed;
        Function *function = function_create(c, pattern->decl, record_around(pattern->scope));
        function->facts->template = template;
        function_check_defaults(c, function);
        slot->pointer = failed ? NULL : function;
    }
    c->at = outside;
    return slot ? slot->pointer : NULL;
}

static void try_definition(Checker *c, Function *function, const AstDecl *decl, Scope *scope)
{
    bool failed = false;
    c->at = (Position){.scope = scope, .instantiation = function->facts->instantiation, .failed = &failed};
    Function *written = function_create(c, decl, function->facts->record);
    c->at.failed = NULL;
    if (!failed && function_same_parameters(function, written))
        function_redeclare(c, function, written);
}

void instance_find_definition(Checker *c, Function *function)
{
    Position outside = c->at;
    const FunctionFacts *facts = function->facts;
    const Pattern *later = facts->template ? &facts->template->definition : NULL;
    if (later && later->decl)
        try_definition(c, function, later->decl,
                       instance_scope(c, later, facts->instantiation->arguments, later->scope));
    const Template *around = facts->record && !later ? facts->record->template : NULL;
    FOR_LIST (const Pattern, member, around ? around->outside_members : NULL) {
        const AstDecl *decl = member->decl;
        if (decl->kind == AST_FUNCTION && path_last(decl->declarators->path)->name == function->declared.name &&
            !facts->decl->body)
            try_definition(c, function, decl, outside_scope(c, facts->record, member));
    }
    c->at = outside;
}
