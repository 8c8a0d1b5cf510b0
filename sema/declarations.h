/* Checking declarations, and the statements of their bodies. */
#ifndef HLSLC_SEMA_DECLARATIONS_H
#define HLSLC_SEMA_DECLARATIONS_H

#include "sema/checker.h"

/* ---- sema.c ---- */

/* Any declaration but a field. In a function, appends statements at `tail`. */
Stmt **check_declaration(Checker *c, const AstDecl *decl, Stmt **tail);

/* ---- attribute.c ---- */

enum {
    ON_LOOP = 1 << 0,
    ON_IF = 1 << 1,
    ON_SWITCH = 1 << 2,
    ON_OTHER_STATEMENT = 1 << 3,
    ON_FUNCTION = 1 << 4,
    ON_PARAMETER = 1 << 5,
    ON_FIELD = 1 << 6,
    ON_GLOBAL = 1 << 7,
    ON_LOCAL = 1 << 8,
    ON_BUFFER = 1 << 9,
    ON_STRUCT = 1 << 10,
    ON_ALIAS = 1 << 11,
    ON_DECLARATION = ON_FUNCTION | ON_PARAMETER | ON_FIELD | ON_GLOBAL | ON_LOCAL | ON_BUFFER
};

/* Returns the new attributes in front of `inherited`. */
const Attribute *check_attributes(Checker *c, const AstAttribute *list, unsigned subject, const Attribute *inherited);

/* Gives a SPIR-V type the capabilities and extensions that an alias or a typedef of it names. */
void attribute_add_to_type(Checker *c, const AstAttribute *list, const Type *type);

/* ---- modifiers.c ---- */

void check_modifiers(Checker *c, const Declared *declared, unsigned subject);

/* `classes` has the letters that are allowed, the usual one first, or is NULL for any. */
void check_registers(Checker *c, const AstAnnotation *annotations, const char *classes);

/* ---- variable.c ---- */

typedef struct Common {
    const Type *type;
    Modifiers modifiers;
    const Attribute *attributes;
} Common;

Variable *variable_create(Checker *c, const Declared *declared, Storage storage);

/* What all the declarators of a declaration share, and what one of them, or NULL, makes of it. */
Common declaration_common(Checker *c, const AstDecl *decl, unsigned subject);
void declarator_apply(Checker *c, Common common, const AstDeclarator *declarator, Declared *declared);

/* What a typedef passes on to the declarations that use it. */
#define TYPEDEF_MODIFIERS                                                                                              \
    (ARGUMENT_QUALIFIERS | MODIFIER_PRECISE | MODIFIER_GLOBALLYCOHERENT | MODIFIER_ORDER_BY_ARGUMENT)

void declare_typedef(Checker *c, const Declared *declared);

/* Declares and initializes a variable in the current scope. */
Variable *variable_declare(Checker *c, Declared *declared, const AstDeclarator *declarator);

/* Gives a static member the definition that stands outside its struct. */
void variable_define(Checker *c, Variable *variable, const AstDeclarator *declarator);

/* Declares variables and typedefs. In a function, appends their statements at `tail`. */
Stmt **check_variables(Checker *c, const AstDecl *decl, Stmt **tail);
void check_buffer(Checker *c, const AstDecl *decl);

/* ---- record.c ---- */

Record *record_create(Checker *c, TypeKind kind, Name *name);

/* Gives the record its scope, within the current one. */
void record_open(Checker *c, Record *record);
void record_define(Checker *c, Record *record, const AstDecl *decl);

/* A struct or enum that is declared in a type specifier. */
const Type *check_definition(Checker *c, const AstDecl *decl);

/* ---- enum.c ---- */

const Type *check_enum(Checker *c, const AstDecl *decl);

/* ---- function.c ---- */

/* The function's signature, in the current scope; it is not declared. */
Function *function_create(Checker *c, const AstDecl *decl, Record *record);
bool function_same_parameters(const Function *a, const Function *b);

/* Checks the default arguments, but for those in a template, which wait for a call that needs them. */
void function_check_defaults(Checker *c, Function *function);
Expr *function_default_argument(Checker *c, const Function *function, Variable *parameter);

/* Makes `function` what the later declaration `again` says. */
void function_redeclare(Checker *c, Function *function, const Function *again);
void function_add_overload(Checker *c, Name *name, Function *function, Template *template, Location location);

void function_check_body(Checker *c, Function *function);

/* Checks the body of a function that is part of a template, if it has one and that is still to do. */
void function_instantiate(Checker *c, Function *function);
void function_use(Checker *c, Function *function);
void check_function(Checker *c, const AstDecl *decl);

/* ---- stmt.c ---- */

Stmt *stmt_create(Checker *c, StmtKind kind, Location location);
Stmt *check_statements(Checker *c, const AstStmt *list);

/* ---- flow.c ---- */

void flow_check(Checker *c, const Function *function);

/* ---- entry.c ---- */

void entry_find_all(Checker *c);

/* ---- reach.c ---- */

/* Follows the calls from the entry points: finds recursion, missing definitions, effects and the variables in use. */
void reach_program(Checker *c);

#endif
