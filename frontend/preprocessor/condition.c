/* The expressions of #if and #elif, in 64-bit arithmetic. After an error the condition is false. */
#include "frontend/literals.h"
#include "frontend/preprocessor/preprocessor.h"

typedef struct Value {
    uint64_t bits;
    bool is_unsigned;
} Value;

typedef struct Evaluator {
    Preprocessor *preprocessor;
    Token token;
    bool failed;
    uint32_t dead_depth; /* within operands that short circuits leave out */
    uint32_t tokens_read;
    Name *tested_name; /* by the latest `defined` */
} Evaluator;

enum { PRECEDENCE_COMMA = 1, PRECEDENCE_CONDITIONAL, PRECEDENCE_PREFIX = 13 };

/* By token kind; 0 for a token that cannot stand between operands. */
static const uint8_t precedences[UINT8_MAX + 1] = {
    [TOKEN_COMMA] = PRECEDENCE_COMMA,
    [TOKEN_QUESTION] = PRECEDENCE_CONDITIONAL,
    [TOKEN_OR] = 3,
    [TOKEN_AND] = 4,
    [TOKEN_BAR] = 5,
    [TOKEN_CARET] = 6,
    [TOKEN_AMPERSAND] = 7,
    [TOKEN_EQUAL] = 8,
    [TOKEN_NOT_EQUAL] = 8,
    [TOKEN_LESS] = 9,
    [TOKEN_GREATER] = 9,
    [TOKEN_LESS_EQUAL] = 9,
    [TOKEN_GREATER_EQUAL] = 9,
    [TOKEN_SHIFT_LEFT] = 10,
    [TOKEN_SHIFT_RIGHT] = 10,
    [TOKEN_PLUS] = 11,
    [TOKEN_MINUS] = 11,
    [TOKEN_STAR] = 12,
    [TOKEN_SLASH] = 12,
    [TOKEN_PERCENT] = 12,
};

static void advance(Evaluator *evaluator)
{
    evaluator->tokens_read++;
    if (!evaluator->failed)
        preprocessor_next(evaluator->preprocessor, &evaluator->token);
}

static Value fail(Evaluator *evaluator, Location location, const char *message)
{
    if (!evaluator->failed && evaluator->token.kind != TOKEN_FAULT)
        diag_error(evaluator->preprocessor->context, location, "%s in preprocessor expression", message);
    evaluator->failed = true;
    evaluator->token.kind = TOKEN_END;
    return (Value){0};
}

static void expect(Evaluator *evaluator, uint8_t kind, const char *message)
{
    if (evaluator->token.kind != kind)
        fail(evaluator, evaluator->token.location, message);
    advance(evaluator);
}

static Value truth(bool holds)
{
    return (Value){holds, false};
}

static Value evaluate_defined(Evaluator *evaluator)
{
    Preprocessor *preprocessor = evaluator->preprocessor;
    Token *token = &evaluator->token;
    preprocessor_next_unexpanded(preprocessor, token);
    bool parenthesized = token->kind == TOKEN_LEFT_PAREN;
    if (parenthesized)
        preprocessor_next_unexpanded(preprocessor, token);
    if (token->kind != TOKEN_NAME)
        return fail(evaluator, token->location, "expected a name after 'defined'");
    evaluator->tested_name = token->name;
    OBSERVE(preprocessor->context, SIGHTING_MACRO, token->location, token->name,
            .macro = preprocessor_macro(preprocessor, token->name));
    if (parenthesized)
        preprocessor_next_unexpanded(preprocessor, token);
    expect(evaluator, parenthesized ? TOKEN_RIGHT_PAREN : TOKEN_NAME, "expected ')'");
    return truth(preprocessor_macro(preprocessor, evaluator->tested_name));
}

static Value evaluate_literal(Evaluator *evaluator)
{
    AstExpr literal;
    literal_read(evaluator->preprocessor->context, &evaluator->token, &literal);
    evaluator->failed |= literal.kind == AST_BAD_EXPR;
    if (literal.kind != AST_INTEGER)
        return fail(evaluator, literal.location, "floating point literal");
    advance(evaluator);
    return (Value){literal.integer, literal.flags & LITERAL_UNSIGNED || literal.integer > INT64_MAX};
}

static Value evaluate(Evaluator *evaluator, unsigned lowest_precedence);

static Value evaluate_operand(Evaluator *evaluator)
{
    Token token = evaluator->token;
    Value value;
    switch (token.kind) {
    case TOKEN_NUMBER:
    case TOKEN_CHARACTER:
        return evaluate_literal(evaluator);
    case TOKEN_NAME:
        if (token_is_word(&token, "defined"))
            return evaluate_defined(evaluator);
        advance(evaluator);
        if (evaluator->token.kind == TOKEN_LEFT_PAREN)
            return fail(evaluator, token.location, "call of an undefined macro");
        return truth(token_is_word(&token, "true"));
    case TOKEN_LEFT_PAREN:
        advance(evaluator);
        value = evaluate(evaluator, PRECEDENCE_COMMA);
        expect(evaluator, TOKEN_RIGHT_PAREN, "expected ')'");
        return value;
    case TOKEN_PLUS:
    case TOKEN_MINUS:
    case TOKEN_TILDE:
    case TOKEN_NOT:
        advance(evaluator);
        value = evaluate(evaluator, PRECEDENCE_PREFIX);
        if (token.kind == TOKEN_NOT)
            return truth(!value.bits);
        value.bits = token.kind == TOKEN_PLUS ? value.bits : ~value.bits + (token.kind == TOKEN_MINUS);
        return value;
    default:
        return fail(evaluator, token.location, "expected a value");
    }
}

