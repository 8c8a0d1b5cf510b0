#include "frontend/parser/parser.h"

#include "frontend/dump.h"

void parser_add_global(Parser *parser, AstDecl *declaration)
{
    Context *context = parser->context;
    if (context_dumps(context, "ast"))
        dump_ast(context, &context->dump, declaration);
    *parser->next_global = declaration;
    parser->next_global = &declaration->next;
    diag_enter_section(context, ++parser->global_count);
}

/* Returns false at the end of the source. */
static bool parse_token(Parser *parser)
{
    Token written = parser->token = stream_take(parser);
    if (!classify(parser, &parser->token))
        return true;
    Outcome outcome = automaton_feed(parser->automaton, &parser->token);
    if (outcome == OUTCOME_ERROR) {
        recovery_run(parser, &written);
        return true;
    }
    parser->previous = parser->token;
    parser->fed++;
    return outcome == OUTCOME_MORE;
}

AstDecl *frontend_parse(Context *context, BuiltinClassifier *classify_builtin)
{
    AstDecl *globals = NULL;
    Parser parser = {.context = context, .classify_builtin = classify_builtin, .next_global = &globals};
    parser.scope = parser.vk.parent = &parser.global;
    scope_keep(&parser.vk);
    parser.automaton = automaton_create(&parser);
    keywords_declare(context);
    stream_init(&parser);
    while (parse_token(&parser))
        continue;
    return globals;
}
