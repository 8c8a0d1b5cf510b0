/* The state that the emitter's files share. Maps run from the IR to ids, never back. */
#ifndef HLSLC_CODEGEN_SPIRV_EMITTER_H
#define HLSLC_CODEGEN_SPIRV_EMITTER_H

#include "codegen/spirv/binary.h"
#include "codegen/spirv/emit.h"

/* Expands to the two arguments `words, count`. */
#define WORDS(...) (const uint32_t[]){__VA_ARGS__}, sizeof((const uint32_t[]){__VA_ARGS__}) / sizeof(uint32_t)

#define SPIRV_VERSION(minor) (0x10000u | (minor) << 8)

enum {
    MOST_IDS = 4194303,
    MOST_GLOBALS = 65535,
    MOST_LOCALS = 524287,
    MOST_MEMBERS = 16383,
    MOST_CASES = 16383,
    MOST_PARAMETERS = 255,
    DEEPEST_CONSTRUCT = 1023
};

/* In the order in which a module holds them. */
typedef enum Section {
    SECTION_CAPABILITIES,
    SECTION_EXTENSIONS,
    SECTION_IMPORTS,
    SECTION_ENTRY_POINTS,
    SECTION_SOURCES,
    SECTION_NAMES,
    SECTION_PROCESSES,
    SECTION_DECORATIONS,
    SECTION_DECLARATIONS,
    SECTION_DEBUG,
    SECTION_CODE,
    SECTION_COUNT
} Section;

typedef struct EmittedValue {
    SpvId id;
    SpvId other;            /* a load's result before conversion; a phi's latest feed; the block of a sampled image */
    uint32_t stamp : 31;    /* keeps a global or a function from being listed twice */
    uint32_t is_needed : 1; /* for itself, not only as a step of a longer access chain, extraction or conversion */
} EmittedValue;

typedef struct FunctionUses {
    IrNodes variables;
    IrNodes reached; /* globals and callees */
} FunctionUses;

typedef struct Emitter {
    IrModule *module;
    Context *context;
    Arena *arena;
    const Options *options;
    uint32_t version;
    SpvId bound;
    Location location; /* of what is being emitted, for errors */
    Words sections[SECTION_COUNT];
    size_t expected_words; /* of code, roughly */
    Words pending;         /* a stack of operands, for instructions whose operands may emit code of their own */

    EmittedValue *values; /* by IrValue */
    FunctionUses *uses;   /* by function index */
    uint32_t stamp;
    Words type_ids;   /* by type index */
    WordMap declared; /* the words of a type or constant, without its id */
    WordMap imports;  /* by name */
    SpvId glsl_import;
    ARRAY(const IrType *) announced; /* pointers that only OpTypeForwardPointer has declared */
    uint32_t type_depth;
    Origins origins;
    ARRAY(const IrNeed *) asked; /* the capabilities that only the shader's attributes have asked for */
    bool has_memory_model;       /* Vulkan's */

    Words capabilities;
    Strings extensions;
    SpvExecutionModel model; /* of the first entry point */

    SpvId block; /* 0 after a terminator */
    struct Join *break_target;
    struct Loop *loop;
    uint32_t depth; /* of constructs */
    uint32_t continuing_depth;
    uint32_t global_count;

    bool has_coherent_global;

    struct DebugInfo *info; /* NULL without -fspv-debug=vulkan */
    WordMap strings;        /* by the id of the text's name */
    Location last_line;
} Emitter;

static inline SpvId spirv_new_id(Emitter *emitter)
{
    return emitter->bound++;
}

static inline EmittedValue *spirv_emitted(const Emitter *emitter, const IrNode *node)
{
    return &emitter->values[node->id];
}

/* ---- words.c ---- */

void spirv_write(Emitter *emitter, Section section, uint32_t op, const uint32_t *words, size_t count);

/* Each adds to the instruction that begins at `start`, the last of its section. */
void spirv_extend(Emitter *emitter, Section section, uint32_t start, const uint32_t *words, size_t count);
void spirv_extend_text(Emitter *emitter, Section section, uint32_t start, const char *text, size_t length);

/* An instruction whose last operand is a string. */
void spirv_write_text(Emitter *emitter, Section section, uint32_t op, const uint32_t *words, size_t count,
                      const char *text);

/* Writes an instruction with a result into the current block, and returns the result. */
SpvId spirv_compute(Emitter *emitter, uint32_t op, const IrType *type, const uint32_t *words, size_t count);

/* The same, with the operands that have been pushed since `pending` held `base` of them. A NULL type has no result. */
void spirv_push(Emitter *emitter, uint32_t word);
SpvId spirv_compute_pushed(Emitter *emitter, uint32_t op, const IrType *type, uint32_t base);

/* A fatal error if one of SPIR-V's universal limits is passed. */
void spirv_check_limit(Emitter *emitter, size_t count, uint32_t limit, const char *what);

void spirv_name(Emitter *emitter, SpvId id, const char *name);
void spirv_decorate(Emitter *emitter, SpvId id, SpvDecoration decoration);

/* ---- declarations.c ---- */

SpvId spirv_type(Emitter *emitter, const IrType *type);
SpvId spirv_function_type(Emitter *emitter, const IrFunction *function);
SpvId spirv_scalar(Emitter *emitter, const IrType *type, uint64_t bits);
SpvId spirv_repeated(Emitter *emitter, const IrType *type, uint64_t bits);
SpvId spirv_undefined(Emitter *emitter, const IrType *type);

