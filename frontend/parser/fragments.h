/* For an observer, the parser keeps the whole expressions and declarations of a construct that it gives up, so that the
 * names in half-typed code still get their meanings. Without an observer these functions do nothing. */
#ifndef HLSLC_FRONTEND_PARSER_FRAGMENTS_H
#define HLSLC_FRONTEND_PARSER_FRAGMENTS_H

#include "frontend/parser/parser.h"

/* These take what is popped off the parser's stack, and so last things first. Each argument may be NULL. */
void fragments_keep_statement(Parser *parser, AstStmt *statement);
void fragments_keep_expressions(Parser *parser, AstExpr *list);
void fragments_keep_variables(Parser *parser, AstDecl *declaration);
void fragments_keep_type(Parser *parser, AstType *type);
void fragments_keep_types_of(Parser *parser, const AstDecl *list);
void fragments_keep_arguments(Parser *parser, const AstArgument *list);
void fragments_keep_path(Parser *parser, AstPath *path);
void fragments_keep_qualifier(Parser *parser, const Qualifier *qualifier);

/* Puts the fragments of a template's declaration under its head, since they may name its parameters. */
void fragments_enclose(Parser *parser, AstDecl *head, AstDecl *skipped);

/* In the tokens that are then skipped, finds runs such as `a.b.c` and `A::b`. */
typedef struct FragmentScan {
    AstStmt **tail;
    AstStmt *run; /* that the next name may continue */
    uint8_t last_kind;
    bool follows_name;
} FragmentScan;

FragmentScan fragments_begin_scan(Parser *parser);
void fragments_scan(Parser *parser, FragmentScan *scan, const Token *token);

#endif
