/* What the files of this folder share. */
#ifndef HLSLC_CODEGEN_LOWER_INTERFACE_STATE_H
#define HLSLC_CODEGEN_LOWER_INTERFACE_STATE_H

#include "codegen/lower/interface/interface.h"

typedef struct Resource Resource;
typedef struct Entry Entry;

/* Where a uniform or specialization constant lives. */
typedef struct Home {
    Resource *resource; /* the uniform itself, or the block that holds it */
    union {
        uint32_t member; /* in that block */
        IrValue constant;
    };
} Home;

typedef struct Interface {
    ARRAY(const IrType *) logical_types; /* by Type.index */
    WordMap struct_layouts;              /* by Type.index and layout rule */
    const IrType *counter_block;

    Home *homes;                 /* by Variable.index */
    ARRAY(Resource *) resources; /* in the order that automatic binding numbers follow */
    Resource *heaps[HEAP_COUNT];
    WordMap resource_globals; /* of split structs and heaps, by Resource.index and what tells them apart */
    bool arrays_take_many_bindings;

    Entry *entries; /* parallel to Program.entry_points */
    bool has_pixel_stage, has_ray_stage;
    WordMap shared_globals; /* built-ins and ray variables that intrinsics use */
} Interface;

/* The length of an array type as a constant; 0 when it is unsized. */
IrValue array_length(Lowering *lowering, const Type *array);

/* Uniform before SPIR-V 1.4, which has no BufferBlock. */
SpvStorageClass storage_buffer_class(const Options *options);

/* The pointee of a buffer's counter. */
const IrType *counter_block_type(Lowering *lowering);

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
