#include "frontend/parser/parser.h"

static inline void read_token(Parser *parser, Token *token)
{
    if (!preprocessor_next_if_plain(&parser->preprocessor, token))
        preprocessor_next(&parser->preprocessor, token);
    token->flags |= parser->preprocessor.packing;
}

void stream_init(Parser *parser)
{
    preprocessor_init(&parser->preprocessor, parser->context);
    read_token(parser, &parser->stream.next);
}

Token stream_take(Parser *parser)
{
    TokenStream *stream = &parser->stream;
    Token token = stream->next;
    if (stream->returned.count) {
        stream->next = stream->returned.items[--stream->returned.count];
    } else if (stream->ahead.count) {
        stream->next = stream->ahead.items[stream->ahead_start++];
        if (stream->ahead_start == stream->ahead.count)
            stream->ahead_start = stream->ahead.count = 0;
    } else {
        read_token(parser, &stream->next);
    }
    return token;
}

const Token *stream_peek(Parser *parser, uint32_t distance)
{
    TokenStream *stream = &parser->stream;
    if (!distance)
        return &stream->next;
    if (distance <= stream->returned.count)
        return &stream->returned.items[stream->returned.count - distance];
    uint32_t index = stream->ahead_start + (distance - stream->returned.count - 1);
    while (stream->ahead.count <= index) {
        Token token;
        read_token(parser, &token);
        ARRAY_PUSH(&parser->context->arena, &stream->ahead, token);
    }
    return &stream->ahead.items[index];
}

void stream_return(Parser *parser, const Token *tokens, uint32_t count)
{
    TokenStream *stream = &parser->stream;
    ARRAY_RESERVE(&parser->context->arena, &stream->returned, (size_t)stream->returned.count + count);
    while (count) {
        stream->returned.items[stream->returned.count++] = stream->next;
        stream->next = tokens[--count];
    }
}
