/* From source text to a syntax tree. Call source_init and open the main file first. Errors are counted in
 * context->error_count; a fatal one, such as a missing include, jumps to context->bail. */
#ifndef HLSLC_FRONTEND_FRONTEND_H
#define HLSLC_FRONTEND_FRONTEND_H

#include "frontend/ast.h"
#include "support/source.h"

/* Appends the preprocessed source, with #line markers, to `output`. With a NULL `output` it only finds the
 * dependencies. */
void frontend_preprocess(Context *context, Text *output);

typedef void DeclarationSink(void *user, AstDecl *declaration);

/* Hands over each declaration of the global scope as soon as it is read, and appends it to context->dump under
 * -fdump=ast. The tree is well formed after syntax errors too: what was skipped is marked AST_BAD_*.
 *
 * When the sink returns, the tree is recycled, unless it holds a template. What always lasts is each AstAnnotation,
 * each body's Steps, and each function's own AstDecl, whose pointers may then be compared with NULL but not followed.
 */
void frontend_parse_each(Context *context, BuiltinClassifier *classify_builtin, DeclarationSink *sink, void *user);

#endif
