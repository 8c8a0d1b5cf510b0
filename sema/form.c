/* Reading the forms of a template's written types, which deduction and the ordering of templates compare. */
#include "sema/resolve.h"
#include "sema/template.h"

typedef struct Reader {
    Checker *c;
    const Pattern *pattern;
    Scope *scope;   /* in which the pattern's parameters have the error type */
    Forms meanings; /* of those parameters */
} Reader;

static const Form computed = {.kind = FORM_COMPUTED};

Form form_fixed(TemplateArgument argument)
{
    Form form = {.kind = FORM_FIXED, .qualifiers = argument.qualifiers, .fixed = argument};
    form.fixed.qualifiers = 0;
    return form;
}

static Form template_form(Template *template)
{
    return form_fixed((TemplateArgument){ARGUMENT_TEMPLATE, .template = template});
}

static Reader open_reader(Checker *c, const Pattern *pattern, Forms meanings)
{
    return (Reader){c, pattern, arguments_bind(c, pattern, (TemplateArguments){0}, pattern->scope), meanings};
}

static Forms own_parameters(Checker *c, const Pattern *pattern)
{
    Forms forms = {0};
    for (uint32_t i = 0; i < pattern->parameter_count; i++)
        ARRAY_PUSH(c->arena, &forms, (Form){.kind = FORM_PARAMETER, .position = i});
    return forms;
}

static const Form *meaning_of(const Reader *reader, const AstPath *path)
{
    const AstTemplateParameter *parameter = path && !path_is_qualified(path) ? reader->pattern->parameters : NULL;
    for (uint32_t i = 0; parameter && i < reader->meanings.count; i++, parameter = parameter->next) {
        if (parameter->name == path->name)
            return &reader->meanings.items[i];
    }
    return NULL;
}

/* What fails to resolve names a parameter, or else fails again, with a report, in an instance. */
static Form resolve_quietly(const Reader *reader, const AstArgument *ast)
{
    Checker *c = reader->c;
    Position outside = c->at;
    bool failed = false;
    TemplateArgument argument;
    c->at = (Position){.scope = reader->scope, .instantiation = outside.instantiation, .failed = &failed};
    bool is_fixed = arguments_check_one(c, ast, &argument) && !failed;
    c->at = outside;
    return is_fixed ? form_fixed(argument) : computed;
}

static Form read_template_name(const Reader *reader, const AstPath *path)
{
    Checker *c = reader->c;
    if (meaning_of(reader, path))
        return *meaning_of(reader, path);
    Position outside = c->at;
    bool failed = false;
    c->at = (Position){.scope = reader->scope, .instantiation = outside.instantiation, .failed = &failed};
    const Symbol *symbol = resolve_path(c, path, &path);
    c->at = outside;
    Template *template = symbol ? arguments_template_of(c, symbol) : NULL;
    return template ? template_form(template) : computed;
}

static Form read_argument(const Reader *reader, const AstArgument *ast);
static Form read_type(const Reader *reader, const AstType *ast, const AstDimension *outer_dimensions);

/* The arguments of a segment, with the template's defaults after them. `template` may be NULL. */
static Forms read_arguments(const Reader *reader, const Template *template, const AstPath *segment)
{
    Checker *c = reader->c;
    Forms forms = {0};
    FOR_LIST (const AstArgument, ast, segment->arguments) {
        Form form = read_argument(reader, ast);
        ARRAY_PUSH(c->arena, &forms, form);
    }
    const AstTemplateParameter *parameter = template ? template->primary.parameters : NULL;
    const AstTemplateParameter *first = template ? template->first.parameters : NULL;
    for (uint32_t i = 0; parameter; i++, parameter = parameter->next, first = first->next) {
        if (i < forms.count)
            continue;
        bool is_own = parameter->default_type || parameter->default_value;
        AstArgument ast = {.type = (is_own ? parameter : first)->default_type,
                           .value = (is_own ? parameter : first)->default_value};
        Reader inner = open_reader(c, is_own ? &template->primary : &template->first, forms);
        Form form = ast.type || ast.value ? read_argument(&inner, &ast) : computed;
        ARRAY_PUSH(c->arena, &forms, form);
    }
    return forms;
}

static Form read_instance(const Reader *reader, const AstPath *path)
{
    Checker *c = reader->c;
    Form head = read_template_name(reader, path), form = {.kind = FORM_INSTANCE};
    if (head.kind == FORM_COMPUTED)
        return computed;
    const Template *template = head.fixed.template;
    Forms arguments = read_arguments(reader, template, path_last(path));
    const AstDecl *decl = template ? template->primary.decl : NULL;
    if (decl && decl->kind == AST_ALIAS) {
        Reader inner = open_reader(c, &template->primary, arguments);
        return read_type(&inner, decl->type, NULL);
    }
    ARRAY_PUSH(c->arena, &form.parts, head);
    FOR_ARRAY (i, &arguments)
        ARRAY_PUSH(c->arena, &form.parts, arguments.items[i]);
    return form;
}

static Form with_dimensions(const Reader *reader, Form element, const AstDimension *dimension)
{
    if (!dimension)
        return element;
    element = with_dimensions(reader, element, dimension->next);
    Form array = {.kind = FORM_ARRAY, .qualifiers = element.qualifiers};
    element.qualifiers = 0;
    ARRAY_PUSH(reader->c->arena, &array.parts, element);
    if (dimension->length) {
        Form length = read_argument(reader, &(AstArgument){.value = dimension->length});
        ARRAY_PUSH(reader->c->arena, &array.parts, length);
    }
    return array;
}