static uint64_t divide(uint64_t a, uint64_t b, bool is_unsigned)
{
    if (is_unsigned)
        return a / b;
    return b == UINT64_MAX ? 0 - a : (uint64_t)((int64_t)a / (int64_t)b);
}

static Value shift(uint8_t kind, Value value, uint64_t count)
{
    uint64_t sign = kind == TOKEN_SHIFT_RIGHT && !value.is_unsigned && value.bits >> 63 ? UINT64_MAX : 0;
    if (count > 63)
        value.bits = sign;
    else
        value.bits = kind == TOKEN_SHIFT_LEFT ? value.bits << count : ((value.bits ^ sign) >> count) ^ sign;
    return value;
}

static Value apply(Evaluator *evaluator, const Token *operation, Value left, Value right)
{
    bool is_unsigned = left.is_unsigned || right.is_unsigned;
    uint64_t a = left.bits, b = right.bits;
    bool less = is_unsigned ? a < b : (int64_t)a < (int64_t)b;
    switch (operation->kind) {
    case TOKEN_OR:
        return truth(a || b);
    case TOKEN_AND:
        return truth(a && b);
    case TOKEN_EQUAL:
        return truth(a == b);
    case TOKEN_NOT_EQUAL:
        return truth(a != b);
    case TOKEN_LESS:
        return truth(less);
    case TOKEN_GREATER:
        return truth(!less && a != b);
    case TOKEN_LESS_EQUAL:
        return truth(less || a == b);
    case TOKEN_GREATER_EQUAL:
        return truth(!less);
    case TOKEN_SHIFT_LEFT:
    case TOKEN_SHIFT_RIGHT:
        return shift(operation->kind, left, b);
    case TOKEN_BAR:
        return (Value){a | b, is_unsigned};
    case TOKEN_CARET:
        return (Value){a ^ b, is_unsigned};
    case TOKEN_AMPERSAND:
        return (Value){a & b, is_unsigned};
    case TOKEN_PLUS:
        return (Value){a + b, is_unsigned};
    case TOKEN_MINUS:
        return (Value){a - b, is_unsigned};
    case TOKEN_STAR:
        return (Value){a * b, is_unsigned};
    case TOKEN_COMMA:
        return right;
    default:
        if (!b)
            return evaluator->dead_depth ? left : fail(evaluator, operation->location, "division by zero");
        uint64_t quotient = divide(a, b, is_unsigned);
        return (Value){operation->kind == TOKEN_SLASH ? quotient : a - quotient * b, is_unsigned};
    }
}

static Value evaluate_unless(Evaluator *evaluator, bool is_dead, unsigned lowest_precedence)
{
    evaluator->dead_depth += is_dead;
    Value value = evaluate(evaluator, lowest_precedence);
    evaluator->dead_depth -= is_dead;
    return value;
}

static Value evaluate(Evaluator *evaluator, unsigned lowest_precedence)
{
    context_check_stack(evaluator->preprocessor->context, evaluator->token.location);
    Value left = evaluate_operand(evaluator);
    while (precedences[evaluator->token.kind] >= lowest_precedence) {
        Token operation = evaluator->token;
        advance(evaluator);
        if (operation.kind == TOKEN_QUESTION) {
            Value yes = evaluate_unless(evaluator, !left.bits, PRECEDENCE_COMMA);
            expect(evaluator, TOKEN_COLON, "expected ':'");
            Value no = evaluate_unless(evaluator, left.bits, PRECEDENCE_CONDITIONAL);
            left = (Value){left.bits ? yes.bits : no.bits, yes.is_unsigned || no.is_unsigned};
        } else {
            bool is_dead = operation.kind == (left.bits ? TOKEN_OR : TOKEN_AND);
            Value right = evaluate_unless(evaluator, is_dead, precedences[operation.kind] + 1u);
            left = apply(evaluator, &operation, left, right);
        }
    }
    return left;
}

bool preprocessor_condition(Preprocessor *preprocessor, Name **negated_name)
{
    Evaluator evaluator = {.preprocessor = preprocessor};
    uint32_t expanded_before = preprocessor->expanded_tokens;
    advance(&evaluator);
    bool starts_with_not = evaluator.token.kind == TOKEN_NOT;
    Value value = evaluate(&evaluator, PRECEDENCE_COMMA);
    if (evaluator.token.kind != TOKEN_END)
        fail(&evaluator, evaluator.token.location, "expected an operator");
    preprocessor_drop_frames(preprocessor);
    /* `!`, the whole of `defined(NAME)`, and the end of the line. */
    if (starts_with_not && evaluator.tokens_read == 3 && preprocessor->expanded_tokens == expanded_before)
        *negated_name = evaluator.tested_name;
    return value.bits && !evaluator.failed;
}
