/* Paths, attributes, types, structs and enums. */
#include "frontend/parser/syntax.h"

AstPath *syntax_segment(Parser *parser, Token name)
{
    AstPath *segment = SYNTAX_NEW(parser, AstPath);
    segment->name = name.name;
    segment->location = name.location;
    return segment;
}

AstPath *syntax_template_segment(Parser *parser, Token name, AstArgument *arguments)
{
    AstPath *segment = syntax_segment(parser, name);
    segment->arguments = arguments;
    segment->has_arguments = true;
    return segment;
}

AstArgument *syntax_argument(Parser *parser, AstType *type, AstExpr *value)
{
    AstArgument *argument = SYNTAX_NEW(parser, AstArgument);
    argument->type = type;
    argument->value = value;
    return argument;
}

Qualifier *syntax_qualifier(Parser *parser, Qualifier *qualifier, AstPath *segment)
{
    SyntaxScope *scope = parser->global;
    if (qualifier)
        scope = scope_look_up_in(parser, qualifier->scope, segment->name, true).members;
    else if (segment)
        scope = scope_look_up(parser, segment->name, true).members;
    if (!qualifier)
        qualifier = SYNTAX_NEW(parser, Qualifier);
    qualifier->from_global |= !segment;
    if (segment)
        qualifier->first = syntax_qualified(qualifier, segment);
    qualifier->last = segment;
    parser->qualifier = qualifier->scope = scope;
    return qualifier;
}

AstPath *syntax_qualified(const Qualifier *qualifier, AstPath *segment)
{
    if (!qualifier->last) {
        segment->from_global = qualifier->from_global;
        return segment;
    }
    qualifier->last->next = segment;
    return qualifier->first;
}

AstAttribute *syntax_attribute(Parser *parser, const AstPath *path, AstExpr *arguments)
{
    AstAttribute *attribute = SYNTAX_NEW(parser, AstAttribute);
    attribute->scope = path->next ? path->name : NULL;
    attribute->name = path->next ? path->next->name : path->name;
    attribute->arguments = arguments;
    attribute->location = path->location;
    if (path->next && path->next->next)
        diag_error(parser->context, path->location, "an attribute's name has at most one '::'");
    return attribute;
}

Prefix syntax_add_attributes(Prefix prefix, AstAttribute *first, AstAttribute *last)
{
    if (!first)
        return prefix;
    last->next = prefix.last_attribute ? prefix.last_attribute->next : first;
    if (prefix.last_attribute)
        prefix.last_attribute->next = first;
    return (Prefix){prefix.modifiers, last};
}

void syntax_prepend_attributes(AstAttribute **list, AstAttribute *first, AstAttribute *last)
{
    if (!first)
        return;
    last->next = *list;
    *list = first;
}

AstAttribute *syntax_attributes_of(Prefix prefix)
{
    if (!prefix.last_attribute)
        return NULL;
    AstAttribute *first = prefix.last_attribute->next;
    prefix.last_attribute->next = NULL;
    return first;
}

Typed syntax_typed(Prefix prefix, AstType *type)
{
    type->modifiers |= prefix.modifiers;
    return (Typed){type, syntax_attributes_of(prefix)};
}

/* `token_flags` tell which `#pragma pack_matrix` is in force. */
static AstType *new_type(Parser *parser, Location location, uint8_t token_flags)
{
    AstType *type = SYNTAX_NEW(parser, AstType);
    type->location = location;
    type->modifiers = (token_flags & TOKEN_FLAG_ROW_MAJOR ? MODIFIER_PRAGMA_ROW_MAJOR : 0) |
                      (token_flags & TOKEN_FLAG_COLUMN_MAJOR ? MODIFIER_PRAGMA_COLUMN_MAJOR : 0);
    return type;
}

AstType *syntax_plain_type(Parser *parser, Token name)
{
    AstType *type = new_type(parser, name.location, name.flags);
    type->path = syntax_segment(parser, name);
    return type;
}

AstType *syntax_named_type(Parser *parser, AstPath *path)
{
    AstType *type = new_type(parser, path->location, parser->previous.flags);
    type->path = path;
    return type;
}

AstType *syntax_unsigned_type(Parser *parser, Token name)
{
    AstType *type = syntax_named_type(parser, syntax_segment(parser, name));
    type->modifiers |= MODIFIER_UNSIGNED;
    return type;
}

AstType *syntax_decltype(Parser *parser, Token keyword, AstExpr *operand)
{
    AstType *type = new_type(parser, keyword.location, keyword.flags);
    type->type_of = operand;
    return type;
}

