/* Expressions, as steps. Operators and open brackets wait on a stack until their operands have been read. */
#include "frontend/literals.h"
#include "frontend/parser/shortcut/reader.h"

/* What waits for a closing bracket has the level 0, which no operator passes. */
enum { OPEN_PARENTHESIS = STEP_STAND_IN };

/* The parser's two places are copied here, so that they stay in registers. */
typedef struct Reader {
    Parser *parser;
    Token *token;
    Step *step;
    Step *top, *deepest;
    int plain_bits; /* of a name that is surely a value */
} Reader;

typedef enum Expected { EXPECT_OPERAND, EXPECT_OPERATOR, EXPECT_NO_MORE, GIVE_UP } Expected;

ALWAYS_INLINE void advance(Reader *r)
{
    Parser *parser = r->parser;
    if (++r->token != parser->stream.end)
        return;
    parser->steps.next = r->step;
    shortcut_extend(parser);
    r->token = parser->stream.cursor;
    r->step = parser->steps.next;
}

ALWAYS_INLINE Expected await_operand(Reader *r, Step step)
{
    *++r->top = step;
    return r->top < r->deepest ? EXPECT_OPERAND : GIVE_UP;
}

/* Starts at the `(`. `call.count` is 1 for a method. */
ALWAYS_INLINE Expected open_arguments(Reader *r, Step call)
{
    advance(r);
    if (r->token->kind != TOKEN_RIGHT_PAREN)
        return await_operand(r, call);
    advance(r);
    *r->step++ = call;
    return EXPECT_OPERATOR;
}

/* The kind of step that a name other than a plain value starts, or STEP_BAD. */
static StepKind unusual_word(Parser *parser, const Token *word, uint8_t next)
{
    if (is_plain_value(parser, word->name) || is_contextual_value(parser, word->name))
        return STEP_NAME;
    const Keyword *keyword = token_keyword(parser, word);
    if (keyword)
        return keyword->kind == TOKEN_BOOL ? STEP_BOOL : STEP_BAD;
    NameClass name_class = class_of(parser, word->name);
    if (name_class == NAME_TYPE)
        return next == TOKEN_LEFT_PAREN ? STEP_CONSTRUCT : STEP_BAD;
    return (name_class == NAME_VALUE || name_class == NAME_VALUE_TEMPLATE) && next != TOKEN_LESS ? STEP_NAME : STEP_BAD;
}

ALWAYS_INLINE Expected read_word(Reader *r)
{
    Token word = *r->token;
    advance(r);
    if ((word.name->keyword & ~WORD_GLOBAL_VALUE) != r->plain_bits) {
        Token copy = word;
        StepKind kind = unusual_word(r->parser, &copy, r->token->kind);
        if (kind == STEP_CONSTRUCT)
            return open_arguments(r, step_of(STEP_CONSTRUCT, word.flags, word));
        if (kind == STEP_BOOL)
            *r->step++ =
                (Step){STEP_BOOL, .location = word.location, .integer = token_keyword(r->parser, &copy)->value};
        if (kind != STEP_NAME)
            return kind == STEP_BOOL ? EXPECT_OPERATOR : GIVE_UP;
    }
    if (r->token->kind == TOKEN_LEFT_PAREN)
        return open_arguments(r, step_of(STEP_CALL, 0, word));
    *r->step++ = step_of(STEP_NAME, 0, word);
    return EXPECT_OPERATOR;
}

ALWAYS_INLINE Expected read_parenthesis(Reader *r)
{
    Location opening = r->token->location;
    advance(r);
    if (r->token->kind == TOKEN_NAME && class_of(r->parser, r->token->name) == NAME_TYPE) {
        Step type = step_of(STEP_CAST_TYPE, r->token->flags, *r->token);
        advance(r);
        if (r->token->kind == TOKEN_RIGHT_PAREN) {
            advance(r);
            type.level = PRECEDENCE_PREFIX;
            *++r->top = (Step){STEP_CAST, 0, 1, PRECEDENCE_PREFIX, opening, {0}};
            return await_operand(r, type);
        }
        r->token--;
    }
    return await_operand(r, (Step){.kind = OPEN_PARENTHESIS});
}

ALWAYS_INLINE Expected read_operand(Reader *r)
{
    uint8_t kind = r->token->kind;
    if (kind == TOKEN_NAME)
        return read_word(r);
    if (kind == TOKEN_NUMBER) {
        literal_read(r->parser->context, r->token, r->step++);
        advance(r);
        return EXPECT_OPERATOR;
    }
    if (kind == TOKEN_LEFT_PAREN)
        return read_parenthesis(r);
    if (!token_operators[kind].prefix)
        return GIVE_UP;
    Step prefix = {STEP_UNARY, token_operators[kind].prefix, 1, PRECEDENCE_PREFIX, r->token->location, {0}};
    advance(r);
    return await_operand(r, prefix);
}

ALWAYS_INLINE Expected read_member(Reader *r)
{
    advance(r);
    if (r->token->kind != TOKEN_NAME)
        return GIVE_UP;
    Step member = step_of(STEP_MEMBER, 0, *r->token);
    member.count = 1;
    advance(r);
    if (word_bits(r->parser, member.name) & WORD_KEYWORD && !is_contextual_value(r->parser, member.name))
        return GIVE_UP;
    if (r->token->kind == TOKEN_LEFT_PAREN) {
        member.kind = STEP_METHOD;
        return open_arguments(r, member);
    }
    if (r->token->kind == TOKEN_LESS && may_name_member_template(r->parser, member.name))
        return GIVE_UP;
    *r->step++ = member;
    return EXPECT_OPERATOR;
}

