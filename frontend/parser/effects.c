/* The syntax of Direct3D's effect files, which DXC skips with a warning. */
#include "frontend/parser/parser.h"

/* Takes tokens through the `closer` that is outside all brackets. */
static void skip_through(Parser *parser, const Token *start, uint8_t closer, const char *spelling)
{
    for (uint32_t depth = 0;;) {
        Token token = stream_take(parser);
        if (token.kind == closer && !depth)
            return;
        bool closes = token.kind == TOKEN_RIGHT_BRACE || token.kind == TOKEN_RIGHT_PAREN;
        if (token.kind == TOKEN_END || (closes && !depth)) {
            diag_error(parser->context, start->location, "expected '%s' to end this effect syntax", spelling);
            stream_return(parser, &token, 1);
            return;
        }
        depth += (uint32_t)(token.kind == TOKEN_LEFT_BRACE || token.kind == TOKEN_LEFT_PAREN) - closes;
    }
}

static void warn(Parser *parser, const Token *token, const char *what)
{
    diag_warning(parser->context, WARNING_EFFECTS_SYNTAX, token->location, "%s ignored - effect syntax is deprecated",
                 what);
}

static void skip_braces(Parser *parser, const Token *start)
{
    if (parser->stream.next->kind != TOKEN_LEFT_BRACE) {
        diag_error(parser->context, parser->stream.next->location, "expected '{'");
        return;
    }
    stream_take(parser);
    skip_through(parser, start, TOKEN_RIGHT_BRACE, "}");
}

void effects_skip_annotation(Parser *parser, const Token *token)
{
    warn(parser, token, "possible effect annotation");
    skip_through(parser, token, TOKEN_GREATER, ">");
}

void effects_skip_state_block(Parser *parser, const Token *token)
{
    warn(parser, token, "effect state block");
    diag_note(parser->context, token->location, "to use braces as an initializer, put '=' before them");
    skip_through(parser, token, TOKEN_RIGHT_BRACE, "}");
}

void effects_skip_sampler_state(Parser *parser, const Token *token)
{
    warn(parser, token, "effect sampler_state assignment");
    skip_braces(parser, token);
}

/* `compile profile function(arguments)` */
void effects_skip_compile(Parser *parser, const Token *token)
{
    warn(parser, token, "effect compile expression");
    while (parser->stream.next->kind == TOKEN_NAME)
        stream_take(parser);
    if (parser->stream.next->kind == TOKEN_LEFT_PAREN)
        stream_take(parser);
    skip_through(parser, token, TOKEN_RIGHT_PAREN, ")");
}

void effects_skip_technique(Parser *parser, const Token *token)
{
    warn(parser, token, "effect technique");
    if (parser->stream.next->kind == TOKEN_NAME)
        stream_take(parser);
    if (parser->stream.next->kind == TOKEN_LESS)
        skip_through(parser, token, TOKEN_GREATER, ">");
    skip_braces(parser, token);
}
