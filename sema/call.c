/* Calls, and the choice among overloads. */
#include "sema/declarations.h"
#include "sema/intrinsic.h"
#include "sema/observe.h"
#include "sema/resolve.h"
#include "sema/template.h"
#include "sema/vulkan.h"

enum { FEW_ARGUMENTS = 12, MOST_CANDIDATE_NOTES = 12 };

typedef struct Candidate {
    Function *function;
    const Template *template; /* of which it is an instance, or NULL */
    Cost cost;
} Candidate;

typedef struct Choice {
    Candidate best;
    Function *rival; /* as good as the best */
} Choice;

static Cost call_cost(Checker *c, const Function *function, const Call *call)
{
    Variable *const *parameters = function->parameters + function->has_object;
    uint32_t count = function->parameter_count - function->has_object;
    const Variable *omitted = call->count < count ? parameters[call->count] : NULL;
    if (call->count > count || (omitted && !omitted->initializer && !omitted->default_argument))
        return COST_IMPOSSIBLE;
    Cost total = 0;
    for (uint32_t i = 0; i < call->count; i++) {
        const Declared *parameter = &parameters[i]->declared;
        Cost cost = convert_argument_cost(c, call->arguments[i], parameter->type, parameter->modifiers);
        if (cost == COST_IMPOSSIBLE)
            return cost;
        total += cost;
    }
    return total;
}

static Function *instantiate(Checker *c, Template *template, const Call *call)
{
    const Type **types = ARENA_ARRAY(c->arena, const Type *, call->count + 1);
    for (uint32_t i = 0; i < call->count; i++)
        types[i] = call->arguments[i]->type;
    return deduce_function(c, template, call->written, (Signature){types, call->count, NULL}, call->location);
}

static bool fits_writes(const Function *function, const Call *call)
{
    for (uint32_t i = 0; i < call->count; i++) {
        bool is_writable = (call->arguments[i]->flags & (EXPR_IS_PLACE | EXPR_IS_READ_ONLY)) == EXPR_IS_PLACE;
        if (function->parameters[i + function->has_object]->declared.modifiers & MODIFIER_OUT && !is_writable)
            return false;
    }
    return true;
}

static uint32_t owner_depth(const Function *function)
{
    return function->facts->record ? function->facts->record->type->depth : 0;
}

static bool has_objects_constness(const Function *function, const Call *call)
{
    return function->facts->is_const_method == (call->object && call->object->flags & EXPR_IS_READ_ONLY);
}

static bool is_better(Checker *c, const Candidate *a, const Candidate *b, const Call *call)
{
    if (a->cost != b->cost)
        return a->cost < b->cost;
    if (fits_writes(a->function, call) != fits_writes(b->function, call))
        return fits_writes(a->function, call);
    if (!a->template != !b->template)
        return !a->template;
    if (a->template && deduce_is_more_special(c, NULL, &a->template->primary, &b->template->primary, call->count))
        return true;
    if (a->template && deduce_is_more_special(c, NULL, &b->template->primary, &a->template->primary, call->count))
        return false;
    if (owner_depth(a->function) != owner_depth(b->function)) /* a derived struct's own method wins */
        return owner_depth(a->function) > owner_depth(b->function);
    return has_objects_constness(a->function, call) && !has_objects_constness(b->function, call);
}

static Choice choose(Checker *c, const Symbol *symbol, const Call *call)
{
    Choice choice = {.best.cost = COST_IMPOSSIBLE};
    FOR_LIST (const Overload, overload, symbol->overloads) {
        Candidate candidate = {.function = overload->function, .template = overload->template};
        if (overload->template)
            candidate.function = instantiate(c, overload->template, call);
        else if (call->segment && call->segment->has_arguments)
            continue;
        if (!candidate.function || candidate.function == choice.best.function)
            continue;
        candidate.cost = call_cost(c, candidate.function, call);
        if (candidate.cost == COST_IMPOSSIBLE)
            continue;
        if (is_better(c, &candidate, &choice.best, call))
            choice = (Choice){.best = candidate};
        else if (!is_better(c, &choice.best, &candidate, call))
            choice.rival = candidate.function;
    }
    return choice;
}

