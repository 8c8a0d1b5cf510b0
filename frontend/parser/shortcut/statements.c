/* Statements and local variables, as steps. */
#include "frontend/literals.h"
#include "frontend/parser/shortcut/reader.h"

/* ---- Declarations ---- */

static bool declaration_follows(Parser *parser)
{
    if (next_kind(parser) != TOKEN_NAME)
        return false;
    NameClass name_class = class_of(parser, parser->stream.cursor->name);
    return name_class == NAME_TYPE || name_class == NAME_TYPE_TEMPLATE || next_keyword(parser) == TOKEN_MODIFIER;
}

static bool put_type(Parser *parser, Token name)
{
    return put(parser, step_of(STEP_TYPE, name.flags, name));
}

/* Starts after the `<`, whose template's name is the last step. */
static bool read_template_arguments(Parser *parser)
{
    uint8_t count = 0;
    do {
        if (next_kind(parser) != TOKEN_NUMBER &&
            (next_kind(parser) != TOKEN_NAME || class_of(parser, parser->stream.cursor->name) != NAME_TYPE))
            return false;
        Token argument = pass(parser);
        if (argument.kind == TOKEN_NUMBER)
            literal_read(parser->context, &argument, parser->steps.next++);
        else
            put_type(parser, argument);
    } while (++count < UINT8_MAX && pass_if(parser, TOKEN_COMMA));
    if (next_kind(parser) != TOKEN_GREATER)
        return false;
    uint8_t flags = pass(parser).flags;
    Step *type = parser->steps.next - count - 1;
    type->op = flags;
    type->count = count;
    return true;
}

bool read_type(Parser *parser)
{
    if (next_kind(parser) == TOKEN_NAME && is_plain_type(parser, parser->stream.cursor->name))
        return put_type(parser, pass(parser));
    Modifiers modifiers = 0;
    for (const Keyword *keyword; (keyword = token_keyword(parser, parser->stream.cursor)); pass(parser)) {
        if (keyword->kind != TOKEN_MODIFIER || keyword->value == MODIFIER_TYPEDEF)
            return false;
        modifiers |= keyword->value;
    }
    NameClass name_class = next_kind(parser) == TOKEN_NAME ? class_of(parser, parser->stream.cursor->name) : NAME_VALUE;
    if (name_class != NAME_TYPE && name_class != NAME_TYPE_TEMPLATE)
        return false;
    if (modifiers)
        put(parser, (Step){STEP_MODIFIERS, .integer = modifiers});
    put_type(parser, pass(parser));
    return name_class == NAME_TYPE || !pass_if(parser, TOKEN_LESS) || read_template_arguments(parser);
}

static bool read_local(Parser *parser)
{
    if (!next_is_value(parser))
        return false;
    Token name = pass(parser);
    for (unsigned count = 0; next_kind(parser) == TOKEN_LEFT_BRACKET; count++) {
        Step dimension = {STEP_DIMENSION, .location = pass(parser).location};
        dimension.count = next_kind(parser) != TOKEN_RIGHT_BRACKET;
        if (count == DEEPEST_NESTING || (dimension.count && !read_expression(parser, false)) ||
            !pass_if(parser, TOKEN_RIGHT_BRACKET))
            return false;
        put(parser, dimension);
    }
    put(parser, step_of(STEP_DECLARATOR, 0, name));
    return !pass_if(parser, TOKEN_ASSIGN) ||
           (read_initializer(parser, 0) && put(parser, (Step){STEP_INITIALIZER, .count = 1}));
}

static bool read_locals(Parser *parser)
{
    if (!read_type(parser))
        return false;
    do {
        if (!read_local(parser))
            return false;
    } while (pass_if(parser, TOKEN_COMMA));
    return pass_if(parser, TOKEN_SEMICOLON);
}

/* ---- Statements ---- */

static bool put_statement(Parser *parser, AstStmtKind kind, Location location, bool has_value)
{
    return put(parser, (Step){STEP_STATEMENT, (uint8_t)kind, has_value, .location = location});
}

static bool put_end(Parser *parser, bool has_else)
{
    return put(parser, (Step){.kind = STEP_END, .op = has_else});
}

static bool read_evaluation(Parser *parser)
{
    return read_expression(parser, true) && pass_if(parser, TOKEN_SEMICOLON) &&
           put_statement(parser, AST_EXPRESSION, parser->steps.next[-1].location, true);
}

static bool read_block(Parser *parser, unsigned depth)
{
    put_statement(parser, AST_BLOCK, pass(parser).location, false);
    while (next_kind(parser) != TOKEN_RIGHT_BRACE) {
        if (!may_nest(parser, depth) || !read_statement(parser, depth + 1))
            return false;
    }
    return put(parser, (Step){STEP_END, .location = pass(parser).location});
}

