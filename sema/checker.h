/* Sema's state, and what its files offer each other. */
#ifndef HLSLC_SEMA_CHECKER_H
#define HLSLC_SEMA_CHECKER_H

#include "sema/sema.h"
#include "sema/tree.h"
#include "support/diagnostics.h"

enum {
    LIMIT_TEMPLATE_DEPTH = 256,
    LIMIT_TEMPLATE_INSTANCES = 200000,
    LIMIT_OVERLOADS = 4096,
    LIMIT_USED_NAMESPACES = 1024,
    LIMIT_TYPE_DEPTH = 128,
    LIMIT_TYPE_LEAVES = 1 << 26,
    LIMIT_STRUCT_MEMBERS = 16383, /* SPIR-V's */
    LIMIT_PARAMETERS = 255        /* SPIR-V's */
};

typedef struct Scope Scope;
typedef struct Symbol Symbol;
typedef struct Template Template;
typedef struct Record Record;
typedef struct FunctionFacts FunctionFacts;

/* The numeric types with one kind of component, by rows and columns. */
typedef struct NumericTypes {
    const Type *of[5][5];
} NumericTypes;

typedef struct Types {
    Arena *arena;
    bool has_16bit;
    ARRAY(const Type *) by_index;
    const Type *error, *nothing, *string, *partial;
    NumericTypes *numeric[SCALAR_COUNT];
    WordMap derived;
} Types;

/* ---- Names ---- */

typedef enum SymbolKind {
    SYMBOL_ERROR, /* its declaration has been reported */
    SYMBOL_VARIABLE,
    SYMBOL_FIELD,
    SYMBOL_CONSTANT,
    SYMBOL_FUNCTIONS,
    SYMBOL_HEAP,
    SYMBOL_NAMESPACE,
    SYMBOL_TYPE,
    SYMBOL_TEMPLATE, /* of a struct, alias or variable */
    SYMBOL_OBJECT,
    SYMBOL_VECTOR,
    SYMBOL_MATRIX,
    SYMBOL_IGNORED,    /* a type of the effect framework, or a variable of one */
    SYMBOL_AMBIGUOUS,  /* what several used namespaces declare */
    SYMBOL_UNSUPPORTED /* a built-in that we know by name only */
} SymbolKind;

typedef struct Overload {
    struct Overload *next;
    Function *function; /* or */
    Template *template;
    uint32_t order; /* among all overloads */
    uint32_t count; /* of this one and those that follow */
} Overload;

struct Symbol {
    Symbol *next; /* in its scope, newest first */
    Name *name;
    Scope *scope;
    Location location;
    uint8_t kind; /* SymbolKind */
    bool is_builtin;
    bool outlives_loop; /* the variable of a `for`, before HLSL 2021 */
    bool is_const_type; /* a typedef of a const type */
    union {
        Variable *variable;
        const Field *field;
        const Expr *constant;
        Overload *overloads;
        Scope *members;
        const Type *type;
        Template *template;
        const ObjectInfo *object;
    };
    union {
        const struct Intrinsic *intrinsic; /* of functions: the first row with this name */
        Symbol *hidden_type;               /* of a variable or field: the struct of the same name in the same scope */
    };
};

typedef enum ScopeKind { SCOPE_NAMESPACE, SCOPE_RECORD, SCOPE_TEMPLATE, SCOPE_BLOCK } ScopeKind;

typedef struct ScopeLink {
    struct ScopeLink *next;
    Scope *scope;
} ScopeLink;

struct Scope {
    Scope *parent;
    Symbol *symbols;
    uint64_t name_mask; /* bit (id % 64) of each name */
    uint32_t id, count;
    ScopeKind kind;
    uint32_t visit;    /* the last search that came here through `opened` */
    ScopeLink *opened; /* the namespaces that it uses, or a struct's bases */
    Record *record;
    const char *qualifier;
    uint32_t horizon; /* of the template that this lies in, or 0 */
    uint32_t indexed; /* how many of its symbols are in the checker's map */
};

/* ---- Templates ---- */

typedef struct TemplateArgument {
    const Type *type; /* NULL while it is not yet deduced */
    uint64_t value;
    bool is_value;
    bool is_const; /* of a type */
} TemplateArgument;

typedef struct TemplateArguments {
    TemplateArgument *items;
    uint32_t count;
} TemplateArguments;

