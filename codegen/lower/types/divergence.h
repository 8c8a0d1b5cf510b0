/* Warnings for memory of the host that hlslc rightly reads at other offsets than DXC does. */
#ifndef HLSLC_CODEGEN_LOWER_TYPES_DIVERGENCE_H
#define HLSLC_CODEGEN_LOWER_TYPES_DIVERGENCE_H

#include "codegen/lower/types/layout.h"

/* Each warns of the first place that differs. A cbuffer, a tbuffer or $Globals: */
void divergence_check_block(TypeMap *map, BlockKind kind, const Members *members);

/* A ConstantBuffer, a TextureBuffer or a push constant, whose contents are `record`: */
void divergence_check_struct_block(TypeMap *map, BlockKind kind, const Type *record, const Declared *buffer);

void divergence_check_structured_buffer(TypeMap *map, const Type *element, const Declared *buffer);

/* Load<T> or Store<T> of a byte address buffer: */
void divergence_check_bytes(TypeMap *map, const Type *type, Location location);

/* vk::RawBufferLoad or vk::RawBufferStore: */
void divergence_check_address(TypeMap *map, const Type *type, Location location);

#endif
