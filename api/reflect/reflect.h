/* What a module shows its host. It is read from the SPIR-V words, so it cannot disagree with what the driver sees. */
#ifndef HLSLC_API_REFLECT_REFLECT_H
#define HLSLC_API_REFLECT_REFLECT_H

#include "support/text.h"

#include <spirv/unified1/spirv.h>

typedef enum Mark {
    MARK_SET,
    MARK_BINDING,
    MARK_LOCATION,
    MARK_COMPONENT,
    MARK_INDEX,
    MARK_BUILT_IN,
    MARK_SPEC_ID,
    MARK_ATTACHMENT,
    MARK_OFFSET,
    MARK_ARRAY_STRIDE,
    MARK_MATRIX_STRIDE,
    MARK_ROW_MAJOR,
    MARK_BUFFER_BLOCK,
    MARK_NON_WRITABLE,
    MARK_ALIASED,
    MARK_COUNT
} Mark;

/* An id or a struct's member, with the decorations that a host cares about. Fields that do not apply are zero. */
typedef struct Reflected {
    SpvOp opcode;
    const char *name;
    bool has[MARK_COUNT];
    uint32_t marks[MARK_COUNT];
    const struct Reflected *type;   /* a pointee, a constant's or member's type, or a type's element */
    const struct Reflected *length; /* an array's: a constant */
    const uint32_t *operands;       /* a type's, after its id */
    uint64_t value;                 /* a constant's bits, a scalar's bytes, or the number of elements or members */
    SpvStorageClass storage;
    struct Reflected *members;
    uint64_t size;   /* a struct's, up to the end of its last member */
    uint32_t index;  /* a laid-out struct's in Reflection.structs, or a buffer pointer's in Reflection.pointers */
    uint32_t depth;  /* which stops at buffer pointers, since they may lead in a circle */
    bool is_forward; /* a pointer whose pointee is still to come */
    bool is_encoded; /* a float that is not IEEE 754's */
    const struct Type *declared; /* in the host header's copy of a member: its HLSL type past any arrays, or NULL */
    const struct Field *fields;  /* there too: the bit fields that share the member */
    uint32_t field_count;
} Reflected;

typedef ARRAY(const Reflected *) ReflectedList;

typedef struct ReflectedEntry {
    const char *name;
    SpvExecutionModel model;
    uint32_t workgroup_size[3]; /* zero for a stage without one */
    ReflectedList variables;
} ReflectedEntry;

typedef struct Reflection {
    ARRAY(ReflectedEntry) entries;
    ReflectedList descriptors; /* by set, then binding */
    ReflectedList push_constants, shader_records, specialization_constants;
    ReflectedList structs;  /* those with a layout, each after the structs that it holds */
    ReflectedList pointers; /* the types of buffer pointers */
} Reflection;

/* Returns NULL for a malformed module. */
const Reflection *reflect_module(Arena *arena, const uint32_t *words, size_t count);

/* The most pointers to pointers that are described, one within another. */
enum { REFLECT_POINTER_DEPTH = 32 };

bool reflect_is_array(const Reflected *type);
bool reflect_is_buffer_pointer(const Reflected *type);
const Reflected *reflect_without_arrays(const Reflected *type);

/* The bytes up to the end of the last element, for `type` as the whole or a part of `member`. */
uint64_t reflect_size(const Reflected *type, const Reflected *member);

/* How a matrix lies in memory: `lines` runs of `line_length` scalars. */
void reflect_matrix_lines(const Reflected *type, const Reflected *member, uint64_t *lines, uint64_t *line_length);

void reflect_write_json(Arena *arena, Text *text, const Reflection *reflection);

struct Program;

/* Bit fields and enums come from `program`, which may be NULL. */
void reflect_write_host_header(Arena *arena, Text *text, const Reflection *reflection, const struct Program *program,
                               const char *prefix);

#endif
