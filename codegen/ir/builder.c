#include "codegen/ir/debug.h"

#include <string.h>

/* An if, loop or switch that is being built. */
typedef struct Frame {
    IrNode *node;
    IrNode *last_case;
    bool is_entered, is_left, is_continued; /* whether control reaches its start, its end, its continuing part */
    bool has_alternative;                   /* an else or a default */
} Frame;

struct IrCursor {
    IrFunction *function;
    IrNode **link;
    bool is_reachable;
    ARRAY(Frame) frames;
};

static Location site_of(const IrBuilder *builder)
{
    return builder->scope ? ir_site(builder->module, builder->location, builder->scope, 0) : builder->location;
}

/* Unreachable code is built but not linked in, so that its values still have types. */
static IrNode *append(IrBuilder *builder, uint32_t op, const IrType *type, const IrValue *operands, size_t count)
{
    struct IrCursor *cursor = builder->cursor;
    IrNode *node = ir_node_create(builder->module, op, type, operands, count, site_of(builder));
    node->flags = builder->flags;
    builder->module->has_precise |= builder->flags & IR_PRECISE;
    if (cursor->is_reachable) {
        cursor->link = ir_insert(cursor->link, node);
        cursor->function->size++;
    }
    if (node->traits & OP_TERMINATOR)
        cursor->is_reachable = false;
    return node;
}

IrBuilder ir_begin_function(IrModule *module, IrValue function)
{
    struct IrCursor *cursor = ARENA_NEW(module->arena, struct IrCursor);
    cursor->function = ir_node(module, function)->function;
    cursor->link = &cursor->function->body;
    cursor->is_reachable = true;
    Location location = cursor->function->node->location;
    if (module->debug)
        cursor->function->scope = ir_add_scope(module, (IrScope){0, function, location});
    return (IrBuilder){.module = module, .location = location, .scope = cursor->function->scope, .cursor = cursor};
}

void ir_end_function(IrBuilder *builder)
{
    if (ir_is_reachable(builder))
        ir_return(builder, 0);
}

static bool discard_demotes(const Options *options)
{
    FOR_ARRAY (i, &options->extensions) {
        if (!strcmp(options->extensions.items[i], "SPV_EXT_demote_to_helper_invocation"))
            return true;
    }
    return options->target >= TARGET_VULKAN_1_3;
}

/* The IR's access chains and extractions take one step each. */
static IrValue emit_steps(IrBuilder *builder, SpvOp op, const IrValue *operands, size_t count)
{
    IrValue value = operands[0];
    for (size_t i = 1; i < count; i++)
        value = op == SpvOpAccessChain ? ir_access(builder, value, operands[i])
                                       : ir_extract(builder, value, IR_LITERAL_WORD(operands[i]));
    return value;
}

static IrValue emit_insert(IrBuilder *builder, IrValue member, IrValue composite, const IrValue *path, size_t length)
{
    if (length > 1)
        member = emit_insert(builder, member, ir_extract(builder, composite, IR_LITERAL_WORD(path[0])), path + 1,
                             length - 1);
    const IrType *type = ir_type_of(builder->module, composite);
    return append(builder, SpvOpCompositeInsert, type, IR_LIST(member, composite, path[0]))->id;
}

IrValue ir_emit(IrBuilder *builder, SpvOp op, const IrType *type, const IrValue *operands, size_t count)
{
    IrValue constant =
        op == SpvOpCompositeConstruct ? ir_constant_construct(builder->module, type, operands, count) : 0;
    if (constant)
        return constant;
    if (op == SpvOpAccessChain || op == SpvOpCompositeExtract)
        return emit_steps(builder, op, operands, count);
    if (op == SpvOpCompositeInsert)
        return emit_insert(builder, operands[0], operands[1], operands + 2, count - 2);
    if (op == SpvOpKill && discard_demotes(builder->module->context->options))
        op = SpvOpDemoteToHelperInvocation;
    IrNode *node = append(builder, op, type, operands, count);
    uint32_t mask = 0, offset = node->traits & OP_IMAGE ? ir_find_texel_offset(node, &mask) : 0;
    if (offset && operands[mask] & SpvImageOperandsConstOffsetsMask)
        builder->module->needs_passes |= !ir_is_constant(builder->module, operands[offset]);
    return node->id;
}

