/* How a module is stored: what the passes and the emitter see behind the builder.
 *
 * A function is a tree. A region is a list of nodes, and a construct (if, loop, switch, case, block) owns regions. A
 * region that control cannot leave by its end finishes with a terminator; after a construct that control never leaves,
 * that is OpUnreachable. Every operand is defined on every path to its user, and before it in a walk of the tree.
 *
 * A phi does not list its inputs. It heads the code where paths meet, and each path ends with a feed that names the phi
 * and gives the value, so control flow can be reshaped without patching phis. The phi of a loop header or of a case has
 * one operand: its value on entry from the construct itself.
 */
#ifndef HLSLC_CODEGEN_IR_MODULE_H
#define HLSLC_CODEGEN_IR_MODULE_H

#include "codegen/ir/builder.h"
#include "codegen/ir/ops.h"
#include "codegen/ir/raw.h"
#include "support/diagnostics.h"
#include "support/word_map.h"

typedef struct IrNode IrNode;
typedef ARRAY(IrNode *) IrNodes;

enum { IR_NON_UNIFORM = 1 << 2 }; /* beside IR_PRECISE and IR_RELAXED */

/* In a loop's control mask, beside SPIR-V's bits: its continues have been turned into breaks out of a block. */
enum { IR_LOOP_HAD_CONTINUE = 1 << 30 };

typedef struct IrDecoration {
    struct IrDecoration *next;
    SpvDecoration kind;
    uint32_t count;
    const uint32_t *words;
    const char *text;
    IrValue operand;
} IrDecoration;

/* A global variable or a specialization constant. */
typedef struct IrGlobal {
    const char *name;
    uint32_t flags;
    bool is_raw;         /* see ir_note_raw */
    bool is_owned;       /* by an entry point */
    bool stays_declared; /* though unused, and without being listed in any interface */
    IrValue initializer;
    IrValue wide_view; /* the global that shows the same buffer as 64-bit words, if any */
    uint64_t default_bits;
    IrDecoration *decorations;
} IrGlobal;

typedef struct IrFunction {
    IrNode *node; /* whose type is the result's */
    const char *name;
    uint32_t index, flags;
    IrNode **parameters;
    uint32_t parameter_count;
    uint32_t scope; /* see debug.h */
    uint32_t size;  /* in instructions, as it was built */
    IrNodes calls;  /* likewise, in order */
    IrNode *body;
    bool is_entry_point;
    bool may_call;       /* if not, no pass need look for a call */
    bool had_a_continue; /* as it was built */
} IrFunction;

struct IrNode {
    uint16_t op;        /* an SpvOp or an IrOp */
    uint16_t traits;    /* ir_op_traits(op) */
    uint32_t flags : 4; /* IR_PRECISE, IR_RELAXED, IR_NON_UNIFORM */
    uint32_t count : 28;
    IrValue id;
    Location location;
    IrValue replacement; /* set by a pass that removes the node while users still name it */
    uint32_t detail;     /* see ops.def */
    uint32_t scope;      /* the simplifier's */
    uint32_t scratch;    /* any pass's; it holds rubbish when the pass begins */
    const IrType *type;
    IrNode *next;
    union {
        uint64_t bits;    /* OpConstant, for bools too */
        const char *name; /* OpVariable, OpFunctionParameter; the text of OpString */
        IrNode **regions; /* two for every construct; unused ones are empty */
        IrGlobal *global; /* IR_OP_GLOBAL, OpSpecConstant */
        IrFunction *function;
    };
    IrValue operands[];
};

typedef ARRAY(IrFunction *) IrFunctions;

typedef struct IrEntryPoint {
    IrValue function;
    SpvExecutionModel model;
    const char *name;
    const IrValue *own_globals;
    uint32_t own_count;
} IrEntryPoint;

struct IrModule {
    Context *context;
    Arena *arena;
    IrNodes nodes;   /* by value; entry 0 is NULL */
    IrNodes globals; /* variables and specialization constants, in order of creation */
    IrFunctions functions, exports;
    ARRAY(IrEntryPoint) entry_points;
    IrNodes modes; /* OpExecutionMode, whose operands are the function, the mode and the mode's */
    WordMap types, constants;
    ARRAY(const IrRaw *) raws;
    ARRAY(const IrNeed *) needs;
    WordMap raw_decorations;            /* by value */
    const IrType *uint_type, *int_type; /* of 32 bits: every index asks for one */
    const IrType *wide_block;           /* what ir_wide_view points to, once it is used */
    uint32_t type_count;
    struct IrDebug *debug;                /* NULL without -fspv-debug=vulkan */
    ARRAY(struct Definition) definitions; /* ir_verify's, kept for its next run */
    bool asks_for_memory_model;           /* by its capability */
    bool has_raw, has_precise, has_non_uniform, has_at_vertex;
    bool is_inlined;   /* and so the functions are no longer as they were built */
    bool needs_passes; /* at every level: it holds something that only the passes can resolve */
};

