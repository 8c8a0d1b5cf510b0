/* Chooses what to read from the place in the grammar, and takes from the stream what has been read. */
#include "frontend/parser/shortcut/reader.h"

#include <string.h>

/* No construct has more steps than tokens, but some steps are put off until an inner construct ends. */
enum { PUT_OFF_STEPS = 2 * DEEPEST_NESTING + 8 };

static void make_room_for_steps(Parser *parser)
{
    StepBuffer *steps = &parser->steps;
    size_t wanted = (size_t)(parser->stream.end - parser->stream.cursor) + PUT_OFF_STEPS;
    if (wanted * sizeof(Step) <= (uintptr_t)steps->limit - (uintptr_t)steps->next)
        return;
    Arena *arena = &parser->context->arena;
    size_t used = steps->first ? (size_t)(steps->next - steps->first) : 0, capacity = (used + wanted) * 3 / 2;
    Step *first = ARENA_ARRAY(arena, Step, capacity);
    if (steps->first) {
        memcpy(first, steps->first, used * sizeof(Step));
        arena_recycle(arena, steps->first, (size_t)(steps->limit - steps->first) * sizeof(Step));
    }
    *steps = (StepBuffer){first, first + used, first + capacity};
}

void shortcut_extend(Parser *parser)
{
    stream_extend(parser);
    make_room_for_steps(parser);
}

static bool shifts(const Parser *parser, uint8_t kind)
{
    return automaton_shifts(parser->automaton, kind);
}

/* Takes what has been read, so that giving up on what follows does not undo it. */
static void keep(Parser *parser, Token *last)
{
    parser->stream.next = parser->stream.cursor;
    *last = parser->stream.next[-1];
}

/* Each function below sets Parser.read_syntax, and returns its terminal or TOKEN_END. */

static uint8_t take(Parser *parser, Token *last, uint8_t kind, void *syntax)
{
    if (!(parser->read_syntax = syntax))
        return TOKEN_END;
    keep(parser, last);
    return kind;
}

/* A lone name in parentheses may be an undeclared type, which is for the classifier to guess. */
static uint8_t take_expression(Parser *parser, Token *last)
{
    AstExpr *expr = build_expression(parser);
    uint8_t kind = next_kind(parser);
    if (kind == TOKEN_RIGHT_PAREN && parser->stream.cursor == parser->stream.next + 1)
        return TOKEN_END;
    bool is_whole =
        ends_item(kind) || kind == TOKEN_SEMICOLON || kind == TOKEN_RIGHT_BRACKET || kind == TOKEN_RIGHT_BRACE;
    return take(parser, last, TOKEN_READ_EXPRESSION, is_whole ? expr : NULL);
}

static AstStmt *finish_statements(Parser *parser)
{
    return steps_to_statements(&parser->context->arena, &parser->scratch, finish_steps(parser));
}

/* Adds the steps of one whole statement, or none. */
static bool keep_statement(Parser *parser, Token *last)
{
    ptrdiff_t count = parser->steps.next - parser->steps.first;
    if (next_kind(parser) == TOKEN_RIGHT_BRACE || parser->context->error_count || !read_statement(parser, 0)) {
        parser->steps.next = parser->steps.first + count;
        return false;
    }
    keep(parser, last);
    return true;
}

/* Returns the statements whose steps are waiting, and as many more as it can read. */
static AstStmt *keep_statements(Parser *parser, Token *last, bool may_go_on)
{
    AstStmt *first = NULL;
    for (AstStmt **link = &first;
         parser->steps.next > parser->steps.first || (may_go_on && keep_statement(parser, last));) {
        for (*link = finish_statements(parser); *link;)
            link = &(*link)->next;
    }
    return first;
}

static uint8_t take_statements(Parser *parser, Token *last)
{
    return (parser->read_syntax = keep_statements(parser, last, true)) ? TOKEN_READ_STATEMENTS : TOKEN_END;
}

/* Not for what will surely need its tree, nor in a small program, whose functions are mostly called. Builds with
 * assertions take small programs too, so that the tests cover it. */
static bool steps_pay(const Parser *parser)
{
#ifdef NDEBUG
    if (!source_is_large(parser->context))
        return false;
#endif
    return !parser->has_template && strcmp(parser->function->text, parser->context->options->entry_point) != 0;
}

static AstStmt *keep_steps(Parser *parser, Token *last, Location start)
{
    enum { LARGEST_BODY = 8192 };
    bool may_go_on = true;
    while (parser->steps.next - parser->steps.first < LARGEST_BODY && (may_go_on = keep_statement(parser, last)))
        continue;
    if (parser->stream.next->kind != TOKEN_RIGHT_BRACE || parser->context->error_count)
        return keep_statements(parser, last, may_go_on);
    size_t count = (size_t)(parser->steps.next - parser->steps.first) + 1;
    Steps *steps = arena_alloc(&parser->context->arena, sizeof *steps + count * sizeof(Step));
    *steps = (Steps){(uint32_t)count, start};
    memcpy(steps->items, finish_steps(parser), count * sizeof(Step));
    AstStmt *statements = syntax_stmt(parser, AST_STEPS, start, NULL);
    statements->steps = steps;
    return statements;
}

/* Takes a function's body, or as much of it as it can. */
static uint8_t take_body(Parser *parser, Token *last)
{
    AstStmt *block = parser->read_syntax = syntax_stmt(parser, AST_BLOCK, pass(parser).location, NULL);
    keep(parser, last);
    block->body = steps_pay(parser) ? keep_steps(parser, last, block->location) : keep_statements(parser, last, true);
    if (parser->stream.next->kind != TOKEN_RIGHT_BRACE)
        return TOKEN_READ_BLOCK_START;
    block->end = pass(parser).location;
    return take(parser, last, TOKEN_READ_BLOCK, block);
}

