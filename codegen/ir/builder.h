/* Building a module: all that lowering knows of the IR.
 *
 * Instructions are SPIR-V's, with SPIR-V's operands in SPIR-V's order, under structured control flow. Lowering keeps
 * changing data in variables and makes no phi. It uses a value only later in the region that defines it (a branch, a
 * loop body, a continuing part, a case) or in regions nested there. Code after a jump is unreachable, and dropped.
 *
 * Before legalization, a value of any type may be stored in a variable or a composite, passed, returned or chosen by
 * a branch: images, samplers and pointers to buffers too. A pointer argument has exactly its parameter's type.
 */
#ifndef HLSLC_CODEGEN_IR_BUILDER_H
#define HLSLC_CODEGEN_IR_BUILDER_H

#include "codegen/ir/types.h"

/* An operand that is a literal word, below 2^31, rather than a value. */
#define IR_LITERAL(word) ((IrValue)(word) | 0x80000000u)

/* Expands to the two arguments `operands, count`. */
#define IR_LIST(...) (const IrValue[]){__VA_ARGS__}, sizeof((const IrValue[]){__VA_ARGS__}) / sizeof(IrValue)

IrModule *ir_module_create(Context *context);

const IrType *ir_type_of(const IrModule *module, IrValue value);

/* ---- Constants: interned, and emitted only when used ---- */

/* A bool, integer or float given by its bits, which are cut to the type's width. */
IrValue ir_constant(IrModule *module, const IrType *type, uint64_t bits);
IrValue ir_constant_uint(IrModule *module, uint32_t value);
IrValue ir_constant_int(IrModule *module, int32_t value);

/* The number converted to a scalar type (rounded to nearest), or repeated through a vector or matrix. */
IrValue ir_constant_number(IrModule *module, const IrType *type, double value);

IrValue ir_constant_null(IrModule *module, const IrType *type);
IrValue ir_undefined(IrModule *module, const IrType *type);
IrValue ir_string(IrModule *module, const char *text);

/* Whether the value is a scalar constant, not a specialization constant. The bits are zero-extended. */
bool ir_constant_bits(const IrModule *module, IrValue value, uint64_t *bits);

/* Whether the value is any constant, composite or not, that no specialization can change. */
bool ir_is_constant(const IrModule *module, IrValue value);

/* Always a new constant, and always emitted. */
IrValue ir_spec_constant(IrModule *module, const IrType *type, uint64_t default_bits, uint32_t id, const char *name);

/* OpSpecConstantOp, interned; for SpvOpCompositeConstruct, OpSpecConstantComposite. */
IrValue ir_spec_operation(IrModule *module, SpvOp op, const IrType *type, const IrValue *operands, size_t count);

/* ---- Globals ---- */

enum {
    IR_GLOBAL_KEEP = 1 << 0,      /* emitted, and listed where SPIR-V wants it listed, even when unused */
    IR_GLOBAL_READ_ONLY = 1 << 1, /* nothing changes its contents while the shader runs */
    IR_GLOBAL_VOLATILE = 1 << 2   /* each load counts: coherent buffers, and built-ins such as RayTmax */
};

/* Returns the pointer. Globals are emitted in order of creation. Private ones are set by stores in the entry point. */
IrValue ir_global(IrModule *module, SpvStorageClass storage, const IrType *pointee, const char *name, uint32_t flags,
                  Location location);

/* Adds IR_GLOBAL_KEEP. */
void ir_keep_global(IrModule *module, IrValue global);

/* Decorates a global or a specialization constant. Operands are plain words, or for ir_decorate_id one value. */
void ir_decorate(IrModule *module, IrValue target, SpvDecoration decoration, const uint32_t *words, size_t count);
void ir_decorate_string(IrModule *module, IrValue target, SpvDecoration decoration, const char *text);
void ir_decorate_id(IrModule *module, IrValue target, SpvDecoration decoration, IrValue operand);

/* ---- Functions and entry points ---- */

enum {
    IR_FUNCTION_NO_INLINE = 1 << 0, /* a wish, which yields to legalization */
    IR_FUNCTION_EXPORT = 1 << 1     /* kept, with export linkage under its name */
};

/* Declares a function, which can be called before it is built. There is no recursion. */
IrValue ir_function(IrModule *module, const char *name, const IrType *result, const IrType *const *parameters,
                    size_t count, uint32_t flags, Location location);
IrValue ir_parameter(IrModule *module, IrValue function, uint32_t index, const char *name);

/* The interface lists every global that the function reaches, and the kept ones among `own_globals`, which are its
 * stage variables. A kept global that no entry point owns is listed by all. */
void ir_entry_point(IrModule *module, IrValue function, SpvExecutionModel model, const char *name,
                    const IrValue *own_globals, size_t count);

/* Operands are IR_LITERALs, or values for the modes that take ids. Repeating a mode has no effect. */
void ir_execution_mode(IrModule *module, IrValue function, SpvExecutionMode mode, const IrValue *operands,
                       size_t count);

/* ---- Instructions ---- */

enum {
    IR_PRECISE = 1 << 0, /* NoContraction. On a variable or a value, it spreads to all the arithmetic that feeds it */
    IR_RELAXED = 1 << 1  /* RelaxedPrecision; ignored on instructions that cannot carry it */
};

