// The grammar of HLSL. It is LALR(1) over the tokens that parser/classifier.c makes. Actions build syntax, and open,
// close and fill the scopes that the classifier reads.
//
// A rule that ends in a token is reduced before the next token is classified, so its declarations are visible at once.
// Destructors run only when recovery from a syntax error pops the stack. parser/automaton.c drives the tables.

%name grammar_
%token_prefix TOKEN_
%token_type {Token}
%extra_context {Parser *parser}
%stack_size 1
%start_symbol unit

%include {
#include "frontend/parser/fragments.h"
#include "frontend/parser/syntax.h"

#include <stddef.h>
#include <string.h>

#define grammar__ENGINEALWAYSONSTACK
#define YYNOERRORRECOVERY

#define LIST_OF(T) struct { T *first, *last; }
typedef LIST_OF(AstExpr) ExprList;
typedef LIST_OF(AstStmt) StmtList;
typedef LIST_OF(AstDecl) DeclList;
typedef LIST_OF(AstArgument) ArgumentList;
typedef LIST_OF(AstAttribute) AttributeList;
typedef LIST_OF(AstDimension) DimensionList;
typedef LIST_OF(AstDeclarator) DeclaratorList;
typedef LIST_OF(AstTemplateParameter) ParameterList;

#define EMPTY(list) ((list).first = (list).last = NULL)
#define START(list, item) ((list).first = (list).last = (item))
#define APPEND(list, item) ((list).last = *((list).last ? &(list).last->next : &(list).first) = (item))
}

// Tokens that never reach the grammar.
%token HASH HASH_HASH ELLIPSIS ARROW STRAY OPEN_COMMENT TOO_LONG PARAMETER COLON_COLON.
%token RESERVED TECHNIQUE SAMPLER_STATE UNSIGNED CONTEXTUAL CLASS.

%nonassoc LOWEST.
%nonassoc ELSE COLON.
%right ASSIGN COMPOUND_ASSIGN QUESTION.
%left OR.
%left AND.
%left BAR.
%left CARET.
%left AMPERSAND.
%left EQUAL NOT_EQUAL.
%left LESS GREATER LESS_EQUAL GREATER_EQUAL.
%left SHIFT_LEFT SHIFT_RIGHT.
%left PLUS MINUS.
%left STAR SLASH PERCENT.
%right NOT TILDE SIZEOF.
%left INCREMENT DECREMENT DOT LEFT_PAREN LEFT_BRACKET.
%nonassoc HIGHEST.

unit ::= globals.

globals ::= .
globals ::= globals SEMICOLON.
globals ::= globals declaration(D). { parser_add_global(parser, D); }

// ---- Names ----

%token_class word NAME|TYPE_NAME.

%type template_arguments {AstArgument *}
template_arguments(A) ::= OPEN_ANGLE CLOSE_ANGLE. { A = NULL; }
template_arguments(A) ::= OPEN_ANGLE argument_list(L) CLOSE_ANGLE. { A = L.first; }

%type argument_list {ArgumentList}
%destructor argument_list { fragments_keep_arguments(parser, $$.first); }
argument_list(L) ::= argument(A). { START(L, A); }
argument_list(L) ::= argument_list(L) COMMA argument(A). { APPEND(L, A); }

%type argument {AstArgument *}
argument(A) ::= type_id(T). { A = syntax_argument(parser, T, NULL); }
argument(A) ::= expr(E). { A = syntax_argument(parser, NULL, E); }

%type value_segment {AstPath *}
value_segment(P) ::= NAME(N). { P = syntax_segment(parser, N); }
value_segment(P) ::= value_instance(P).

%type value_instance {AstPath *}
value_instance(P) ::= NAME(N) template_arguments(A). { P = syntax_template_segment(parser, N, A); }

%type type_segment {AstPath *}
type_segment(P) ::= TYPE_NAME(N). { P = syntax_segment(parser, N); }
type_segment(P) ::= type_instance(P).

%type type_instance {AstPath *}
type_instance(P) ::= TYPE_NAME(N) template_arguments(A). { P = syntax_template_segment(parser, N, A); }