/* A declaration with template parameters: a template, a specialization or a member defined outside its struct. */
typedef struct Pattern {
    struct Pattern *next;
    const AstTemplateParameter *parameters;
    const AstDecl *decl;
    Scope *scope;
    uint32_t horizon; /* the order of the first overload that it cannot see */
} Pattern;

struct Template {
    Name *name;
    uint32_t id, parameter_count;
    Pattern primary;
    Pattern definition;                           /* of a function that was declared first and defined later */
    const AstTemplateParameter *first_parameters; /* of its first declaration, which may hold the defaults */
    Pattern *specializations;                     /* the partial ones */
    bool has_explicit_specializations;
    Pattern *outside_members;
};

typedef struct Instantiation {
    const struct Instantiation *outer;
    const Template *template;
    TemplateArguments arguments;
    Location location;
    uint32_t depth;
} Instantiation;

typedef enum Progress { PROGRESS_NONE, PROGRESS_STARTED, PROGRESS_DONE } Progress;

struct Record {
    Type *type;
    Scope *scope; /* NULL until its definition starts */
    Progress progress;
    bool is_scoped_enum, is_interface;
    bool has_errors; /* so that a missing member is not reported as well */
    Template *template;
    TemplateArguments arguments;
    TemplateArguments bound_arguments; /* to the parameters of the chosen specialization */
};

/* ---- Functions ---- */

struct FunctionFacts {
    const AstDecl *decl;                /* the definition, once there is one */
    Scope *scope;                       /* in which that was written */
    Record *record;
    const Template *template;
    const Instantiation *instantiation;
    bool is_lazy; /* part of a template, and so checked only when it is called */
    bool is_queued, is_const_method, is_specialized;
    Progress reached;
    uint32_t calls_done;
    ARRAY(const Expr *) calls;
};

typedef struct SwitchState {
    Stmt *stmt;
    Scope *outer_scope;
    uint32_t id;
    uint32_t nesting; /* the body's, at which labels may stand */
} SwitchState;

typedef struct Body {
    Function *function;
    SwitchState *in_switch;
    uint32_t loops, nesting;
    bool is_damaged; /* by a syntax error */
} Body;

/* A condition that the code being checked depends on. */
typedef struct Guard {
    const struct Guard *outer;
    const Expr *condition;
    bool holds;
} Guard;

/* Where checking is. Instantiating a template goes elsewhere and comes back. */
typedef struct Position {
    Scope *scope;
    Body *body;
    const Guard *guard;
    Variable *buffer;
    const Instantiation *instantiation;
    bool *failed;           /* while a template's signature is tried, errors only set this */
    bool is_lazy;
} Position;

typedef ARRAY(Function *) Functions;

typedef struct Checker {
    Context *context;
    Arena *arena;
    const Options *options;
    Program *program;
    Types *types;
    Position at;
    Scope *global, *vk;
    WordMap symbols;                  /* of the larger scopes, by scope and name */
    WordMap instances;                /* by template and arguments */
    WordMap explicit_specializations; /* likewise */
    WordMap labels;                   /* by switch and value */
    WordMap intrinsic_matches;        /* by first row and argument types */
    Words key;
    uint32_t next_id, instance_count, overload_count;
    uint32_t open_structs;
    Functions methods; /* whose bodies wait for the outermost struct to close */
    Functions instances_to_check;
    Functions definitions; /* at namespace scope */
    Expr *error;
} Checker;

/* ---- report.c ---- */

/* Returns the erroneous expression, for convenience. */
Expr *report_error(Checker *c, Location location, const char *format, ...) PRINTF_LIKE(3, 4);
void report_warning(Checker *c, Warning warning, Location location, const char *format, ...) PRINTF_LIKE(4, 5);
void report_note(Checker *c, Location location, const char *format, ...) PRINTF_LIKE(3, 4);
void report_range(Checker *c, const Expr *expr);
void report_redefinition(Checker *c, const Name *name, Location location, Location previous);
const char *report_suggestion(Checker *c, const Suggestion *suggestion);
const char *spell(Checker *c, const Type *type);
const char *spell_function(Checker *c, const Function *function);
const char *spell_template(Context *context, const Name *name, TemplateArguments arguments);

/* ---- type.c ---- */

