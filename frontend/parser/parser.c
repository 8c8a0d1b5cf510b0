#include "frontend/parser/parser.h"

#include "frontend/dump.h"
#include "frontend/frontend.h"

AstDecl *frontend_parse(Context *context, BuiltinClassifier *classify_builtin)
{
    Parser *parser = ARENA_NEW(&context->arena, Parser);
    parser->context = context;
    parser->classify_builtin = classify_builtin;
    parser->scope = parser->vk.parent = &parser->global;
    scope_keep(&parser->vk);
    parser->automaton = automaton_create(parser);
    stream_init(parser);
    for (;;) {
        Token written = parser->token = stream_take(parser);
        if (!classify(parser, &parser->token))
            continue;
        if (!automaton_feed(parser->automaton, &parser->token)) {
            recovery_run(parser, &written);
            continue;
        }
        if (written.kind == TOKEN_END)
            break;
        parser->previous = parser->token;
        parser->fed++;
    }
    if (context_dumps(context, "ast"))
        dump_ast(context, &context->dump, parser->declarations);
    return parser->declarations;
}
