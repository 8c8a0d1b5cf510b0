#include "frontend/parser/parser.h"

#include <string.h>

/* The room that a buffer gains for looking ahead. */
enum { LOOK_AHEAD_ROOM = 64 };

/* Moves the waiting tokens to a new buffer with that much room after them. The old one stays readable. */
static void make_room(Parser *parser, size_t room)
{
    TokenStream *stream = &parser->stream;
    size_t count = (size_t)(stream->end - stream->next), capacity = count + room;
    stream->buffer = ARENA_ARRAY(&parser->context->arena, Token, capacity);
    stream->limit = stream->buffer + capacity;
    if (count)
        memcpy(stream->buffer, stream->next, count * sizeof(Token));
    stream->next = stream->buffer;
    stream->end = stream->next + count;
}

static void read_token(Parser *parser)
{
    Token *token = parser->stream.end++;
    preprocessor_next(parser->preprocessor, token);
    token->flags |= parser->preprocessor->packing;
}

void stream_init(Parser *parser)
{
    parser->stream = (TokenStream){0};
    make_room(parser, LOOK_AHEAD_ROOM);
}

void stream_refill(Parser *parser)
{
    parser->stream.next = parser->stream.end = parser->stream.buffer;
    read_token(parser);
}

const Token *stream_peek(Parser *parser, uint32_t distance)
{
    TokenStream *stream = &parser->stream;
    while ((size_t)(stream->end - stream->next) <= distance) {
        if (stream->end == stream->limit)
            make_room(parser, LOOK_AHEAD_ROOM);
        read_token(parser);
    }
    return stream->next + distance;
}

void stream_return(Parser *parser, const Token *tokens, uint32_t count)
{
    TokenStream *stream = &parser->stream;
    if (!count)
        return;
    size_t waiting = (size_t)(stream->end - stream->next), capacity = (size_t)(stream->limit - stream->buffer);
    if ((size_t)(stream->next - stream->buffer) < count) {
        if (2 * waiting + count > capacity)
            make_room(parser, capacity + waiting + count);
        stream->next = memmove(stream->limit - waiting, stream->next, waiting * sizeof(Token));
        stream->end = stream->limit;
    }
    stream->next = memcpy(stream->next - count, tokens, count * sizeof(Token));
}
