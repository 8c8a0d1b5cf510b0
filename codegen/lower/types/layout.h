/* Where the members of buffers lie in memory, and the laid-out IR types that say so. */
#ifndef HLSLC_CODEGEN_LOWER_TYPES_LAYOUT_H
#define HLSLC_CODEGEN_LOWER_TYPES_LAYOUT_H

#include "codegen/lower/types/logical.h"

typedef enum BlockKind {
    BLOCK_CONSTANT, /* cbuffer and ConstantBuffer */
    BLOCK_GLOBALS,  /* the same, but `register(cN)` places its members */
    BLOCK_TEXTURE,  /* tbuffer and TextureBuffer */
    BLOCK_PUSH_CONSTANT,
    BLOCK_SHADER_RECORD
} BlockKind;

typedef ARRAY(const Declared *) Members;

/* The block whose members are those variables. It is never loaded whole. */
const IrType *layout_block(TypeMap *map, BlockKind kind, const char *name, const Members *members);

/* The block whose members are those of the struct, as which it loads. */
const IrType *layout_struct_block(TypeMap *map, BlockKind kind, const Type *record);

/* The block of a structured or byte address buffer. Each call makes a new type. */
const IrType *layout_buffer(TypeMap *map, const Type *buffer);

/* How a storage buffer would hold the type, which is also how it lies at a device address. */
IrMember layout_in_storage(TypeMap *map, const Type *type);

/* The alignment of a buffer pointer's addresses: what its type says, or else its pointee's. */
uint32_t layout_pointer_alignment(TypeMap *map, const Type *pointer);

/* Gives the pointers in laid-out types their pointees, once all code is lowered. */
void layout_close_pointers(TypeMap *map);

/* Reports explicit offsets that overlap. Makes no type, and measures nothing when there are none. */
void layout_check_offsets(TypeMap *map, BlockKind kind, const Members *members);

IrBlock storage_buffer_block(const Options *options);

#endif