/* Reads an expression, unless `end` comes first, and then `end`. */
static bool read_optional(Parser *parser, uint8_t end, bool *has_value)
{
    *has_value = next_kind(parser) != end;
    return (!*has_value || read_expression(parser, true)) && pass_if(parser, end);
}

/* ---- Each of these starts after a keyword ---- */

static bool read_guarded(Parser *parser, AstStmtKind kind, Location location, unsigned depth)
{
    if (!may_nest(parser, depth) || !pass_if(parser, TOKEN_LEFT_PAREN) || !read_expression(parser, true) ||
        !pass_if(parser, TOKEN_RIGHT_PAREN) || !put_statement(parser, kind, location, true) ||
        !read_statement(parser, depth + 1))
        return false;
    if (kind != AST_IF || next_keyword(parser) != TOKEN_ELSE)
        return put_end(parser, false);
    pass(parser);
    return put_end(parser, true) && read_statement(parser, depth + 1) && put_end(parser, false);
}

static bool read_for(Parser *parser, Location location, unsigned depth)
{
    bool has_condition = false, has_increment = false;
    return may_nest(parser, depth) && pass_if(parser, TOKEN_LEFT_PAREN) &&
           put_statement(parser, AST_FOR, location, false) &&
           (pass_if(parser, TOKEN_SEMICOLON) ||
            (declaration_follows(parser) ? read_locals(parser) : read_evaluation(parser))) &&
           put_end(parser, false) && read_optional(parser, TOKEN_SEMICOLON, &has_condition) &&
           read_optional(parser, TOKEN_RIGHT_PAREN, &has_increment) &&
           put(parser, (Step){.kind = STEP_LOOP, .op = has_condition, .count = has_condition + has_increment}) &&
           read_statement(parser, depth + 1) && put_end(parser, false);
}

static bool read_keyword_statement(Parser *parser, const Keyword *keyword, unsigned depth)
{
    Location location = pass(parser).location;
    bool has_value = false;
    switch (keyword->kind) {
    case TOKEN_RETURN:
        return read_optional(parser, TOKEN_SEMICOLON, &has_value) &&
               put_statement(parser, AST_RETURN, location, has_value);
    case TOKEN_IF:
        return read_guarded(parser, AST_IF, location, depth);
    case TOKEN_WHILE:
        return read_guarded(parser, AST_WHILE, location, depth);
    case TOKEN_SWITCH:
        return read_guarded(parser, AST_SWITCH, location, depth);
    case TOKEN_FOR:
        return read_for(parser, location, depth);
    case TOKEN_CASE:
        return read_expression(parser, false) && pass_if(parser, TOKEN_COLON) &&
               put_statement(parser, AST_CASE, location, true);
    case TOKEN_DEFAULT:
        return pass_if(parser, TOKEN_COLON) && put_statement(parser, AST_DEFAULT, location, false);
    case TOKEN_JUMP:
        return pass_if(parser, TOKEN_SEMICOLON) && put_statement(parser, (AstStmtKind)keyword->value, location, false);
    default:
        return false;
    }
}

/* Reads none or more, such as `[unroll(4)]`. */
static bool read_hints(Parser *parser)
{
    for (unsigned count = 0; pass_if(parser, TOKEN_LEFT_BRACKET); count++) {
        if (count == DEEPEST_NESTING || !next_is_name(parser))
            return false;
        Step hint = step_of(STEP_ATTRIBUTE, 0, pass(parser));
        if ((pass_if(parser, TOKEN_LEFT_PAREN) && !read_arguments(parser, &hint.count)) ||
            !pass_if(parser, TOKEN_RIGHT_BRACKET))
            return false;
        put(parser, hint);
    }
    return true;
}

bool read_statement(Parser *parser, unsigned depth)
{
    if (!read_hints(parser))
        return false;
    if (next_kind(parser) == TOKEN_NAME && is_plain_value(parser, parser->stream.cursor->name))
        return read_evaluation(parser);
    if (declaration_follows(parser))
        return read_locals(parser);
    const Keyword *keyword = token_keyword(parser, parser->stream.cursor);
    if (keyword && keyword->kind != TOKEN_CONTEXTUAL)
        return read_keyword_statement(parser, keyword, depth);
    if (next_kind(parser) == TOKEN_LEFT_BRACE)
        return read_block(parser, depth);
    if (next_kind(parser) == TOKEN_SEMICOLON)
        return put_statement(parser, AST_EMPTY, pass(parser).location, false);
    return read_evaluation(parser);
}