/* Finishes the waiting operators that bind at least this tightly. */
ALWAYS_INLINE void reduce(Reader *r, unsigned level)
{
    while (r->top->level >= level)
        *r->step++ = *r->top--;
}

ALWAYS_INLINE Expected read_binary(Reader *r, uint8_t kind, uint8_t level)
{
    Step binary = {STEP_BINARY, token_operators[kind].binary, 2, level, r->token->location, {0}};
    if (kind == TOKEN_QUESTION)
        binary = (Step){STEP_CONDITIONAL, .count = 3, .location = binary.location};
    else if (level == PRECEDENCE_ASSIGNMENT)
        binary = (Step){STEP_ASSIGN, assignment_operator(r->token), 2, level, binary.location, {0}};
    reduce(r, level + (level == PRECEDENCE_ASSIGNMENT));
    advance(r);
    return await_operand(r, binary);
}

/* The token is no operator, so it belongs to the innermost bracket. */
ALWAYS_INLINE Expected read_separator(Reader *r, uint8_t kind, bool with_commas)
{
    reduce(r, PRECEDENCE_COMMA);
    Step *open = r->top;
    Expected expected = EXPECT_OPERATOR;
    if (open->kind == STEP_END || open->kind == OPEN_PARENTHESIS) {
        if (kind == TOKEN_COMMA && (with_commas || open->kind != STEP_END))
            return read_binary(r, kind, PRECEDENCE_COMMA);
        if (open->kind == STEP_END || kind != TOKEN_RIGHT_PAREN)
            return open->kind == STEP_END ? EXPECT_NO_MORE : GIVE_UP;
        r->top--;
    } else if (open->kind == STEP_CONDITIONAL) {
        if (kind != TOKEN_COLON)
            return GIVE_UP;
        open->level = PRECEDENCE_ASSIGNMENT;
        expected = EXPECT_OPERAND;
    } else if (kind == (open->kind == STEP_INDEX ? TOKEN_RIGHT_BRACKET : TOKEN_RIGHT_PAREN)) {
        *r->step = *r->top--;
        r->step++->count++;
    } else if (kind == TOKEN_COMMA && open->kind != STEP_INDEX && ++open->count < UINT8_MAX) {
        expected = EXPECT_OPERAND;
    } else {
        return GIVE_UP;
    }
    advance(r);
    return expected;
}

ALWAYS_INLINE Expected read_operator(Reader *r, bool with_commas)
{
    uint8_t kind = r->token->kind, level = binary_precedences[kind];
    if (level > PRECEDENCE_COMMA)
        return read_binary(r, kind, level);
    if (kind == TOKEN_DOT)
        return read_member(r);
    if (!token_operators[kind].follows_operand)
        return read_separator(r, kind, with_commas);
    Location location = r->token->location;
    advance(r);
    if (kind == TOKEN_LEFT_BRACKET)
        return await_operand(r, (Step){STEP_INDEX, .count = 1, .location = location});
    if (kind == TOKEN_LEFT_PAREN)
        return GIVE_UP;
    *r->step++ = (Step){STEP_UNARY, token_operators[kind].postfix, 1, .location = location};
    return EXPECT_OPERATOR;
}

__attribute__((noinline)) bool read_expression(Parser *parser, bool with_commas)
{
    Step waiting[DEEPEST_NESTING + 2];
    waiting[0] = (Step){.kind = STEP_END};
    Reader r = {parser,  parser->stream.cursor,     parser->steps.next,
                waiting, waiting + DEEPEST_NESTING, parser->vk_is_open ? -1 : WORD_EXAMINED};
    Expected expected = EXPECT_OPERAND;
    while (expected == EXPECT_OPERAND) {
        for (expected = read_operand(&r); expected == EXPECT_OPERATOR;)
            expected = read_operator(&r, with_commas);
    }
    parser->stream.cursor = r.token;
    parser->steps.next = r.step;
    return expected == EXPECT_NO_MORE;
}

bool read_initializer(Parser *parser, unsigned depth)
{
    if (next_kind(parser) != TOKEN_LEFT_BRACE)
        return read_expression(parser, false);
    Step list = {STEP_LIST, .location = pass(parser).location};
    for (; !pass_if(parser, TOKEN_RIGHT_BRACE); list.integer++) {
        if (!may_nest(parser, depth) || !read_initializer(parser, depth + 1) ||
            (!pass_if(parser, TOKEN_COMMA) && next_kind(parser) != TOKEN_RIGHT_BRACE))
            return false;
    }
    return put(parser, list);
}

bool read_arguments(Parser *parser, uint8_t *count)
{
    if (pass_if(parser, TOKEN_RIGHT_PAREN))
        return true;
    do {
        if (!read_expression(parser, false) || !++*count)
            return false;
    } while (pass_if(parser, TOKEN_COMMA));
    return pass_if(parser, TOKEN_RIGHT_PAREN);
}
