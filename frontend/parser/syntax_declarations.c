/* Variables, functions, templates, namespaces and the other declarations. */
#include "frontend/parser/fragments.h"
#include "frontend/parser/syntax.h"

#include <string.h>

enum { ANNOTATION_LIMIT = 256 };

static const AstPath *last_segment(const AstPath *path)
{
    while (path->next)
        path = path->next;
    return path;
}

void syntax_declare(Parser *parser, const AstPath *path, NameClass name_class, SyntaxScope *members)
{
    if (!path || path->next || path->from_global || path->has_arguments)
        return;
    if (parser->scope->kind == SCOPE_TEMPLATE)
        name_class = name_class == NAME_TYPE ? NAME_TYPE_TEMPLATE : NAME_VALUE_TEMPLATE;
    scope_declare(parser, scope_declaring(parser), path->name, (Meaning){name_class, members});
}

SyntaxScope *syntax_owner(Parser *parser, const AstPath *path)
{
    return path->next ? scope_resolve(parser, path, last_segment(path), true).members : NULL;
}

AstDecl *syntax_new_declaration(Parser *parser, AstDeclKind kind, Location location)
{
    AstDecl *declaration = SYNTAX_NEW(parser, AstDecl);
    declaration->kind = kind;
    declaration->location = location;
    return declaration;
}

AstDecl *syntax_declaration(Parser *parser, AstDeclKind kind, Typed typed)
{
    AstDecl *declaration = syntax_new_declaration(parser, kind, typed.type->location);
    declaration->type = typed.type;
    declaration->attributes = typed.attributes;
    return declaration;
}

/* ---- Variables ---- */

AstDeclarator *syntax_declarator(Parser *parser, AstPath *path, AstDimension *dimensions)
{
    AstDeclarator *declarator = SYNTAX_NEW(parser, AstDeclarator);
    declarator->path = path;
    declarator->dimensions = dimensions;
    declarator->location = path ? last_segment(path)->location : parser->previous.location;
    return declarator;
}

void syntax_annotate(Parser *parser, AstDeclarator *declarator, AstAnnotation *annotation)
{
    AstAnnotation **link = &declarator->annotations;
    for (unsigned count = 1; annotation && *link; link = &(*link)->next) {
        if (++count > ANNOTATION_LIMIT)
            diag_fatal(parser->context, annotation->location, "a declaration has more than %d semantics and registers",
                       ANNOTATION_LIMIT);
    }
    if (annotation)
        *link = annotation;
}

static SyntaxScope *members_of(Parser *parser, const AstType *type)
{
    const AstPath *path = type->definition ? type->definition->path : type->path;
    if (path)
        return scope_resolve(parser, path, NULL, true).members;
    return type->definition ? parser->last_struct : NULL;
}

void syntax_add_variable(Parser *parser, Variables *variables, AstDeclarator *declarator)
{
    const AstType *type = variables->declaration->type;
    *(variables->last ? &variables->last->next : &variables->declaration->declarators) = declarator;
    variables->last = declarator;
    if (type->modifiers & MODIFIER_TYPEDEF)
        syntax_declare(parser, declarator->path, NAME_TYPE, members_of(parser, type));
    else
        syntax_declare(parser, declarator->path, NAME_VALUE, NULL);
}

Variables syntax_variables(Parser *parser, Typed typed, AstDeclarator *declarator)
{
    Variables variables = {syntax_declaration(parser, AST_VARIABLES, typed), NULL};
    syntax_add_variable(parser, &variables, declarator);
    return variables;
}

/* ---- Functions ---- */

AstDecl *syntax_open_function(Parser *parser, Typed typed, AstPath *path)
{
    AstDecl *function = syntax_declaration(parser, AST_FUNCTION, typed);
    function->declarators = syntax_declarator(parser, path, NULL);
    function->location = function->declarators->location;
    syntax_declare(parser, path, NAME_VALUE, NULL);
    SyntaxScope *owner = syntax_owner(parser, path);
    scope_open(parser, SCOPE_PARAMETERS);
    parser->scope->owner = owner;
    return function;
}

AstDecl *syntax_open_conversion(Parser *parser, Token keyword, Typed typed)
{
    keyword.name = context_name(parser->context, "operator");
    AstDecl *function = syntax_open_function(parser, typed, syntax_segment(parser, keyword));
    function->flags |= AST_CONVERSION;
    return function;
}

AstDecl *syntax_attributed_parameter(Parser *parser, Typed typed, AstPath *path, AstDeclarator *rest)
{
    rest->path = path;
    rest->location = path->location;
    return syntax_variables(parser, typed, rest).declaration;
}

void syntax_set_parameters(AstDecl *function, AstDecl *parameters)
{
    const AstPath *type = parameters->type->path;
    const AstDeclarator *declarator = parameters->declarators;
    bool is_void =
        !parameters->next && type && !declarator->path && !declarator->dimensions && !strcmp(type->name->text, "void");
    function->members = is_void ? NULL : parameters;
}

void syntax_qualify_method(Parser *parser, AstDecl *function, Token modifier)
{
    if (modifier.number == MODIFIER_CONST)
        function->flags |= AST_CONST_METHOD;
    else
        diag_error(parser->context, modifier.location, "expected a function body or ';' before this modifier");
}

void syntax_defer_body(Parser *parser, AstDecl *function, Token body)
{
    /* This stands if an error keeps the real body from being read. */
    function->body = syntax_stmt(parser, AST_BLOCK, body.location, NULL);
    function->body->body = syntax_stmt(parser, AST_BAD_STMT, body.location, NULL);
    function->body->end = body.location;
    *(DeferredBody *)body.pointer = (DeferredBody){function, parser->scope};
    scope_keep(parser->scope);
    scope_close(parser);
}