// GLOBAL is a `::` that follows no name.
%type qualifier {Qualifier *}
%destructor qualifier { fragments_keep_qualifier(parser, $$); }
qualifier(Q) ::= GLOBAL. { Q = syntax_qualifier(parser, NULL, NULL); }
qualifier(Q) ::= type_segment(S) SCOPE. { Q = syntax_qualifier(parser, NULL, S); }
qualifier(Q) ::= qualifier(Q) type_segment(S) SCOPE. { Q = syntax_qualifier(parser, Q, S); }

%type long_value_path {AstPath *}
long_value_path(P) ::= value_instance(P).
long_value_path(P) ::= qualifier(Q) value_segment(S). { P = syntax_qualified(Q, S); }

%type long_type_path {AstPath *}
long_type_path(P) ::= type_instance(P).
long_type_path(P) ::= qualifier(Q) type_segment(S). { P = syntax_qualified(Q, S); }

// A name that is being declared may hide a type. Here and below, a plain name has a rule of its own, for speed.
%type path {AstPath *}
%destructor path { fragments_keep_path(parser, $$); }
path(P) ::= NAME(N). { P = syntax_segment(parser, N); }
path(P) ::= TYPE_NAME(N). { P = syntax_segment(parser, N); }
path(P) ::= long_value_path(P).
path(P) ::= long_type_path(P).

// ---- Attributes, modifiers and types ----

%type attribute {AstAttribute *}
attribute(A) ::= path(P). { A = syntax_attribute(parser, P, NULL); }
attribute(A) ::= path(P) LEFT_PAREN arguments(E) RIGHT_PAREN. { A = syntax_attribute(parser, P, E); }

%type attribute_list {AttributeList}
attribute_list(L) ::= . { EMPTY(L); }
attribute_list(L) ::= attribute(A). { START(L, A); }
attribute_list(L) ::= attribute_list(L) COMMA.
attribute_list(L) ::= attribute_list(L) COMMA attribute(A). { APPEND(L, A); }

%type attributes {AttributeList}
attributes(A) ::= LEFT_BRACKET attribute_list(L) RIGHT_BRACKET. { A = L; }
attributes(A) ::= double_attributes(A).

%type double_attributes {AttributeList}
double_attributes(A) ::= LEFT_BRACKET LEFT_BRACKET attribute_list(L) RIGHT_BRACKET RIGHT_BRACKET. { A = L; }

%type prefix {Prefix}
prefix(P) ::= MODIFIER(M). { P = (Prefix){M.number, NULL}; }
prefix(P) ::= attributes(A). { P = syntax_add_attributes((Prefix){0}, A.first, A.last); }
prefix(P) ::= prefix(P) MODIFIER(M). { P.modifiers |= M.number; }
prefix(P) ::= prefix(P) attributes(A). { P = syntax_add_attributes(P, A.first, A.last); }

%type simple_type {AstType *}
%destructor simple_type { fragments_keep_type(parser, $$); }
simple_type(T) ::= TYPE_NAME(N). { T = syntax_plain_type(parser, N); }
simple_type(T) ::= long_type_path(P). { T = syntax_named_type(parser, P); }
simple_type(T) ::= UNSIGNED_TYPE(N). { T = syntax_unsigned_type(parser, N); }
simple_type(T) ::= TYPENAME qualifier(Q) value_segment(S). { T = syntax_named_type(parser, syntax_qualified(Q, S)); }
simple_type(T) ::= TYPENAME qualifier(Q) type_segment(S). { T = syntax_named_type(parser, syntax_qualified(Q, S)); }
simple_type(T) ::= DECLTYPE(K) LEFT_PAREN expression(E) RIGHT_PAREN. { T = syntax_decltype(parser, K, E); }

%type tag_type {AstType *}
tag_type(T) ::= struct_name(D). [LOWEST] { T = syntax_tag_reference(parser, D); }
tag_type(T) ::= enum_name(D). [LOWEST] { T = syntax_tag_reference(parser, D); }
tag_type(T) ::= enum_head(D). { T = syntax_definition(parser, D); }
tag_type(T) ::= struct_definition(D). { T = syntax_definition(parser, D); }
tag_type(T) ::= enum_definition(D). { T = syntax_definition(parser, D); }

