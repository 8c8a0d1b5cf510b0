/* SPIR-V that the shader spells out itself: instructions, types, decorations, and what they need of a device. */
#ifndef HLSLC_CODEGEN_IR_RAW_H
#define HLSLC_CODEGEN_IR_RAW_H

#include "codegen/ir/builder.h"

typedef struct IrNeed {
    const struct IrNeed *next;
    const char *extension; /* or NULL, for */
    SpvCapability capability;
    Location location;
} IrNeed;

typedef struct IrRawDecoration {
    const struct IrRawDecoration *next;
    SpvOp op; /* OpDecorate, OpDecorateId or OpDecorateString */
    Location location;
    Words operands; /* the decoration first */
} IrRawDecoration;

struct IrRaw {
    uint32_t opcode;
    const char *set; /* of an extended instruction, else NULL */
    Location location;
    Words operands;
    const IrNeed *needs; /* asked for only if it is emitted */
    const IrRawDecoration *decorations;
};

/* Returns the list with one more need at its head. */
const IrNeed *ir_add_need(IrModule *module, IrNeed need);

/* Each appends operands. Unlike IR_LITERAL, a word may have any value. */
void ir_raw_word(IrModule *module, Words *operands, uint32_t word);
void ir_raw_text(IrModule *module, Words *operands, const char *text);
void ir_raw_type_id(IrModule *module, Words *operands, const IrType *type);

/* Passes never move or merge it, and assume that it reads and writes any memory. They drop it, unused, only if its
 * opcode is one that they know to be pure. A few operations on bits become ordinary instructions instead. `type` is
 * NULL for no result. */
IrValue ir_raw(IrBuilder *builder, const IrType *type, const IrRaw *raw);

/* `same` is NULL, or the type that it is in the emitted module, whose meaning passes then don't see. */
const IrType *ir_type_raw(IrModule *module, const IrRaw *raw, const IrType *same);

/* Of a variable, a parameter, a function or a specialization constant. A local that passes remove takes them along. */
void ir_decorate_raw(IrModule *module, IrValue target, const IrRawDecoration *decorations);
const IrRawDecoration *ir_raw_decorations(const IrModule *module, IrValue target);

/* Makes the value the shader's own responsibility, if the validator should refuse it. */
void ir_note_raw(IrModule *module, IrValue value);

/* For the module, whatever remains in it. */
void ir_need(IrModule *module, const IrNeed *needs);
void ir_raw_mode(IrModule *module, IrValue function, const IrRaw *mode);

#endif