Types *types_create(Arena *arena, bool has_16bit);
Type *type_create(Types *types, TypeKind kind);
const Type *type_oriented(Types *types, const Type *type, Orientation orientation);
const Type *type_specialized_array(Types *types, const Type *element, const Expr *length);
const Type *type_object(Types *types, const ObjectInfo *object, const Type *element, uint32_t length);
void type_finish_struct(Type *type, Field *fields, uint32_t count);

/* The scalar or object at this place among the leaves. */
const Type *type_leaf(const Type *type, uint32_t index);

static inline const Type *scalar_type(Checker *c, ScalarKind kind)
{
    return type_numeric(c->types, kind, 0, 0);
}

/* ---- symbols.c ---- */

Scope *symbols_create_scope(Checker *c, ScopeKind kind, Scope *parent);
void symbols_open(Checker *c, Scope *scope, Scope *opened, Location location);

/* In this scope alone, without built-ins. */
Symbol *symbols_own(Checker *c, Scope *scope, const Name *name);
Symbol *symbols_own_or_builtin(Checker *c, Scope *scope, Name *name);

/* In this scope and those that it opens. */
Symbol *symbols_member(Checker *c, Scope *scope, Name *name);

/* From the current scope outward. */
Symbol *symbols_lookup(Checker *c, Name *name);

/* Hides any symbol of that name in that scope. */
Symbol *symbols_add(Checker *c, Scope *scope, Name *name, SymbolKind kind, Location location);

/* In the current scope; reports a redefinition. */
Symbol *symbols_declare(Checker *c, Name *name, SymbolKind kind, Location location);

/* Offers the scope's names, and those that it opens, to `suggestion`. */
void symbols_suggest(const Scope *scope, Suggestion *suggestion);

/* ---- builtins.c ---- */

/* Declares the built-in of this name in the global or the vk scope, if there is one. */
Symbol *builtin_declare(Checker *c, Scope *scope, Name *name);
bool builtin_needs_16bit(const Name *name);
void builtin_suggest(Suggestion *suggestion);

/* ---- resolve.c ---- */

/* The scope that the path's last segment is a member of, for a path of several segments. NULL after an error. */
Scope *resolve_qualifier(Checker *c, const AstPath *path, const AstPath **last);

/* The symbol of the last segment, whose template arguments are left alone. NULL after an error. */
Symbol *resolve_path(Checker *c, const AstPath *path, const AstPath **last);

/* The type that a symbol and its segment's arguments name. */
const Type *resolve_symbol_type(Checker *c, const Symbol *symbol, const AstPath *segment);

/* Leaves an instance of a template incomplete. Adds a typedef's `const` to `modifiers`, unless that is NULL. */
const Type *resolve_type(Checker *c, const AstType *ast, Modifiers *modifiers);
const Type *resolve_complete_type(Checker *c, const AstType *ast);
const Type *resolve_dimensions(Checker *c, const Type *element, const AstDimension *dimensions);
const Type *resolve_array(Checker *c, const Type *element, uint64_t length, Location location);

/* Applies the `#pragma pack_matrix` among the modifiers to a declaration's type. */
const Type *resolve_pragma_orientation(Checker *c, const Type *type, Modifiers modifiers);

/* Instantiates the type if need be. Returns the error type, with a report, if it is incomplete. */
const Type *resolve_completed(Checker *c, const Type *type, Location location);

static inline bool type_is_complete(const Type *type)
{
    return type->record ? type->record->progress == PROGRESS_DONE : type->kind != TYPE_PARTIAL;
}

static inline const AstPath *path_last(const AstPath *path)
{
    while (path->next)
        path = path->next;
    return path;
}

static inline bool path_is_qualified(const AstPath *path)
{
    return path->next || path->from_global;
}

/* ---- builtin_template.c ---- */

/* vector<...>, matrix<...> and the object types. */
const Type *builtin_template_type(Checker *c, const Symbol *symbol, const AstPath *segment);

/* ---- constant.c ---- */

Scalar scalar_unary(Operator op, Scalar value, const Type *type);

/* False for a division by zero. */
bool scalar_binary(Operator op, Scalar left, Scalar right, const Type *type, Scalar *result);

/* ---- evaluate.c ---- */

/* The leaves of a constant expression, or NULL if it is not one. */
const Scalar *evaluate(Checker *c, const Expr *expr);

/* Reports an expression that is not an integer constant; `what` names it in the error. */
bool evaluate_integer(Checker *c, const Expr *expr, const char *what, int64_t *value);

