/* Variables, typedefs and cbuffers. */
#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/resolve.h"

Variable *variable_create(Checker *c, const Declared *declared, Storage storage)
{
    Variable *variable = ARENA_NEW(c->arena, Variable);
    variable->declared = *declared;
    variable->storage = storage;
    variable->id = c->program->marks.count;
    ARRAY_PUSH(c->arena, &c->program->marks, 0);
    variable->qualifier = c->at.scope->qualifier;
    variable->is_const =
        declared->modifiers & MODIFIER_CONST || storage_is_from_host(storage) || declared->type->kind == TYPE_STRING;
    if (storage == STORAGE_LOCAL)
        variable->index = function_definition(c->program, c->at.body->function)->variable_count++;
    else if (storage != STORAGE_PARAMETER)
        variable->index = c->program->variable_count++;
    return variable;
}

void declare_typedef(Checker *c, const Declared *declared)
{
    const Modifiers of_variables = MODIFIER_STATIC | MODIFIER_EXTERN | MODIFIER_IN | MODIFIER_OUT;
    if (declared->modifiers & of_variables)
        report_error(c, declared->location, "a typedef cannot have a storage class or a direction");
    const Type *type = resolve_pragma_orientation(c, declared->type, declared->modifiers);
    const Symbol *previous = symbols_own_or_builtin(c->symbols, c->at.scope, declared->name);
    if (previous && previous->kind == SYMBOL_TYPE && (previous->type == type || previous->type == declared->type))
        return;
    Symbol *symbol = declare_symbol(c, declared->name, SYMBOL_TYPE, declared->location);
    symbol->type = type;
    symbol->type_modifiers = declared->modifiers & TYPEDEF_MODIFIERS;
}

static void check_builtin_direction(Checker *c, const Declared *declared, const Attribute *attribute)
{
    uint32_t number = (uint32_t)attribute->integers[0];
    WordMapValue *entry = word_map_entry(c->arena, &c->builtin_variables, &number, 1);
    const Attribute *first = entry->pointer;
    if (!first) {
        entry->pointer = (void *)attribute;
    } else if (first->kind != attribute->kind) {
        report_error(c, declared->location, "the built-in %u cannot be both an input and an output", number);
        report_note(c, first->location, "it is first declared here");
    }
}

static bool is_builtin_variable(Checker *c, const Declared *declared)
{
    const Attribute *input = attribute_find(declared->attributes, ATTRIBUTE_VK_EXT_BUILTIN_INPUT);
    const Attribute *output = attribute_find(declared->attributes, ATTRIBUTE_VK_EXT_BUILTIN_OUTPUT);
    if (input && output)
        report_error(c, declared->location, "a built-in cannot be both an input and an output");
    else if ((input || output) && !(declared->modifiers & MODIFIER_STATIC))
        report_error(c, declared->location, "a built-in variable must be static");
    else if (input && !(declared->modifiers & MODIFIER_CONST))
        report_error(c, declared->location, "a built-in input must be const");
    else if (input || output)
        check_builtin_direction(c, declared, input ? input : output);
    return input || output;
}

/* What lies in a descriptor is a uniform, and Function is what a local has anyway. */
static bool has_own_class(const Declared *declared)
{
    enum { UNIFORM_CONSTANT = 0, FUNCTION = 7 };
    const Attribute *class = attribute_find(declared->attributes, ATTRIBUTE_VK_EXT_STORAGE_CLASS);
    return class && class->integers[0] != UNIFORM_CONSTANT && class->integers[0] != FUNCTION;
}

static Storage storage_of(Checker *c, const Declared *declared)
{
    bool is_global_constant = declared->modifiers & MODIFIER_CONSTEXPR && c->at.scope->kind != SCOPE_BLOCK;
    bool is_static = declared->modifiers & MODIFIER_STATIC || is_global_constant || declared->type->kind == TYPE_STRING;
    if (is_builtin_variable(c, declared))
        return STORAGE_BUILTIN;
    if (has_own_class(declared))
        return STORAGE_CLASSED;
    if (c->at.scope->kind == SCOPE_BLOCK)
        return is_static ? STORAGE_STATIC : STORAGE_LOCAL;
    if (attribute_find(declared->attributes, ATTRIBUTE_VK_CONSTANT_ID)) {
        if (is_static)
            report_error(c, declared->location, "a specialization constant cannot be static");
        return STORAGE_SPEC_CONSTANT;
    }
    if (declared->modifiers & MODIFIER_GROUPSHARED && !c->at.buffer)
        return STORAGE_GROUPSHARED;
    return is_static || c->at.scope->kind != SCOPE_NAMESPACE ? STORAGE_STATIC : STORAGE_UNIFORM;
}

