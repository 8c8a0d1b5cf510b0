/* HLSL's types. All are interned, so they compare by address once their orientation is stripped (`plain`). */
#ifndef HLSLC_SEMA_TYPE_H
#define HLSLC_SEMA_TYPE_H

#include "frontend/ast.h"
#include "support/word_map.h"

typedef struct Type Type;
typedef struct Expr Expr;
typedef struct Field Field;

/* Integers come before floats, and each in ascending rank. */
typedef enum ScalarKind {
    SCALAR_BOOL,
    SCALAR_LITERAL_INT, /* the type of `1`, until its context fixes it; lowering never meets it */
    SCALAR_MIN12INT,
    SCALAR_MIN16INT,
    SCALAR_MIN16UINT,
    SCALAR_INT16,
    SCALAR_UINT16,
    SCALAR_INT,
    SCALAR_INT8_PACKED,
    SCALAR_UINT8_PACKED,
    SCALAR_UINT,
    SCALAR_INT64,
    SCALAR_UINT64,
    SCALAR_LITERAL_FLOAT,
    SCALAR_MIN10FLOAT,
    SCALAR_MIN16FLOAT,
    SCALAR_HALF,
    SCALAR_FLOAT,
    SCALAR_DOUBLE,
    SCALAR_COUNT
} ScalarKind;

typedef enum TypeKind {
    TYPE_ERROR, /* of an expression that has been reported; silences what follows from it */
    TYPE_VOID,
    TYPE_SCALAR,
    TYPE_VECTOR, /* float1 is a vector here, and a scalar in SPIR-V */
    TYPE_MATRIX,
    TYPE_ENUM,
    TYPE_ARRAY,
    TYPE_STRUCT,
    TYPE_OBJECT,
    TYPE_POINTER, /* vk::BufferPointer: `element`, which may hold the pointer; `length` is an alignment or 0 */
    TYPE_SPIRV,   /* declared by the shader's own instruction: `spirv` */
    TYPE_STRING,
    TYPE_PARTIAL /* of `texture.mips`, a descriptor heap and the like, which sema resolves before lowering */
} TypeKind;

typedef enum Orientation { ORIENTATION_DEFAULT, ORIENTATION_ROW_MAJOR, ORIENTATION_COLUMN_MAJOR } Orientation;

typedef enum ObjectId {
#define OBJECT(name, class, dimension, flags, arguments) OBJECT_##name,
#include "sema/objects.def"
#undef OBJECT
    OBJECT_ID_COUNT
} ObjectId;

typedef enum ObjectClass {
    CLASS_TEXTURE, /* everything that is an image in SPIR-V */
    CLASS_SAMPLER,
    CLASS_STRUCTURED_BUFFER,
    CLASS_BYTE_BUFFER,
    CLASS_CONSTANT_BUFFER,
    CLASS_ACCELERATION_STRUCTURE,
    CLASS_RAY_QUERY,
    CLASS_PATCH,
    CLASS_STREAM
} ObjectClass;

typedef enum Dimension {
    DIMENSION_NONE,
    DIMENSION_1D,
    DIMENSION_2D,
    DIMENSION_3D,
    DIMENSION_CUBE,
    DIMENSION_BUFFER,
    DIMENSION_SUBPASS
} Dimension;

enum {
    OBJECT_WRITABLE = 1 << 0,
    OBJECT_ARRAYED = 1 << 1,
    OBJECT_MULTISAMPLED = 1 << 2,
    OBJECT_COMPARISON = 1 << 3,
    OBJECT_COUNTER = 1 << 4,
    OBJECT_QUEUE = 1 << 5,    /* appended to or consumed, never indexed */
    OBJECT_COMBINED = 1 << 6, /* a texture with its own sampler, in the namespace vk */
    OBJECT_ORDERED = 1 << 7   /* pixels that overlap access it in the order of their primitives */
};

typedef enum ObjectArguments {
    ARGUMENTS_NONE,
    ARGUMENTS_TEXEL,
    ARGUMENTS_TEXEL_SAMPLES,
    ARGUMENTS_ELEMENT,
    ARGUMENTS_ELEMENT_COUNT,
    ARGUMENTS_STRUCT,
    ARGUMENTS_FLAGS
} ObjectArguments;

