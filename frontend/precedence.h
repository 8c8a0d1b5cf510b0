/* Which operators tokens stand for and, for the code that reads expressions without grammar.y, how tightly they bind.
 */
#ifndef HLSLC_FRONTEND_PRECEDENCE_H
#define HLSLC_FRONTEND_PRECEDENCE_H

#include "frontend/ast.h"
#include "frontend/token.h"

/* `?:` binds as an assignment does. */
enum { PRECEDENCE_COMMA = 1, PRECEDENCE_ASSIGNMENT, PRECEDENCE_PREFIX = 13 };

/* By token kind; 0 for a token that cannot stand between operands. */
static const uint8_t binary_precedences[UINT8_MAX + 1] = {
    [TOKEN_COMMA] = PRECEDENCE_COMMA,
    [TOKEN_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_COMPOUND_ASSIGN] = PRECEDENCE_ASSIGNMENT,
    [TOKEN_QUESTION] = PRECEDENCE_ASSIGNMENT,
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

static const struct {
    uint8_t binary, prefix, postfix;
    bool follows_operand;
} token_operators[UINT8_MAX + 1] = {
    [TOKEN_PLUS] = {.binary = OPERATOR_ADD, .prefix = OPERATOR_PLUS},
    [TOKEN_MINUS] = {.binary = OPERATOR_SUBTRACT, .prefix = OPERATOR_NEGATE},
    [TOKEN_STAR] = {.binary = OPERATOR_MULTIPLY},
    [TOKEN_SLASH] = {.binary = OPERATOR_DIVIDE},
    [TOKEN_PERCENT] = {.binary = OPERATOR_REMAINDER},
    [TOKEN_SHIFT_LEFT] = {.binary = OPERATOR_SHIFT_LEFT},
    [TOKEN_SHIFT_RIGHT] = {.binary = OPERATOR_SHIFT_RIGHT},
    [TOKEN_AMPERSAND] = {.binary = OPERATOR_BIT_AND},
    [TOKEN_BAR] = {.binary = OPERATOR_BIT_OR},
    [TOKEN_CARET] = {.binary = OPERATOR_BIT_XOR},
    [TOKEN_LESS] = {.binary = OPERATOR_LESS},
    [TOKEN_GREATER] = {.binary = OPERATOR_GREATER},
    [TOKEN_LESS_EQUAL] = {.binary = OPERATOR_LESS_EQUAL},
    [TOKEN_GREATER_EQUAL] = {.binary = OPERATOR_GREATER_EQUAL},
    [TOKEN_EQUAL] = {.binary = OPERATOR_EQUAL},
    [TOKEN_NOT_EQUAL] = {.binary = OPERATOR_NOT_EQUAL},
    [TOKEN_AND] = {.binary = OPERATOR_AND},
    [TOKEN_OR] = {.binary = OPERATOR_OR},
    [TOKEN_COMMA] = {.binary = OPERATOR_COMMA},
    [TOKEN_NOT] = {.prefix = OPERATOR_NOT},
    [TOKEN_TILDE] = {.prefix = OPERATOR_COMPLEMENT},
    [TOKEN_INCREMENT] = {.prefix = OPERATOR_PRE_INCREMENT, .postfix = OPERATOR_POST_INCREMENT, .follows_operand = true},
    [TOKEN_DECREMENT] = {.prefix = OPERATOR_PRE_DECREMENT, .postfix = OPERATOR_POST_DECREMENT, .follows_operand = true},
    [TOKEN_LEFT_PAREN] = {.follows_operand = true},
    [TOKEN_LEFT_BRACKET] = {.follows_operand = true},
};

static inline uint8_t assignment_operator(const Token *token)
{
    /* The first character of each assignment, in the order of Operator. */
    static const char symbols[] = "=+-*/%<>&|^";
    _Static_assert(OPERATOR_NONE == 0 && OPERATOR_SHIFT_LEFT == 6 && OPERATOR_BIT_XOR == 10, "see `symbols`");
    uint8_t operation = OPERATOR_NONE;
    while (symbols[operation] != token->text[0])
        operation++;
    return operation;
}

#endif
