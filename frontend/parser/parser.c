#include "frontend/parser/parser.h"

#include "frontend/dump.h"

void parser_deliver(Parser *parser, AstDecl *declaration)
{
    Context *context = parser->context;
    if (context_dumps(context, "ast"))
        dump_ast(context, &context->dump, declaration);
    parser->sink(parser->sink_user, declaration);
    /* After a syntax error, a method's body may still be waiting. */
    if (!parser->has_template && !context->error_count)
        scratch_recycle(&parser->scratch);
    else
        scratch_keep(&parser->scratch);
    parser->has_template = false;
}

static void parse(Parser *parser)
{
    parser->scope = parser->vk.parent = &parser->global;
    parser->takes_shortcuts = !parser->context->options->parses_by_grammar_alone;
    scope_keep(&parser->vk);
    parser->automaton = automaton_create(parser);
    keywords_announce(parser->context);
    stream_init(parser);
    for (Token written = stream_take(parser);;) {
        parser->token = written;
        if (classify(parser, &parser->token)) {
            Outcome outcome = automaton_feed(parser->automaton, &parser->token, &written);
            if (outcome == OUTCOME_END)
                return;
            if (outcome == OUTCOME_MORE)
                continue;
            recovery_run(parser, &written);
        }
        written = stream_take(parser);
    }
}

void frontend_parse_each(Context *context, BuiltinClassifier *classify_builtin, DeclarationSink *sink, void *user)
{
    Parser parser = {.context = context, .classify_builtin = classify_builtin, .sink = sink, .sink_user = user};
    parse(&parser);
    context->spare = parser.scratch;
    automaton_release(parser.automaton);
    arena_recycle(&context->arena, parser.steps.first,
                  (size_t)(parser.steps.limit - parser.steps.first) * sizeof(Step));
    names_shrink_cache(&context->arena, &context->names);
    arena_recycle(&context->arena, parser.stream.buffer,
                  (size_t)(parser.stream.limit - parser.stream.buffer) * sizeof(Token));
}