static Form read_type(const Reader *reader, const AstType *ast, const AstDimension *outer_dimensions)
{
    context_check_stack(reader->c->context, ast->location);
    AstType element = *ast;
    element.dimensions = NULL;
    const Form *meaning = ast->path && !ast->path->has_arguments ? meaning_of(reader, ast->path) : NULL;
    Form form = meaning ? *meaning : resolve_quietly(reader, &(AstArgument){.type = &element});
    if (!meaning && form.kind == FORM_COMPUTED && ast->path && path_last(ast->path)->has_arguments)
        form = read_instance(reader, ast->path);
    form.qualifiers |= ast->modifiers & MODIFIER_CONST;
    return with_dimensions(reader, with_dimensions(reader, form, ast->dimensions), outer_dimensions);
}

static Form read_argument(const Reader *reader, const AstArgument *ast)
{
    if (ast->type)
        return read_type(reader, ast->type, NULL);
    const Form *meaning = ast->value->kind == AST_NAME ? meaning_of(reader, ast->value->path) : NULL;
    return meaning ? *meaning : resolve_quietly(reader, ast);
}

static Forms read_signature(const Reader *reader, const AstDecl *function)
{
    Forms forms = {0};
    FOR_LIST (const AstDecl, parameter, function->members) {
        Form form = read_type(reader, parameter->type, parameter->declarators->dimensions);
        form.qualifiers = 0;
        ARRAY_PUSH(reader->c->arena, &forms, form);
    }
    Form result = read_type(reader, function->type, function->declarators->dimensions);
    result.qualifiers = 0;
    ARRAY_PUSH(reader->c->arena, &forms, result);
    return forms;
}

const Forms *form_list(Checker *c, const Template *template, const Pattern *pattern)
{
    const Forms *known = c->forms.items[pattern->id];
    if (known && known->count)
        return known;
    Reader reader = open_reader(c, pattern, own_parameters(c, pattern));
    Forms *forms = ARENA_NEW(c->arena, Forms);
    if (pattern->arguments)
        *forms = read_arguments(&reader, template, pattern->arguments);
    else
        *forms = pattern->decl->kind == AST_FUNCTION ? read_signature(&reader, pattern->decl) : reader.meanings;
    return c->forms.items[pattern->id] = forms;
}

Form form_of_type(Checker *c, const Pattern *pattern, const AstType *type)
{
    Reader reader = open_reader(c, pattern, own_parameters(c, pattern));
    return read_type(&reader, type, NULL);
}

static void add_type(Checker *c, Form *form, const Type *type)
{
    ARRAY_PUSH(c->arena, &form->parts, form_fixed((TemplateArgument){ARGUMENT_TYPE, .type = type}));
}

static void add_number(Checker *c, Form *form, uint32_t number)
{
    TemplateArgument argument = {ARGUMENT_VALUE, scalar_type(c, SCALAR_INT64), .value = number};
    ARRAY_PUSH(c->arena, &form->parts, form_fixed(argument));
}

static void add_builtin(Checker *c, Form *form, const Type *type)
{
    SymbolKind numeric = type->kind == TYPE_MATRIX ? SYMBOL_MATRIX : SYMBOL_VECTOR;
    Template *template = builtin_as_template(c, type->object ? SYMBOL_OBJECT : numeric, type->object);
    ARRAY_PUSH(c->arena, &form->parts, template_form(template));
    if (type->element)
        add_type(c, form, type->element);
    if (type->kind == TYPE_MATRIX)
        add_number(c, form, type->rows);
    add_number(c, form, type->object ? type->length : type->columns);
}

Form form_open(Checker *c, Form form)
{
    if (form.kind != FORM_FIXED || form.fixed.kind != ARGUMENT_TYPE)
        return form;
    const Type *type = form.fixed.type;
    Form open = {.kind = type->kind == TYPE_ARRAY ? FORM_ARRAY : FORM_INSTANCE, .qualifiers = form.qualifiers};
    if (type->kind == TYPE_ARRAY && !type->length_expr) {
        add_type(c, &open, type->element);
        if (type->length)
            add_number(c, &open, type->length);
    } else if (type->record && type->record->template) {
        ARRAY_PUSH(c->arena, &open.parts, template_form(type->record->template));
        for (uint32_t i = 0; i < type->record->arguments.count; i++)
            ARRAY_PUSH(c->arena, &open.parts, form_fixed(type->record->arguments.items[i]));
    } else if (type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX || type->kind == TYPE_OBJECT) {
        add_builtin(c, &open, type);
    }
    return open.parts.count ? open : form;
}

bool form_is_computed(const Form *form)
{
    FOR_ARRAY (i, &form->parts) {
        if (form_is_computed(&form->parts.items[i]))
            return true;
    }
    return form->kind == FORM_COMPUTED;
}

bool forms_are_equal(const Form *a, const Form *b)
{
    if (a->kind != b->kind || a->qualifiers != b->qualifiers || a->position != b->position ||
        a->parts.count != b->parts.count)
        return false;
    FOR_ARRAY (i, &a->parts) {
        if (!forms_are_equal(&a->parts.items[i], &b->parts.items[i]))
            return false;
    }
    return a->kind != FORM_FIXED || arguments_are_same(a->fixed, b->fixed);
}
