/* Making and interning types. This is the lowest part of sema: it knows nothing of names or of checking. */
#ifndef HLSLC_SEMA_TYPE_TABLE_H
#define HLSLC_SEMA_TYPE_TABLE_H

#include "sema/program.h"

/* The numeric types with one kind of component, by rows and columns. */
typedef struct NumericTypes {
    const Type *of[5][5];
} NumericTypes;

typedef struct Types {
    Arena *arena;
    bool has_16bit;
    ARRAY(const Type *) by_index;
    const Type *error, *nothing, *string, *partial;
    NumericTypes *numeric[SCALAR_COUNT];
    WordMap derived;
    ARRAY(Type *) early_arrays; /* of structs that are still being defined */
} Types;

typedef enum ArgumentKind { ARGUMENT_UNKNOWN, ARGUMENT_TYPE, ARGUMENT_VALUE, ARGUMENT_TEMPLATE } ArgumentKind;

/* What tells two type arguments apart, besides their types. */
#define ARGUMENT_QUALIFIERS (MODIFIER_CONST | MODIFIER_REFERENCE)

typedef struct TemplateArgument {
    ArgumentKind kind;
    const Type *type; /* also a value's */
    uint64_t value;
    Modifiers qualifiers;
    struct Template *template; /* until its parameter is known, also of a type such as `vector` that may be one */
} TemplateArgument;

typedef struct TemplateArguments {
    TemplateArgument *items;
    uint32_t count;
} TemplateArguments;

typedef enum Progress { PROGRESS_NONE, PROGRESS_STARTED, PROGRESS_DONE } Progress;

typedef struct Record {
    Type *type;
    struct Scope *scope; /* NULL until its definition starts */
    Progress progress;
    bool is_scoped_enum, is_interface;
    bool has_errors; /* so that a missing member is not reported as well */
    struct Template *template;
    TemplateArguments arguments;
    const struct Pattern *pattern; /* the template's own, or the specialization that defines this instance */
} Record;

Types *types_create(Arena *arena, bool has_16bit);
Types *types_continue(Arena *arena, const Types *earlier);
Type *type_create(Types *types, TypeKind kind);
const Type *type_oriented(Types *types, const Type *type, Orientation orientation);
const Type *type_specialized_array(Types *types, const Type *element, const Expr *length);
const Type *type_object(Types *types, const ObjectInfo *object, const Type *element, uint32_t length);
void type_finish_struct(Types *types, Type *type, Field *fields, uint32_t count);

/* The scalar or object at this place among the leaves. */
const Type *type_leaf(const Type *type, uint32_t index);

static inline bool type_is_complete(const Type *type)
{
    type = type_without_arrays(type);
    return type->record ? type->record->progress == PROGRESS_DONE : type->kind != TYPE_PARTIAL;
}

#endif
