/* The grammar's actions. Those that declare a name also tell the scopes. */
#ifndef HLSLC_FRONTEND_PARSER_SYNTAX_H
#define HLSLC_FRONTEND_PARSER_SYNTAX_H

#include "frontend/parser/parser.h"

#define SYNTAX_NEW(parser, T) ARENA_NEW(&(parser)->context->arena, T)

/* What comes before a type or a statement. The attributes form a ring, of which this is the last. */
typedef struct Prefix {
    Modifiers modifiers;
    AstAttribute *last_attribute;
} Prefix;

typedef struct Typed {
    AstType *type;
    AstAttribute *attributes;
} Typed;

typedef struct Variables {
    AstDecl *declaration;
    AstDeclarator *last;
} Variables;

/* A method whose body waits for the end of the outermost struct. */
typedef struct DeferredBody {
    AstDecl *function;
    SyntaxScope *parameters;
} DeferredBody;

/* ---- syntax_types.c ---- */

AstPath *syntax_segment(Parser *parser, Token name);
AstPath *syntax_template_segment(Parser *parser, Token name, AstArgument *arguments);
AstArgument *syntax_argument(Parser *parser, AstType *type, AstExpr *value);
Qualifier *syntax_qualifier(Parser *parser, Qualifier *qualifier, AstPath *segment);
AstPath *syntax_qualified(const Qualifier *qualifier, AstPath *segment);
AstAttribute *syntax_attribute(Parser *parser, const AstPath *path, AstExpr *arguments);
Prefix syntax_add_attributes(Prefix prefix, AstAttribute *first, AstAttribute *last);
void syntax_prepend_attributes(AstAttribute **list, AstAttribute *first, AstAttribute *last);
AstAttribute *syntax_attributes_of(Prefix prefix);
Typed syntax_typed(Prefix prefix, AstType *type);
AstType *syntax_plain_type(Parser *parser, Token name);
AstType *syntax_named_type(Parser *parser, AstPath *path);
AstType *syntax_unsigned_type(Parser *parser, Token name);
AstType *syntax_decltype(Parser *parser, Token keyword, AstExpr *operand);
AstDimension *syntax_dimension(Parser *parser, Token bracket, AstExpr *length);

AstDecl *syntax_tag(Parser *parser, AstDeclKind kind, Location location, uint64_t flags);
void syntax_name_tag(Parser *parser, AstDecl *tag, AstPath *path);
AstType *syntax_tag_reference(Parser *parser, AstDecl *tag);
AstType *syntax_definition(Parser *parser, AstDecl *tag);
void syntax_open_struct(Parser *parser, AstDecl *tag, AstArgument *bases);
void syntax_close_struct(Parser *parser, AstDecl *tag, AstDecl *members);
void syntax_close_enum(Parser *parser, AstDecl *tag, AstDeclarator *enumerators);

/* ---- syntax_declarations.c ---- */

/* Declares an unqualified name where declarations now go, as a template if one is being declared. */
void syntax_declare(Parser *parser, const AstPath *path, NameClass name_class, SyntaxScope *members);

/* The struct or namespace that a qualified name is a member of, or NULL. */
SyntaxScope *syntax_owner(Parser *parser, const AstPath *path);

AstDecl *syntax_new_declaration(Parser *parser, AstDeclKind kind, Location location);
AstDecl *syntax_declaration(Parser *parser, AstDeclKind kind, Typed typed);
AstDeclarator *syntax_declarator(Parser *parser, AstPath *path, AstDimension *dimensions);
void syntax_annotate(Parser *parser, AstDeclarator *declarator, AstAnnotation *annotation);
Variables syntax_variables(Parser *parser, Typed typed, AstDeclarator *declarator);
void syntax_add_variable(Parser *parser, Variables *variables, AstDeclarator *declarator);