/* `auto`, and an array that takes its length from its initializer. */
static Expr *infer_type(Checker *c, Variable *variable, const AstExpr *ast)
{
    const Type **type = &variable->declared.type;
    bool is_auto = (*type)->kind == TYPE_PARTIAL;
    Expr *value = NULL;
    if (is_auto) {
        *type = c->types->error;
        value = check_discarded(c, ast);
    } else {
        value = check_initializer(c, ast, *type);
    }
    *type = is_auto || expr_failed(value) ? value->type : type_array(c->types, (*type)->element, value->type->length);
    return value;
}

static void initialize(Checker *c, Variable *variable, const AstExpr *ast)
{
    const Type *type = variable->declared.type;
    bool infers = type->kind == TYPE_PARTIAL || type_is_unsized(type);
    Expr *value = infers ? infer_type(c, variable, ast) : check_initializer(c, ast, type);
    if (expr_failed(value)) {
        /* A constant of unknown value would bring an error at each use as a length. */
        variable->declared.type = variable->is_const ? c->types->error : variable->declared.type;
        return;
    }
    if (variable->storage == STORAGE_UNIFORM || variable->storage == STORAGE_GROUPSHARED) {
        report_warning(c,
                       variable->storage == STORAGE_UNIFORM ? WARNING_VK_IGNORED_FEATURES : WARNING_IGNORED_ATTRIBUTES,
                       ast->location, "the initializer of '%s' is ignored, since the variable is not static",
                       variable->declared.name->text);
        return;
    }
    convert_for_declaration(value, &variable->declared);
    variable->initializer =
        value->kind == EXPR_VARIABLE && type->kind == TYPE_STRING ? value->variable->initializer : value;
    if (!variable->is_const)
        return;
    variable->value = evaluate(c, value);
    variable->is_specialized = !variable->value && evaluate_is_specialized(value);
    if (variable->storage == STORAGE_LOCAL &&
        (variable->is_specialized || (variable->value && value->type->holds & HOLDS_ARRAY))) {
        variable->storage = STORAGE_STATIC; /* the same in every call */
        variable->index = c->program->variable_count++;
    }
}

static void check_type(Checker *c, Variable *variable)
{
    const Type *type = variable->declared.type, *base = type_without_arrays(type);
    const char *fault = NULL;
    if (type->kind == TYPE_VOID || type->kind == TYPE_PARTIAL)
        fault = type->kind == TYPE_VOID ? "a variable cannot be void" : "'auto' needs an initializer";
    else if (type_is_unsized(type) &&
             !(type->holds & HOLDS_OBJECT &&
               (variable->storage == STORAGE_UNIFORM || (variable->storage == STORAGE_LOCAL && variable->initializer))))
        fault = "an array needs a length or an initializer";
    else if (type->kind == TYPE_STRING && (c->at.scope->kind != SCOPE_NAMESPACE || !variable->initializer))
        fault = "a string must be a global with a value";
    else if (variable->storage == STORAGE_BUILTIN && variable->initializer)
        fault = "a built-in variable cannot have an initializer";
    else if (variable->storage == STORAGE_CLASSED && variable->initializer &&
             (c->at.scope->kind != SCOPE_BLOCK || variable->declared.modifiers & (MODIFIER_STATIC | MODIFIER_CONST)))
        fault = "of the variables with a storage class, only a plain local can have an initializer";
    else if (variable->declared.modifiers & MODIFIER_CONSTEXPR && type->kind != TYPE_ERROR && !variable->value)
        fault = "a constexpr variable needs a constant value";
    else if (base->record && base->record->is_interface)
        fault = "a variable cannot have an interface as its type";
    else if (variable->storage == STORAGE_GROUPSHARED && type->holds & HOLDS_OBJECT)
        fault = "groupshared memory cannot hold resources";
    else if (variable->storage == STORAGE_UNIFORM &&
             (type->holds & HOLDS_RAY_QUERY || (base->object && !object_is_resource(base->object))))
        fault = "the host cannot supply a variable of this type";
    else if (variable->storage == STORAGE_SPEC_CONSTANT && type->kind != TYPE_ERROR &&
             ((type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM) || !variable->value))
        fault = "a specialization constant must be a scalar with a constant default value";
    if (!fault)
        return;
    report_error(c, variable->declared.location, "%s", fault);
    if (variable->initializer &&
        (variable->declared.modifiers & MODIFIER_CONSTEXPR || variable->storage == STORAGE_SPEC_CONSTANT))
        evaluate_explain(c, variable->initializer);
    variable->declared.type = c->types->error;
}

