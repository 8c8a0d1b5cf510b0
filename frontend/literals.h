/* The values of number, character and string tokens. Each function reports what is wrong with its token. */
#ifndef HLSLC_FRONTEND_LITERALS_H
#define HLSLC_FRONTEND_LITERALS_H

#include "frontend/steps.h"

/* Makes `literal` a STEP_INTEGER, a STEP_FLOAT or a STEP_BAD from a number or a character. */
void literal_read(Context *context, const Token *token, Step *literal);

/* Appends the characters between the quotes, with escapes resolved. */
void literal_append_string(Context *context, const Token *token, Text *text);

#endif