/* Declares a module-level value at its first use. */
SpvId spirv_value(Emitter *emitter, IrValue value);

/* ---- features.c ---- */

void spirv_check_extension_names(Emitter *emitter);
void spirv_require(Emitter *emitter, SpvCapability capability);
void spirv_require_as_asked(Emitter *emitter, SpvCapability capability); /* whatever the flags allow */
void spirv_require_extension(Emitter *emitter, const char *extension, const char *feature);
bool spirv_has_capability(const Emitter *emitter, SpvCapability capability);
void spirv_require_for_model(Emitter *emitter, SpvExecutionModel model);
void spirv_require_for_mode(Emitter *emitter, SpvExecutionMode mode);
void spirv_require_for_type(Emitter *emitter, const IrType *type);
void spirv_require_for_global(Emitter *emitter, const IrNode *global);
void spirv_require_for_decoration(Emitter *emitter, const IrNode *global, const IrDecoration *decoration);
void spirv_require_for_raw_decoration(Emitter *emitter, const Words *operands);
void spirv_require_for_instruction(Emitter *emitter, const IrNode *node);
void spirv_write_features(Emitter *emitter);

/* ---- uses.c ---- */

void spirv_find_uses(Emitter *emitter, const IrFunction *function);

/* Whether a store builds the laid-out form of this value from its operands, not from the value. */
bool spirv_stores_by_members(const IrNode *value, const IrType *stored);

/* Whether it copies from memory to memory with no conversion. */
bool spirv_stores_as_loaded(const IrModule *module, const IrNode *value, const IrType *stored);

/* The type in memory, if members are extracted from this load before they are converted; else NULL. */
const IrType *spirv_extracts_as_loaded(const IrModule *module, const IrNode *value);

/* The type in memory, if the node is a load that must convert; else NULL. */
const IrType *spirv_converting_load(const IrModule *module, const IrNode *node);

/* ---- memory_model.c ---- */

void spirv_begin_memory_model(Emitter *emitter);

/* Each completes the pushed operands of an instruction, if the module uses Vulkan's memory model. */
void spirv_order_access(Emitter *emitter, SpvOp op, const IrNode *pointer, uint32_t base);
void spirv_order_texel_access(Emitter *emitter, const IrNode *node, uint32_t mask_position);
void spirv_order_scopes(Emitter *emitter, const IrNode *node, uint32_t base);
void spirv_order_barrier(Emitter *emitter, const IrNode *node);

/* ---- raw.c ---- */

/* The next instruction of the section is the shader's own. */
void spirv_note_origin(Emitter *emitter, Section section, Location location);
void spirv_require_raw(Emitter *emitter, const IrNeed *needs);
void spirv_raw_decorations(Emitter *emitter, SpvId id, const uint32_t *member, const IrRawDecoration *decorations);
void spirv_raw_type_operands(Emitter *emitter, const IrRaw *raw);
SpvId spirv_raw_instruction(Emitter *emitter, const IrNode *node);

/* ---- physical.c ---- */

/* Pushes the memory operands of a load or a store, unless `pending` has some at `position`. */
void spirv_align_access(Emitter *emitter, const IrNode *pointer, uint32_t position);

/* Whether the node makes a pointer from an address that was loaded as that very pointer. */
bool spirv_casts_as_loaded(const IrModule *module, const IrNode *node);
SpvId spirv_pointer_cast(Emitter *emitter, const IrNode *node);

/* For a variable or a parameter, which must say so if it is or holds a physical pointer. */
void spirv_mark_aliased(Emitter *emitter, const IrType *type, SpvId id);

/* ---- straddle.c ---- */

void spirv_check_straddling(Emitter *emitter, const IrType *pointer);

/* ---- layout.c ---- */

/* Converts between a laid-out type and its logical one, in either direction. */
SpvId spirv_convert(Emitter *emitter, SpvId id, const IrType *from, const IrType *to);
SpvId spirv_stored_value(Emitter *emitter, IrValue value, const IrType *stored);

/* ---- access.c ---- */

/* Returns 0 for a pointer that has no SPIR-V form. */
SpvId spirv_access_chain(Emitter *emitter, const IrNode *node);
SpvId spirv_extraction(Emitter *emitter, const IrNode *node);
SpvId spirv_load(Emitter *emitter, const IrNode *node);
void spirv_store(Emitter *emitter, const IrNode *node);

/* ---- instructions.c, control.c, debug.c ---- */

/* Returns the base of what it pushed. */
uint32_t spirv_push_operands(Emitter *emitter, const IrNode *node);
SpvId spirv_import(Emitter *emitter, const char *set);
void spirv_instruction(Emitter *emitter, const IrNode *node);
void spirv_function(Emitter *emitter, const IrFunction *function);
void spirv_decorate_result(Emitter *emitter, const IrNode *node, SpvId id);

void spirv_sources(Emitter *emitter, const char *command_line);
void spirv_line(Emitter *emitter, Location location);

/* Gives a block that has nothing but its branch a scope and a line, if emitter->info is set. */
void spirv_line_of_branch(Emitter *emitter);

/* ---- debug_info.c: only if emitter->info is set ---- */

void spirv_describe_function(Emitter *emitter, const IrFunction *function);
void spirv_note(Emitter *emitter, const IrNode *note);
void spirv_describe_module(Emitter *emitter);

#endif
