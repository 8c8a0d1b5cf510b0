/* Buffer pointers and inline SPIR-V in expressions. */
#include "codegen/lower/code.h"
#include "codegen/lower/types/raw.h"

#include <string.h>

/* SPIR-V keeps a matrix's stride and order on a struct's member, so a pointer to one goes through a struct. */
static const IrType *matrix_holder(Lowering *l, const Type *pointee, IrMember member)
{
    WordMapValue *entry = word_map_entry(l->arena, &l->code->matrix_holders, &pointee->index, 1);
    if (!entry->pointer)
        entry->pointer = (void *)ir_type_struct(l->module, NULL, &member, 1, IR_NOT_BLOCK, NULL);
    return entry->pointer;
}

Place lower_dereference(Lowering *l, const Expr *expr)
{
    const Type *pointer = expr->operands[0]->type;
    IrValue address = lower_value(l, expr->operands[0]);
    IrMember member = layout_in_storage(l->types, pointer->element);
    const IrType *pointee = member.matrix_stride ? matrix_holder(l, pointer->element, member) : member.type;
    IrValue place = ir_pointer_at(l->builder, address, pointee, layout_pointer_alignment(l->types, pointer));
    if (member.matrix_stride)
        place = ir_access(l->builder, place, ir_constant_int(l->module, 0));
    return place_of_pointer(expr->type->plain, place);
}

IrValue lower_pointer_cast(Lowering *l, IrValue value, const Type *to)
{
    uint64_t bits = 0;
    if (to->kind != TYPE_POINTER || !ir_constant_bits(l->module, value, &bits))
        return numeric_bitcast(l, value, to);
    return EMIT(l, SpvOpCompositeConstruct, ir_type(l, to), ir_constant_uint(l->module, (uint32_t)bits),
                ir_constant_uint(l->module, (uint32_t)(bits >> 32)));
}

IrValue lower_address(Lowering *l, const Place *place, bool *is_copy)
{
    *is_copy = place->kind != PLACE_POINTER || !ir_is_address(l->module, place->value);
    return *is_copy ? place_spill(l, place_load(l, place), NULL) : place->value;
}

/* In the shader's own instructions a buffer pointer has its SPIR-V type. */
static const IrType *instruction_type(Lowering *l, const Type *type)
{
    if (type->kind != TYPE_POINTER)
        return ir_type(l, type);
    return ir_type_pointer(l->module, SpvStorageClassPhysicalStorageBuffer,
                           layout_in_storage(l->types, type->element).type);
}

typedef struct Copy {
    Place place;
    IrValue pointer;
} Copy;

static IrValue lower_operand(Lowering *l, const Expr *operand, Copy *copy)
{
    if (type_is_buffer(operand->type)) {
        Place buffer = lower_place(l, operand);
        return buffer_block(l, &buffer);
    }
    if (operand->kind != EXPR_REFERENCE) {
        IrValue value = lower_value(l, operand);
        bool is_pointer = operand->type->kind == TYPE_POINTER;
        return is_pointer ? ir_pointer_at(l->builder, value, instruction_type(l, operand->type)->element, 0) : value;
    }
    bool is_copy = false;
    copy->place = lower_place(l, operand);
    IrValue pointer = lower_address(l, &copy->place, &is_copy);
    copy->pointer = is_copy && !(operand->operands[0]->flags & EXPR_IS_READ_ONLY) ? pointer : 0;
    return pointer;
}

static bool interpolates(const IrRaw *raw, const Expr *call)
{
    return raw->set && !strcmp(raw->set, "GLSL.std.450") && raw->opcode >= GLSLstd450InterpolateAtCentroid &&
           raw->opcode <= GLSLstd450InterpolateAtOffset &&
           call->count == 1u + (raw->opcode != GLSLstd450InterpolateAtCentroid) &&
           call->operands[0]->kind == EXPR_REFERENCE && call->operands[0]->type == call->type &&
           type_is_numeric(call->type) && scalar_is_float(call->type->scalar) && expr_root(call->operands[0]) &&
           storage_is_automatic(expr_root(call->operands[0])->storage);
}

IrValue lower_instruction(Lowering *l, const Expr *call)
{
    const Attribute *attributes = call->function->declared.attributes;
    const Attribute *instruction = attribute_find(attributes, ATTRIBUTE_VK_EXT_INSTRUCTION);
    IrRaw raw = {.opcode = (uint32_t)instruction->integers[0],
                 .set = instruction->string && *instruction->string ? instruction->string : NULL,
                 .needs = raw_needs(l->types, attributes),
                 .decorations = raw_decorations(l->types, attributes)};
    if (interpolates(&raw, call)) { /* a parameter is a copy, which the passes trace back to the input */
        IrValue value = lower_value(l, call->operands[0]);
        ir_note_raw(l->module, value);
        return ir_interpolate(l->builder, (enum GLSLstd450)raw.opcode, value,
                              call->count > 1 ? lower_value(l, call->operands[1]) : 0);
    }
    Copy *copies = ARENA_ARRAY(l->arena, Copy, call->count + 1);
    for (uint32_t i = 0; i < call->count; i++) {
        const Expr *operand = call->operands[i];
        if (!attribute_find(call->function->parameters[i]->declared.attributes, ATTRIBUTE_VK_EXT_LITERAL)) {
            IrValue value = lower_operand(l, operand, &copies[i]);
            ARRAY_PUSH(l->arena, &raw.operands, value);
        } else if (operand->type->kind == TYPE_SPIRV) {
            ir_raw_type_id(l->module, &raw.operands, ir_type(l, operand->type));
        } else {
            raw_literal(l->types, &raw.operands, operand);
        }
    }
    bool has_result = call->type->kind != TYPE_VOID;
    IrValue result = ir_raw(l->builder, has_result || raw.set ? instruction_type(l, call->type) : NULL, &raw);
    for (uint32_t i = 0; i < call->count; i++) {
        if (copies[i].pointer)
            place_store(l, &copies[i].place, ir_load(l->builder, copies[i].pointer));
    }
    if (call->type->kind == TYPE_POINTER)
        return EMIT(l, SpvOpConvertPtrToU, ir_type(l, call->type), result);
    return has_result ? result : 0;
}

void lower_execution_mode(Lowering *l, const Expr *expr)
{
    if (!l->entry) {
        LOWER_ERROR(l, "an execution mode needs an entry point that reaches it");
        return;
    }
    IrRaw mode = {.opcode = (uint32_t)expr->operands[0]->integer,
                  .location = expr->location,
                  .needs = raw_needs(l->types, expr->attributes)};
    for (uint32_t i = 1; i < expr->count; i++) {
        if (expr->flags & EXPR_TAKES_IDS) {
            IrValue id = lower_specialized(l, expr->operands[i]);
            ARRAY_PUSH(l->arena, &mode.operands, id);
        } else {
            raw_literal(l->types, &mode.operands, expr->operands[i]);
        }
    }
    ir_raw_mode(l->module, interface_entry_function(l), &mode);
}
