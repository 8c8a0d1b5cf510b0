/* From source text to a syntax tree. Call source_init and open the main file first. Errors are counted in
 * context->error_count; a fatal one, such as a missing include, jumps to context->bail. */
#ifndef HLSLC_FRONTEND_FRONTEND_H
#define HLSLC_FRONTEND_FRONTEND_H

#include "frontend/ast.h"
#include "support/source.h"

/* Appends the preprocessed source, with #line markers, to `output`. With a NULL `output` it only finds the
 * dependencies. */
void frontend_preprocess(Context *context, Text *output);

/* Marks the keywords, before any text is read. */
void frontend_declare_keywords(Arena *arena, NameTable *names);

typedef struct Preprocessor Preprocessor;
typedef struct Parser Parser;

/* Defines the command line's macros, and enters the main file. */
Preprocessor *preprocessor_create(Context *context);

Parser *parser_begin(Preprocessor *preprocessor, BuiltinClassifier *classify_builtin);

/* A parser that goes on from where another paused, perhaps in another compilation, and leaves that one as it is. */
Parser *parser_continue(Preprocessor *preprocessor, const Parser *earlier);

/* Parses up to the next pause: the end of a global declaration after which no token has been read. Returns the
 * declarations up to there, mostly one, and appends them to context->dump under -fdump=ast. The tree is well formed
 * after syntax errors too: what was skipped is marked AST_BAD_*. The diagnostics of the source's Nth declaration lie
 * in section N. */
AstDecl *parser_next(Parser *parser);
bool parser_has_ended(const Parser *parser);

#endif
