/* Structs, classes and interfaces. */
#include "sema/declarations.h"
#include "sema/expressions.h"
#include "sema/resolve.h"
#include "sema/template.h"

typedef struct Layout {
    Field *fields;
    uint32_t count, members;
    uint32_t used_bits; /* of the last member, if bit fields may join it */
} Layout;

Record *record_create(Checker *c, TypeKind kind, Name *name)
{
    Record *record = ARENA_NEW(c->arena, Record);
    record->type = type_create(c->types, kind);
    record->type->record = record;
    record->type->name = name;
    return record;
}

void record_open(Checker *c, Record *record)
{
    const Name *name = record->type->name;
    context_will_change(c->context, record);
    record->progress = PROGRESS_STARTED;
    record->scope = symbols_create_scope(c->symbols, SCOPE_RECORD, c->at.scope);
    record->scope->record = record;
    if (name)
        record->scope->qualifier = text_format(c->arena, "%s%s::", c->at.scope->qualifier, name->text);
}

static bool declares_fields(const AstDecl *decl)
{
    return decl->kind == AST_VARIABLES && !(decl->type->modifiers & (MODIFIER_STATIC | MODIFIER_TYPEDEF));
}

static bool is_anonymous_struct(const AstDecl *decl)
{
    const AstDecl *definition = declares_fields(decl) && !decl->declarators ? decl->type->definition : NULL;
    return definition && definition->kind == AST_STRUCT && !definition->path;
}

static uint32_t count_fields(const AstDecl *decl)
{
    uint32_t count = 0;
    FOR_LIST (const AstArgument, base, decl->bases)
        count++;
    FOR_LIST (const AstDecl, member, decl->members) {
        count += is_anonymous_struct(member);
        FOR_LIST (const AstDeclarator, declarator, declares_fields(member) ? member->declarators : NULL)
            count++;
    }
    return count;
}

static Field *add_field(Layout *layout, const Declared *declared)
{
    Field *field = &layout->fields[layout->count++];
    field->declared = *declared;
    field->member = layout->members++;
    layout->used_bits = 0;
    return field;
}

static void add_base(Checker *c, Record *record, Layout *layout, const AstType *ast)
{
    uint32_t dependent_uses = c->dependent_uses;
    const Type *base = resolve_type(c, ast, NULL);
    bool is_dependent = c->dependent_uses != dependent_uses;
    base = resolve_completed(c, base, ast->location);
    if (base->kind != TYPE_STRUCT) {
        if (base->kind != TYPE_ERROR)
            report_error(c, ast->location, "'%s' cannot be a base", spell(c, base));
        record->has_errors = true;
        return;
    }
    if (!base->record->is_interface && layout->count &&
        !layout->fields[layout->count - 1].declared.type->record->is_interface)
        report_error(c, ast->location, "a struct can have only one base that is not an interface");
    record->has_errors |= base->record->has_errors;
    symbols_open(c->symbols, record->scope, base->record->scope, ast->location)->is_dependent = is_dependent;
    add_field(layout, &(Declared){.type = base, .location = ast->location})->is_base = true;
}

static Field *add_bit_field(Checker *c, Layout *layout, const Declared *declared, const AstExpr *ast)
{
    const Type *type = declared->type;
    int64_t width = 0;
    if (c->options->hlsl_version < 2021)
        report_error(c, declared->location, "bit fields need HLSL 2021");
    else if ((type->kind != TYPE_SCALAR && type->kind != TYPE_ENUM) || scalar_is_float(type->scalar))
        report_error(c, declared->location, "a bit field must be an integer, not '%s'", spell(c, type));
    else if (evaluate_integer(c, check_expr(c, ast), "a bit field's width", &width) &&
             (width < !!declared->name || width > type->width))
        report_error(c, ast->location, "the width of this bit field must be from 1 to %u", type->width);
    bool is_bool = type->kind == TYPE_SCALAR && type->scalar == SCALAR_BOOL;
    type = is_bool ? scalar_type(c, SCALAR_UINT) : type;
    uint32_t offset = layout->used_bits;
    const Type *previous = offset ? layout->fields[layout->count - 1].declared.type : NULL;
    if (!width && !declared->name) {
        layout->used_bits = 0;
        return NULL;
    }
    Field *field = add_field(layout, declared);
    if (width <= 0 || width > type->width)
        return field;
    field->declared.type = type;
    field->is_bool = is_bool;
    field->bit_width = (uint8_t)width;
    if (previous && previous->width == type->width &&
        scalar_is_signed(previous->scalar) == scalar_is_signed(type->scalar) && offset + width <= type->width) {
        field->member = --layout->members - 1;
        field->bit_offset = (uint8_t)offset;
    }
    layout->used_bits = (uint32_t)field->bit_offset + field->bit_width;
    return field;
}

static const Type *field_type(Checker *c, const Declared *declared)
{
    const Type *type = resolve_completed(c, declared->type, declared->location);
    if (!type_is_storable(type) || type_is_unsized(type))
        return report_error(c, declared->location, "a field cannot have the type '%s'", spell(c, type))->type;
    return resolve_pragma_orientation(c, type, declared->modifiers);
}

