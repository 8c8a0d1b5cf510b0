/* How tightly operators bind, as in grammar.y, for the code that reads expressions without it. */
#ifndef HLSLC_FRONTEND_PRECEDENCE_H
#define HLSLC_FRONTEND_PRECEDENCE_H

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

#endif
