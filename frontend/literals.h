/* The values of number, character and string tokens. Each function reports what is wrong with its token. */
#ifndef HLSLC_FRONTEND_LITERALS_H
#define HLSLC_FRONTEND_LITERALS_H

#include "frontend/ast.h"
#include "frontend/token.h"

/* Makes `literal` an AST_INTEGER, an AST_FLOAT or an AST_BAD_EXPR from a number or a character. */
void literal_read(Context *context, const Token *token, AstExpr *literal);

/* Appends the characters between the quotes, with escapes resolved. */
void literal_append_string(Context *context, const Token *token, Text *text);

#endif
