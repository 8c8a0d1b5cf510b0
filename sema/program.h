/* A checked program: its variables, functions and entry points. sema/tree.h has their expressions and statements. */
#ifndef HLSLC_SEMA_PROGRAM_H
#define HLSLC_SEMA_PROGRAM_H

#include "sema/type.h"

typedef struct Stmt Stmt;
typedef struct Variable Variable;
typedef struct Function Function;

/* One number of a constant. */
typedef struct Scalar {
    ScalarKind kind;
    union {
        uint64_t integer; /* extended to 64 bits as its sign requires; 0 or 1 for bool */
        double real;      /* rounded to its type's width */
    };
} Scalar;

/* To the components of a numeric type. */
Scalar scalar_convert(Scalar value, const Type *to);

typedef enum Storage {
    STORAGE_LOCAL,
    STORAGE_PARAMETER,
    STORAGE_STATIC, /* static globals, members and locals */
    STORAGE_GROUPSHARED,
    STORAGE_BUILTIN, /* a static variable with vk::ext_builtin_input or vk::ext_builtin_output */
    STORAGE_CLASSED, /* with vk::ext_storage_class, other than a descriptor's */
    STORAGE_SPEC_CONSTANT,
    STORAGE_UNIFORM, /* what the host supplies: resources, push constants, and the members of cbuffers and $Globals */
    STORAGE_BUFFER   /* a cbuffer or tbuffer block itself, which no expression names */
} Storage;

/* Whether each call of a function has its own. */
static inline bool storage_is_automatic(Storage storage)
{
    return storage == STORAGE_LOCAL || storage == STORAGE_PARAMETER;
}

static inline bool storage_is_from_host(Storage storage)
{
    return storage == STORAGE_SPEC_CONSTANT || storage == STORAGE_UNIFORM || storage == STORAGE_BUFFER;
}

typedef ARRAY(Variable *) Variables;

struct Variable {
    Declared declared;
    Storage storage;
    uint32_t id;    /* dense among all variables, for Program.marks */
    uint32_t index; /* dense among its function's parameters and locals, or else among the program's other variables */
    const char *qualifier;           /* the enclosing namespaces and structs, as "a::b::", or "" */
    Expr *initializer;               /* converted to the variable's type; of a parameter, its default argument */
    const AstExpr *default_argument; /* of a template's parameter: checked by the first call that needs it */
    const Scalar *value;             /* the leaves of a constant that is known at compile time */

    Variable *buffer;  /* the block that declares this uniform, or NULL */
    Variables members; /* of a block: its uniforms, resources too */
    bool is_texture_buffer;

    bool is_const;
    bool is_local_static; /* declared in a function */
    bool is_hoisted;      /* a case label can jump past its declaration */
    bool is_specialized;  /* a static constant that is computed from specialization constants */
    bool is_dependent;    /* its type or value depends on a template's arguments */
    bool is_undefined;    /* a static member of a template's instance, whose definition has not been found */
};

/* What later code may find out about a variable. */
typedef enum VariableMark {
    VARIABLE_WRITTEN = 1 << 0,      /* after its initialization, whole or in part */
    VARIABLE_TASK_PAYLOAD = 1 << 1, /* passed to DispatchMesh */
    VARIABLE_REACHED = 1 << 2       /* named in code that an entry point reaches */
} VariableMark;

/* What a call may do, its own calls included. */
enum {
    EFFECT_WRITES_STATIC = 1 << 0,
    EFFECT_WRITES_SHARED = 1 << 1 /* groupshared memory or a resource, or waits for other threads to */
};

struct Function {
    Declared declared; /* the result, with the function's name, attributes and location */
    const char *qualifier;
    Variable **parameters; /* a method's object comes first */
    uint32_t parameter_count;
    uint32_t index; /* dense */
    bool has_object;
    struct FunctionFacts *facts; /* sema's */
};

/* What is found out about a function after its declaration, which for a template's may be long after. */
typedef struct Definition {
    Stmt *body;
    Location end;            /* 0 until the whole body is checked */
    uint32_t variable_count; /* parameters and locals */
    uint8_t effects;
    bool is_queued; /* sema's */
} Definition;

typedef struct EntryPoint {
    const Function *function;
    Stage stage;
    const Function *patch_constant_function; /* of a hull shader */
} EntryPoint;

/* Declarations may be shared with other compilations, so all that depends on later code is in the tables here. */
typedef struct Program {
    /* Every uniform, block and specialization constant, used or not, in order; a block precedes its members. */
    Variables uniforms;
    Variables statics; /* the globals among them in order of initialization */
    ARRAY(EntryPoint) entry_points;
    ARRAY(const Function *) exports;
    uint32_t variable_count;
    ARRAY(uint8_t) marks;          /* by Variable.id */
    ARRAY(Definition) definitions; /* by Function.index */
    struct Types *types;
} Program;

static inline bool variable_is(const Program *program, const Variable *variable, VariableMark mark)
{
    return program->marks.items[variable->id] & mark;
}

static inline void variable_mark(Program *program, const Variable *variable, VariableMark mark)
{
    program->marks.items[variable->id] |= (uint8_t)mark;
}

/* The address is good until another function is declared. */
static inline Definition *function_definition(const Program *program, const Function *function)
{
    return &program->definitions.items[function->index];
}

/* How many types there are now; the functions below may add to them. */
uint32_t program_type_count(const Program *program);

/* A scalar when both sizes are 0, and a vector of `columns` when `rows` is 0. */
const Type *type_numeric(struct Types *types, ScalarKind scalar, unsigned rows, unsigned columns);

/* The numeric type's shape with other components. */
const Type *type_with_scalar(struct Types *types, const Type *shape, ScalarKind scalar);

const Type *type_array(struct Types *types, const Type *element, uint32_t length);

#endif