static void add_fields(Checker *c, Record *record, Layout *layout, const AstDecl *decl)
{
    Common common = declaration_common(c, decl, ON_FIELD);
    Declared declared;
    if (is_anonymous_struct(decl)) {
        declarator_apply(c, common, NULL, &declared);
        declared.location = decl->location;
        add_field(layout, &declared);
        symbols_open(c->symbols, record->scope, common.type->record->scope, decl->location);
    }
    FOR_LIST (const AstDeclarator, declarator, decl->declarators) {
        declarator_apply(c, common, declarator, &declared);
        declared.type = field_type(c, &declared);
        check_modifiers(c, &declared, ON_FIELD);
        if (declarator->initializer)
            report_error(c, declarator->initializer->location, "a field cannot have an initializer");
        if (record->is_interface)
            report_error(c, declared.location, "an interface cannot have fields");
        if (declared.type->kind == TYPE_ERROR) {
            record->has_errors = true;
            continue;
        }
        Field *field = declarator->bit_width ? add_bit_field(c, layout, &declared, declarator->bit_width)
                                             : add_field(layout, &declared);
        if (declared.name)
            declare_symbol(c, declared.name, SYMBOL_FIELD, declared.location)->field = field;
    }
}

static void check_size(Checker *c, const Type *type, Location location)
{
    if (type->depth > LIMIT_TYPE_DEPTH)
        diag_fatal(c->context, location, "types nest too deeply: the limit is %d", LIMIT_TYPE_DEPTH);
    if (type->field_count > LIMIT_STRUCT_MEMBERS)
        diag_fatal(c->context, location, "the struct has too many fields: the limit is %d", LIMIT_STRUCT_MEMBERS);
    if (type->part_count > LIMIT_TYPE_LEAVES)
        diag_fatal(c->context, location, "the struct is too large: the limit is %d components", LIMIT_TYPE_LEAVES);
}

/* A method may use members that are declared after it. */
static void check_waiting_methods(Checker *c)
{
    Functions methods = c->methods;
    c->methods = (Functions){0};
    FOR_ARRAY (i, &methods)
        function_check_body(c, methods.items[i]);
}

void record_define(Checker *c, Record *record, const AstDecl *decl)
{
    Position outside = c->at;
    Layout layout = {.fields = ARENA_ARRAY(c->arena, Field, count_fields(decl))};
    context_check_stack(c->context, decl->location);
    record_open(c, record);
    record->is_interface = decl->flags & AST_INTERFACE;
    check_attributes(c, decl->attributes, ON_STRUCT, NULL);
    FOR_LIST (const AstArgument, base, decl->bases)
        add_base(c, record, &layout, base->type);
    c->at.scope = record->scope;
    c->at.body = NULL;
    c->at.buffer = NULL;
    c->at.is_unevaluated = false;
    c->open_structs++;
    if (record->type->name) {
        Symbol *self = symbols_add(c->symbols, record->scope, record->type->name, SYMBOL_TYPE, decl->location);
        self->type = record->type;
        self->is_builtin = true; /* a member may take the name */
    }
    FOR_LIST (const AstDecl, member, decl->members) {
        record->has_errors |= member->kind == AST_BAD_DECL;
        if (declares_fields(member))
            add_fields(c, record, &layout, member);
        else
            check_declaration(c, member, NULL);
    }
    type_finish_struct(c->types, record->type, layout.fields, layout.count);
    check_size(c, record->type, decl->location);
    record->progress = PROGRESS_DONE;
    c->at = outside;
    if (!--c->open_structs)
        check_waiting_methods(c);
}

static const Type *define_qualified(Checker *c, const AstDecl *decl)
{
    const AstPath *last = NULL;
    const Symbol *symbol = resolve_path(c, decl->path, &last);
    if (!symbol)
        return c->types->error;
    const Type *type = resolve_symbol_type(c, symbol, last);
    if (!(decl->flags & AST_HAS_BODY) || type->kind == TYPE_ERROR)
        return type;
    if (type->kind != TYPE_STRUCT || type->record->progress != PROGRESS_NONE) {
        report_redefinition(c, last->name, last->location, symbol->location);
        return c->types->error;
    }
    Scope *outside = c->at.scope;
    c->at.scope = symbol->scope;
    record_define(c, type->record, decl);
    c->at.scope = outside;
    return type;
}

/* `struct S` in another declaration declares S in the nearest namespace or block. */
static const Type *declare_mentioned(Checker *c, const AstPath *path)
{
    Scope *outside = c->at.scope;
    while (c->at.scope->kind != SCOPE_NAMESPACE && c->at.scope->kind != SCOPE_BLOCK)
        c->at.scope = c->at.scope->parent;
    Symbol *symbol = symbols_own(c->symbols, c->at.scope, path->name);
    if (!symbol || symbol->kind != SYMBOL_TYPE) {
        symbol = declare_symbol(c, path->name, SYMBOL_TYPE, path->location);
        symbol->type = record_create(c, TYPE_STRUCT, path->name)->type;
    }
    c->at.scope = outside;
    return symbol->type;
}

const Type *check_definition(Checker *c, const AstDecl *decl)
{
    if (c->at.is_pattern) {
        pattern_check_definition(c, decl);
        return c->types->error;
    }
    if (decl->flags & AST_MENTIONED)
        return declare_mentioned(c, decl->path);
    if (decl->kind == AST_ENUM)
        return check_enum(c, decl);
    if (decl->path && (path_is_qualified(decl->path) || decl->path->has_arguments))
        return define_qualified(c, decl);
    Name *name = decl->path ? decl->path->name : NULL;
    const Symbol *previous = name ? symbols_own(c->symbols, c->at.scope, name) : NULL;
    bool has_body = decl->flags & AST_HAS_BODY;
    Record *record = NULL;
    if (previous && previous->kind == SYMBOL_TYPE && !previous->is_builtin && previous->type->kind == TYPE_STRUCT &&
        (!has_body || previous->type->record->progress == PROGRESS_NONE)) {
        record = previous->type->record;
    } else {
        record = record_create(c, TYPE_STRUCT, name);
        if (name)
            declare_symbol(c, name, SYMBOL_TYPE, decl->path->location)->type = record->type;
    }
    if (has_body)
        record_define(c, record, decl);
    return record->type;
}