%type typed {Typed}
%destructor typed { recovery_lose_type(parser, $$.type); fragments_keep_type(parser, $$.type); }
typed(A) ::= simple_type(T). { A = (Typed){T, NULL}; }
typed(A) ::= prefix(P) simple_type(T). { A = syntax_typed(P, T); }
typed(A) ::= tag_type(T). { A = (Typed){T, NULL}; }
typed(A) ::= prefix(P) tag_type(T). { A = syntax_typed(P, T); }
typed(A) ::= typed(A) MODIFIER(M). { A.type->modifiers |= M.number; }

%type type_id {AstType *}
%destructor type_id { fragments_keep_type(parser, $$); }
type_id(T) ::= typed(A). { T = A.type; }
type_id(T) ::= typed(A) dimensions(D). { T = A.type; T->dimensions = D.first; }

%type dimension {AstDimension *}
dimension(D) ::= LEFT_BRACKET(K) RIGHT_BRACKET. { D = syntax_dimension(parser, K, NULL); }
dimension(D) ::= LEFT_BRACKET(K) expr(E) RIGHT_BRACKET. { D = syntax_dimension(parser, K, E); }

%type dimensions {DimensionList}
dimensions(L) ::= dimension(D). { START(L, D); }
dimensions(L) ::= dimensions(L) dimension(D). { APPEND(L, D); }

// ---- Structs and enums ----

%type struct_key {AstDecl *}
struct_key(D) ::= STRUCT(K). { D = syntax_tag(parser, AST_STRUCT, K.location, K.number); }
struct_key(D) ::= struct_key(D) attributes(A). { syntax_prepend_attributes(&D->attributes, A.first, A.last); }

%type struct_name {AstDecl *}
struct_name(D) ::= struct_key(D) path(P). { syntax_name_tag(parser, D, P); }

%type bases {ArgumentList}
%destructor bases { fragments_keep_arguments(parser, $$.first); }
bases(L) ::= path(P). { START(L, syntax_argument(parser, syntax_named_type(parser, P), NULL)); }
bases(L) ::= bases(L) COMMA path(P). { APPEND(L, syntax_argument(parser, syntax_named_type(parser, P), NULL)); }

%type struct_open {AstDecl *}
struct_open(D) ::= struct_key(D) LEFT_BRACE. { syntax_open_struct(parser, D, NULL); }
struct_open(D) ::= struct_name(D) LEFT_BRACE. { syntax_open_struct(parser, D, NULL); }
struct_open(D) ::= struct_name(D) COLON bases(B) LEFT_BRACE. { syntax_open_struct(parser, D, B.first); }

// A method may use members that are declared after it, so the bodies come after the outermost struct.
%type struct_definition {AstDecl *}
struct_definition(D) ::= struct_open(D) declarations(M) RIGHT_BRACE. { syntax_close_struct(parser, D, M.first); }
struct_definition(D) ::= struct_definition(D) body_start(F) block(B). { syntax_close_deferred(parser, F, B); }

%type body_start {AstDecl *}
%destructor body_start { scope_close(parser); }
body_start(F) ::= BODY_START(K). { F = syntax_open_deferred(parser, K.pointer); }

%type enum_key {AstDecl *}
enum_key(D) ::= ENUM(K). { D = syntax_tag(parser, AST_ENUM, K.location, 0); }
enum_key(D) ::= ENUM(K) STRUCT. { D = syntax_tag(parser, AST_ENUM, K.location, AST_CLASS); }

%type enum_name {AstDecl *}
enum_name(D) ::= enum_key(D) path(P). { syntax_name_tag(parser, D, P); }

%type enum_head {AstDecl *}
enum_head(D) ::= enum_key(D) COLON simple_type(T). { D->type = T; }
enum_head(D) ::= enum_name(D) COLON simple_type(T). { D->type = T; }