static const char *spell_arguments(Checker *c, const Call *call)
{
    Text text = {0};
    text_put(c->arena, &text, "");
    for (uint32_t i = 0; i < call->count; i++)
        text_printf(c->arena, &text, "%s%s", i ? ", " : "", spell(c, call->arguments[i]->type));
    return text.items;
}

static const char *why_not(Checker *c, const Function *function, const Call *call)
{
    for (uint32_t i = 0; i < call->count && i + function->has_object < function->parameter_count; i++) {
        const Declared *parameter = &function->parameters[i + function->has_object]->declared;
        if (convert_argument_cost(c, call->arguments[i], parameter->type, parameter->modifiers) == COST_IMPOSSIBLE)
            return text_format(c->arena, "argument %u cannot be converted from '%s' to '%s'", i + 1,
                               spell(c, call->arguments[i]->type), spell(c, parameter->type));
    }
    if (call->segment && call->segment->has_arguments)
        return "it is not a template";
    uint32_t count = function->parameter_count - function->has_object;
    return text_format(c->arena, "it has %u parameter%s", count, count == 1 ? "" : "s");
}

static Expr *report_no_match(Checker *c, const Symbol *symbol, const Call *call)
{
    report_error(c, call->location, "no matching function for the call '%s(%s)'", call->name->text,
                 spell_arguments(c, call));
    unsigned shown = 0;
    FOR_LIST (const Overload, overload, symbol->overloads) {
        const Function *function = overload->function;
        if (shown++ == MOST_CANDIDATE_NOTES)
            break;
        if (function)
            report_note(c, function->declared.location, "'%s' does not fit: %s", spell_function(c, function),
                        why_not(c, function, call));
        else
            report_note(c, overload->template->primary.decl->declarators->location, "this template does not fit");
    }
    if (symbol->intrinsic)
        intrinsic_note_candidates(c, symbol->intrinsic, call);
    return c->error;
}

static Expr *method_object(Checker *c, const Function *function, const Call *call)
{
    Expr *object = call->object ? call->object : expr_this(c, call->location);
    object = object ? convert_to_base(c, object, function->facts->record->type) : NULL;
    if (!object && c->at.is_pattern)
        return c->error;
    if (!object)
        return report_error(c, call->location, "the method '%s' needs an object", call->name->text);
    return object;
}

static Expr *call_function(Checker *c, Function *function, const Call *call)
{
    OBSERVE(c->context, SIGHTING_CALL, call->location, call->name, .function = function);
    const Type *result = resolve_completed(c, function->declared.type, call->location);
    Expr *length = function->parameter_count ? NULL : inline_spirv_matrix_length(c, function, call->location);
    if (length)
        return length;
    bool is_instruction = function->declared.attributes && inline_spirv_is_instruction(function);
    Expr *expr = arena_alloc(c->arena, sizeof(Expr) + function->parameter_count * sizeof(Expr *));
    *expr = (Expr){.kind = EXPR_CALL,
                   .flags = EXPR_HAS_EFFECTS,
                   .count = function->parameter_count,
                   .location = call->location,
                   .type = result->plain,
                   .function = function};
    for (uint32_t i = 0; i < function->parameter_count; i++) {
        Variable *parameter = function->parameters[i];
        const Declared *declared = &parameter->declared;
        uint32_t index = i - function->has_object;
        bool is_reference = attribute_find(declared->attributes, ATTRIBUTE_VK_EXT_REFERENCE);
        Expr *argument = NULL;
        if (i < function->has_object)
            argument = method_object(c, function, call);
        else if (index >= call->count)
            argument = function_default_argument(c, function, parameter);
        else if (is_instruction || (is_reference && !(declared->modifiers & MODIFIER_OUT)))
            argument = inline_spirv_argument(c, call->arguments[index], declared);
        else if (call->object || is_reference)
            argument = convert_method_argument(c, call->arguments[index], declared->type, declared->modifiers);
        else
            argument = convert_argument(c, call->arguments[index], declared->type, declared->modifiers);
        if (!argument || expr_failed(argument))
            return c->error;
        convert_for_declaration(argument, &parameter->declared);
        expr->operands[i] = argument;
    }
    if (is_instruction)
        return inline_spirv_call(c, expr);
    function_use(c, function);
    if (call->object && !function->has_object && call->object->flags & EXPR_HAS_EFFECTS)
        return expr_create(c, EXPR_COMMA, result, call->location, OPERANDS(call->object, expr));
    return expr;
}

