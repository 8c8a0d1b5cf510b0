/* The IR's types. They mirror SPIR-V's, and all but structs are interned, so they compare by address.
 *
 * A value always has a logical type: one with no layout. Memory may have a laid-out type, which names the logical
 * type of its contents. A load through a pointer to a laid-out type yields that logical type and a store takes it;
 * the back end spells out the conversion, member by member. The two sides always have the same members in the same
 * order, but may differ in kind: a stored bool is a uint, and a stored vector or matrix may be an array.
 * A buffer pointer's value is its address as two words, and only in memory is it a typed pointer.
 */
#ifndef HLSLC_CODEGEN_IR_TYPES_H
#define HLSLC_CODEGEN_IR_TYPES_H

#include "support/context.h"

#include <spirv/unified1/GLSL.std.450.h>
#include <spirv/unified1/spirv.h>

typedef struct IrModule IrModule;
typedef struct IrType IrType;
typedef struct IrRaw IrRaw;

/* An instruction, constant, global or function. Zero is none. */
typedef uint32_t IrValue;

typedef enum IrTypeKind {
    IR_VOID,
    IR_BOOL,
    IR_INT,
    IR_FLOAT,
    IR_VECTOR,
    IR_MATRIX,
    IR_ARRAY,
    IR_RUNTIME_ARRAY,
    IR_STRUCT,
    IR_POINTER,
    IR_IMAGE,
    IR_SAMPLER,
    IR_SAMPLED_IMAGE,
    IR_ACCELERATION_STRUCTURE,
    IR_RAY_QUERY,
    IR_RAW /* see raw.h */
} IrTypeKind;

typedef struct IrImage {
    SpvDim dimension;
    SpvImageFormat format;
    uint8_t depth, arrayed, multisampled, sampled;
} IrImage;

enum {
    IR_MEMBER_HAS_OFFSET = 1 << 0,
    IR_MEMBER_ROW_MAJOR = 1 << 1, /* in SPIR-V's terms; a member with a matrix stride is otherwise ColMajor */
    IR_MEMBER_NON_WRITABLE = 1 << 2,
    IR_MEMBER_RELAXED = 1 << 3,
    IR_MEMBER_COHERENT = 1 << 4
};

typedef struct IrMember {
    const IrType *type;
    const char *name; /* or NULL */
    uint32_t offset, matrix_stride;
    uint32_t flags;
    const struct IrRawDecoration *decorations;
} IrMember;

typedef enum IrBlock { IR_NOT_BLOCK, IR_BLOCK, IR_BUFFER_BLOCK } IrBlock;

/* What a type is, or holds at any depth. */
enum {
    IR_HOLDS_RESOURCE = 1 << 0, /* an image, a sampler, an acceleration structure or a logical pointer */
    IR_HOLDS_RAY_QUERY = 1 << 1,
    IR_HOLDS_16_BITS = 1 << 2,
    IR_HOLDS_STORED_BOOL = 1 << 3,
    IR_HOLDS_TRANSPOSED = 1 << 4,
    IR_HOLDS_OPEN_ARRAY = 1 << 5 /* one whose length is not known at compile time */
};

struct IrType {
    IrTypeKind kind;
    uint32_t index;        /* dense, for side tables */
    uint8_t width;         /* of IR_INT and IR_FLOAT, in bits */
    bool is_signed;        /* of IR_INT */
    uint32_t count;        /* components, columns, members or elements; 0 when `length` is a specialization constant */
    const IrType *element; /* component, column, element, pointee, an image's sampled type, a sampled image's image */
    const IrType *logical; /* the type itself, unless it is laid out */
    IrValue length;        /* of IR_ARRAY */
    uint32_t stride;       /* of a laid-out array */
    SpvStorageClass storage; /* of IR_POINTER */
    const IrType *columns;   /* see ir_type_transposed */
    const IrRaw *raw;
    IrImage image;
    const IrMember *members;
    const char *name; /* of IR_STRUCT, or NULL */
    IrBlock block;
    uint32_t holds;
    uint32_t leaves; /* how many scalars, vectors and resources it holds; saturates */
};

const IrType *ir_type_simple(IrModule *module,
                             IrTypeKind kind); /* void, bool, sampler, acceleration structure, query */
const IrType *ir_type_int(IrModule *module, unsigned width, bool is_signed);
const IrType *ir_type_float(IrModule *module, unsigned width);
const IrType *ir_type_vector(IrModule *module, const IrType *component, uint32_t count); /* 1 gives the component */
const IrType *ir_type_matrix(IrModule *module, const IrType *column, uint32_t count);
const IrType *ir_type_array(IrModule *module, const IrType *element, IrValue length); /* length 0: a runtime array */
const IrType *ir_type_pointer(IrModule *module, SpvStorageClass storage, const IrType *pointee);
const IrType *ir_type_image(IrModule *module, const IrType *sampled_type, IrImage image);
const IrType *ir_type_sampled_image(IrModule *module, const IrType *image);

/* A 32-bit uint whose logical type is bool. A vector of these has a bool vector as its logical type. */
const IrType *ir_type_stored_bool(IrModule *module);

/* Two words, the lower first. Unlike a 64-bit integer, it needs no capability. */
const IrType *ir_type_address(IrModule *module);

/* A new physical pointer whose logical type is an address. Since its pointee may hold it, the caller sets `element`
 * later, before the module is emitted. */
IrType *ir_type_stored_pointer(IrModule *module);

/* `logical` is NULL for a runtime array, which is never loaded whole. */
const IrType *ir_type_laid_out_array(IrModule *module, const IrType *element, IrValue length, uint32_t stride,
                                     const IrType *logical);

/* A matrix that SPIR-V has no type for, stored by columns. It looks like `rows`, a laid-out array, to all but the
 * emitter, which puts `columns` in memory. A pointer to one of its rows can only be indexed, loaded or stored through.
 */
const IrType *ir_type_transposed(IrModule *module, const IrType *rows, const IrType *columns);

/* Always a new type; `members` is copied. `logical` is NULL for a logical struct, and for one never loaded whole. */
const IrType *ir_type_struct(IrModule *module, const char *name, const IrMember *members, uint32_t count, IrBlock block,
                             const IrType *logical);

static inline const IrType *ir_member_type(const IrType *composite, uint32_t index)
{
    return composite->kind == IR_STRUCT ? composite->members[index].type : composite->element;
}

static inline bool ir_is_aggregate(const IrType *type)
{
    return type->kind == IR_STRUCT || type->kind == IR_ARRAY || type->kind == IR_MATRIX;
}

/* Whether it is a scalar or a vector. */
static inline bool ir_has_lanes(const IrType *type)
{
    return type->kind == IR_BOOL || type->kind == IR_INT || type->kind == IR_FLOAT || type->kind == IR_VECTOR;
}

static inline const IrType *ir_scalar_type(const IrType *type)
{
    return type->kind == IR_VECTOR ? type->element : type;
}

static inline uint32_t ir_lane_count(const IrType *type)
{
    return type->kind == IR_VECTOR ? type->count : 1;
}

#endif