%type enum_open {AstDecl *}
%destructor enum_open { recovery_lose_path(parser, $$->path); }
enum_open(D) ::= enum_key(D).
enum_open(D) ::= enum_name(D).
enum_open(D) ::= enum_head(D).

%type enum_definition {AstDecl *}
enum_definition(D) ::= enum_open(D) LEFT_BRACE RIGHT_BRACE. { syntax_close_enum(parser, D, NULL); }
enum_definition(D) ::= enum_open(D) LEFT_BRACE enumerators(L) closing_brace. { syntax_close_enum(parser, D, L.first); }

closing_brace ::= RIGHT_BRACE.
closing_brace ::= COMMA RIGHT_BRACE.

%type enumerators {DeclaratorList}
%destructor enumerators { recovery_lose_declarators(parser, $$.first); }
enumerators(L) ::= enumerator(E). { START(L, E); }
enumerators(L) ::= enumerators(L) COMMA enumerator(E). { APPEND(L, E); }

%type enumerator {AstDeclarator *}
enumerator(D) ::= word(N). { D = syntax_declarator(parser, syntax_segment(parser, N), NULL); }
enumerator(D) ::= word(N) ASSIGN expr(E). {
    D = syntax_declarator(parser, syntax_segment(parser, N), NULL);
    D->initializer = E;
}

// ---- Variables ----

%type annotation {AstAnnotation *}
annotation(A) ::= COLON SEMANTIC(N). { A = annotation_semantic(parser, N); }
annotation(A) ::= COLON SEMANTIC(N) LEFT_PAREN arguments(E) RIGHT_PAREN. { A = annotation_call(parser, N, E); }
annotation(A) ::= EFFECT_ANNOTATION. { A = NULL; }

%type declarator {AstDeclarator *}
%destructor declarator { recovery_lose_declarators(parser, $$); }
declarator(D) ::= path(P). { D = syntax_declarator(parser, P, NULL); }
declarator(D) ::= path(P) dimensions(L). { D = syntax_declarator(parser, P, L.first); }
declarator(D) ::= declarator(D) annotation(A). { syntax_annotate(parser, D, A); }

%type bit_field {AstDeclarator *}
bit_field(D) ::= declarator(D) COLON expr(E). { D->bit_width = E; }
bit_field(D) ::= COLON expr(E). { D = syntax_declarator(parser, NULL, NULL); D->bit_width = E; }

// A name is declared before its initializer is read.
%type variables_head {Variables}
%destructor variables_head {
    recovery_lose_declaration(parser, $$.declaration);
    fragments_keep_variables(parser, $$.declaration);
}
variables_head(V) ::= typed(T) declarator(D). { V = syntax_variables(parser, T, D); }
variables_head(V) ::= variables(V) COMMA declarator(D). { syntax_add_variable(parser, &V, D); }

%type variables {Variables}
%destructor variables {
    recovery_lose_declaration(parser, $$.declaration);
    fragments_keep_variables(parser, $$.declaration);
}
variables(V) ::= variables_head(V).
variables(V) ::= variables_head(V) ASSIGN initializer(E). { V.last->initializer = E; }
variables(V) ::= variables_head(V) ASSIGN EFFECT_VALUE.
variables(V) ::= variables_head(V) STATE_BLOCK.
variables(V) ::= typed(T) bit_field(D). { V = syntax_variables(parser, T, D); }
variables(V) ::= variables(V) COMMA bit_field(D). { syntax_add_variable(parser, &V, D); }

%type initializer {AstExpr *}
%destructor initializer { fragments_keep_expressions(parser, $$); }
initializer(E) ::= expr(E).
initializer(E) ::= LEFT_BRACE(K) RIGHT_BRACE. { E = syntax_expr(parser, AST_LIST, K.location, NULL, NULL); }
initializer(E) ::= LEFT_BRACE(K) initializers(L) closing_brace. {
    E = syntax_expr(parser, AST_LIST, K.location, NULL, L.first);
}

%type initializers {ExprList}
%destructor initializers { fragments_keep_expressions(parser, $$.first); }
initializers(L) ::= initializer(E). { START(L, E); }
initializers(L) ::= initializers(L) COMMA initializer(E). { APPEND(L, E); }