static Expr *call_intrinsic(Checker *c, const IntrinsicMatch *match, const Call *call)
{
    Expr *expr = match->result->kind == TYPE_ERROR ? c->error : intrinsic_call(c, match, call);
    OBSERVE(c->context, SIGHTING_BUILT_IN, call->location, call->name, .expr = expr);
    return expr;
}

/* As in DXC, an intrinsic that fits is chosen whatever else has its name. */
static Expr *call_overloaded(Checker *c, const Symbol *symbol, const Call *call)
{
    if (symbol->intrinsic) {
        IntrinsicMatch storage;
        const IntrinsicMatch *match = intrinsic_match(c, symbol->intrinsic, call, &storage);
        if (match->cost != COST_IMPOSSIBLE)
            return call_intrinsic(c, match, call);
    }
    Choice choice = choose(c, symbol, call);
    if (!choice.best.function)
        return report_no_match(c, symbol, call);
    if (!choice.rival)
        return call_function(c, choice.best.function, call);
    report_error(c, call->location, "the call '%s(%s)' is ambiguous", call->name->text, spell_arguments(c, call));
    report_note(c, choice.rival->declared.location, "it may mean '%s'", spell_function(c, choice.rival));
    report_note(c, choice.best.function->declared.location, "or '%s'", spell_function(c, choice.best.function));
    return c->error;
}

/* Argument-dependent look-up: a function is also sought in the namespaces of its arguments' types. */
typedef struct Association {
    Checker *c;
    Name *name;
    const Call *call;
    const Symbol *best;
    uint32_t budget; /* of types to visit, since template arguments may repeat each other */
} Association;

static void consider_namespace(Association *a, Scope *scope)
{
    Checker *c = a->c;
    while (scope->kind != SCOPE_NAMESPACE)
        scope = scope->parent;
    if (!symbols_own(c->symbols, scope, a->name))
        return;
    const Symbol *symbol = symbols_member(c->symbols, scope, a->name, a->call->is_dependent ? 0 : c->at.scope->horizon);
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS || (a->best && symbol->overloads == a->best->overloads))
        return;
    Candidate found = choose(c, symbol, a->call).best;
    Candidate known = a->best ? choose(c, a->best, a->call).best : (Candidate){.cost = COST_IMPOSSIBLE};
    if (found.function && is_better(c, &found, &known, a->call))
        a->best = symbol;
}

static void consider_type(Association *a, const Type *type)
{
    if (!a->budget)
        return;
    a->budget--;
    type = type_without_arrays(type);
    const Record *record = type->record;
    if (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX || type->kind == TYPE_OBJECT)
        consider_namespace(a, a->c->symbols->global);
    if (type->kind == TYPE_OBJECT && type->element)
        consider_type(a, type->element);
    if (record && record->scope)
        consider_namespace(a, record->scope);
    for (uint32_t i = 0; i < type->field_count && type->fields[i].is_base; i++)
        consider_type(a, type->fields[i].declared.type);
    for (uint32_t i = 0; record && i < record->arguments.count; i++) {
        if (record->arguments.items[i].kind == ARGUMENT_TYPE)
            consider_type(a, record->arguments.items[i].type);
    }
}

