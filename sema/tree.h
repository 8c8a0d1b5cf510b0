/* The checked tree: expressions and statements with their meaning decided and every conversion explicit. */
#ifndef HLSLC_SEMA_TREE_H
#define HLSLC_SEMA_TREE_H

#include "sema/program.h"

/* The comments name the operands. */
typedef enum ExprKind {
    EXPR_ERROR,
    EXPR_CONSTANT,       /* a scalar or enumerator: `integer` or `real` */
    EXPR_STRING,         /* `string` */
    EXPR_VARIABLE,       /* `variable` */
    EXPR_FIELD,          /* struct: `field`, which may be a base */
    EXPR_SWIZZLE,        /* number: `components`, each a row times 4 plus a column */
    EXPR_INDEX,          /* array, patch, matrix or vector; a 32-bit index */
    EXPR_ELEMENT,        /* texture or buffer; coordinate; perhaps a level or sample */
    EXPR_CONTENTS,       /* ConstantBuffer<T> as its T, or the reverse */
    EXPR_HEAP,           /* index into the descriptor heap of this type */
    EXPR_CONVERT,        /* number */
    EXPR_CONSTRUCT,      /* anything, whose leaves become the result's leaves in order; extra ones are dropped */
    EXPR_FILL,           /* scalar, which becomes every leaf of an array or struct */
    EXPR_UNARY,          /* number of the result's type */
    EXPR_BINARY,         /* two numbers of one type; both are evaluated, also for && and || */
    EXPR_LOGICAL,        /* two bools; the second is evaluated only if it decides */
    EXPR_CONDITIONAL,    /* bool; the two values, of which one is evaluated */
    EXPR_SELECT,         /* bool, or bools of the values' shape; the two values, both evaluated */
    EXPR_COMMA,          /* first; second */
    EXPR_ASSIGN,         /* place; value. With an operator, the operation has the value's type */
    EXPR_INCREMENT,      /* place */
    EXPR_CALL,           /* the arguments of `function`, a method's object first */
    EXPR_INTRINSIC,      /* the arguments of row `intrinsic`, a method's object first */
    EXPR_DEREFERENCE,    /* pointer */
    EXPR_POINTER_CAST,   /* pointer or uint64_t, to either */
    EXPR_INSTRUCTION,    /* the operands of `function`, which has vk::ext_instruction; a literal is an EXPR_CONSTANT */
    EXPR_EXECUTION_MODE, /* the mode and its operands, all constants; `attributes` has what it needs */
    EXPR_REFERENCE       /* place, as an argument for a parameter of this type that is not plain `in` */
} ExprKind;

enum {
    EXPR_IS_PLACE = 1 << 0,
    EXPR_IS_READ_ONLY = 1 << 1,
    EXPR_PLACE_FLAGS = EXPR_IS_PLACE | EXPR_IS_READ_ONLY,
    EXPR_BY_MEMBERS = 1 << 2, /* a cast, for which the bit fields of one word are a single leaf */
    EXPR_IS_COHERENT = 1 << 3,
    EXPR_IS_SAMPLER_HEAP = 1 << 4,
    EXPR_TAKES_IDS = 1 << 4, /* of an execution mode */
    EXPR_COPIES_IN = 1 << 5, /* of a reference; with neither flag, the callee works on the place itself */
    EXPR_COPIES_OUT = 1 << 6,
    EXPR_HAS_EFFECTS = 1 << 7 /* it, or an operand, may write something */
};

struct Expr {
    uint8_t kind; /* ExprKind */
    uint8_t op;   /* Operator */
    uint8_t flags;
    uint32_t count;
    Location location;
    const Type *type;
    union {
        uint64_t integer;
        double real;
        Name *string;
        Variable *variable;
        const Field *field;
        uint8_t components[4];
        Function *function;
        uint32_t intrinsic;
        const Attribute *attributes;
    };
    Expr *operands[];
};

typedef enum StmtKind {
    STMT_BLOCK,      /* body */
    STMT_EXPRESSION, /* value */
    STMT_VARIABLE,   /* variable */
    STMT_IF,         /* if (value) body else other */
    STMT_LOOP,       /* for (; value; step) body, where `other` runs before each test and each part may be NULL */
    STMT_DO,         /* do body while (value) */
    STMT_SWITCH,     /* switch (value) body, with labels in blocks of any depth; `other` lists the variables that
                        a label can jump past */
    STMT_CASE,       /* value is a constant, or NULL for `default` */
    STMT_BREAK,
    STMT_CONTINUE,
    STMT_DISCARD,
    STMT_RETURN /* value */
} StmtKind;

typedef enum Hint { HINT_NONE, HINT_UNROLL, HINT_KEEP_LOOP, HINT_FLATTEN, HINT_BRANCH } Hint;

/* `body` and `other` are lists. */
struct Stmt {
    Stmt *next;
    uint8_t kind;       /* StmtKind */
    uint8_t hint;       /* Hint */
    bool is_exhaustive; /* a switch with a case for every value that its selector should have */
    Location location;
    Expr *value;
    Stmt *body, *other;
    union {
        Expr *step;
        Variable *variable;
    };
};

/* The variable that a place is part of, or NULL if it is a temporary or lies inside a texture or buffer. */
Variable *expr_root(const Expr *place);

Scalar scalar_unary(Operator op, Scalar value, const Type *type);

/* False for a division by zero. */
bool scalar_binary(Operator op, Scalar left, Scalar right, const Type *type, Scalar *result);

static inline bool operator_compares(Operator op)
{
    return op == OPERATOR_LESS || op == OPERATOR_GREATER || op == OPERATOR_LESS_EQUAL || op == OPERATOR_GREATER_EQUAL ||
           op == OPERATOR_EQUAL || op == OPERATOR_NOT_EQUAL;
}

static inline bool operator_is_postfix(Operator op)
{
    return op == OPERATOR_POST_INCREMENT || op == OPERATOR_POST_DECREMENT;
}

#endif
