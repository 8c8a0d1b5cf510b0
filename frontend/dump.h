/* The syntax tree as text, for -fdump=ast: a line for each declaration and statement, indented by depth, with each
 * operation in prefix form. */
#ifndef HLSLC_FRONTEND_DUMP_H
#define HLSLC_FRONTEND_DUMP_H

#include "frontend/ast.h"

void dump_ast(Context *context, Text *output, const AstDecl *declaration);

#endif