typedef struct ObjectInfo {
    char name[36];
    uint8_t id;        /* ObjectId */
    uint8_t class;     /* ObjectClass */
    uint8_t dimension; /* Dimension */
    uint8_t flags;
    uint8_t arguments; /* ObjectArguments */
} ObjectInfo;

/* The packed layout of `sizeof` and of byte address buffers, in which only components are aligned. */
typedef struct Packing {
    uint64_t size;
    uint32_t alignment;
} Packing;

/* What a type is, or holds at any depth of arrays and structs (but not inside an object). */
enum {
    HOLDS_NUMBER = 1 << 0,
    HOLDS_OBJECT = 1 << 1,
    HOLDS_ARRAY = 1 << 2,
    HOLDS_UNSIZED_ARRAY = 1 << 3,
    HOLDS_SPECIALIZED_ARRAY = 1 << 4,
    HOLDS_RAY_QUERY = 1 << 5,
    HOLDS_BIT_FIELD = 1 << 6,
    HOLDS_POINTER = 1 << 7,
    HOLDS_SPIRV = 1 << 8,
    HOLDS_SIZELESS = 1 << 9,                                  /* a SPIR-V type that is opaque */
    HOLDS_HANDLE = HOLDS_OBJECT | HOLDS_POINTER | HOLDS_SPIRV /* a leaf that converts to no other */
};

typedef enum SpirvOperandKind { OPERAND_TYPE, OPERAND_CONSTANT, OPERAND_LITERAL } SpirvOperandKind;

typedef struct SpirvOperand {
    SpirvOperandKind kind;
    const Type *type;
    uint64_t value;
} SpirvOperand;

typedef struct SpirvType {
    uint32_t opcode;   /* 0 for a vk::ext_type that nothing has defined */
    Location location; /* where it is first named */
    ARRAY(SpirvOperand) operands;
    const struct Attribute *attributes; /* of its aliases: what a module that declares it needs */
} SpirvType;

struct Type {
    TypeKind kind;
    uint32_t index; /* dense, for side tables */

    /* Of scalars, vectors, matrices and enums. A scalar is 1 by 1, and a vector has one row. */
    ScalarKind scalar;
    uint8_t rows, columns;
    uint8_t width;   /* of a component, in bits: 32 for bool, and for half and min16 without 16-bit types */
    bool is_relaxed; /* a min16 type that is stored in 32 bits */

    /* A matrix as it was declared, with `#pragma pack_matrix` applied but not -Zpr. The declared types of fields
     * and variables, and the elements of arrays and objects, may have one; an expression's type is always plain. */
    Orientation orientation;
    const Type *plain; /* this type with no orientation in it or its array elements */

    const Type *element;     /* component, array element, or an object's type argument */
    uint32_t length;         /* of an array (0 when unsized or specialized) or patch; a ray query's flags */
    const Expr *length_expr; /* of an array whose length depends on specialization constants */
    const ObjectInfo *object;
    SpirvType *spirv;

    /* Of structs and enums. Pointers and SPIR-V types have a name and a record too, as instances of templates. */
    Name *name; /* NULL when anonymous; a template's instances share it */
    const Field *fields;
    uint32_t field_count;
    struct Record *record;

    uint32_t holds;
    uint32_t leaf_count; /* scalars and objects, when flattened; saturates */
    uint32_t part_count; /* the same, with empty structs: what a walk of the type visits */
    uint32_t depth;      /* of nested arrays and structs, which is limited so that walks of a type may recurse */
    Packing packing;
};

typedef enum AttributeKind {
#define ATTRIBUTE(identifier, name, arguments, subjects) ATTRIBUTE_##identifier,
#include "sema/attributes.def"
#undef ATTRIBUTE
    ATTRIBUTE_COUNT
} AttributeKind;

/* An attribute whose place and argument types have been checked. The values are for its user to check. */
typedef struct Attribute {
    const struct Attribute *next;
    AttributeKind kind;
    Location location;
    uint32_t argument_count;
    int64_t integers[3];
    const Expr *specialized[3]; /* a `uint` in place of an integer that depends on specialization constants */
    const char *string;
    const Expr *const *operands; /* any further arguments, each a constant or a string */
    uint32_t operand_count;
} Attribute;

