#include "frontend/parser/shortcut/reader.h"

static bool next_is_value(Parser *parser)
{
    const Token *token = parser->stream.cursor;
    return token->kind == TOKEN_NAME &&
           (is_plain_value(parser, token->name) || is_contextual_value(parser, token->name));
}

static bool next_is_name(Parser *parser)
{
    return next_kind(parser) == TOKEN_NAME && !next_keyword(parser);
}

/* ---- Attributes and types ---- */

static AstAttribute *read_attribute(Parser *parser)
{
    if (!next_is_name(parser))
        return NULL;
    AstPath *path = syntax_segment(parser, pass(parser));
    if (pass_if(parser, TOKEN_COLON_COLON)) {
        if (!next_is_name(parser))
            return NULL;
        path->next = syntax_segment(parser, pass(parser));
    }
    AstExpr *arguments = NULL;
    if (pass_if(parser, TOKEN_LEFT_PAREN) && !read_arguments(parser, &arguments, 0))
        return NULL;
    return syntax_attribute(parser, path, arguments);
}

bool read_attributes(Parser *parser, AstAttribute **list)
{
    for (; pass_if(parser, TOKEN_LEFT_BRACKET); list = &(*list)->next) {
        bool is_double = pass_if(parser, TOKEN_LEFT_BRACKET);
        if (!(*list = read_attribute(parser)) || !pass_if(parser, TOKEN_RIGHT_BRACKET) ||
            (is_double && !pass_if(parser, TOKEN_RIGHT_BRACKET)))
            return false;
    }
    return true;
}

bool declaration_follows(Parser *parser)
{
    if (next_kind(parser) != TOKEN_NAME)
        return false;
    NameClass name_class = class_of(parser, parser->stream.cursor->name);
    return name_class == NAME_TYPE || name_class == NAME_TYPE_TEMPLATE || next_keyword(parser) == TOKEN_MODIFIER;
}

/* Starts after the `<`, and stops before the `>`. */
static bool read_template_arguments(Parser *parser, AstArgument **list)
{
    do {
        if (next_kind(parser) == TOKEN_NUMBER)
            *list = syntax_argument(parser, NULL, syntax_number(parser, pass(parser)));
        else if (next_kind(parser) == TOKEN_NAME && class_of(parser, parser->stream.cursor->name) == NAME_TYPE)
            *list = syntax_argument(parser, syntax_plain_type(parser, pass(parser)), NULL);
        else
            return false;
        list = &(*list)->next;
    } while (pass_if(parser, TOKEN_COMMA));
    return next_kind(parser) == TOKEN_GREATER;
}

AstType *read_type(Parser *parser)
{
    Modifiers modifiers = 0;
    for (const Keyword *keyword; (keyword = token_keyword(parser, parser->stream.cursor)); pass(parser)) {
        if (keyword->kind != TOKEN_MODIFIER || keyword->value == MODIFIER_TYPEDEF)
            return NULL;
        modifiers |= keyword->value;
    }
    NameClass name_class = next_kind(parser) == TOKEN_NAME ? class_of(parser, parser->stream.cursor->name) : NAME_VALUE;
    if (name_class != NAME_TYPE && name_class != NAME_TYPE_TEMPLATE)
        return NULL;
    Token name = pass(parser);
    AstArgument *arguments = NULL;
    if (name_class == NAME_TYPE_TEMPLATE && pass_if(parser, TOKEN_LESS)) {
        if (!read_template_arguments(parser, &arguments))
            return NULL;
        name.flags = pass(parser).flags;
    }
    AstType *type = syntax_plain_type(parser, name);
    type->modifiers |= modifiers;
    type->path->arguments = arguments;
    type->path->has_arguments = arguments != NULL;
    return type;
}

/* ---- Declarators ---- */

static bool read_dimensions(Parser *parser, AstDimension **list)
{
    for (; next_kind(parser) == TOKEN_LEFT_BRACKET; list = &(*list)->next) {
        *list = syntax_dimension(parser, pass(parser), NULL);
        if (next_kind(parser) != TOKEN_RIGHT_BRACKET &&
            !((*list)->length = read_expr(parser, PRECEDENCE_ASSIGNMENT, 0)))
            return false;
        if (!pass_if(parser, TOKEN_RIGHT_BRACKET))
            return false;
    }
    return true;
}

