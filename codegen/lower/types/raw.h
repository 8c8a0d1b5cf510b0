/* The vk::ext_* attributes, and the types that a shader declares with its own instructions. */
#ifndef HLSLC_CODEGEN_LOWER_TYPES_RAW_H
#define HLSLC_CODEGEN_LOWER_TYPES_RAW_H

#include "codegen/ir/raw.h"
#include "codegen/lower/types/logical.h"

const IrNeed *raw_needs(TypeMap *map, const Attribute *attributes);
const IrRawDecoration *raw_decorations(TypeMap *map, const Attribute *attributes);

/* Gives the target its declaration's decorations, and the module what they need. */
void raw_describe(TypeMap *map, IrValue target, const Declared *declared);

/* Likewise, but returns the decorations. Those of a field with a semantic go to its stage variable instead, and
 * an Offset is the layout's affair, like vk::offset. */
const IrRawDecoration *raw_describe_field(TypeMap *map, const Declared *field);

/* The vk::ext_decorate with that decoration and an operand, or NULL. */
const Attribute *raw_find_decoration(const Declared *declared, SpvDecoration decoration);

/* Appends a constant or a string as literal words. */
void raw_literal(TypeMap *map, Words *operands, const Expr *literal);

const IrType *raw_type(TypeMap *map, const Type *type);

#endif
