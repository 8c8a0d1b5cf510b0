/* Code as a flat list of steps, which is what the parser's short cut reads first. Steps take far less memory than a
 * tree, and most functions never need the tree (see sema/skim/).
 *
 * A step comes after the expressions that it takes, of which there are `count`. */
#ifndef HLSLC_FRONTEND_STEPS_H
#define HLSLC_FRONTEND_STEPS_H

#include "frontend/ast.h"
#include "frontend/token.h"

typedef enum StepKind {
    /* Expressions, in which `op` is an Operator or a literal's flags. */
    STEP_BAD = AST_BAD_EXPR,
    STEP_INTEGER = AST_INTEGER,
    STEP_FLOAT = AST_FLOAT,
    STEP_BOOL = AST_BOOL,
    STEP_NAME = AST_NAME,
    STEP_UNARY = AST_UNARY,
    STEP_BINARY = AST_BINARY,
    STEP_ASSIGN = AST_ASSIGN,
    STEP_CONDITIONAL = AST_CONDITIONAL,
    STEP_CALL = AST_CALL, /* name(...) */
    STEP_INDEX = AST_INDEX,
    STEP_MEMBER = AST_MEMBER,
    STEP_CAST = AST_CAST,           /* to the type that the step before it names */
    STEP_CONSTRUCT = AST_CONSTRUCT, /* name(...); as in each step that names a type, `op` has the token's flags */
    STEP_LIST = AST_LIST,           /* takes `integer` expressions */
    STEP_STAND_IN = AST_STAND_IN,
    STEP_METHOD, /* object.name(...), where the object counts */
    STEP_CAST_TYPE,

    /* A declaration is [MODIFIERS] TYPE, and then for each variable DIMENSION... DECLARATOR [INITIALIZER]. */
    STEP_MODIFIERS,
    STEP_TYPE, /* `count` template arguments follow it, each a literal or a STEP_TYPE */
    STEP_DIMENSION,
    STEP_DECLARATOR,
    STEP_INITIALIZER,

    /* `op` is the statement's AstStmtKind. A list of statements up to a STEP_END follows a block, `if`, `while` and
     * `switch`. A `for` goes on with the list that starts it, a STEP_LOOP and the list of its body. */
    STEP_STATEMENT,
    STEP_ATTRIBUTE, /* of the next statement or declaration */
    STEP_LOOP,      /* takes the condition if `op` is set, and then any increment */
    STEP_END        /* with `op` set, the list of an `else` follows */
} StepKind;

typedef struct Step {
    uint8_t kind; /* StepKind */
    uint8_t op;
    uint8_t count;
    uint8_t level; /* the reader's own */
    Location location;
    union {
        Name *name;
        uint64_t integer; /* also modifiers */
        double real;
    };
} Step;

/* The statements of a function's body, with a STEP_END after them. */
typedef struct Steps {
    uint32_t count;
    Location start; /* of the opening brace */
    Step items[];
} Steps;

static inline Step step_of(StepKind kind, uint8_t op, Token name)
{
    return (Step){(uint8_t)kind, op, .location = name.location, .name = name.name};
}

static inline bool step_opens_list(const Step *statement)
{
    return (1u << AST_BLOCK | 1u << AST_IF | 1u << AST_WHILE | 1u << AST_FOR | 1u << AST_SWITCH) >> statement->op & 1;
}

/* The `#pragma pack_matrix` among a token's flags. */
static inline Modifiers modifiers_of_token(uint8_t flags)
{
    _Static_assert(MODIFIER_PRAGMA_COLUMN_MAJOR / MODIFIER_PRAGMA_ROW_MAJOR ==
                       TOKEN_FLAG_COLUMN_MAJOR / TOKEN_FLAG_ROW_MAJOR,
                   "one product converts both");
    return (flags & (TOKEN_FLAG_ROW_MAJOR | TOKEN_FLAG_COLUMN_MAJOR)) *
           (MODIFIER_PRAGMA_ROW_MAJOR / TOKEN_FLAG_ROW_MAJOR);
}

/* ---- The nodes for one step, which the grammar's actions also build ---- */

typedef struct TreeMemory {
    Arena *arena;
    Scratch *scratch;
} TreeMemory;

/* Makes a node of `size` bytes together with the path that is just the step's name. */
static inline void *step_new_named(TreeMemory memory, size_t size, const Step *step, AstPath **path)
{
    char *node = scratch_alloc(memory.arena, memory.scratch, size + sizeof(AstPath));
    *path = (AstPath *)(node + size);
    (*path)->name = step->name;
    (*path)->location = step->location;
    return node;
}

static inline AstType *step_new_type(TreeMemory memory, const Step *step)
{
    AstPath *path = NULL;
    AstType *type = step_new_named(memory, sizeof *type, step, &path);
    type->path = path;
    type->location = step->location;
    type->modifiers = modifiers_of_token(step->op);
    return type;
}

static inline AstExpr *step_new_expr(TreeMemory memory, uint8_t kind, const Step *step)
{
    AstExpr *expr = scratch_alloc(memory.arena, memory.scratch, sizeof *expr);
    expr->kind = kind;
    expr->location = step->location;
    return expr;
}

/* An AST_NAME, or with an `object` an AST_MEMBER. */
static inline AstExpr *step_new_word(TreeMemory memory, const Step *step, AstExpr *object)
{
    AstPath *path = NULL;
    AstExpr *word = step_new_named(memory, sizeof *word, step, &path);
    word->kind = object ? AST_MEMBER : AST_NAME;
    word->location = step->location;
    word->left = object;
    word->path = path;
    return word;
}

static inline AstExpr *step_new_literal(TreeMemory memory, const Step *step)
{
    AstExpr *literal = step_new_expr(memory, step->kind, step);
    literal->flags = step->op;
    literal->integer = step->integer;
    return literal;
}

/* ---- Each builds in `scratch` the tree that the grammar would ---- */

/* Takes the steps of one expression, with a STEP_END after them. */
AstExpr *steps_to_expr(Arena *arena, Scratch *scratch, const Step *steps);

/* Takes a STEP_TYPE, or the STEP_MODIFIERS before one. */
AstType *steps_to_type(Arena *arena, Scratch *scratch, const Step *steps);

/* Takes a list with its STEP_END. */
AstStmt *steps_to_statements(Arena *arena, Scratch *scratch, const Step *steps);

#endif