/* Whether the expression depends on a specialization constant, in ways that SPIR-V can express. */
bool evaluate_is_specialized(const Expr *expr);

/* ---- convert.c ---- */

typedef uint64_t Cost;
#define COST_IMPOSSIBLE UINT64_MAX

/* Of an implicit conversion. The costs of a call's arguments add up. */
Cost convert_cost(Checker *c, const Type *from, const Type *to);
Cost convert_argument_cost(Checker *c, const Expr *argument, const Type *to, Modifiers direction);

Expr *convert_implicit(Checker *c, Expr *expr, const Type *to);
Expr *convert_explicit(Checker *c, Expr *expr, const Type *to, Location location);

/* Between numeric types whose shapes allow it, without a warning. */
Expr *convert_number(Checker *c, Expr *expr, const Type *to);

/* For a parameter with these MODIFIER_IN and MODIFIER_OUT bits. */
Expr *convert_argument(Checker *c, Expr *argument, const Type *to, Modifiers direction);

/* A resource from a descriptor heap takes its coherence from the variable, parameter or result that receives it. */
void convert_for_declaration(Expr *value, const Declared *declared);

/* Gives a literal the type that it has when nothing else decides. */
Expr *convert_settled(Checker *c, Expr *expr);
const Type *convert_settled_type(Checker *c, const Type *type);

/* The contents of a ConstantBuffer<T>, and anything else unchanged. */
Expr *convert_contents(Checker *c, Expr *expr);

/* NULL if `base` is neither the expression's type nor a base of it. */
Expr *convert_to_base(Checker *c, Expr *expr, const Type *base);

ScalarKind convert_common_scalar(const Checker *c, ScalarKind a, ScalarKind b);

/* The shape in which two numbers are combined, or NULL. */
const Type *convert_common_shape(const Type *a, const Type *b);

/* ---- construct.c ---- */

/* A braced list or an expression. For an unsized array, the result's type has the length. */
Expr *check_initializer(Checker *c, const AstExpr *ast, const Type *type);
Expr *check_construct(Checker *c, const AstConstruct *ast);
Expr *construct_value(Checker *c, const Type *type, Expr **arguments, uint32_t count, Location location);

/* A conversion that pairs up leaves, or NULL. `exact` asks for equal leaves on both sides. */
bool construct_can_flatten(const Type *from, const Type *to, bool exact);
Expr *construct_flattened(Checker *c, Expr *expr, const Type *to, Location location);

/* ---- expr.c ---- */

Expr *expr_create(Checker *c, ExprKind kind, const Type *type, Location location, Expr *const *operands,
                  uint32_t count);

/* Expands to the two arguments `operands, count`. */
#define OPERANDS(...) (Expr *const[]){__VA_ARGS__}, sizeof((Expr *const[]){__VA_ARGS__}) / sizeof(Expr *)

Expr *expr_constant(Checker *c, const Type *type, Scalar value, Location location);

Expr *expr_variable(Checker *c, Variable *variable, Location location);

/* The object of the method being checked, or NULL. */
Expr *expr_this(Checker *c, Location location);
Expr *expr_of_symbol(Checker *c, const Symbol *symbol, const AstPath *segment);

/* Reports an expression that cannot be assigned to; otherwise records the write. */
bool expr_write(Checker *c, Expr *place, Location location);

Expr *check_expr(Checker *c, const AstExpr *ast);

/* For an expression whose value nothing uses. */
Expr *check_discarded(Checker *c, const AstExpr *ast);

static inline bool expr_failed(const Expr *expr)
{
    return expr->type->kind == TYPE_ERROR;
}

static inline Scalar expr_scalar(const Expr *constant)
{
    return (Scalar){.kind = constant->type->scalar, .integer = constant->integer};
}

/* ---- access.c ---- */

Expr *access_field(Checker *c, Expr *object, const Field *field, Location location);

/* The member that `object.path` names in a struct. NULL after an error. */
Symbol *access_find_member(Checker *c, const Expr *object, const AstPath *path);
Expr *access_member(Checker *c, Expr *object, const AstPath *path);

Expr *access_index(Checker *c, Expr *object, Expr *index, Location location);

/* ---- operator.c ---- */

Expr *check_unary(Checker *c, const AstExpr *ast);
Expr *check_binary(Checker *c, const AstExpr *ast);
Expr *check_assign(Checker *c, const AstExpr *ast);
Expr *check_conditional(Checker *c, const AstExpr *ast);