#define IR_IS_LITERAL(operand) ((operand) >> 31)
#define IR_LITERAL_WORD(operand) ((operand)&0x7fffffffu)

static inline IrNode *ir_node(const IrModule *module, IrValue value)
{
    return module->nodes.items[value];
}

static inline IrNode *ir_operand(const IrModule *module, const IrNode *node, uint32_t index)
{
    return ir_node(module, node->operands[index]);
}

static inline IrValue ir_resolve(const IrModule *module, IrValue value)
{
    while (!IR_IS_LITERAL(value) && ir_node(module, value)->replacement)
        value = ir_node(module, value)->replacement;
    return value;
}

static inline void ir_resolve_operands(const IrModule *module, IrNode *node)
{
    for (uint32_t i = 0; i < node->count; i++)
        node->operands[i] = ir_resolve(module, node->operands[i]);
}

/* Returns a node that is in no region. Null `operands` leaves them zero. */
IrNode *ir_node_create(IrModule *module, uint32_t op, const IrType *type, const IrValue *operands, size_t count,
                       Location location);
void ir_node_change_op(IrNode *node, uint32_t op);

/* Makes an instruction that has operands a plain copy of the value, which the simplifier then removes. */
void ir_turn_into_copy(const IrModule *module, IrNode *node, IrValue value);

/* Links the node in at `link`, and returns the link after it. */
static inline IrNode **ir_insert(IrNode **link, IrNode *node)
{
    node->next = *link;
    *link = node;
    return &node->next;
}

/* Returns the null link that ends a list. */
IrNode **ir_list_end(IrNode **list);
bool ir_is_terminated(const IrNode *list);

/* Calls `visit` for every node, a construct before its regions. */
typedef void IrVisitor(void *state, IrNode *node);
void ir_walk(IrModule *module, IrNode *list, IrVisitor *visit, void *state);
uint64_t ir_count_nodes(IrModule *module, IrNode *list);

/* Copies a list, leaving in `replacement` of each original its copy. Operands from outside the list are resolved. */
IrNode *ir_clone(IrModule *module, IrNode *list);

/* The functions that entry points and exports reach, callees first. */
IrFunctions ir_reachable_functions(IrModule *module);

/* The variable, parameter or other node at which a pointer's access chain starts. */
IrNode *ir_pointer_root(const IrModule *module, IrValue pointer);
const IrType *ir_access_type(IrModule *module, IrValue pointer, IrValue index);

/* The constant that the value is, or that it marks as NonUniform; else 0. */
IrValue ir_marked_constant(const IrModule *module, IrValue value);

/* Whether two loads through the pointer always give the same value; whether each load counts. */
bool ir_is_read_only(const IrModule *module, IrValue pointer);
bool ir_is_volatile(const IrModule *module, IrValue pointer);

const IrDecoration *ir_find_decoration(const IrNode *global, SpvDecoration kind);

/* Members are constants or undefined, one for each of the type's. */
IrValue ir_constant_composite(IrModule *module, const IrType *type, const IrValue *members);
IrValue ir_constant_member(IrModule *module, IrValue composite, uint32_t index);

/* Returns the composite as a constant, or 0 if an operand is not one. Vectors among the operands are spread. */
IrValue ir_constant_construct(IrModule *module, const IrType *type, const IrValue *operands, size_t count);

/* The position of an image instruction's Offset or ConstOffsets operand, or 0. `mask` receives that of its mask. */
uint32_t ir_find_texel_offset(const IrNode *node, uint32_t *mask);

void ir_dump(IrModule *module, const char *title);

/* Reports a broken invariant as a fatal error. */
void ir_verify(IrModule *module, const char *after);

/* Whether the types of an instruction's operands suit it and its result. `function` is the one that holds it. */
bool ir_is_well_typed(const IrModule *module, const IrFunction *function, const IrNode *node);

#endif