// ---- Functions ----

%type function_open {AstDecl *}
%destructor function_open { recovery_lose_function(parser, $$); }
function_open(F) ::= typed(T) path(P) LEFT_PAREN. { F = syntax_open_function(parser, T, P); }
function_open(F) ::= OPERATOR(K) typed(T) LEFT_PAREN. { F = syntax_open_conversion(parser, K, T); }

%type parameter_declarator {AstDeclarator *}
parameter_declarator(D) ::= declarator(D).
parameter_declarator(D) ::= unnamed_declarator(D).

%type unnamed_declarator {AstDeclarator *}
unnamed_declarator(D) ::= . { D = syntax_declarator(parser, NULL, NULL); }
unnamed_declarator(D) ::= dimensions(L). { D = syntax_declarator(parser, NULL, L.first); }
unnamed_declarator(D) ::= unnamed_declarator(D) annotation(A). { syntax_annotate(parser, D, A); }

%type parameter {AstDecl *}
parameter(P) ::= typed(T) parameter_declarator(D). { P = syntax_variables(parser, T, D).declaration; }
parameter(P) ::= typed(T) path(N) double_attributes(A) unnamed_declarator(D). {
    P = syntax_attributed_parameter(parser, T, N, D);
    syntax_prepend_attributes(&P->attributes, A.first, A.last);
}
parameter(P) ::= typed(T) parameter_declarator(D) ASSIGN expr(E). {
    P = syntax_variables(parser, T, D).declaration;
    D->initializer = E;
}

%type parameters {DeclList}
%destructor parameters { fragments_keep_types_of(parser, $$.first); }
parameters(L) ::= parameter(P). { START(L, P); }
parameters(L) ::= parameters(L) COMMA parameter(P). { APPEND(L, P); }

%type signature {AstDecl *}
%destructor signature { recovery_lose_function(parser, $$); }
signature(F) ::= function_open(F) RIGHT_PAREN.
signature(F) ::= function_open(F) parameters(L) RIGHT_PAREN. { syntax_set_parameters(F, L.first); }

%type function_head {AstDecl *}
%destructor function_head { recovery_lose_function(parser, $$); }
function_head(F) ::= signature(F).
function_head(F) ::= signature(F) dimensions(L). { F->declarators->dimensions = L.first; }
function_head(F) ::= function_head(F) MODIFIER(M). { syntax_qualify_method(parser, F, M); }
function_head(F) ::= function_head(F) annotation(A). { syntax_annotate(parser, F->declarators, A); }

// ---- Templates ----

template_open ::= TEMPLATE OPEN_ANGLE. { syntax_open_template(parser); }
%destructor template_open { scope_close(parser); }
%type template_open {int}

%type template_head {AstDecl *}
%destructor template_head { scope_close(parser); }
template_head(D) ::= template_open(O) CLOSE_ANGLE(K). { (void)O; D = syntax_template(parser, K, NULL); }
template_head(D) ::= template_open(O) template_parameters(L) CLOSE_ANGLE(K). {
    (void)O;
    D = syntax_template(parser, K, L.first);
}

%type template_parameters {ParameterList}
template_parameters(L) ::= template_parameter(P). { START(L, P); }
template_parameters(L) ::= template_parameters(L) COMMA template_parameter(P). { APPEND(L, P); }

%type type_parameter {AstTemplateParameter *}
type_parameter(P) ::= TYPENAME(K). { P = syntax_template_parameter(parser, NULL, NULL, K.location); }
type_parameter(P) ::= TYPENAME NAME(N). { P = syntax_template_parameter(parser, NULL, N.name, N.location); }
type_parameter(P) ::= TYPENAME TYPE_NAME(N). { P = syntax_template_parameter(parser, NULL, N.name, N.location); }

type_parameter(P) ::= template_head(H) TYPENAME|STRUCT. { P = syntax_template_template(parser, NULL, H->location); }
type_parameter(P) ::= template_head(H) TYPENAME|STRUCT word(N). {
    (void)H;
    P = syntax_template_template(parser, N.name, N.location);
}