/* To a scalar bool. */
Expr *check_condition(Checker *c, Expr *expr);

/* ---- call.c ---- */

typedef struct Call {
    Expr *object; /* or NULL */
    Expr **arguments;
    uint32_t count;
    const Name *name;
    const AstPath *segment; /* with any template arguments, or NULL */
    Location location;
} Call;

Expr *check_call(Checker *c, const AstExpr *ast);

/* Calls the operator `spelling` of a struct operand. NULL if there is no such operator. */
Expr *call_operator(Checker *c, const char *spelling, Expr **operands, uint32_t count, Location location);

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
    ON_STRUCT = 1 << 10
};

/* Returns the new attributes in front of `inherited`. */
const Attribute *check_attributes(Checker *c, const AstAttribute *list, unsigned subject, const Attribute *inherited);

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

void declare_typedef(Checker *c, const Declared *declared);

/* Declares and initializes a variable in the current scope. */
Variable *variable_declare(Checker *c, Declared *declared, const AstDeclarator *declarator);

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

/* Checks the default arguments, which the choice of a template's instance must not do. */
void function_check_defaults(Checker *c, Function *function);

/* Makes `function` what the later declaration `again` says. */
void function_redeclare(Checker *c, Function *function, const Function *again);
void function_add_overload(Checker *c, Name *name, Function *function, Template *template, Location location);

void function_check_body(Checker *c, Function *function);
void function_use(Checker *c, Function *function);
void check_function(Checker *c, const AstDecl *decl);

/* ---- template.c ---- */

void check_template(Checker *c, const AstDecl *decl);

/* Gives an instance's member template its definition from outside; `scope` binds the outer parameters. */
void template_complete_member(Checker *c, const Record *record, const Pattern *outside, Scope *scope);

/* ---- instance.c ---- */

/* Checks the written arguments; the rest of the parameters get arguments with no type. */
bool instance_written_arguments(Checker *c, const Template *template, const AstPath *segment,
                                TemplateArguments *arguments);

/* Adds the defaults, and converts values to their parameters' types. */
bool instance_finish_arguments(Checker *c, const Template *template, TemplateArguments arguments, Location location);

/* What the template declares for those arguments: a type or a variable. NULL after an error. */
const Symbol *instance_symbol(Checker *c, Template *template, const AstPath *segment);
void instance_specialize(Checker *c, Template *template, const Pattern *pattern);
void instance_complete(Checker *c, Record *record, Location location);

/* NULL if the signature does not work for these arguments, of which the missing ones get their defaults. */
Function *instance_function(Checker *c, Template *template, TemplateArguments arguments, Location location);

/* Gives an instance the definition that was written apart from its declaration, if there is one. */
void instance_find_definition(Checker *c, Function *function);

/* A scope in which the parameters stand for the arguments. */
Scope *instance_scope(Checker *c, const Pattern *pattern, TemplateArguments arguments, Scope *parent);
bool instance_check_argument(Checker *c, const AstArgument *ast, TemplateArgument *argument);

/* ---- deduce.c ---- */

/* The instance of a function template for these argument types, or NULL. `result` is NULL for a call. */
Function *deduce_function(Checker *c, Template *template, const AstPath *segment, const Type *const *types,
                          uint32_t count, const Type *result, Location location);

/* Whether the arguments fit a specialization's pattern; `deduced` gets its parameters' values. */
bool deduce_specialization(Checker *c, const Template *template, const Pattern *pattern, const AstPath *written,
                           TemplateArguments arguments, TemplateArguments *deduced);

/* Larger for a pattern that fits fewer types. */
uint32_t deduce_specificity(const Pattern *pattern, const AstPath *written);

/* ---- stmt.c ---- */

Stmt *stmt_create(Checker *c, StmtKind kind, Location location);
Stmt *check_statements(Checker *c, const AstStmt *list);

/* ---- flow.c ---- */

void flow_check(Checker *c, const Function *function);

/* ---- reach.c ---- */

/* Follows the calls from the entry points: finds recursion, missing definitions, effects and the variables in use. */
void reach_program(Checker *c);

/* ---- entry.c ---- */

void entry_find_all(Checker *c);

/* ---- sema.c ---- */

/* Any declaration but a field. In a function, appends statements at `tail`. */
Stmt **check_declaration(Checker *c, const AstDecl *decl, Stmt **tail);

#endif
