/* Instances of templates: the template's syntax is checked again in a scope that binds its parameters. */
#include "sema/declarations.h"
#include "sema/resolve.h"
#include "sema/template.h"

static Words key_of(Checker *c, const Template *template, TemplateArguments arguments)
{
    c->key.count = 0;
    ARRAY_PUSH(c->arena, &c->key, template->id);
    for (uint32_t i = 0; i < arguments.count; i++) {
        TemplateArgument argument = arguments.items[i];
        uint64_t detail = argument.kind == ARGUMENT_VALUE ? argument.value : argument.qualifiers;
        ARRAY_PUSH(c->arena, &c->key, argument.template ? argument.template->id : argument.type->index);
        ARRAY_PUSH(c->arena, &c->key, (uint32_t)(detail >> 32));
        ARRAY_PUSH(c->arena, &c->key, (uint32_t)detail);
    }
    return c->key;
}

static WordMapValue *slot_in(Checker *c, WordMap *map, const Template *template, TemplateArguments arguments)
{
    Words key = key_of(c, template, arguments);
    return word_map_entry(c->arena, map, key.items, key.count);
}

Record *instance_of_builtin(Checker *c, Template *template, TypeKind kind, TemplateArguments arguments)
{
    WordMapValue *slot = slot_in(c, &c->instances, template, arguments);
    if (!slot->pointer) {
        Record *record = slot->pointer = record_create(c, kind, template->name);
        record->template = template;
        record->arguments = arguments;
    }
    return slot->pointer;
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

void instance_specialize(Checker *c, Template *template, const Pattern *pattern)
{
    const AstPath *segment = pattern->arguments;
    TemplateArguments arguments = {0};
    if (!arguments_check(c, segment, &arguments) || !arguments_finish(c, template, &arguments, segment->location))
        return;
    WordMapValue *slot = slot_in(c, &c->explicit_specializations, template, arguments);
    const Pattern *earlier = slot->pointer;
    const Symbol *instance = slot_in(c, &c->instances, template, arguments)->pointer;
    if (earlier && (earlier->decl->kind != AST_STRUCT || earlier->decl->flags & AST_HAS_BODY))
        report_redefinition(c, template->name, segment->location, earlier->decl->location);
    else if (instance && (instance->kind != SYMBOL_TYPE || instance->type->record->progress != PROGRESS_NONE))
        report_error(c, segment->location, "this specialization comes after the instance has been used");
    slot->pointer = arena_copy(c->arena, pattern, sizeof *pattern);
}

/* The most special pattern that fits; `arguments` become those of its own parameters. */
static const Pattern *choose_pattern(Checker *c, const Template *template, TemplateArguments *arguments,
                                     Location location)
{
    const Pattern *best = &template->primary, *rival = NULL;
    TemplateArguments given = *arguments;
    Words key = key_of(c, template, given);
    const WordMapValue *explicit = word_map_find(&c->explicit_specializations, key.items, key.count);
    if (explicit)
        return explicit->pointer;
    FOR_LIST (const Pattern, pattern, template->specializations) {
        TemplateArguments deduced = {0};
        if (!deduce_specialization(c, template, pattern, given, &deduced))
            continue;
        bool is_forward = pattern->decl->kind == AST_STRUCT && !(pattern->decl->flags & AST_HAS_BODY);
        if (best == &template->primary || deduce_is_more_special(c, template, pattern, best, given.count)) {
            best = pattern;
            rival = NULL;
            *arguments = deduced;
        } else if (!is_forward && !deduce_is_more_special(c, template, best, pattern, given.count)) {
            rival = pattern;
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
    Scope *parameters = arguments_bind(c, pattern, bound, pattern->home);
    enter(c, template, arguments, parameters, location);
    Symbol *symbol = ARENA_NEW(c->arena, Symbol);
    *symbol = (Symbol){.name = template->name, .scope = parameters, .kind = SYMBOL_TYPE};
    if (decl->kind == AST_ALIAS) {
        c->at.failed = outside.failed;
        Modifiers modifiers = decl->type->modifiers;
        symbol->type = resolve_type(c, decl->type, &modifiers);
        symbol->type = resolve_pragma_orientation(c, symbol->type, modifiers);
        attribute_add_to_type(c, decl->attributes, symbol->type);
        symbol->type_modifiers = modifiers & TYPEDEF_MODIFIERS;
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
    if (!arguments_check(c, segment, &arguments) || !arguments_finish(c, template, &arguments, segment->location))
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

void instance_complete(Checker *c, Record *record, Location location)
{
    Position outside = c->at;
    TemplateArguments bound = record->arguments;
    const Pattern *pattern = choose_pattern(c, record->template, &bound, location);
    /* A constraint may have needed the instance itself. */
    if (!(pattern->decl->flags & AST_HAS_BODY) || record->progress != PROGRESS_NONE)
        return;
    context_will_change(c->context, record);
    record->pattern = pattern;
    enter(c, record->template, record->arguments, arguments_bind(c, pattern, bound, pattern->home), location);
    record_define(c, record, pattern->decl);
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
    WordMapValue *slot =
        arguments_finish(c, template, &arguments, location) ? slot_in(c, &c->instances, template, arguments) : NULL;
    if (slot && !slot->pointer) {
        enter(c, template, arguments, arguments_bind(c, pattern, arguments, pattern->scope), location);
        c->at.failed = &failed;
        Function *function = function_create(c, pattern->decl, record_around(pattern->scope));
        function->facts->template = template;
        function_check_defaults(c, function);
        slot->pointer = failed ? NULL : function;
    }
    c->at = outside;
    return slot ? slot->pointer : NULL;
}

/* The innermost instance of a template that is, or holds, the struct. Or NULL. */
static const Record *instance_around(const Record *record)
{
    for (const Scope *scope = record ? record->scope : NULL; scope; scope = scope->parent) {
        if (scope->record && scope->record->pattern)
            return scope->record;
    }
    return NULL;
}

/* If `member` defines `owner::name` for this instance, returns the scope that binds its parameters. They may have
 * other names than in the struct. */
static Scope *outside_scope(Checker *c, const Record *instance, const Record *owner, const Name *name,
                            const Pattern *member)
{
    const AstPath *path = member->arguments;
    while (path->next->next)
        path = path->next;
    const Template *template = instance->template;
    uint32_t count = instance->arguments.count;
    TemplateArguments bound = {0};
    bool fits = path->name == owner->type->name && path->next->name == name &&
                deduce_covers(c, template, member, instance->pattern, count) &&
                deduce_covers(c, template, instance->pattern, member, count) &&
                deduce_specialization(c, template, member, instance->arguments, &bound);
    return fits ? arguments_bind(c, member, bound, owner->scope) : NULL;
}

void instance_define_variable(Checker *c, const Symbol *member)
{
    Position outside = c->at;
    const Record *owner = member->scope->record, *instance = instance_around(owner);
    FOR_LIST (const Pattern, pattern, instance ? instance->template->outside_members : NULL) {
        bool is_wanted = pattern->decl->kind == AST_VARIABLES && member->variable->is_undefined;
        Scope *scope = is_wanted ? outside_scope(c, instance, owner, member->name, pattern) : NULL;
        if (!scope)
            continue;
        enter(c, instance->template, instance->arguments, scope, member->location);
        variable_define(c, member->variable, pattern->decl->declarators);
        c->at = outside;
    }
}

static void try_definition(Checker *c, Function *function, const AstDecl *decl, Scope *scope)
{
    bool failed = false;
    c->at =
        (Position){.scope = scope, .instantiation = function->facts->instantiation, .failed = &failed, .is_lazy = true};
    Function *written = function_create(c, decl, function->facts->record);
    c->at.failed = NULL;
    if (!failed && function_same_parameters(function, written))
        function_redeclare(c, function, written);
}

void instance_find_definition(Checker *c, Function *function)
{
    Position outside = c->at;
    const FunctionFacts *facts = function->facts;
    const Record *instance = instance_around(facts->record);
    FOR_LIST (const Pattern, member, instance ? instance->template->outside_members : NULL) {
        bool is_wanted = member->decl->kind == (facts->template ? AST_TEMPLATE : AST_FUNCTION) && !facts->decl->body;
        Scope *scope = is_wanted ? outside_scope(c, instance, facts->record, function->declared.name, member) : NULL;
        if (scope && facts->template)
            template_complete_member(c, facts->record, member, scope);
        else if (scope)
            try_definition(c, function, member->decl, scope);
    }
    const Pattern *later = facts->template ? &facts->template->definition : NULL;
    if (later && later->decl)
        try_definition(c, function, later->decl,
                       arguments_bind(c, later, facts->instantiation->arguments, later->scope));
    c->at = outside;
}