IrValue ir_glsl(IrBuilder *builder, enum GLSLstd450 op, const IrType *type, const IrValue *operands, size_t count)
{
    IrNode *node = append(builder, SpvOpExtInst, type, operands, count);
    node->detail = op;
    node->traits = (uint16_t)ir_glsl_traits(op);
    if (op == GLSLstd450Fma) /* so that it is computed in one way in every shader */
        node->flags |= IR_PRECISE;
    return node->id;
}

void ir_printf(IrBuilder *builder, const IrValue *operands, size_t count)
{
    append(builder, IR_OP_PRINTF, ir_type_simple(builder->module, IR_VOID), operands, count);
}

void ir_debug_break(IrBuilder *builder)
{
    append(builder, IR_OP_DEBUG_BREAK, ir_type_simple(builder->module, IR_VOID), NULL, 0);
}

IrValue ir_refuse(IrBuilder *builder, const IrType *type, const char *message)
{
    builder->module->needs_passes |= ir_is_reachable(builder);
    IrNode *node = append(builder, IR_OP_REFUSAL, type, NULL, 0);
    node->detail = ir_string(builder->module, message);
    node->traits = type ? OP_REMOVABLE : 0;
    return type ? node->id : 0;
}

IrValue ir_local(IrBuilder *builder, const IrType *type, const char *name)
{
    IrNode *node =
        append(builder, SpvOpVariable, ir_type_pointer(builder->module, SpvStorageClassFunction, type), NULL, 0);
    node->name = name;
    return node->id;
}

IrValue ir_load(IrBuilder *builder, IrValue pointer)
{
    return append(builder, SpvOpLoad, ir_type_of(builder->module, pointer)->element->logical, &pointer, 1)->id;
}

/* An image with a declared format can go where one of another format is expected, which SPIR-V cannot express. */
static void note_transfer(IrModule *module, IrValue value, const IrType *expected)
{
    module->needs_passes |= expected->holds & IR_HOLDS_RESOURCE && ir_type_of(module, value) != expected;
}

void ir_store(IrBuilder *builder, IrValue pointer, IrValue value)
{
    note_transfer(builder->module, value, ir_type_of(builder->module, pointer)->element->logical);
    append(builder, SpvOpStore, NULL, IR_LIST(pointer, value));
}

IrValue ir_access(IrBuilder *builder, IrValue pointer, IrValue index)
{
    const IrType *type = ir_access_type(builder->module, pointer, index);
    return append(builder, SpvOpAccessChain, type, IR_LIST(pointer, index))->id;
}

IrValue ir_pointer_at(IrBuilder *builder, IrValue address, const IrType *pointee, uint32_t alignment)
{
    const IrType *type = ir_type_pointer(builder->module, SpvStorageClassPhysicalStorageBuffer, pointee);
    IrNode *node = append(builder, SpvOpConvertUToPtr, type, &address, 1);
    node->detail = alignment;
    return node->id;
}

IrValue ir_wide_view(IrBuilder *builder, IrValue block)
{
    IrModule *module = builder->module;
    const IrType *pointer = ir_type_of(module, block);
    if (!module->wide_block) {
        IrMember words = pointer->element->members[0];
        words.type = ir_type_laid_out_array(module, ir_type_int(module, 64, false), 0, sizeof(uint64_t), NULL);
        module->wide_block = ir_type_struct(module, pointer->element->name, &words, 1, pointer->element->block, NULL);
    }
    module->needs_passes = true;
    const IrType *type = ir_type_pointer(module, pointer->storage, module->wide_block);
    return append(builder, IR_OP_WIDE_VIEW, type, &block, 1)->id;
}