AstDecl *syntax_open_function(Parser *parser, Typed typed, AstPath *path);
AstDecl *syntax_open_conversion(Parser *parser, Token keyword, Typed typed);
AstDecl *syntax_attributed_parameter(Parser *parser, Typed typed, AstPath *path, AstDeclarator *rest);
void syntax_set_parameters(AstDecl *function, AstDecl *parameters);
void syntax_qualify_method(Parser *parser, AstDecl *function, Token modifier);
void syntax_defer_body(Parser *parser, AstDecl *function, Token body);
AstDecl *syntax_open_deferred(Parser *parser, const DeferredBody *deferred);
void syntax_close_deferred(Parser *parser, AstDecl *function, AstStmt *body);

void syntax_open_template(Parser *parser);
AstTemplateParameter *syntax_template_parameter(Parser *parser, AstType *type, Name *name, Location location);
AstTemplateParameter *syntax_template_template(Parser *parser, Name *name, Location location);
AstDecl *syntax_template(Parser *parser, Token closing, AstTemplateParameter *parameters);
AstDecl *syntax_close_template(Parser *parser, AstDecl *head, AstDecl *declaration);
AstDecl *syntax_instantiation(Parser *parser, Token keyword, AstDecl *declaration);

AstDecl *syntax_using(Parser *parser, AstPath *path);
AstDecl *syntax_using_namespace(Parser *parser, AstPath *path);
AstDecl *syntax_alias(Parser *parser, AstPath *path, AstType *type);
AstDecl *syntax_static_assert(Parser *parser, Token keyword, AstExpr *arguments);
AstDecl *syntax_buffer(Parser *parser, Prefix prefix, Token keyword, AstDeclarator *declarator);
AstDecl *syntax_open_namespace(Parser *parser, Name *name, Location location);
void syntax_close_namespace(Parser *parser, AstDecl *declaration, AstDecl *members);

/* ---- annotations.c: each returns NULL for what is dropped or wrong ---- */

AstAnnotation *annotation_semantic(Parser *parser, Token name);
AstAnnotation *annotation_call(Parser *parser, Token name, const AstExpr *arguments);

/* ---- syntax_code.c ---- */

AstStmt *syntax_stmt(Parser *parser, AstStmtKind kind, Location location, AstExpr *value);
AstStmt *syntax_declaration_stmt(Parser *parser, AstDecl *declaration);
AstStmt *syntax_skipped_stmt(Parser *parser, AstDecl *skipped);
AstStmt *syntax_nested_function(Parser *parser, AstDecl *function);
AstStmt *syntax_attributed(Parser *parser, Prefix prefix, AstStmt *statement);
void syntax_close_block(Parser *parser, AstStmt *block, AstStmt *statements, Location end);
AstStmt *syntax_condition(Parser *parser, Typed typed, AstDeclarator *declarator, AstExpr *initializer);
AstStmt *syntax_control(AstStmtKind kind, Token keyword, AstStmt *condition, AstStmt *body);
AstStmt *syntax_for(Parser *parser, Location location, AstStmt *start, AstExpr *condition, AstExpr *step);

AstExpr *syntax_expr(Parser *parser, AstExprKind kind, Location location, AstExpr *left, AstExpr *right);
AstExpr *syntax_number(Parser *parser, Token token);
AstExpr *syntax_leaf(Parser *parser, Token token);
AstExpr *syntax_name(Parser *parser, AstPath *path);
AstExpr *syntax_member(Parser *parser, AstExpr *object, AstPath *path);
AstExpr *syntax_construct(Parser *parser, AstType *type, AstExpr *arguments);
AstExpr *syntax_typed_expr(Parser *parser, AstExprKind kind, Token token, AstType *type, AstExpr *operand);
AstExpr *syntax_prefix(Parser *parser, Token operation, AstExpr *operand);
AstExpr *syntax_postfix(Parser *parser, Token operation, AstExpr *operand);
AstExpr *syntax_binary(Parser *parser, Token operation, AstExpr *left, AstExpr *right);
AstExpr *syntax_assign(Parser *parser, Token operation, AstExpr *left, AstExpr *right);

#endif