static void record_variable(Checker *c, Variable *variable)
{
    if (variable->storage == STORAGE_STATIC) {
        variable->is_local_static = c->at.scope->kind == SCOPE_BLOCK;
        ARRAY_PUSH(c->arena, &c->program->statics, variable);
    } else if (storage_is_from_host(variable->storage)) {
        ARRAY_PUSH(c->arena, &c->program->uniforms, variable);
    }
    if (variable->storage == STORAGE_UNIFORM && c->at.buffer) {
        variable->buffer = c->at.buffer;
        ARRAY_PUSH(c->arena, &c->at.buffer->members, variable);
    }
}

void variable_define(Checker *c, Variable *variable, const AstDeclarator *declarator)
{
    context_will_change(c->context, variable);
    variable->is_undefined = false;
    if (!declarator->initializer)
        return;
    initialize(c, variable, declarator->initializer);
    ARRAY_PUSH(c->arena, &c->program->statics, variable); /* its last mention sets the order */
}

/* `const int S::x = 1;` */
static void define_member(Checker *c, const Declared *declared, const AstDeclarator *declarator)
{
    const AstPath *last = NULL;
    const Symbol *symbol = resolve_path(c, declarator->path, &last);
    if (!symbol || declared->type->kind == TYPE_ERROR)
        return;
    if (symbol->kind != SYMBOL_VARIABLE || symbol->variable->storage != STORAGE_STATIC ||
        convert_cost(c, symbol->variable->declared.type->plain, declared->type) > 1) {
        report_error(c, declared->location, "no static member '%s' of this type is declared", last->name->text);
    } else if (declarator->initializer && symbol->variable->initializer) {
        report_redefinition(c, last->name, declared->location, symbol->location);
    } else {
        Scope *outside = c->at.scope;
        c->at.scope = symbols_create_scope(c->symbols, SCOPE_TEMPLATE, symbol->scope);
        c->at.scope->horizon = 0; /* an instance's member is defined for itself here, and sees all before it */
        variable_define(c, symbol->variable, declarator);
        c->at.scope = outside;
    }
}

Variable *variable_declare(Checker *c, Declared *declared, const AstDeclarator *declarator)
{
    bool is_local = c->at.scope->kind == SCOPE_BLOCK;
    check_modifiers(c, declared, is_local ? ON_LOCAL : ON_GLOBAL);
    if (declared->type->kind != TYPE_PARTIAL)
        declared->type = resolve_completed(c, declared->type, declared->location);
    declared->type = resolve_pragma_orientation(c, declared->type, declared->modifiers);
    Variable *variable = variable_create(c, declared, storage_of(c, declared));
    declare_symbol(c, declared->name, SYMBOL_VARIABLE, declared->location)->variable = variable;
    if (c->at.buffer && !symbols_own_or_builtin(c->symbols, c->symbols->global,
                                                declared->name)) /* DXC makes a cbuffer's members global */
        symbols_add(c->symbols, c->symbols->global, declared->name, SYMBOL_VARIABLE, declared->location)->variable =
            variable;
    if (declarator->initializer)
        initialize(c, variable, declarator->initializer);
    variable->is_undefined = !declarator->initializer && c->at.scope->kind == SCOPE_RECORD && c->at.is_lazy &&
                             variable->storage == STORAGE_STATIC;
    if (declarator->initializer && !variable->is_const && c->at.scope->kind == SCOPE_RECORD)
        report_error(c, declared->location, "a static member that is not const is initialized outside its struct");
    if (declarator->bit_width)
        report_error(c, declared->location, "only a field can be a bit field");
    check_type(c, variable);
    record_variable(c, variable);
    return variable;
}