%type value_parameter {AstTemplateParameter *}
value_parameter(P) ::= typed(T). { P = syntax_template_parameter(parser, T.type, NULL, T.type->location); }
value_parameter(P) ::= typed(T) word(N). { P = syntax_template_parameter(parser, T.type, N.name, N.location); }

%type template_parameter {AstTemplateParameter *}
template_parameter(P) ::= type_parameter(P).
template_parameter(P) ::= type_parameter(P) ASSIGN type_id(T). { P->default_type = T; }
template_parameter(P) ::= value_parameter(P).
template_parameter(P) ::= value_parameter(P) ASSIGN expr(E). { P->default_value = E; }

// ---- Declarations ----

%type declarations {DeclList}
declarations(L) ::= . { EMPTY(L); }
declarations(L) ::= declarations(L) SEMICOLON.
declarations(L) ::= declarations(L) declaration(D). { APPEND(L, D); }

// What may also be a statement.
%type local_declaration {AstDecl *}
local_declaration(D) ::= variables(V) SEMICOLON. { D = V.declaration; }
local_declaration(D) ::= typed(T) SEMICOLON. { D = syntax_declaration(parser, AST_VARIABLES, T); }
local_declaration(F) ::= function_head(F) SEMICOLON. { scope_close(parser); }
local_declaration(D) ::= USING path(P) SEMICOLON. { D = syntax_using(parser, P); }
local_declaration(D) ::= USING NAMESPACE path(P) SEMICOLON. { D = syntax_using_namespace(parser, P); }
local_declaration(D) ::= USING path(P) ASSIGN type_id(T) SEMICOLON. { D = syntax_alias(parser, P, T); }
local_declaration(D) ::= USING path(P) attributes(A) ASSIGN type_id(T) SEMICOLON. {
    D = syntax_alias(parser, P, T);
    D->attributes = A.first;
}
local_declaration(D) ::= STATIC_ASSERT(K) LEFT_PAREN expr_list(L) RIGHT_PAREN SEMICOLON. {
    D = syntax_static_assert(parser, K, L.first);
}

%type buffer_head {AstDecl *}
buffer_head(D) ::= BUFFER(K) declarator(N). { D = syntax_buffer(parser, (Prefix){0}, K, N); }
buffer_head(D) ::= prefix(P) BUFFER(K) declarator(N). { D = syntax_buffer(parser, P, K, N); }

%type namespace_open {AstDecl *}
namespace_open(D) ::= NAMESPACE(K) LEFT_BRACE. { D = syntax_open_namespace(parser, NULL, K.location); }
namespace_open(D) ::= NAMESPACE word(N) LEFT_BRACE. { D = syntax_open_namespace(parser, N.name, N.location); }

%type declaration {AstDecl *}
declaration(D) ::= local_declaration(D).
declaration(F) ::= function_head(F) block(B). { F->body = B; scope_close(parser); }
declaration(F) ::= function_head(F) DEFERRED_BODY(K). { syntax_defer_body(parser, F, K); }
declaration(D) ::= buffer_head(D) LEFT_BRACE declarations(M) RIGHT_BRACE. { D->members = M.first; }
declaration(D) ::= namespace_open(D) declarations(M) RIGHT_BRACE. { syntax_close_namespace(parser, D, M.first); }
declaration(D) ::= template_head(D) declaration(M). { D = syntax_close_template(parser, D, M); }
declaration(D) ::= TEMPLATE(K) local_declaration(M). { D = syntax_instantiation(parser, K, M); }
declaration(D) ::= SKIPPED(K). { D = K.pointer; }

// ---- Statements ----

%type block_open {AstStmt *}
block_open(S) ::= LEFT_BRACE(K). {
    S = syntax_stmt(parser, AST_BLOCK, K.location, NULL);
    scope_open(parser, SCOPE_BLOCK);
}

%type block {AstStmt *}
block(S) ::= block_open(S) statements(B) RIGHT_BRACE(K). { syntax_close_block(parser, S, B.first, K.location); }

