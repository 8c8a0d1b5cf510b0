/* From source text to a syntax tree. Call source_init and open the main file first. Errors are counted in
 * context->error_count; a fatal one, such as a missing include, jumps to context->bail. */
#ifndef HLSLC_FRONTEND_FRONTEND_H
#define HLSLC_FRONTEND_FRONTEND_H

#include "frontend/ast.h"
#include "support/source.h"

/* Appends the preprocessed source, with #line markers, to `output`. With a NULL `output` it only finds the
 * dependencies. */
void frontend_preprocess(Context *context, Text *output);

/* Returns the declarations of the global scope, and appends them to context->dump under -fdump=ast. The tree is well
 * formed after syntax errors too: what was skipped is marked AST_BAD_*. The diagnostics of the declaration at index N
 * lie in section N. */
AstDecl *frontend_parse(Context *context, BuiltinClassifier *classify_builtin);

#endif