IrValue ir_extract(IrBuilder *builder, IrValue composite, uint32_t index)
{
    if (ir_is_constant(builder->module, composite))
        return ir_constant_member(builder->module, composite, index);
    const IrType *type = ir_member_type(ir_type_of(builder->module, composite), index);
    return append(builder, SpvOpCompositeExtract, type, IR_LIST(composite, IR_LITERAL(index)))->id;
}

IrValue ir_call(IrBuilder *builder, IrValue function, const IrValue *arguments, size_t count)
{
    IrNode *node = append(builder, SpvOpFunctionCall, ir_type_of(builder->module, function), NULL, count + 1);
    node->operands[0] = function;
    builder->cursor->function->may_call = true;
    if (ir_is_reachable(builder))
        ARRAY_PUSH(builder->module->arena, &builder->cursor->function->calls, node);
    for (size_t i = 0; i < count; i++) {
        note_transfer(builder->module, arguments[i], ir_node(builder->module, function)->function->parameters[i]->type);
        node->operands[i + 1] = arguments[i];
    }
    return node->id;
}

IrValue ir_non_uniform(IrBuilder *builder, IrValue value)
{
    IrNode *node = append(builder, SpvOpCopyObject, ir_type_of(builder->module, value), &value, 1);
    node->flags |= IR_NON_UNIFORM;
    builder->module->has_non_uniform = true;
    return node->id;
}

IrValue ir_interpolate(IrBuilder *builder, enum GLSLstd450 op, IrValue value, IrValue operand)
{
    const IrValue operands[] = {value, operand};
    IrNode *node = append(builder, IR_OP_ATTRIBUTE, ir_type_of(builder->module, value), operands, operand ? 2 : 1);
    node->detail = op;
    builder->module->needs_passes = true;
    return node->id;
}

IrValue ir_attribute_at_vertex(IrBuilder *builder, IrValue value, IrValue vertex)
{
    builder->module->has_at_vertex = true;
    return ir_interpolate(builder, GLSLstd450Bad, value, vertex);
}

/* ---- Debug information ---- */

uint32_t ir_open_scope(IrBuilder *builder, Location location)
{
    uint32_t outer = builder->scope;
    if (outer)
        builder->scope = ir_add_scope(builder->module, (IrScope){outer, builder->cursor->function->node->id, location});
    return outer;
}

/* A note adds nothing to its function's size. */
static void append_note(IrBuilder *builder, IrNode *note)
{
    if (builder->cursor->is_reachable)
        builder->cursor->link = ir_insert(builder->cursor->link, note);
}

void ir_describe_variable(IrBuilder *builder, const char *name, Location location, uint32_t argument, IrValue value,
                          bool is_pointer)
{
    IrModule *module = builder->module;
    const IrType *type = ir_type_of(module, value);
    uint32_t variable = ir_add_variable(
        module, (IrVariable){name, is_pointer ? type->element : type, location, builder->scope, argument});
    append_note(builder, ir_note_create(module, variable, value, is_pointer, site_of(builder)));
}

void ir_mark_step(IrBuilder *builder)
{
    append_note(builder, ir_node_create(builder->module, IR_OP_NOTE, NULL, NULL, 0, site_of(builder)));
}

/* ---- Control flow ---- */

bool ir_is_reachable(const IrBuilder *builder)
{
    return builder->cursor->is_reachable;
}

static void enter_region(IrBuilder *builder, IrNode **region, bool is_reachable)
{
    builder->cursor->link = region;
    builder->cursor->is_reachable = is_reachable;
}

static void open_construct(IrBuilder *builder, IrOp op, IrValue operand, uint32_t control)
{
    struct IrCursor *cursor = builder->cursor;
    IrNode *node = append(builder, op, NULL, &operand, operand != 0);
    node->detail = control;
    ARRAY_PUSH(builder->module->arena, &cursor->frames, (Frame){.node = node, .is_entered = cursor->is_reachable});
    enter_region(builder, &node->regions[0], cursor->is_reachable && op != IR_OP_SWITCH);
}