%type statements {StmtList}
statements(L) ::= . { EMPTY(L); }
statements(L) ::= statements(L) statement(S). { APPEND(L, S); }

%type statement {AstStmt *}
%destructor statement { fragments_keep_statement(parser, $$); }
statement(S) ::= action(S).
statement(S) ::= prefix(P) action(A). { S = syntax_attributed(parser, P, A); }
statement(S) ::= local_declaration(D). { S = syntax_declaration_stmt(parser, D); }
statement(S) ::= function_head(F) block. { S = syntax_nested_function(parser, F); }
statement(S) ::= SKIPPED(K). { S = syntax_skipped_stmt(parser, K.pointer); }

// Its kind and location are set by the statement that it belongs to.
%type condition {AstStmt *}
condition(S) ::= LEFT_PAREN expression(E) RIGHT_PAREN. { S = syntax_stmt(parser, AST_EMPTY, 0, E); }
condition(S) ::= LEFT_PAREN typed(T) declarator(D) ASSIGN expr(E) RIGHT_PAREN. {
    S = syntax_condition(parser, T, D, E);
}

// A long chain of `else if` holds one stack entry for each arm.
%type if_then {AstStmt *}
if_then(S) ::= IF(K) condition(C) statement(B). { S = syntax_control(AST_IF, K, C, B); }

%type if_else {AstStmt *}
if_else(S) ::= if_then(S) ELSE.

%type for_open {Location}
%destructor for_open { scope_close(parser); parser->recovery.in_for_header = true; }
for_open(L) ::= FOR(K) LEFT_PAREN. { L = K.location; scope_open(parser, SCOPE_BLOCK); }

%type for_start {AstStmt *}
%destructor for_start { fragments_keep_statement(parser, $$); }
for_start(S) ::= SEMICOLON. { S = NULL; }
for_start(S) ::= expression(E) SEMICOLON. { S = syntax_stmt(parser, AST_EXPRESSION, E->location, E); }
for_start(S) ::= variables(V) SEMICOLON. { S = syntax_declaration_stmt(parser, V.declaration); }

%type for_head {AstStmt *}
%destructor for_head { scope_close(parser); }
for_head(S) ::= for_open(L) for_start(I) optional(C) SEMICOLON optional(E) RIGHT_PAREN. {
    S = syntax_for(parser, L, I, C, E);
}

%type optional {AstExpr *}
%destructor optional { fragments_keep_expressions(parser, $$); }
optional(E) ::= . { E = NULL; }
optional(E) ::= expression(E).

%type action {AstStmt *}
action(S) ::= block(S).
action(S) ::= SEMICOLON(K). { S = syntax_stmt(parser, AST_EMPTY, K.location, NULL); }
action(S) ::= expression(E) SEMICOLON. { S = syntax_stmt(parser, AST_EXPRESSION, E->location, E); }
action(S) ::= if_then(S). [LOWEST]
action(S) ::= if_else(S) statement(B). { S->other = B; }
action(S) ::= WHILE(K) condition(C) statement(B). { S = syntax_control(AST_WHILE, K, C, B); }
action(S) ::= SWITCH(K) condition(C) statement(B). { S = syntax_control(AST_SWITCH, K, C, B); }
action(S) ::= DO(K) statement(B) WHILE LEFT_PAREN expression(E) RIGHT_PAREN SEMICOLON. {
    S = syntax_control(AST_DO, K, syntax_stmt(parser, AST_EMPTY, 0, E), B);
}
action(S) ::= for_head(S) statement(B). { S->body = B; scope_close(parser); }
action(S) ::= CASE(K) expr(E) COLON. { S = syntax_stmt(parser, AST_CASE, K.location, E); }
action(S) ::= DEFAULT(K) COLON. { S = syntax_stmt(parser, AST_DEFAULT, K.location, NULL); }
action(S) ::= JUMP(K) SEMICOLON. { S = syntax_stmt(parser, (AstStmtKind)K.number, K.location, NULL); }
action(S) ::= RETURN(K) optional(E) SEMICOLON. { S = syntax_stmt(parser, AST_RETURN, K.location, E); }

