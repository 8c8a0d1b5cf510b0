/* From HLSL types to the IR's. This folder makes types and emits no code, so any part of lowering may call it. */
#ifndef HLSLC_CODEGEN_LOWER_TYPES_LOGICAL_H
#define HLSLC_CODEGEN_LOWER_TYPES_LOGICAL_H

#include "codegen/ir/builder.h"
#include "sema/program.h"
#include "support/diagnostics.h"

typedef struct TypeMap {
    Context *context;
    Arena *arena;
    const Options *options;
    Program *program;
    IrModule *module;

    /* Gives the value of a Type.length_expr, which depends on specialization constants. */
    IrValue (*specialized_length)(void *owner, const Expr *length);
    void *owner;

    ARRAY(const IrType *) logical_types; /* by Type.index */
    WordMap struct_layouts;              /* by Type.index and layout rule */
    const IrType *counter_block;
    WordMap stored_pointers; /* by the pointee's Type.index */
    ARRAY(struct OpenPointer) open_pointers;
} TypeMap;

/* The logical type of values:
 *   vector, matrix       float1 and float1x1 are scalars; float1xN and floatNx1 are vectors. Any other matrix is a
 *                        SPIR-V matrix (floats) or an array (integers and bools) whose members are its HLSL rows
 *   struct               one member for each distinct Field.member
 *   structured buffer    a pointer to a block whose member 0 is a runtime array; with OBJECT_COUNTER, a struct of
 *                        that pointer and one to a block whose member 0 is the int counter
 *   byte address buffer  a pointer to a block whose member 0 is a runtime array of uint
 *   ConstantBuffer<T>    T's
 *   buffer pointer       an address
 *   patch                an array
 *   stream               a uint: its number
 *   string               an empty struct */
const IrType *logical_type(TypeMap *map, const Type *type);

/* The length of an array type as a constant; 0 when it is unsized. */
IrValue array_length(TypeMap *map, const Type *array);

/* Uniform before SPIR-V 1.4, which has no BufferBlock. */
SpvStorageClass storage_buffer_class(const Options *options);

/* The pointee of a buffer's counter. */
const IrType *counter_block_type(TypeMap *map);

static inline bool type_is_buffer(const Type *type)
{
    return type_is_class(type, CLASS_STRUCTURED_BUFFER) || type_is_class(type, CLASS_BYTE_BUFFER);
}

static inline bool type_has_flag(const Type *type, unsigned object_flag)
{
    return type->kind == TYPE_OBJECT && (type->object->flags & object_flag);
}

static inline bool type_is_subpass_input(const Type *type)
{
    return type->kind == TYPE_OBJECT && type->object->dimension == DIMENSION_SUBPASS;
}

static inline const char *declared_name(const Declared *declared)
{
    return declared->name ? declared->name->text : NULL;
}

static inline const AstAnnotation *annotation_find(const Declared *declared, AstAnnotationKind kind)
{
    FOR_LIST (const AstAnnotation, annotation, declared->annotations) {
        if (annotation->kind == kind)
            return annotation;
    }
    return NULL;
}

#endif