static void close_construct(IrBuilder *builder)
{
    struct IrCursor *cursor = builder->cursor;
    Frame frame = cursor->frames.items[--cursor->frames.count];
    enter_region(builder, &frame.node->next, frame.is_entered);
    if (!frame.is_left)
        append(builder, SpvOpUnreachable, NULL, NULL, 0);
}

void ir_begin_if(IrBuilder *builder, IrValue condition, SpvSelectionControlMask control)
{
    open_construct(builder, IR_OP_IF, condition, control);
}

void ir_begin_else(IrBuilder *builder)
{
    Frame *frame = &ARRAY_LAST(&builder->cursor->frames);
    frame->is_left = ir_is_reachable(builder);
    frame->has_alternative = true;
    enter_region(builder, &frame->node->regions[1], frame->is_entered);
}

void ir_end_if(IrBuilder *builder)
{
    Frame *frame = &ARRAY_LAST(&builder->cursor->frames);
    frame->is_left |= ir_is_reachable(builder) || !frame->has_alternative;
    close_construct(builder);
}

void ir_begin_loop(IrBuilder *builder, SpvLoopControlMask control)
{
    open_construct(builder, IR_OP_LOOP, 0, control);
}

void ir_break_unless(IrBuilder *builder, IrValue condition)
{
    ir_begin_if(builder, condition, SpvSelectionControlMaskNone);
    ir_begin_else(builder);
    ir_break(builder);
    ir_end_if(builder);
}

void ir_begin_continuing(IrBuilder *builder)
{
    Frame *frame = &ARRAY_LAST(&builder->cursor->frames);
    enter_region(builder, &frame->node->regions[1], frame->is_continued || ir_is_reachable(builder));
}

void ir_end_loop(IrBuilder *builder, IrValue repeat)
{
    if (repeat)
        ir_break_unless(builder, repeat);
    close_construct(builder);
}

void ir_begin_switch(IrBuilder *builder, IrValue selector, SpvSelectionControlMask control)
{
    open_construct(builder, IR_OP_SWITCH, selector, control);
}

void ir_case(IrBuilder *builder, IrValue label)
{
    Frame *frame = &ARRAY_LAST(&builder->cursor->frames);
    IrNode *node = ir_node_create(builder->module, IR_OP_CASE, NULL, NULL, 0, builder->location);
    node->detail = label;
    ir_insert(frame->last_case ? &frame->last_case->next : &frame->node->regions[0], node);
    frame->last_case = node;
    builder->cursor->function->size += frame->is_entered;
    frame->has_alternative |= !label;
    enter_region(builder, &node->regions[0], frame->is_entered);
}

void ir_end_switch(IrBuilder *builder)
{
    ir_break(builder);
    if (!ARRAY_LAST(&builder->cursor->frames).has_alternative) {
        ir_case(builder, 0);
        ir_break(builder);
    }
    close_construct(builder);
}

static void jump(IrBuilder *builder, IrOp op)
{
    if (!ir_is_reachable(builder))
        return;
    Frame *frame = &ARRAY_LAST(&builder->cursor->frames);
    while (frame->node->op != IR_OP_LOOP && (op == IR_OP_CONTINUE || frame->node->op != IR_OP_SWITCH))
        frame--;
    *(op == IR_OP_BREAK ? &frame->is_left : &frame->is_continued) = true;
    append(builder, op, NULL, NULL, 0);
}

void ir_break(IrBuilder *builder)
{
    jump(builder, IR_OP_BREAK);
}

void ir_continue(IrBuilder *builder)
{
    builder->cursor->function->had_a_continue = true;
    jump(builder, IR_OP_CONTINUE);
}

void ir_return(IrBuilder *builder, IrValue value)
{
    const IrType *type = builder->cursor->function->node->type;
    if (value)
        note_transfer(builder->module, value, type);
    if (type->kind == IR_VOID)
        append(builder, SpvOpReturn, NULL, NULL, 0);
    else
        append(builder, SpvOpReturnValue, NULL, IR_LIST(value ? value : ir_undefined(builder->module, type)));
}
