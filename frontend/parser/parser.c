#include "frontend/parser/parser.h"

#include "frontend/dump.h"

void parser_add_global(Parser *parser, AstDecl *declaration)
{
    Context *context = parser->context;
    OBSERVE(context, SIGHTING_GLOBAL, declaration->location, .decl = declaration);
    if (context_dumps(context, "ast"))
        dump_ast(context, &context->dump, declaration);
    *parser->next_global = declaration;
    parser->next_global = &declaration->next;
    diag_enter_section(context, ++parser->global_count);
}

static void feed_token(Parser *parser)
{
    Token written = parser->token;
    if (!classify(parser, &parser->token))
        return;
    Outcome outcome = automaton_feed(parser->automaton, &parser->token);
    if (outcome == OUTCOME_ERROR) {
        recovery_run(parser, &written);
        return;
    }
    parser->previous = parser->token;
    parser->fed++;
    parser->has_ended = outcome == OUTCOME_END;
}

AstDecl *parser_next(Parser *parser)
{
    AstDecl *globals = NULL;
    TokenStream *stream = &parser->stream;
    parser->next_global = &globals;
    stream_refill(parser);
    while (!parser->has_ended) {
        parser->token = *stream->next++;
        bool may_end_global = parser->token.kind == TOKEN_SEMICOLON || parser->token.kind == TOKEN_RIGHT_BRACE;
        if (stream->next == stream->end && !may_end_global)
            stream_refill(parser);
        feed_token(parser);
        if (stream->next != stream->end)
            continue;
        if (automaton_is_between_globals(parser->automaton))
            break;
        stream_refill(parser);
    }
    parser->next_global = NULL;
    return globals;
}

bool parser_has_ended(const Parser *parser)
{
    return parser->has_ended;
}

static Parser *connect(Preprocessor *preprocessor, const Parser *model)
{
    Parser *parser = arena_copy(&preprocessor->context->arena, model, sizeof *model);
    parser->context = preprocessor->context;
    parser->preprocessor = preprocessor;
    parser->automaton = automaton_create(parser);
    stream_init(parser);
    return parser;
}

Parser *parser_begin(Preprocessor *preprocessor, BuiltinClassifier *classify_builtin)
{
    Parser *parser = connect(preprocessor, &(Parser){.classify_builtin = classify_builtin});
    scopes_begin(parser);
    return parser;
}

Parser *parser_continue(Preprocessor *preprocessor, const Parser *earlier)
{
    Parser *parser = connect(preprocessor, earlier);
    Arena *arena = &parser->context->arena;
    parser->deferred = (Tokens){0};
    parser->spare_scopes = NULL;
    ARRAY_DETACH(arena, &parser->outer_scopes);
    ARRAY_DETACH(arena, &parser->scope_states);
    id_table_detach(arena, &parser->words);
    word_map_detach(arena, &parser->bindings);
    return parser;
}