// ---- Expressions ----

%type expression {AstExpr *}
%destructor expression { fragments_keep_expressions(parser, $$); }
expression(E) ::= expr(E).
expression(E) ::= expression(L) COMMA(K) expr(R). { E = syntax_binary(parser, K, L, R); }

%type arguments {AstExpr *}
%destructor arguments { fragments_keep_expressions(parser, $$); }
arguments(E) ::= . { E = NULL; }
arguments(E) ::= expr_list(L). { E = L.first; }

%type expr_list {ExprList}
%destructor expr_list { fragments_keep_expressions(parser, $$.first); }
expr_list(L) ::= expr(E). { START(L, E); }
expr_list(L) ::= expr_list(L) COMMA expr(E). { APPEND(L, E); }

%type expr {AstExpr *}
%destructor expr { fragments_keep_expressions(parser, $$); }
expr(E) ::= NUMBER|CHARACTER(K). { E = syntax_number(parser, K); }
expr(E) ::= STRING|BOOL|THIS|FAULT(K). { E = syntax_leaf(parser, K); }
expr(E) ::= NAME(N). { E = syntax_name(parser, syntax_segment(parser, N)); }
expr(E) ::= long_value_path(P). { E = syntax_name(parser, P); }
expr(E) ::= LEFT_PAREN expression(I) RIGHT_PAREN. { E = I; E->flags |= AST_IN_PARENTHESES; }
expr(E) ::= simple_type(T) LEFT_PAREN arguments(A) RIGHT_PAREN. { E = syntax_construct(parser, T, A); }
expr(E) ::= expr(F) LEFT_PAREN arguments(A) RIGHT_PAREN. { E = syntax_expr(parser, AST_CALL, F->location, F, A); }
expr(E) ::= expr(B) LEFT_BRACKET(K) expression(I) RIGHT_BRACKET. {
    E = syntax_expr(parser, AST_INDEX, K.location, B, I);
}
expr(E) ::= expr(B) DOT NAME(N). { E = syntax_member(parser, B, syntax_segment(parser, N)); }
expr(E) ::= expr(B) DOT long_value_path(P). { E = syntax_member(parser, B, P); }
expr(E) ::= expr(B) DOT FAULT(K). { E = syntax_expr(parser, AST_INDEX, K.location, B, syntax_leaf(parser, K)); }
expr(E) ::= expr(B) INCREMENT|DECREMENT(K). { E = syntax_postfix(parser, K, B); }
expr(E) ::= PLUS|MINUS|NOT|TILDE|INCREMENT|DECREMENT(K) expr(B). [NOT] { E = syntax_prefix(parser, K, B); }
expr(E) ::= LEFT_PAREN(K) type_id(T) RIGHT_PAREN expr(B). [NOT] { E = syntax_typed_expr(parser, AST_CAST, K, T, B); }
expr(E) ::= SIZEOF(K) expr(B). { E = syntax_typed_expr(parser, AST_SIZEOF, K, NULL, B); }
expr(E) ::= SIZEOF(K) LEFT_PAREN type_id(T) RIGHT_PAREN. [HIGHEST] {
    E = syntax_typed_expr(parser, AST_SIZEOF, K, T, NULL);
}
expr(E) ::= expr(L) STAR|SLASH|PERCENT(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) PLUS|MINUS(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) SHIFT_LEFT|SHIFT_RIGHT(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) LESS|GREATER|LESS_EQUAL|GREATER_EQUAL(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) EQUAL|NOT_EQUAL(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) AMPERSAND(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) CARET(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) BAR(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) AND(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) OR(K) expr(R). { E = syntax_binary(parser, K, L, R); }
expr(E) ::= expr(L) ASSIGN|COMPOUND_ASSIGN(K) expr(R). { E = syntax_assign(parser, K, L, R); }
expr(E) ::= expr(C) QUESTION(K) expression(L) COLON expr(R). {
    L->next = R;
    E = syntax_expr(parser, AST_CONDITIONAL, K.location, C, L);
}