AstDimension *syntax_dimension(Parser *parser, Token bracket, AstExpr *length)
{
    AstDimension *dimension = SYNTAX_NEW(parser, AstDimension);
    dimension->length = length;
    dimension->location = bracket.location;
    return dimension;
}

/* ---- Structs and enums ---- */

AstDecl *syntax_tag(Parser *parser, AstDeclKind kind, Location location, uint64_t flags)
{
    AstDecl *tag = syntax_new_declaration(parser, kind, location);
    tag->flags = (uint32_t)flags;
    return tag;
}

void syntax_name_tag(Parser *parser, AstDecl *tag, AstPath *path)
{
    /* The bases of `struct ns::X<T> : Base<T>` are looked up in `ns`. */
    if (parser->scope->kind == SCOPE_TEMPLATE && parser->scope->has_parameters)
        parser->scope->owner = syntax_owner(parser, path);
    tag->path = path;
    tag->location = path->location;
}

static bool is_plain_name(const AstPath *path)
{
    return path && !path->next && !path->from_global && !path->has_arguments;
}

/* Returns the scope for its members, which an earlier declaration may have made. */
static SyntaxScope *declare_tag(Parser *parser, const AstPath *path)
{
    Meaning earlier = scope_find_own(parser, scope_declaring(parser), path->name);
    if (earlier.members && earlier.name_class != NAME_NAMESPACE)
        return earlier.members;
    SyntaxScope *members = scope_create(parser, SCOPE_STRUCT);
    syntax_declare(parser, path, NAME_TYPE, members);
    return members;
}

AstType *syntax_definition(Parser *parser, AstDecl *tag)
{
    if (!(tag->flags & AST_HAS_BODY) && is_plain_name(tag->path))
        declare_tag(parser, tag->path);
    AstType *type = new_type(parser, tag->location, parser->previous.flags);
    type->definition = tag;
    return type;
}

/* A struct that is not known yet belongs to the nearest namespace or block. */
static AstType *mention_struct(Parser *parser, AstDecl *tag)
{
    SyntaxScope *home = parser->scope;
    while (home->kind != SCOPE_NAMESPACE && home->kind != SCOPE_BLOCK)
        home = home->parent;
    scope_declare(parser, home, tag->path->name, (Meaning){NAME_TYPE, scope_create(parser, SCOPE_STRUCT)});
    tag->flags |= AST_MENTIONED;
    AstType *type = new_type(parser, tag->location, parser->previous.flags);
    type->definition = tag;
    return type;
}

AstType *syntax_tag_reference(Parser *parser, AstDecl *tag)
{
    if (parser->token.kind == TOKEN_SEMICOLON)
        return syntax_definition(parser, tag);
    if (tag->kind == AST_STRUCT && is_plain_name(tag->path) &&
        scope_look_up(parser, tag->path->name, true).name_class == NAME_VALUE)
        return mention_struct(parser, tag);
    return syntax_named_type(parser, tag->path);
}

/* Each definition has a scope of its own, linked from the name's. A name after `S<T>::` is therefore looked for in
 * every specialization. */
void syntax_open_struct(Parser *parser, AstDecl *tag, AstArgument *bases)
{
    SyntaxScope *named = NULL, *scope = scope_create(parser, SCOPE_STRUCT);
    tag->flags |= AST_HAS_BODY;
    tag->bases = bases;
    if (is_plain_name(tag->path))
        named = declare_tag(parser, tag->path);
    else if (tag->path)
        named = scope_resolve(parser, tag->path, NULL, true).members;
    if (named && named->kind == SCOPE_STRUCT)
        scope_link(parser, named, scope);
    scope->owner = tag->path ? syntax_owner(parser, tag->path) : NULL;
    FOR_LIST (const AstArgument, base, bases)
        scope_link(parser, scope, scope_resolve(parser, base->type->path, NULL, true).members);
    scope_enter(parser, scope);
}

void syntax_close_struct(Parser *parser, AstDecl *tag, AstDecl *members)
{
    tag->members = members;
    parser->last_struct = parser->scope;
    scope_close(parser);
    parser->after_definition = true;
    if (!parser->scope->is_in_struct) {
        stream_return(parser, parser->deferred.items, parser->deferred.count);
        parser->deferred.count = 0;
    }
}

void syntax_close_enum(Parser *parser, AstDecl *tag, AstDeclarator *enumerators)
{
    tag->flags |= AST_HAS_BODY;
    tag->declarators = enumerators;
    parser->after_definition = true;
    parser->last_struct = NULL;
    if (is_plain_name(tag->path))
        declare_tag(parser, tag->path);
    FOR_LIST (const AstDeclarator, enumerator, tag->flags & AST_CLASS ? NULL : enumerators)
        syntax_declare(parser, enumerator->path, NAME_VALUE, NULL);
}