static uint8_t take_parameters(Parser *parser, Token *last)
{
    AstDecl *first = NULL;
    for (AstDecl **link = &first; (*link = build_parameter(parser)); link = &(*link)->next) {
        keep(parser, last);
        if (!pass_if(parser, TOKEN_COMMA))
            break;
    }
    return (parser->read_syntax = first) ? TOKEN_READ_PARAMETERS : TOKEN_END;
}

/* Starts after the result's type. Returns TOKEN_READ_DECLARATIONS for a whole definition. */
static uint8_t take_function(Parser *parser, Token *last, Typed typed)
{
    AstDecl *function = build_function_head(parser, typed);
    uint8_t kind = take(parser, last, TOKEN_READ_FUNCTION_HEAD, function);
    if (!kind || parser->scope->is_in_struct || next_kind(parser) != TOKEN_LEFT_BRACE || parser->context->error_count)
        return kind;
    kind = take_body(parser, last);
    function->body = parser->read_syntax;
    parser->read_syntax = function;
    if (kind != TOKEN_READ_BLOCK)
        return TOKEN_READ_FUNCTION_START;
    scope_close(parser);
    return TOKEN_READ_DECLARATIONS;
}

/* Outside functions. Returns TOKEN_READ_DECLARATIONS for a whole declaration. */
static uint8_t take_declaration(Parser *parser, Token *last, bool takes_functions)
{
    Typed typed = {0};
    if (parser->context->error_count || !build_typed(parser, &typed) || next_kind(parser) != TOKEN_NAME)
        return TOKEN_END;
    pass(parser);
    bool is_function = next_kind(parser) == TOKEN_LEFT_PAREN;
    parser->stream.cursor--;
    if (is_function)
        return takes_functions ? take_function(parser, last, typed) : TOKEN_END;
    AstDecl *variables = build_variables(parser, typed);
    FOR_LIST (const AstDeclarator, declarator, variables ? variables->declarators : NULL)
        syntax_declare(parser, declarator->path, NAME_VALUE, NULL);
    return take(parser, last, TOKEN_READ_DECLARATIONS, variables);
}

/* Delivers each at once, so what it returns is only about the last. */
static uint8_t take_globals(Parser *parser, Token *last)
{
    for (uint8_t taken = TOKEN_END;; taken = TOKEN_READ_DECLARATIONS) {
        uint8_t kind = take_declaration(parser, last, true);
        if (kind != TOKEN_READ_DECLARATIONS)
            return kind ? kind : taken;
        parser_deliver(parser, parser->read_syntax);
    }
}

/* Only the first may be a function, since it may turn out to need a terminal of its own. */
static uint8_t take_members(Parser *parser, Token *last)
{
    uint8_t kind = take_declaration(parser, last, true);
    AstDecl *first = parser->read_syntax;
    for (AstDecl *member = first; kind == TOKEN_READ_DECLARATIONS && take_declaration(parser, last, false);)
        member = member->next = parser->read_syntax;
    parser->read_syntax = first;
    return kind;
}

/* What may come after the previous token. Elsewhere an expression could be an operand of what came before. */
static uint8_t take_construct(Parser *parser, uint8_t previous, Token *last)
{
    const SyntaxScope *scope = parser->scope;
    bool ends_statement = previous == TOKEN_RIGHT_BRACE || previous == TOKEN_RIGHT_PAREN || previous == TOKEN_ELSE ||
                          previous == TOKEN_DEFERRED_BODY;
    bool starts_statement = ends_statement || previous == TOKEN_SEMICOLON || previous == TOKEN_LEFT_BRACE;
    if (scope->kind == SCOPE_PARAMETERS) {
        if (next_kind(parser) == TOKEN_LEFT_BRACE)
            return !scope->is_in_struct && shifts(parser, TOKEN_READ_BLOCK) ? take_body(parser, last) : TOKEN_END;
        if (shifts(parser, TOKEN_READ_PARAMETERS))
            return take_parameters(parser, last);
    } else if (starts_statement && scope->kind == SCOPE_BLOCK) {
        if (shifts(parser, TOKEN_READ_STATEMENTS))
            return take_statements(parser, last);
        if (shifts(parser, TOKEN_READ_STATEMENT))
            return take(parser, last, TOKEN_READ_STATEMENT,
                        read_statement(parser, 0) ? finish_statements(parser) : NULL);
    } else if (starts_statement && scope->kind <= SCOPE_STRUCT && shifts(parser, TOKEN_READ_DECLARATIONS)) {
        return automaton_is_between_globals(parser->automaton) ? take_globals(parser, last)
                                                               : take_members(parser, last);
    }
    return !ends_statement && shifts(parser, TOKEN_READ_EXPRESSION) ? take_expression(parser, last) : TOKEN_END;
}

uint8_t shortcut_take(Parser *parser, uint8_t previous, Token *token)
{
    TokenStream *stream = &parser->stream;
    if (parser->open_angles || parser->after_definition || parser->names_are_plain || parser->context->error_count)
        return TOKEN_END;
    stream->cursor = stream->next;
    parser->steps.next = parser->steps.first;
    make_room_for_steps(parser);
    uint8_t kind = take_construct(parser, previous, token);
    stream->given_up = MAXIMUM(stream->given_up, stream->cursor);
    return kind;
}
