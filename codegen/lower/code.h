/* What the files that lower functions, statements and expressions share. */
#ifndef HLSLC_CODEGEN_LOWER_CODE_H
#define HLSLC_CODEGEN_LOWER_CODE_H

#include "codegen/lower/interface/interface.h"
#include "sema/tree.h"

/* Where a value lives. Its indices have been evaluated, once, and it can be loaded and stored any number of times. */
typedef enum PlaceKind {
    PLACE_UNSET,
    PLACE_VALUE,   /* nowhere: `value` */
    PLACE_POINTER, /* behind the pointer `value` */
    PLACE_PART,    /* in a variable that interface/ manages */
    PLACE_TEXEL,   /* in the image `parent`, at the coordinate `value` and the level or sample `level` */
    PLACE_MEMBER,  /* member `value` of `parent`, which has no address */
    PLACE_SWIZZLE, /* `components` of `parent` */
    PLACE_BITS     /* the bit field `field` in the word `parent` */
} PlaceKind;

typedef struct Place {
    uint8_t kind; /* PlaceKind */
    bool is_precise;
    IrValue value;
    const Type *type;
    union {
        const struct Place *parent;
        const Part *part;
    };
    union {
        IrValue level;
        uint8_t components[4];
        const Field *field;
    };
} Place;

/* A function as it is called with one way of passing its arguments. */
typedef struct Instance {
    const Function *function;
    const Passed *arguments;
    IrValue value;
} Instance;

typedef struct Code {
    Place *globals;  /* by variable index */
    IrValue *guards; /* by variable index: whether a static local has been initialized */
    Place *locals;   /* of the function being lowered */
    const Function *function;
    IrValue task_payload;             /* of the entry point, which can have only one */
    const Variable *payload_variable; /* the groupshared variable that it is, if any */
    WordMap instances, pair_types, matrix_holders;
    WordMap constant_copies; /* by variable index; see debug.c */
    ARRAY(Instance) pending;
    Words key;
} Code;

#define EMIT(l, op, type, ...) ir_emit((l)->builder, op, type, IR_LIST(__VA_ARGS__))
#define GLSL(l, op, type, ...) ir_glsl((l)->builder, op, type, IR_LIST(__VA_ARGS__))

/* Gives RelaxedPrecision to the instructions that follow, or takes it away. Returns the builder's flags as they were.
 */
static inline uint32_t lower_relax(Lowering *l, bool is_relaxed)
{
    uint32_t flags = l->builder->flags;
    l->builder->flags = (flags & ~(uint32_t)IR_RELAXED) | (is_relaxed ? IR_RELAXED : 0);
    return flags;
}

/* ---- numeric.c ---- */

/* A matrix that is neither one row nor one column, and so is not a SPIR-V vector. */
static inline bool is_grid(const Type *type)
{
    return type->rows > 1 && type->columns > 1;
}

static inline const Type *numeric(Lowering *l, ScalarKind kind, unsigned count)
{
    return type_numeric(l->program->types, kind, 0, count > 1 ? count : 0);
}

static inline const Type *reshaped(Lowering *l, const Type *shape, ScalarKind kind)
{
    return type_with_scalar(l->program->types, shape, kind);
}

static inline const Type *row_type(Lowering *l, const Type *matrix)
{
    return numeric(l, matrix->scalar, matrix->columns);
}

/* The number in every component. */
IrValue numeric_constant(Lowering *l, const Type *type, double value);
IrValue numeric_bits(Lowering *l, const Type *type, uint64_t bits);

/* Components are counted row by row. */
IrValue numeric_component(Lowering *l, IrValue value, const Type *type, unsigned index);
IrValue numeric_build(Lowering *l, const Type *type, const IrValue *components);
IrValue numeric_splat(Lowering *l, IrValue scalar, const Type *type);
IrValue numeric_bitcast(Lowering *l, IrValue value, const Type *to);

/* ---- operator.c ---- */

IrValue operator_unary(Lowering *l, Operator op, const Type *type, IrValue operand);

/* `type` is the operands'. */
IrValue operator_binary(Lowering *l, Operator op, const Type *type, IrValue left, IrValue right);
IrValue operator_select(Lowering *l, const Type *condition_type, const Type *type, const IrValue operands[3]);

/* Multiplies by a scalar of the components' type. */
IrValue operator_scale(Lowering *l, const Type *type, IrValue value, IrValue factor);
SpvOp operator_opcode(Operator op, ScalarKind kind);

/* ---- place.c ---- */

static inline Place place_of_value(const Type *type, IrValue value)
{
    return (Place){.kind = PLACE_VALUE, .type = type, .value = value};
}

static inline Place place_of_pointer(const Type *type, IrValue pointer)
{
    return (Place){.kind = PLACE_POINTER, .type = type, .value = pointer};
}

