/* The syntax tree: what was written, with no meaning attached. Lists are linked through `next`, in source order.
 * Sema only reads it, and may read a template's tree many times. */
#ifndef HLSLC_FRONTEND_AST_H
#define HLSLC_FRONTEND_AST_H

#include "support/context.h"

typedef struct AstExpr AstExpr;
typedef struct AstStmt AstStmt;
typedef struct AstDecl AstDecl;
typedef struct AstType AstType;

/* ---- Names and types ---- */

/* A template argument; exactly one of `type` and `value` is set. */
typedef struct AstArgument {
    struct AstArgument *next;
    AstType *type;
    AstExpr *value;
} AstArgument;

/* One segment of `A::B<int>::c`. An operator's name is spelled without spaces: "operator+", "operator[]",
 * "operator()". Built-in types (`float4`, `void`, `vector`, `Texture2D`) and `auto` are ordinary names. */
typedef struct AstPath {
    struct AstPath *next;
    Name *name;
    AstArgument *arguments;
    Location location;
    bool has_arguments; /* also for `<>` */
    bool from_global;   /* on the first segment: a leading `::` */
} AstPath;

typedef uint64_t Modifiers;

#define MODIFIER_CONST (1ull << 0)
#define MODIFIER_STATIC (1ull << 1)
#define MODIFIER_EXTERN (1ull << 2)
#define MODIFIER_UNIFORM (1ull << 3)
#define MODIFIER_GROUPSHARED (1ull << 4)
#define MODIFIER_SHARED (1ull << 5)
#define MODIFIER_VOLATILE (1ull << 6)
#define MODIFIER_PRECISE (1ull << 7)
#define MODIFIER_INLINE (1ull << 8)
#define MODIFIER_EXPORT (1ull << 9)
#define MODIFIER_IN (1ull << 10) /* `inout` sets both */
#define MODIFIER_OUT (1ull << 11)
#define MODIFIER_ROW_MAJOR (1ull << 12)
#define MODIFIER_COLUMN_MAJOR (1ull << 13)
#define MODIFIER_SNORM (1ull << 14)
#define MODIFIER_UNORM (1ull << 15)
#define MODIFIER_UNSIGNED (1ull << 16) /* a lone `unsigned` gets the path `int` */
#define MODIFIER_GLOBALLYCOHERENT (1ull << 17)
#define MODIFIER_REORDERCOHERENT (1ull << 18)
#define MODIFIER_LINEAR (1ull << 19)
#define MODIFIER_CENTROID (1ull << 20)
#define MODIFIER_NOINTERPOLATION (1ull << 21)
#define MODIFIER_NOPERSPECTIVE (1ull << 22)
#define MODIFIER_SAMPLE (1ull << 23)
#define MODIFIER_CENTER (1ull << 24)
#define MODIFIER_POINT (1ull << 25)
#define MODIFIER_LINE (1ull << 26)
#define MODIFIER_TRIANGLE (1ull << 27)
#define MODIFIER_LINEADJ (1ull << 28)
#define MODIFIER_TRIANGLEADJ (1ull << 29)
#define MODIFIER_VERTICES (1ull << 30)
#define MODIFIER_INDICES (1ull << 31)
#define MODIFIER_PRIMITIVES (1ull << 32)
#define MODIFIER_PAYLOAD (1ull << 33)
#define MODIFIER_TYPEDEF (1ull << 34)
#define MODIFIER_PRAGMA_ROW_MAJOR (1ull << 35) /* the `#pragma pack_matrix` in force where the type was written */
#define MODIFIER_PRAGMA_COLUMN_MAJOR (1ull << 36)
#define MODIFIER_CONSTEXPR (1ull << 37)

/* These are never written: sema adds them from what a type's name stands for. */
#define MODIFIER_REFERENCE (1ull << 38)         /* `__decltype` of a place */
#define MODIFIER_ORDER_BY_ARGUMENT (1ull << 39) /* a matrix's orientation came with a template's argument */

/* `[length]`; the list runs from the outermost dimension. */
typedef struct AstDimension {
    struct AstDimension *next;
    AstExpr *length; /* NULL for `[]` */
    Location location;
} AstDimension;

/* Modifiers and a type specifier. Exactly one of `path`, `definition` and `type_of` is set. */
struct AstType {
    Modifiers modifiers;      /* written before or after the specifier */
    AstPath *path;            /* also for `struct S` and `typename T::U` that only refer to a type */
    AstDecl *definition;      /* a struct or enum that is defined, or forward declared (`struct S;`), in place */
    AstExpr *type_of;         /* decltype(...) */
    AstDimension *dimensions; /* only where no declarator follows: casts, sizeof, template arguments, aliases */
    Location location;
};

/* `[name(arguments)]` or `[[scope::name(arguments)]]`. A bare word among the arguments is an AST_NAME. */
typedef struct AstAttribute {
    struct AstAttribute *next;
    Name *scope; /* or NULL */
    Name *name;
    AstExpr *arguments;
    Location location;
} AstAttribute;

