/* The state of checking, and its diagnostics. resolve.h, expressions.h, declarations.h and template.h build on it. */
#ifndef HLSLC_SEMA_CHECKER_H
#define HLSLC_SEMA_CHECKER_H

#include "sema/sema.h"
#include "sema/symbols.h"
#include "sema/tree.h"
#include "support/diagnostics.h"

enum {
    LIMIT_TEMPLATE_DEPTH = 256,
    LIMIT_TEMPLATE_INSTANCES = 200000,
    LIMIT_OVERLOADS = 4096,
    LIMIT_TYPE_DEPTH = 128,
    LIMIT_TYPE_LEAVES = 1 << 26,
    LIMIT_STRUCT_MEMBERS = 16383, /* SPIR-V's */
    LIMIT_PARAMETERS = 255        /* SPIR-V's */
};

typedef struct FunctionFacts {
    const AstDecl *decl; /* the definition, once there is one */
    Scope *scope;        /* in which that was written */
    Scope *first_scope;  /* of its first declaration, which has the default arguments */
    Record *record;
    const Template *template;
    const struct Instantiation *instantiation;
    bool is_lazy;    /* part of a template, and so checked only when it is called */
    bool is_pattern; /* see Position */
    bool is_const_method, is_specialized;
} FunctionFacts;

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
    bool is_damaged; /* by a syntax error, or by the lack of a template's arguments */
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
    const struct Instantiation *instantiation;
    bool *failed; /* while a template's signature is tried, errors only set this */
    bool is_lazy;
    bool uses_defaults;  /* of specialization constants, in constant expressions */
    bool is_unevaluated; /* in `sizeof` or `__decltype`, where nothing is called or written */
    bool is_pattern;     /* in a template with no arguments, where all that depends on them has the error type */
} Position;

typedef ARRAY(Function *) Functions;

/* A use of a static member of a template's instance, whose definition has not been met. */
typedef struct MemberUse {
    const Symbol *member;
    Location location;
} MemberUse;

/* sema_continue gives a checker its own copy of each array and map here, and of those in what they point to. */
struct Checker {
    Context *context;
    Arena *arena;
    const Options *options;
    Program *program;
    Types *types;
    Position at;
    Symbols *symbols;
    WordMap instances;                /* by template and arguments */
    WordMap explicit_specializations; /* likewise */
    WordMap labels;                   /* by switch and value */
    WordMap intrinsic_matches;        /* by first row and argument types */
    WordMap builtin_templates;
    WordMap builtin_variables; /* the first declaration of each SPIR-V built-in, by its number */
    Words key;
    uint32_t section;        /* of diagnostics */
    uint32_t dependent_uses; /* counts the uses of names whose meaning depends on a template's arguments */
    ARRAY(const struct Pattern *) patterns; /* of the templates that no other template holds */
    ARRAY(const struct Forms *) forms;      /* by Pattern.id; NULL until they are needed */
    ARRAY(MemberUse) undefined_members;
    uint32_t next_id, instance_count;
    uint32_t open_structs;
    Functions methods; /* whose bodies wait for the outermost struct to close */
    Functions instances_to_check;
    Functions definitions;           /* at namespace scope */
    struct Interpreter *interpreter; /* of constexpr functions; NULL until one is called in a constant expression */
    uint64_t interpreted_steps;      /* in all its runs */
    Expr *error;
};

static inline const Type *scalar_type(Checker *c, ScalarKind kind)
{
    return type_numeric(c->types, kind, 0, 0);
}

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

#endif
