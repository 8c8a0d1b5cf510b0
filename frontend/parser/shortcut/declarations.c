/* Declarations outside functions, as trees. */
#include "frontend/parser/shortcut/reader.h"

static AstExpr *finish_expression(Parser *parser, bool is_read)
{
    return is_read ? steps_to_expr(&parser->context->arena, &parser->scratch, finish_steps(parser)) : NULL;
}

AstExpr *build_expression(Parser *parser)
{
    return finish_expression(parser, read_expression(parser, false));
}

/* ---- Attributes and types ---- */

static AstAttribute *build_attribute(Parser *parser)
{
    if (!next_is_name(parser))
        return NULL;
    AstPath *path = syntax_segment(parser, pass(parser));
    if (pass_if(parser, TOKEN_COLON_COLON)) {
        if (!next_is_name(parser))
            return NULL;
        path->next = syntax_segment(parser, pass(parser));
    }
    uint8_t count = 0;
    if (pass_if(parser, TOKEN_LEFT_PAREN) && !read_arguments(parser, &count))
        return NULL;
    put(parser, (Step){STEP_LIST, .integer = count});
    return syntax_attribute(parser, path, finish_expression(parser, true)->right);
}

/* Reads none or more. */
static bool build_attributes(Parser *parser, AstAttribute **list)
{
    for (; pass_if(parser, TOKEN_LEFT_BRACKET); list = &(*list)->next) {
        bool is_double = pass_if(parser, TOKEN_LEFT_BRACKET);
        if (!(*list = build_attribute(parser)) || !pass_if(parser, TOKEN_RIGHT_BRACKET) ||
            (is_double && !pass_if(parser, TOKEN_RIGHT_BRACKET)))
            return false;
    }
    return true;
}

bool build_typed(Parser *parser, Typed *typed)
{
    if (next_kind(parser) == TOKEN_NAME && is_plain_type(parser, parser->stream.cursor->name))
        typed->type = syntax_plain_type(parser, pass(parser));
    else if (build_attributes(parser, &typed->attributes) && read_type(parser))
        typed->type = steps_to_type(&parser->context->arena, &parser->scratch, finish_steps(parser));
    return typed->type;
}

/* ---- Declarators ---- */

static bool build_dimensions(Parser *parser, AstDimension **list)
{
    for (; next_kind(parser) == TOKEN_LEFT_BRACKET; list = &(*list)->next) {
        *list = syntax_dimension(parser, pass(parser), NULL);
        if (next_kind(parser) != TOKEN_RIGHT_BRACKET && !((*list)->length = build_expression(parser)))
            return false;
        if (!pass_if(parser, TOKEN_RIGHT_BRACKET))
            return false;
    }
    return true;
}

/* Starts after the `(`. */
static bool build_words(Parser *parser, AstExpr **list)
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
static bool build_annotation(Parser *parser, AstDeclarator *declarator)
{
    if (!pass_if(parser, TOKEN_COLON))
        return true;
    if (!next_is_name(parser) || parser->stream.cursor->name->keyword & WORD_GLOBAL_VALUE)
        return false;
    Token name = pass(parser);
    AstExpr *words = NULL;
    if (pass_if(parser, TOKEN_LEFT_PAREN) && !build_words(parser, &words))
        return false;
    uint8_t kind = next_kind(parser);
    if (!ends_item(kind) && kind != TOKEN_SEMICOLON && kind != TOKEN_LEFT_BRACE)
        return false;
    declarator->annotations = words ? annotation_call(parser, name, words) : annotation_semantic(parser, name);
    return true;
}

static inline AstDeclarator *build_declarator(Parser *parser)
{
    if (!next_is_value(parser))
        return NULL;
    AstDeclarator *declarator = syntax_declarator(parser, syntax_segment(parser, pass(parser)), NULL);
    return build_dimensions(parser, &declarator->dimensions) && build_annotation(parser, declarator) ? declarator
                                                                                                     : NULL;
}

AstDecl *build_variables(Parser *parser, Typed typed)
{
    AstDecl *declaration = syntax_declaration(parser, AST_VARIABLES, typed);
    AstDeclarator **link = &declaration->declarators;
    do {
        if (!(*link = build_declarator(parser)) ||
            (pass_if(parser, TOKEN_ASSIGN) &&
             !((*link)->initializer = finish_expression(parser, read_initializer(parser, 0)))))
            return NULL;
        link = &(*link)->next;
    } while (pass_if(parser, TOKEN_COMMA));
    return pass_if(parser, TOKEN_SEMICOLON) ? declaration : NULL;
}

/* ---- Functions ---- */

AstDecl *build_parameter(Parser *parser)
{
    Typed typed = {0};
    if (!build_typed(parser, &typed))
        return NULL;
    AstDeclarator *declarator = build_declarator(parser);
    if (!declarator || (pass_if(parser, TOKEN_ASSIGN) && !(declarator->initializer = build_expression(parser))) ||
        !ends_item(next_kind(parser)))
        return NULL;
    AstDecl *parameter = syntax_declaration(parser, AST_VARIABLES, typed);
    parameter->declarators = declarator;
    return parameter;
}

/* Starts after the `(`. */
static bool build_parameters(Parser *parser, AstDecl **list)
{
    if (pass_if(parser, TOKEN_RIGHT_PAREN))
        return true;
    for (; (*list = build_parameter(parser)); list = &(*list)->next) {
        if (pass(parser).kind == TOKEN_RIGHT_PAREN)
            return true;
    }
    return false;
}

AstDecl *build_function_head(Parser *parser, Typed typed)
{
    if (!next_is_value(parser))
        return NULL;
    Token name = pass(parser);
    AstDecl *parameters = NULL;
    AstDeclarator result = {0};
    if (!pass_if(parser, TOKEN_LEFT_PAREN) || !build_parameters(parser, &parameters) ||
        !build_annotation(parser, &result) || (next_kind(parser) != TOKEN_LEFT_BRACE && !next_keyword(parser)))
        return NULL;
    AstDecl *function = syntax_open_function(parser, typed, syntax_segment(parser, name));
    function->members = parameters;
    function->declarators->annotations = result.annotations;
    return function;
}