/* The functions that the name means here, or those of another namespace if one of them fits better. */
static const Symbol *with_arguments_functions(Checker *c, const Symbol *visible, Name *name, const Call *call)
{
    enum { MOST_ASSOCIATED_TYPES = 64 };
    Association association = {c, name, call, visible, 0};
    bool is_only_global = visible && visible == symbols_only_global(c->symbols, name);
    for (uint32_t i = 0; i < call->count && !is_only_global; i++) {
        association.budget = MOST_ASSOCIATED_TYPES;
        consider_type(&association, call->arguments[i]->type);
    }
    return association.best;
}

Expr *call_operator(Checker *c, const char *spelling, Expr **operands, uint32_t count, Location location)
{
    Name *name = context_name(c->context, text_format(c->arena, "operator%s", spelling));
    const Record *record = operands[0]->type->kind == TYPE_STRUCT ? operands[0]->type->record : NULL;
    const Symbol *symbol = record && record->scope ? symbols_member(c->symbols, record->scope, name, 0) : NULL;
    Call call = {operands[0], operands + 1, count - 1, name, .location = location};
    if (!symbol) {
        call = (Call){NULL, operands, count, name, .is_dependent = true, .location = location};
        symbol = resolve_name(c, name);
        symbol =
            with_arguments_functions(c, symbol && symbol->scope->kind == SCOPE_NAMESPACE ? symbol : NULL, name, &call);
    }
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
        return record && record->has_errors ? c->error : NULL;
    return call_overloaded(c, symbol, &call);
}

static Expr *call_value(Checker *c, Expr *callee, Call *call)
{
    if (expr_failed(callee))
        return callee;
    call->arguments[-1] = callee = convert_contents(c, callee);
    Expr *result = call_operator(c, "()", call->arguments - 1, call->count + 1, call->location);
    return result ? result : report_error(c, callee->location, "a '%s' cannot be called", spell(c, callee->type));
}

static const Symbol *find_callee(Checker *c, const AstPath *path, Call *call)
{
    if (path_is_qualified(path))
        return resolve_path(c, path, &call->segment);
    const Symbol *symbol = resolve_name(c, path->name);
    if (!symbol || (symbol->kind == SYMBOL_FUNCTIONS && symbol->scope->kind == SCOPE_NAMESPACE))
        symbol = with_arguments_functions(c, symbol, path->name, call);
    if (!symbol || symbol->kind != SYMBOL_FUNCTIONS)
        return resolve_path(c, path, &call->segment);
    OBSERVE(c->context, SIGHTING_NAME, path->location, path->name, .symbol = symbol, .scope = c->at.scope);
    /* Unlike in C++, a namespace's function does not hide the intrinsic of its name. */
    const Intrinsic *intrinsic = intrinsic_find(INTRINSIC_SET_GLOBAL, path->name);
    if (!intrinsic || symbol->intrinsic || symbol->scope->kind == SCOPE_RECORD)
        return symbol;
    Symbol *both = arena_copy(c->arena, symbol, sizeof *symbol);
    both->intrinsic = intrinsic;
    return both;
}

static bool check_written_arguments(Checker *c, Call *call)
{
    uint32_t dependent_uses = c->dependent_uses;
    bool are_valid = !call->segment->arguments || arguments_check(c, call->segment, &call->written);
    call->is_dependent |= c->dependent_uses != dependent_uses;
    return are_valid;
}

static Expr *give_up(Checker *c, const AstExpr *callee, Expr *object)
{
    if (c->context->observer)
        observe_callee(c, callee, object);
    return c->error;
}