/* ---- Expressions ---- */

typedef enum Operator {
    OPERATOR_NONE,
    OPERATOR_ADD,
    OPERATOR_SUBTRACT,
    OPERATOR_MULTIPLY,
    OPERATOR_DIVIDE,
    OPERATOR_REMAINDER,
    OPERATOR_SHIFT_LEFT,
    OPERATOR_SHIFT_RIGHT,
    OPERATOR_BIT_AND,
    OPERATOR_BIT_OR,
    OPERATOR_BIT_XOR,
    OPERATOR_LESS,
    OPERATOR_GREATER,
    OPERATOR_LESS_EQUAL,
    OPERATOR_GREATER_EQUAL,
    OPERATOR_EQUAL,
    OPERATOR_NOT_EQUAL,
    OPERATOR_AND,
    OPERATOR_OR,
    OPERATOR_COMMA,
    OPERATOR_PLUS,
    OPERATOR_NEGATE,
    OPERATOR_NOT,
    OPERATOR_COMPLEMENT,
    OPERATOR_PRE_INCREMENT,
    OPERATOR_PRE_DECREMENT,
    OPERATOR_POST_INCREMENT,
    OPERATOR_POST_DECREMENT,
    OPERATOR_COUNT
} Operator;

typedef enum AstExprKind {
    AST_BAD_EXPR, /* already reported */
    AST_INTEGER,  /* integer, with LITERAL_* flags; also a character literal, flagged LITERAL_CHARACTER */
    AST_FLOAT,    /* real, with LITERAL_* flags */
    AST_BOOL,     /* integer */
    AST_STRING,   /* string: escapes resolved, neighbours joined */
    AST_NAME,     /* path */
    AST_THIS,
    AST_UNARY,       /* op left */
    AST_BINARY,      /* left op right */
    AST_ASSIGN,      /* left op= right; OPERATOR_NONE for `=` */
    AST_CONDITIONAL, /* left ? right : right->next */
    AST_CALL,        /* left(right, ...) */
    AST_INDEX,       /* left[right] */
    AST_MEMBER,      /* left.path: a field, swizzle or method, perhaps `Base::f` or `Load<T>` */
    AST_CAST,        /* (type)left */
    AST_CONSTRUCT,   /* type(right, ...) */
    AST_LIST,        /* {right, ...} */
    AST_SIZEOF       /* sizeof(type), or sizeof left when `type` is NULL */
} AstExprKind;

enum {
    LITERAL_UNSIGNED = 1 << 0,    /* u */
    LITERAL_LONG = 1 << 1,        /* l, also on a float */
    LITERAL_LONG_LONG = 1 << 2,   /* ll */
    LITERAL_FLOAT = 1 << 3,       /* f */
    LITERAL_HALF = 1 << 4,        /* h */
    LITERAL_NOT_DECIMAL = 1 << 5, /* hexadecimal, octal or binary */
    LITERAL_CHARACTER = 1 << 6,
    AST_IN_PARENTHESES = 1 << 7 /* on any expression */
};

struct AstExpr {
    AstExpr *next; /* in a list of arguments or initializers */
    uint8_t kind;  /* AstExprKind */
    uint8_t op;    /* Operator */
    uint8_t flags;
    Location location; /* of the operator, the member's name, or the first token */
    union {
        AstExpr *left;
        uint64_t integer;
        double real;
        Name *string;
    };
    union {
        AstExpr *right;
        AstPath *path;
        AstType *type; /* of AST_CAST and AST_SIZEOF */
    };
};

/* AST_CONSTRUCT is the one expression with both a type and a list. */
typedef struct AstConstruct {
    AstExpr expr;
    AstType *type;
} AstConstruct;

/* ---- Statements ---- */

typedef enum AstStmtKind {
    AST_EMPTY,
    AST_BAD_STMT,    /* skipped after a syntax error */
    AST_BLOCK,       /* { body ... } */
    AST_EXPRESSION,  /* value; */
    AST_DECLARATION, /* declaration */
    AST_IF,          /* if (value) body else other */
    AST_WHILE,       /* while (value) body */
    AST_DO,          /* do body while (value); */
    AST_FOR,         /* for (other value; step) body, where each of the three may be NULL */
    AST_SWITCH,      /* switch (value) body */
    AST_CASE,        /* `case value:` as a statement of its own, followed in its list by what it labels */
    AST_DEFAULT,     /* the same */
    AST_BREAK,
    AST_CONTINUE,
    AST_DISCARD,
    AST_RETURN /* return value; */
} AstStmtKind;

struct AstStmt {
    AstStmt *next;
    AstStmtKind kind;
    Location location;
    AstAttribute *attributes;
    AstExpr *value;
    AstStmt *body, *other;
    union {
        AstExpr *step;
        AstDecl *declaration; /* also `if (int x = f())`, in `while` and `switch` too; then `value` is NULL */
        Location end;         /* of a block: its closing brace */
    };
};