/* Several builders may be at work at once, each on its own function. */
typedef struct IrBuilder {
    IrModule *module;
    Location location; /* given to each new instruction */
    uint32_t flags;    /* likewise */
    uint32_t scope;    /* likewise; 0 without debug information */
    struct IrCursor *cursor;
} IrBuilder;

IrBuilder ir_begin_function(IrModule *module, IrValue function);

/* A reachable end returns, with an undefined value if one is needed. */
void ir_end_function(IrBuilder *builder);

/* Any instruction but those below; `type` is NULL when it has no result. OpExtInst is written with ir_glsl or
 * ir_printf. A composite built from constants is a constant. OpSelect takes a scalar condition with any type.
 * Texel offsets always come as the Offset operand, which the back end turns into ConstOffset, or refuses where
 * Vulkan needs a constant. A gather's ConstOffsets must fold to a constant.
 * OpKill ends its region; the back end makes it a demotion where DXC does. */
IrValue ir_emit(IrBuilder *builder, SpvOp op, const IrType *type, const IrValue *operands, size_t count);
IrValue ir_glsl(IrBuilder *builder, enum GLSLstd450 op, const IrType *type, const IrValue *operands, size_t count);
void ir_printf(IrBuilder *builder, const IrValue *operands, size_t count);

void ir_debug_break(IrBuilder *builder);

/* An error that counts only in code that remains after the passes: where control can come, or, given a type, where the
 * returned value is used. */
IrValue ir_refuse(IrBuilder *builder, const IrType *type, const char *message);

/* Returns a Function-class pointer. Its contents are undefined each time control passes here. */
IrValue ir_local(IrBuilder *builder, const IrType *type, const char *name);

IrValue ir_load(IrBuilder *builder, IrValue pointer);
void ir_store(IrBuilder *builder, IrValue pointer, IrValue value);

/* One step of an access chain; the back end joins the steps. A struct's index is a constant. */
IrValue ir_access(IrBuilder *builder, IrValue pointer, IrValue index);

/* Whether the pointer can be passed to a function: not to a row of a matrix that is stored by columns. */
bool ir_is_address(const IrModule *module, IrValue pointer);

/* A physical pointer, from an address or a 64-bit integer. The back end works out the alignment of each access. */
IrValue ir_pointer_at(IrBuilder *builder, IrValue address, const IrType *pointee, uint32_t alignment);

/* The block of a byte address buffer, as one that holds 64-bit words. */
IrValue ir_wide_view(IrBuilder *builder, IrValue block);

IrValue ir_extract(IrBuilder *builder, IrValue composite, uint32_t index);
IrValue ir_call(IrBuilder *builder, IrValue function, const IrValue *arguments, size_t count);

/* NonUniformResourceIndex. The back end carries the mark, through arithmetic, variables and calls, to the pointers,
 * images and samplers that Vulkan wants decorated. */
IrValue ir_non_uniform(IrBuilder *builder, IrValue value);

/* Reads a pixel shader's input at one vertex of the primitive. After inlining, `value` must turn out to be (part of)
 * a load from an Input variable; the back end makes that variable a PerVertexKHR array and reads element `vertex`. */
IrValue ir_attribute_at_vertex(IrBuilder *builder, IrValue value, IrValue vertex);

/* Likewise for GLSLstd450InterpolateAt*, of a float scalar, vector or matrix. `operand` is the sample, the offset as a
 * float2, or 0. */
IrValue ir_interpolate(IrBuilder *builder, enum GLSLstd450 op, IrValue value, IrValue operand);

/* ---- Debug information ---- */

/* Returns the outer scope, which the caller puts back to close this one. Does nothing without debug information. */
uint32_t ir_open_scope(IrBuilder *builder, Location location);

/* From here on, a variable of the current scope has this value, or lies behind this pointer. `argument` is a
 * parameter's position from 1, or 0. */
void ir_describe_variable(IrBuilder *builder, const char *name, Location location, uint32_t argument, IrValue value,
                          bool is_pointer);

/* Gives the jump that follows a block of its own, where a debugger can stop. */
void ir_mark_step(IrBuilder *builder);

/* ---- Control flow ---- */

bool ir_is_reachable(const IrBuilder *builder);

void ir_begin_if(IrBuilder *builder, IrValue condition, SpvSelectionControlMask control);
void ir_begin_else(IrBuilder *builder); /* optional */
void ir_end_if(IrBuilder *builder);

/* The body repeats until a break. `continue`, and the body's end, go to the continuing part. A `for` or `while` opens
 * its body with ir_break_unless; a `do` passes its condition, computed in the continuing part, as `repeat`. */
void ir_begin_loop(IrBuilder *builder, SpvLoopControlMask control);
void ir_break_unless(IrBuilder *builder, IrValue condition);
void ir_begin_continuing(IrBuilder *builder);         /* not optional */
void ir_end_loop(IrBuilder *builder, IrValue repeat); /* 0 repeats always */

/* Cases fall through as in C. Labels are distinct constants of the selector's type; 0 is `default`. */
void ir_begin_switch(IrBuilder *builder, IrValue selector, SpvSelectionControlMask control);
void ir_case(IrBuilder *builder, IrValue label);
void ir_end_switch(IrBuilder *builder);

void ir_break(IrBuilder *builder);    /* leaves the innermost loop or switch */
void ir_continue(IrBuilder *builder); /* of the innermost loop */
void ir_return(IrBuilder *builder, IrValue value);

#endif