static Expr *call_name(Checker *c, const AstExpr *ast, Call *call)
{
    call->segment = path_last(ast->left->path);
    call->name = call->segment->name;
    call->location = call->segment->location;
    if (!check_written_arguments(c, call))
        return give_up(c, ast->left, NULL);
    const Symbol *symbol = find_callee(c, ast->left->path, call);
    if (!symbol)
        return c->error;
    if (symbol->kind == SYMBOL_FUNCTIONS)
        return call_overloaded(c, symbol, call);
    if (symbol->kind == SYMBOL_VULKAN_FUNCTION) {
        VulkanFunction function = (VulkanFunction)symbol->row;
        bool is_mode = function == VULKAN_EXECUTION_MODE || function == VULKAN_EXECUTION_MODE_ID;
        return is_mode ? inline_spirv_execution_mode(c, function, call) : pointer_call_cast(c, function, call);
    }
    if (symbol->kind == SYMBOL_TYPE) /* a dependent name, which the parser took for a value */
        return construct_value(c, resolve_completed(c, symbol->type, call->location), call->arguments, call->count,
                               call->location);
    return call_value(c, expr_of_symbol(c, symbol, call->segment), call);
}

static Expr *call_object_method(Checker *c, Call *call)
{
    const Type *type = call->object->type;
    uint64_t owner = (uint64_t)1 << type->object->id;
    Symbol methods = {.kind = SYMBOL_FUNCTIONS, .intrinsic = intrinsic_find(owner, call->name)};
    if (methods.intrinsic)
        return call_overloaded(c, &methods, call);
    Suggestion suggestion = {.written = call->name->text};
    intrinsic_suggest(owner, &suggestion);
    return report_error(c, call->location, "'%s' has no method '%s' for SPIR-V%s", spell(c, type), call->name->text,
                        report_suggestion(c, &suggestion));
}

static Expr *call_member(Checker *c, Expr *object, const AstExpr *callee, Call *call)
{
    const AstPath *path = callee->path;
    call->object = call->arguments[-1] = convert_contents(c, object);
    call->segment = path_last(path);
    call->name = call->segment->name;
    call->location = call->segment->location;
    if (!check_written_arguments(c, call))
        return give_up(c, callee, object);
    if (call->object->type->kind != TYPE_STRUCT)
        OBSERVE(c->context, SIGHTING_MEMBER, call->location, call->name, .type = call->object->type);
    if (call->object->type->kind == TYPE_OBJECT)
        return call_object_method(c, call);
    if (call->object->type->kind == TYPE_POINTER)
        return pointer_call_method(c, call);
    if (call->object->type->kind != TYPE_STRUCT)
        return report_error(c, call->location, "'%s' has no methods", spell(c, call->object->type));
    const Symbol *symbol = access_find_member(c, call->object, path);
    if (!symbol)
        return c->error;
    if (symbol->kind == SYMBOL_FUNCTIONS)
        return call_overloaded(c, symbol, call);
    return call_value(c, access_member(c, call->object, path), call);
}

Expr *check_call(Checker *c, const AstExpr *ast)
{
    const AstExpr *callee = ast->left;
    uint32_t dependent_uses = c->dependent_uses;
    Expr *object = callee->kind == AST_NAME ? NULL : check_expr(c, callee->kind == AST_MEMBER ? callee->left : callee);
    bool failed = object && expr_failed(object);
    Expr *few[FEW_ARGUMENTS];
    ARRAY(Expr *) operands = {.items = few, .capacity = FEW_ARGUMENTS};
    ARRAY_PUSH(c->arena, &operands, object); /* so that the object always lies just before the arguments */
    FOR_LIST (const AstExpr, argument, ast->right) {
        Expr *checked = check_expr(c, argument);
        failed |= expr_failed(checked);
        ARRAY_PUSH(c->arena, &operands, checked);
    }
    if (failed)
        return give_up(c, callee, object);
    Call call = {.arguments = operands.items + 1, .count = operands.count - 1, .location = ast->location};
    call.is_dependent = c->dependent_uses != dependent_uses;
    if (!object)
        return call_name(c, ast, &call);
    return callee->kind == AST_MEMBER ? call_member(c, object, callee, &call) : call_value(c, object, &call);
}