/* ---- Declarations ---- */

typedef enum AstAnnotationKind {
    AST_SEMANTIC,   /* : name */
    AST_REGISTER,   /* : register([profile,] t3[offset], space1) */
    AST_PACK_OFFSET /* : packoffset(c3.y) */
} AstAnnotationKind;

/* What follows a colon. Effect annotations (`<...>`) and payload qualifiers (`: read(...)`) are dropped. */
typedef struct AstAnnotation {
    struct AstAnnotation *next;
    AstAnnotationKind kind;
    Location location;
    Name *name;          /* the semantic as written, or a register's profile (`ps`, `vs_5_0`) or NULL */
    char register_class; /* in lower case; 0 when only a space is given */
    bool has_space;
    uint32_t number, space;
    uint32_t component; /* of a pack offset: 0 to 3 */
} AstAnnotation;

typedef struct AstDeclarator {
    struct AstDeclarator *next;
    AstPath *path; /* NULL for an unnamed parameter or bit field */
    AstDimension *dimensions;
    AstAnnotation *annotations;
    AstExpr *bit_width;
    AstExpr *initializer; /* also a default argument or an enumerator's value; state blocks are dropped */
    Location location;
} AstDeclarator;

/* `typename name = default_type`, `template <...> class name = default_type`, or `type name = default_value`. */
typedef struct AstTemplateParameter {
    struct AstTemplateParameter *next;
    Name *name; /* or NULL */
    AstType *type;
    AstType *default_type;
    AstExpr *default_value;
    Location location;
    bool is_template;
} AstTemplateParameter;

typedef enum AstDeclKind {
    AST_VARIABLES,       /* type declarators; also fields, typedefs, a lone `struct S {};`, and each parameter */
    AST_FUNCTION,        /* type declarators(members) body: one declarator, with the result's semantic and dimensions */
    AST_STRUCT,          /* struct path : bases { members }; `path` is NULL when anonymous; under AstType.definition */
    AST_ENUM,            /* enum path : type { declarators }; under AstType.definition */
    AST_BUFFER,          /* cbuffer declarators { members }: one declarator, with the name and registers */
    AST_NAMESPACE,       /* namespace path { members }: one segment, or NULL when anonymous */
    AST_USING_NAMESPACE, /* using namespace path; */
    AST_USING,           /* using path; */
    AST_ALIAS,           /* using path = type; */
    AST_STATIC_ASSERT,   /* _Static_assert(condition, condition->next); the message is optional */
    AST_TEMPLATE,        /* template <parameters> members: one declaration, perhaps a template again */
    AST_BAD_DECL         /* skipped after a syntax error; `declarators` has the names that it seemed to declare */
} AstDeclKind;

enum {
    AST_HAS_BODY = 1 << 0,       /* a struct or enum with braces */
    AST_CLASS = 1 << 1,          /* `class`, or `enum class` and `enum struct` */
    AST_INTERFACE = 1 << 2,      /* `interface` */
    AST_TEXTURE_BUFFER = 1 << 3, /* `tbuffer` */
    AST_CONST_METHOD = 1 << 4,   /* `const` after the parameters */
    AST_CONVERSION = 1 << 5,     /* `operator T()`: the name is "operator" and `type` is T */
    AST_INSTANTIATION = 1 << 6,  /* on AST_TEMPLATE: `template` with no `<>` */
    AST_MENTIONED = 1 << 7       /* `struct S`, where another declaration is the first to name it */
};

/* Access labels (`public:`), techniques and stray semicolons leave no declaration. `(void)` is no parameters. */
struct AstDecl {
    AstDecl *next;
    AstDeclKind kind;
    uint32_t flags;
    Location location;
    AstAttribute *attributes;
    AstType *type;
    AstDeclarator *declarators;
    AstDecl *members;
    AstPath *path;
    union {
        AstStmt *body;      /* NULL for a prototype */
        AstArgument *bases; /* types */
        AstExpr *condition;
        AstTemplateParameter *parameters;
        AstStmt *fragments; /* for an observer: the expressions and declarations that an AST_BAD_DECL held whole */
    };
};

/* ---- What the parser must know of built-in names ---- */

typedef enum NameClass {
    NAME_VALUE, /* or unknown */
    NAME_TYPE,
    NAME_TYPE_TEMPLATE,  /* the arguments may be left out: `Texture2D t;`, `vector v;` */
    NAME_VALUE_TEMPLATE, /* a function, method or variable that takes `<...>` */
    NAME_NAMESPACE
} NameClass;

typedef enum BuiltinScope { BUILTIN_SCOPE_GLOBAL, BUILTIN_SCOPE_VK, BUILTIN_SCOPE_MEMBER } BuiltinScope;

/* Asked about names that the program has not declared. The global scope has the namespace `vk`. */
typedef NameClass BuiltinClassifier(Context *context, BuiltinScope scope, const Name *name);

#endif