AstDecl *syntax_open_deferred(Parser *parser, const DeferredBody *deferred)
{
    deferred->parameters->is_in_struct = false;
    scope_enter(parser, deferred->parameters);
    return deferred->function;
}

void syntax_close_deferred(Parser *parser, AstDecl *function, AstStmt *body)
{
    function->body = body;
    scope_close(parser);
    parser->after_definition = true;
}

/* ---- Templates ---- */

void syntax_open_template(Parser *parser)
{
    scope_open(parser, SCOPE_TEMPLATE);
}

AstTemplateParameter *syntax_template_parameter(Parser *parser, AstType *type, Name *name, Location location)
{
    AstTemplateParameter *parameter = SYNTAX_NEW(parser, AstTemplateParameter);
    parameter->name = name;
    parameter->type = type;
    parameter->location = location;
    if (name)
        scope_declare(parser, parser->scope, name, (Meaning){type ? NAME_VALUE : NAME_TYPE, NULL});
    return parameter;
}

/* Its own parameters only say what form its arguments have, and are dropped with their scope. */
AstTemplateParameter *syntax_template_template(Parser *parser, Name *name, Location location)
{
    scope_close(parser);
    AstTemplateParameter *parameter = syntax_template_parameter(parser, NULL, NULL, location);
    parameter->name = name;
    parameter->is_template = true;
    if (name)
        scope_declare(parser, parser->scope, name, (Meaning){NAME_TYPE_TEMPLATE, NULL});
    return parameter;
}

AstDecl *syntax_template(Parser *parser, Token closing, AstTemplateParameter *parameters)
{
    AstDecl *head = syntax_new_declaration(parser, AST_TEMPLATE, closing.location);
    head->parameters = parameters;
    parser->scope->has_parameters = true;
    return head;
}

AstDecl *syntax_close_template(Parser *parser, AstDecl *head, AstDecl *declaration)
{
    scope_close(parser);
    head->members = declaration;
    head->location = declaration->location;
    if (declaration->kind != AST_BAD_DECL)
        return head;
    fragments_enclose(parser, head, declaration);
    return declaration;
}

AstDecl *syntax_instantiation(Parser *parser, Token keyword, AstDecl *declaration)
{
    AstDecl *head = syntax_new_declaration(parser, AST_TEMPLATE, keyword.location);
    head->flags = AST_INSTANTIATION;
    head->members = declaration;
    return head;
}

/* ---- The others ---- */

static AstDecl *path_declaration(Parser *parser, AstDeclKind kind, AstPath *path)
{
    AstDecl *declaration = syntax_new_declaration(parser, kind, path->location);
    declaration->path = path;
    return declaration;
}

AstDecl *syntax_using(Parser *parser, AstPath *path)
{
    scope_declare(parser, scope_declaring(parser), last_segment(path)->name, scope_resolve(parser, path, NULL, false));
    return path_declaration(parser, AST_USING, path);
}

AstDecl *syntax_using_namespace(Parser *parser, AstPath *path)
{
    SyntaxScope *used = scope_resolve(parser, path, NULL, true).members;
    parser->vk_is_open |= used == parser->vk;
    scope_link(parser, parser->scope, used);
    return path_declaration(parser, AST_USING_NAMESPACE, path);
}

AstDecl *syntax_alias(Parser *parser, AstPath *path, AstType *type)
{
    if (path->next || path->from_global || path->has_arguments)
        diag_error(parser->context, path->location, "an alias needs a plain name");
    syntax_declare(parser, path, NAME_TYPE, members_of(parser, type));
    AstDecl *alias = path_declaration(parser, AST_ALIAS, path);
    alias->type = type;
    return alias;
}

AstDecl *syntax_static_assert(Parser *parser, Token keyword, AstExpr *arguments)
{
    AstExpr *message = arguments->next;
    if (message && (message->kind != AST_STRING || message->next)) {
        diag_error(parser->context, message->location, "expected one string after the assertion's condition");
        arguments->next = NULL;
    }
    AstDecl *assertion = syntax_new_declaration(parser, AST_STATIC_ASSERT, keyword.location);
    assertion->condition = arguments;
    return assertion;
}

AstDecl *syntax_buffer(Parser *parser, Prefix prefix, Token keyword, AstDeclarator *declarator)
{
    if (declarator->dimensions)
        diag_error(parser->context, declarator->dimensions->location,
                   "a cbuffer or tbuffer cannot be an array; use ConstantBuffer<T> or TextureBuffer<T>");
    AstDecl *buffer = syntax_tag(parser, AST_BUFFER, declarator->location, keyword.number);
    buffer->attributes = syntax_attributes_of(prefix);
    buffer->declarators = declarator;
    return buffer;
}

/* An anonymous namespace's names go straight into the scope around it. */
AstDecl *syntax_open_namespace(Parser *parser, Name *name, Location location)
{
    if (!name)
        return syntax_new_declaration(parser, AST_NAMESPACE, location);
    Meaning meaning = scope_look_up_in(parser, parser->scope, name, true);
    if (meaning.name_class != NAME_NAMESPACE || !meaning.members || meaning.members->parent != parser->scope) {
        meaning = (Meaning){NAME_NAMESPACE, scope_create(parser, SCOPE_NAMESPACE)};
        scope_declare(parser, parser->scope, name, meaning);
    }
    parser->vk_is_open |= meaning.members == parser->vk;
    scope_enter(parser, meaning.members);
    return path_declaration(parser, AST_NAMESPACE, syntax_segment(parser, (Token){.location = location, .name = name}));
}

void syntax_close_namespace(Parser *parser, AstDecl *declaration, AstDecl *members)
{
    declaration->members = members;
    if (declaration->path)
        scope_close(parser);
}