static bool declares_effect_objects(Checker *c, const AstDecl *decl)
{
    const AstPath *path = decl->type->path;
    const Symbol *symbol =
        path && !path->next && !c->at.body ? symbols_lookup(c->symbols, c->at.scope, path->name) : NULL;
    if (!symbol || symbol->kind != SYMBOL_IGNORED)
        return false;
    FOR_LIST (const AstDeclarator, declarator, decl->declarators) {
        report_warning(c, WARNING_EFFECTS_SYNTAX, declarator->location, "an object of type '%s' is ignored",
                       path->name->text);
        if (declarator->path)
            declare_symbol(c, declarator->path->name, SYMBOL_IGNORED, declarator->location);
    }
    return true;
}

void declarator_apply(Checker *c, Common common, const AstDeclarator *declarator, Declared *declared)
{
    declared->type = declarator ? resolve_dimensions(c, common.type, declarator->dimensions) : common.type;
    declared->modifiers = common.modifiers;
    declared->attributes = common.attributes;
    declared->name = declarator && declarator->path ? path_last(declarator->path)->name : NULL;
    declared->location = declarator ? declarator->location : 0;
    declared->annotations = declarator ? declarator->annotations : NULL;
}

Common declaration_common(Checker *c, const AstDecl *decl, unsigned subject)
{
    Modifiers modifiers = decl->type->modifiers;
    const Type *type = resolve_type(c, decl->type, &modifiers);
    if (modifiers & MODIFIER_TYPEDEF) {
        attribute_add_to_type(c, decl->attributes, type);
        return (Common){type, modifiers, NULL};
    }
    subject = decl->declarators ? subject : ON_STRUCT;
    return (Common){type, modifiers, decl->attributes ? check_attributes(c, decl->attributes, subject, NULL) : NULL};
}

Stmt **check_variables(Checker *c, const AstDecl *decl, Stmt **tail)
{
    if (declares_effect_objects(c, decl))
        return tail;
    uint32_t dependent_uses = c->dependent_uses;
    Common common = declaration_common(c, decl, c->at.scope->kind == SCOPE_BLOCK ? ON_LOCAL : ON_GLOBAL);
    FOR_LIST (const AstDeclarator, declarator, decl->declarators) {
        Declared declared;
        declarator_apply(c, common, declarator, &declared);
        if (!declared.name) {
            report_error(c, declared.location, "a variable needs a name");
        } else if (declared.modifiers & MODIFIER_TYPEDEF) {
            declare_typedef(c, &declared);
        } else if (path_is_qualified(declarator->path)) {
            define_member(c, &declared, declarator);
        } else {
            Variable *variable = variable_declare(c, &declared, declarator);
            variable->is_dependent = c->dependent_uses != dependent_uses;
            if (!tail)
                continue;
            *tail = stmt_create(c, STMT_VARIABLE, declared.location);
            (*tail)->variable = variable;
            tail = &(*tail)->next;
        }
    }
    return tail;
}

void check_buffer(Checker *c, const AstDecl *decl)
{
    if (c->at.scope->kind != SCOPE_NAMESPACE) {
        report_error(c, decl->location, "a cbuffer or tbuffer can only be declared at global or namespace scope");
        return;
    }
    Common common = {.type = c->types->nothing, .attributes = check_attributes(c, decl->attributes, ON_BUFFER, NULL)};
    Declared declared;
    declarator_apply(c, common, decl->declarators, &declared);
    Variable *buffer = variable_create(c, &declared, STORAGE_BUFFER);
    buffer->is_texture_buffer = decl->flags & AST_TEXTURE_BUFFER;
    check_registers(c, buffer->declared.annotations, buffer->is_texture_buffer ? "t" : "b");
    ARRAY_PUSH(c->arena, &c->program->uniforms, buffer);
    Variable *outer = c->at.buffer;
    c->at.buffer = buffer;
    FOR_LIST (const AstDecl, member, decl->members)
        check_declaration(c, member, NULL);
    c->at.buffer = outer;
}