/* What variables, fields and functions' results have in common. */
typedef struct Declared {
    Name *name; /* NULL for a base and for an unnamed parameter */
    const Type *type;
    Modifiers modifiers;
    const Attribute *attributes;
    const AstAnnotation *annotations;
    Location location;
} Declared;

/* A struct's fields start with its bases. Static members are variables, not fields. */
struct Field {
    Declared declared;
    uint32_t member;               /* its index in the SPIR-V struct; neighbouring bit fields may share one */
    uint8_t bit_offset, bit_width; /* the width is 0 unless it is a bit field */
    bool is_bool;                  /* a bit field that is declared so; its type here is its word's, `uint` */
    bool is_base;
};

const Attribute *attribute_find(const Attribute *list, AttributeKind kind);

/* As users would write it, for messages. */
const char *type_spelling(Context *context, const Type *type);

/* `alignment` is a power of two. */
static inline uint64_t packing_align(uint64_t offset, uint64_t alignment)
{
    return (offset + alignment - 1) & ~(alignment - 1);
}

/* Whether this field is the first of those that share its SPIR-V member. */
static inline bool field_is_first(const Field *field)
{
    return !field->bit_offset;
}

static inline bool scalar_is_float(ScalarKind kind)
{
    return kind >= SCALAR_LITERAL_FLOAT;
}

static inline bool scalar_is_integer(ScalarKind kind)
{
    return kind > SCALAR_BOOL && kind < SCALAR_LITERAL_FLOAT;
}

static inline bool scalar_is_signed(ScalarKind kind)
{
    return (1u << kind) & (1u << SCALAR_LITERAL_INT | 1u << SCALAR_MIN12INT | 1u << SCALAR_MIN16INT |
                           1u << SCALAR_INT16 | 1u << SCALAR_INT | 1u << SCALAR_INT64);
}

static inline bool scalar_is_literal(ScalarKind kind)
{
    return kind == SCALAR_LITERAL_INT || kind == SCALAR_LITERAL_FLOAT;
}

/* A scalar, vector, matrix or enum. */
static inline bool type_is_numeric(const Type *type)
{
    return type->kind == TYPE_SCALAR || type->kind == TYPE_VECTOR || type->kind == TYPE_MATRIX ||
           type->kind == TYPE_ENUM;
}

/* Whether a variable, field or element can hold one. The error type passes, since it has been reported. */
static inline bool type_is_storable(const Type *type)
{
    return type->kind != TYPE_VOID && type->kind != TYPE_STRING && type->kind != TYPE_PARTIAL;
}

/* Whether an expression or a function of this type surely gives something. */
static inline bool type_has_value(const Type *type)
{
    return type->kind != TYPE_VOID && type->kind != TYPE_ERROR;
}

static inline uint32_t type_components(const Type *type)
{
    return (uint32_t)type->rows * type->columns;
}

static inline bool type_is_class(const Type *type, ObjectClass class)
{
    return type->kind == TYPE_OBJECT && type->object->class == class;
}

/* Whether the host binds it through a descriptor. */
static inline bool object_is_resource(const ObjectInfo *object)
{
    return object->class != CLASS_RAY_QUERY && object->class != CLASS_PATCH && object->class != CLASS_STREAM;
}

/* The axes along which a texture is sampled. */
static inline unsigned object_axes(const ObjectInfo *object)
{
    if (object->dimension == DIMENSION_3D || object->dimension == DIMENSION_CUBE)
        return 3;
    return object->dimension == DIMENSION_2D || object->dimension == DIMENSION_SUBPASS ? 2 : 1;
}

static inline unsigned object_coordinates(const ObjectInfo *object)
{
    return object_axes(object) + (object->flags & OBJECT_ARRAYED ? 1 : 0);
}

static inline bool type_is_unsized(const Type *type)
{
    return type->kind == TYPE_ARRAY && !type->length && !type->length_expr;
}

static inline const Type *type_without_arrays(const Type *type)
{
    while (type->kind == TYPE_ARRAY)
        type = type->element;
    return type;
}

#endif