/* Starts after the `(`. */
static bool read_words(Parser *parser, AstExpr **list)
{
    do {
        if (!next_is_name(parser))
            return false;
        *list = syntax_word(parser, NULL, pass(parser));
        list = &(*list)->next;
    } while (pass_if(parser, TOKEN_COMMA));
    return pass_if(parser, TOKEN_RIGHT_PAREN);
}

/* Reads at most one. A semantic that is also a global's name may earn a warning, which depends on the scope. */
static bool read_annotation(Parser *parser, AstDeclarator *declarator)
{
    if (!pass_if(parser, TOKEN_COLON))
        return true;
    if (!next_is_name(parser) || parser->stream.cursor->name->keyword & WORD_GLOBAL_VALUE)
        return false;
    Token name = pass(parser);
    AstExpr *words = NULL;
    if (pass_if(parser, TOKEN_LEFT_PAREN) && !read_words(parser, &words))
        return false;
    uint8_t kind = next_kind(parser);
    if (!ends_item(kind) && kind != TOKEN_SEMICOLON && kind != TOKEN_LEFT_BRACE)
        return false;
    declarator->annotations = words ? annotation_call(parser, name, words) : annotation_semantic(parser, name);
    return true;
}

static inline AstDeclarator *read_declarator(Parser *parser)
{
    if (!next_is_value(parser))
        return NULL;
    AstDeclarator *declarator = syntax_declarator(parser, syntax_segment(parser, pass(parser)), NULL);
    return read_dimensions(parser, &declarator->dimensions) && read_annotation(parser, declarator) ? declarator : NULL;
}

static AstExpr *read_initializer(Parser *parser, unsigned depth)
{
    if (next_kind(parser) != TOKEN_LEFT_BRACE)
        return read_expr(parser, PRECEDENCE_ASSIGNMENT, depth);
    AstExpr *list = syntax_expr(parser, AST_LIST, pass(parser).location, NULL, NULL);
    for (AstExpr **link = &list->right; !pass_if(parser, TOKEN_RIGHT_BRACE); link = &(*link)->next) {
        if (!may_nest(parser, depth) || !(*link = read_initializer(parser, depth + 1)) ||
            (!pass_if(parser, TOKEN_COMMA) && next_kind(parser) != TOKEN_RIGHT_BRACE))
            return NULL;
    }
    return list;
}

AstDecl *read_variables(Parser *parser, Typed typed)
{
    AstDecl *declaration = syntax_declaration(parser, AST_VARIABLES, typed);
    AstDeclarator **link = &declaration->declarators;
    do {
        if (!(*link = read_declarator(parser)) ||
            (pass_if(parser, TOKEN_ASSIGN) && !((*link)->initializer = read_initializer(parser, 0))))
            return NULL;
        link = &(*link)->next;
    } while (pass_if(parser, TOKEN_COMMA));
    return pass_if(parser, TOKEN_SEMICOLON) ? declaration : NULL;
}

/* ---- Functions ---- */

AstDecl *read_parameter(Parser *parser)
{
    Typed typed = {0};
    if (!read_attributes(parser, &typed.attributes) || !(typed.type = read_type(parser)))
        return NULL;
    AstDeclarator *declarator = read_declarator(parser);
    if (!declarator ||
        (pass_if(parser, TOKEN_ASSIGN) && !(declarator->initializer = read_expr(parser, PRECEDENCE_ASSIGNMENT, 0))) ||
        !ends_item(next_kind(parser)))
        return NULL;
    AstDecl *parameter = syntax_declaration(parser, AST_VARIABLES, typed);
    parameter->declarators = declarator;
    return parameter;
}

/* Starts after the `(`. */
static bool read_parameters(Parser *parser, AstDecl **list)
{
    if (pass_if(parser, TOKEN_RIGHT_PAREN))
        return true;
    for (; (*list = read_parameter(parser)); list = &(*list)->next) {
        if (pass(parser).kind == TOKEN_RIGHT_PAREN)
            return true;
    }
    return false;
}

AstDecl *read_function_head(Parser *parser, Typed typed)
{
    if (!next_is_value(parser))
        return NULL;
    Token name = pass(parser);
    AstDecl *parameters = NULL;
    AstDeclarator result = {0};
    if (!pass_if(parser, TOKEN_LEFT_PAREN) || !read_parameters(parser, &parameters) ||
        !read_annotation(parser, &result) || (next_kind(parser) != TOKEN_LEFT_BRACE && !next_keyword(parser)))
        return NULL;
    AstDecl *function = syntax_open_function(parser, typed, syntax_segment(parser, name));
    function->members = parameters;
    function->declarators->annotations = result.annotations;
    return function;
}