Place place_of_managed(Lowering *l, const Variable *variable);
Place place_field(Lowering *l, Place whole, const Field *field);
Place place_index(Lowering *l, Place whole, IrValue index, const Type *element);
Place place_swizzle(Lowering *l, Place whole, const uint8_t components[4], const Type *type);
Place place_texel(Lowering *l, Place image, IrValue coordinate, IrValue level);
IrValue place_load(Lowering *l, const Place *place);
void place_store(Lowering *l, const Place *place, IrValue value);

/* A pointer to a new local that holds the value. */
IrValue place_spill(Lowering *l, IrValue value, const char *name);

/* The type of the word that a bit field lies in. */
const Type *bits_word_type(const Field *field);

/* The type of a field's value. */
static inline const Type *field_value_type(Lowering *l, const Field *field)
{
    return field->is_bool ? numeric(l, SCALAR_BOOL, 1) : field->declared.type;
}

IrValue bits_extract(Lowering *l, IrValue word, const Field *field);
IrValue bits_insert(Lowering *l, IrValue word, const Field *field, IrValue value);

/* ---- variable.c ---- */

Place variable_place(Lowering *l, const Variable *variable);
void variable_declare_local(Lowering *l, const Variable *variable);

/* Gives a local its memory ahead of its declaration. */
void variable_hoist(Lowering *l, const Variable *variable);

/* Marks the arithmetic that computes the value. */
IrValue value_precise(Lowering *l, IrValue value);

/* ---- debug.c ---- */

/* Each does nothing unless the flags ask for it. */
void debug_describe_local(Lowering *l, const Variable *variable);
void debug_describe_parameters(Lowering *l, const Function *function);
void debug_copy_constant(Lowering *l, const Variable *variable, const char *name, IrValue value);
void debug_mark_step(Lowering *l);

/* ---- aggregate.c ---- */

typedef struct Piece {
    IrValue value;
    const Type *type;
} Piece;

/* Pours the pieces' leaves into a value of `type`. `by_members` takes the bit fields of a word as one leaf. */
IrValue aggregate_build(Lowering *l, const Type *type, const Piece *pieces, uint32_t count, bool by_members);
IrValue aggregate_fill(Lowering *l, const Type *type, Piece scalar);
IrValue aggregate_constant(Lowering *l, const Type *type, const Scalar *leaves);
IrValue aggregate_construct(Lowering *l, const Type *type, const IrValue *members, uint32_t count);

/* ---- expr.c ---- */

IrValue lower_value(Lowering *l, const Expr *expr);

/* Takes any expression and loads nothing, so it also serves to evaluate one for its effects alone. */
Place lower_place(Lowering *l, const Expr *expr);

/* Converts an argument on its way into or out of a parameter. */
IrValue lower_convert_argument(Lowering *l, IrValue value, const Type *from, const Type *to);

/* ---- vulkan.c ---- */

Place lower_dereference(Lowering *l, const Expr *expr);
IrValue lower_pointer_cast(Lowering *l, IrValue value, const Type *to);
IrValue lower_instruction(Lowering *l, const Expr *call);
void lower_execution_mode(Lowering *l, const Expr *expr);

/* A pointer to the place itself, or else to a copy of its value. */
IrValue lower_address(Lowering *l, const Place *place, bool *is_copy);

/* ---- chain.c ---- */

/* Ifs of which each is all that the one before does otherwise. */
typedef struct Chain {
    uint32_t depth;     /* of the ifs that are open */
    IrValue is_pending; /* a variable, in a long chain: no arm has been taken */
} Chain;

Chain chain_begin(Lowering *l, uint32_t length);
void chain_if(Lowering *l, Chain *chain, IrValue condition, SpvSelectionControlMask control);
void chain_else(Lowering *l, Chain *chain);
void chain_end(Lowering *l, Chain *chain);

/* ---- call.c, stmt.c, and the intrinsics ---- */

/* A ray query cannot be copied, so a function returns a pointer to it, which inlining resolves. */
const IrType *lower_result_type(Lowering *l, const Function *function);
IrValue lower_call(Lowering *l, const Expr *call);
void lower_statements(Lowering *l, const Stmt *list);
void lower_discard(Lowering *l);
IrValue lower_intrinsic(Lowering *l, const Expr *expr);

IrValue texel_load(Lowering *l, const Place *texel);
void texel_store(Lowering *l, const Place *texel, IrValue value);
IrValue buffer_block(Lowering *l, const Place *buffer);
Place buffer_element(Lowering *l, const Place *buffer, IrValue index);

enum { GROUP_STAGES = 1u << STAGE_COMPUTE | 1u << STAGE_MESH | 1u << STAGE_AMPLIFICATION };

/* The complaint about `what`, or NULL if the current stage is among `stages`, which has a bit for each. */
const char *lower_stage_problem(Lowering *l, uint32_t stages, const char *what);

/* For an operation with effects. If the stage lacks it, that is an error unless the passes remove this code. */
bool lower_require_stage(Lowering *l, uint32_t stages, const char *what);

#define LOWER_ERROR(l, ...) diag_error((l)->context, (l)->builder->location, __VA_ARGS__)

#endif
