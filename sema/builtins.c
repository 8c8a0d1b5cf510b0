/* The built-in names. They are constant data until a shader names one. */
#include "sema/declarations.h"
#include "sema/intrinsic.h"
#include "sema/resolve.h"
#include "sema/template.h"
#include "sema/vulkan.h"

#include <string.h>

static const ObjectInfo objects[] = {
#define OBJECT(name, class, dimension, flags, arguments)                                                               \
    {#name, OBJECT_##name, CLASS_##class, DIMENSION_##dimension, flags, ARGUMENTS_##arguments},
#include "sema/objects.def"
#undef OBJECT
};

typedef struct ScalarName {
    char text[16];
    uint8_t length, kind;
    bool needs_16bit;
} ScalarName;

static const ScalarName scalar_names[] = {
#define SCALAR(name, kind, needs_16bit) {#name, sizeof(#name) - 1, SCALAR_##kind, needs_16bit},
#include "sema/scalars.def"
#undef SCALAR
};

typedef enum Meaning {
    MEANS_VOID,
    MEANS_STRING,
    MEANS_UINT,
    MEANS_SAMPLER,
    MEANS_STRUCT,
    MEANS_AUTO,
    MEANS_IGNORED_TYPE,
    MEANS_VECTOR,
    MEANS_MATRIX,
    MEANS_UNSUPPORTED_TYPE,
    MEANS_VK,
    MEANS_CONSTANT,
    MEANS_HEAP,
    MEANS_VULKAN_TYPE,
    MEANS_VULKAN_FUNCTION
} Meaning;

static const NameClass meaning_classes[] = {
    [MEANS_VOID] = NAME_TYPE,
    [MEANS_STRING] = NAME_TYPE,
    [MEANS_UINT] = NAME_TYPE,
    [MEANS_SAMPLER] = NAME_TYPE,
    [MEANS_STRUCT] = NAME_TYPE,
    [MEANS_AUTO] = NAME_TYPE,
    [MEANS_IGNORED_TYPE] = NAME_TYPE,
    [MEANS_VECTOR] = NAME_TYPE_TEMPLATE,
    [MEANS_MATRIX] = NAME_TYPE_TEMPLATE,
    [MEANS_UNSUPPORTED_TYPE] = NAME_TYPE_TEMPLATE,
    [MEANS_VK] = NAME_NAMESPACE,
    [MEANS_CONSTANT] = NAME_VALUE,
    [MEANS_HEAP] = NAME_VALUE,
    [MEANS_VULKAN_TYPE] = NAME_TYPE_TEMPLATE,
    [MEANS_VULKAN_FUNCTION] = NAME_VALUE_TEMPLATE,
};

typedef struct Builtin {
    const char *name;
    uint8_t scope, meaning;
    uint16_t value;
} Builtin;

static const Builtin builtins[] = {
#define BUILTIN(scope, name, meaning, value) {#name, BUILTIN_SCOPE_##scope, MEANS_##meaning, value},
#include "sema/builtins.def"
#undef BUILTIN
};

/* Each field is a float vector; 0 components is a scalar. */
static const struct {
    char name[16];
    uint8_t structure, components;
} builtin_fields[] = {{"Origin", 0, 3}, {"TMin", 0, 0}, {"Direction", 0, 3}, {"TMax", 0, 0}, {"barycentrics", 1, 2}};

typedef struct NumericName {
    const ScalarName *scalar;
    unsigned rows, columns;
} NumericName;

static bool is_size(char c)
{
    return c >= '1' && c <= '4';
}

/* `float`, `float3` or `float3x4`. */
static NumericName parse_numeric(const Name *name)
{
    NumericName parsed = {0};
    const char *text = name->text;
    size_t length = name->length;
    if (length > 3 && is_size(text[length - 1])) {
        parsed.columns = (unsigned)(text[--length] - '0');
        if (text[length - 1] == 'x' && is_size(text[length - 2])) {
            length -= 2;
            parsed.rows = (unsigned)(text[length] - '0');
        }
    }
    for (size_t i = 0; (parsed.columns || name->is_builtin) && i < COUNT(scalar_names); i++) {
        if (scalar_names[i].length == length && !memcmp(scalar_names[i].text, text, length))
            parsed.scalar = &scalar_names[i];
    }
    return parsed;
}

static bool is_in_scope(const ObjectInfo *object, BuiltinScope scope)
{
    if (object->dimension == DIMENSION_SUBPASS)
        return true;
    return scope == (object->flags & OBJECT_COMBINED ? BUILTIN_SCOPE_VK : BUILTIN_SCOPE_GLOBAL);
}

static const ObjectInfo *find_object(BuiltinScope scope, const Name *name)
{
    for (size_t i = 0; name->is_builtin && i < COUNT(objects); i++) {
        if (!strcmp(objects[i].name, name->text))
            return is_in_scope(&objects[i], scope) ? &objects[i] : NULL;
    }
    return NULL;
}

static const Builtin *find_builtin(Context *context, BuiltinScope scope, const Name *name)
{
    for (size_t i = 0; name->is_builtin && i < COUNT(builtins); i++) {
        const Builtin *row = &builtins[i];
        if (row->scope == scope && !strcmp(row->name, name->text))
            return row->meaning == MEANS_HEAP && !context_has_model(context, 66) ? NULL : row;
    }
    return NULL;
}

/* Without 16-bit types their names are free, and engines define them as something wider. */
static bool is_available(const Options *options, NumericName numeric)
{
    return numeric.scalar && (options->enable_16bit_types || !numeric.scalar->needs_16bit);
}

void sema_declare_builtin_names(Arena *arena, NameTable *names)
{
    for (size_t i = 0; i < COUNT(objects); i++)
        names_intern_string(arena, names, objects[i].name)->is_builtin = true;
    for (size_t i = 0; i < COUNT(builtins); i++)
        names_intern_string(arena, names, builtins[i].name)->is_builtin = true;
    for (size_t i = 0; i < COUNT(scalar_names); i++)
        names_intern_string(arena, names, scalar_names[i].text)->is_builtin = true;
    intrinsic_declare_names(arena, names);
}

NameClass sema_classify_builtin(Context *context, BuiltinScope scope, const Name *name)
{
    if (scope == BUILTIN_SCOPE_MEMBER)
        return !strcmp(name->text, "Load") || !strcmp(name->text, "Store") ? NAME_VALUE_TEMPLATE : NAME_VALUE;
    if (scope == BUILTIN_SCOPE_GLOBAL && parse_numeric(name).scalar)
        return NAME_TYPE;
    const ObjectInfo *object = find_object(scope, name);
    if (object)
        return object->arguments == ARGUMENTS_NONE ? NAME_TYPE : NAME_TYPE_TEMPLATE;
    const Builtin *builtin = find_builtin(context, scope, name);
    if (!builtin)
        return scope == BUILTIN_SCOPE_VK && intrinsic_find(INTRINSIC_SET_VK, name) ? NAME_VALUE_TEMPLATE : NAME_VALUE;
    return meaning_classes[builtin->meaning];
}

static const Type *create_struct(Checker *c, Name *name, unsigned structure)
{
    Record *record = record_create(c, TYPE_STRUCT, name);
    record->scope = symbols_create_scope(c->symbols, SCOPE_RECORD, c->symbols->global);
    record->scope->record = record;
    record->progress = PROGRESS_DONE;
    Field *fields = ARENA_ARRAY(c->arena, Field, COUNT(builtin_fields));
    uint32_t count = 0;
    for (size_t i = 0; i < COUNT(builtin_fields); i++) {
        if (builtin_fields[i].structure != structure)
            continue;
        Field *field = &fields[count];
        field->member = count++;
        field->declared.name = context_name(c->context, builtin_fields[i].name);
        field->declared.type = type_numeric(c->types, SCALAR_FLOAT, 0, builtin_fields[i].components);
        symbols_add(c->symbols, record->scope, field->declared.name, SYMBOL_FIELD, 0)->field = field;
    }
    type_finish_struct(c->types, record->type, fields, count);
    return record->type;
}

static Symbol meaning_of(Checker *c, const Builtin *builtin, Name *name)
{
    switch ((Meaning)builtin->meaning) {
    case MEANS_VOID:
        return (Symbol){.kind = SYMBOL_TYPE, .type = c->types->nothing};
    case MEANS_STRING:
        return (Symbol){.kind = SYMBOL_TYPE, .type = c->types->string};
    case MEANS_AUTO:
        return (Symbol){.kind = SYMBOL_TYPE, .type = c->types->partial};
    case MEANS_UINT:
        return (Symbol){.kind = SYMBOL_TYPE, .type = scalar_type(c, SCALAR_UINT)};
    case MEANS_SAMPLER:
        return (Symbol){.kind = SYMBOL_OBJECT, .object = &objects[OBJECT_SamplerState]};
    case MEANS_STRUCT:
        return (Symbol){.kind = SYMBOL_TYPE, .type = create_struct(c, name, builtin->value)};
    case MEANS_IGNORED_TYPE:
        return (Symbol){.kind = SYMBOL_IGNORED};
    case MEANS_VECTOR:
        return (Symbol){.kind = SYMBOL_VECTOR};
    case MEANS_MATRIX:
        return (Symbol){.kind = SYMBOL_MATRIX};
    case MEANS_VULKAN_TYPE:
        return (Symbol){.kind = SYMBOL_TEMPLATE, .template = vulkan_template(c, builtin->value)};
    case MEANS_VULKAN_FUNCTION:
        return (Symbol){.kind = SYMBOL_VULKAN_FUNCTION, .row = builtin->value};
    case MEANS_VK:
        c->symbols->vk = symbols_create_scope(c->symbols, SCOPE_NAMESPACE, c->symbols->global);
        c->symbols->vk->qualifier = "vk::";
        return (Symbol){.kind = SYMBOL_NAMESPACE, .members = c->symbols->vk};
    case MEANS_CONSTANT: {
        Scalar value = {.kind = SCALAR_UINT, .integer = builtin->value};
        return (Symbol){.kind = SYMBOL_CONSTANT, .constant = expr_constant(c, scalar_type(c, SCALAR_UINT), value, 0)};
    }
    case MEANS_HEAP: {
        Expr *heap = expr_create(c, EXPR_HEAP, c->types->partial, 0, NULL, 0);
        heap->flags = builtin->value ? EXPR_IS_SAMPLER_HEAP : 0;
        return (Symbol){.kind = SYMBOL_HEAP, .constant = heap};
    }
    default:
        return (Symbol){.kind = SYMBOL_UNSUPPORTED};
    }
}

/* SYMBOL_ERROR if the name is no built-in. */
static Symbol find_meaning(Checker *c, BuiltinScope scope, Name *name)
{
    NumericName numeric = scope == BUILTIN_SCOPE_GLOBAL ? parse_numeric(name) : (NumericName){0};
    if (is_available(c->options, numeric))
        return (Symbol){.kind = SYMBOL_TYPE,
                        .type = type_numeric(c->types, numeric.scalar->kind, numeric.rows, numeric.columns)};
    const Intrinsic *intrinsic =
        intrinsic_find(scope == BUILTIN_SCOPE_VK ? INTRINSIC_SET_VK : INTRINSIC_SET_GLOBAL, name);
    if (intrinsic)
        return (Symbol){.kind = SYMBOL_FUNCTIONS, .intrinsic = intrinsic};
    const ObjectInfo *object = find_object(scope, name);
    if (object)
        return (Symbol){.kind = SYMBOL_OBJECT, .object = object};
    const Builtin *builtin = find_builtin(c->context, scope, name);
    return builtin ? meaning_of(c, builtin, name) : (Symbol){.kind = SYMBOL_ERROR};
}

Symbol *builtin_declare(void *checker, Scope *scope, Name *name)
{
    Checker *c = checker;
    Symbol meaning = find_meaning(c, scope == c->symbols->vk ? BUILTIN_SCOPE_VK : BUILTIN_SCOPE_GLOBAL, name);
    if (meaning.kind == SYMBOL_ERROR)
        return NULL;
    Symbol *symbol = symbols_add(c->symbols, scope, name, meaning.kind, 0);
    symbol->type = meaning.type;
    symbol->intrinsic = meaning.intrinsic;
    symbol->is_builtin = true;
    symbol->order = 0;
    return symbol;
}

Template *builtin_template(Checker *c, Symbol symbol, const char *name)
{
    symbol.name = context_name(c->context, name);
    WordMapValue *slot = word_map_entry(c->arena, &c->builtin_templates, &symbol.name->id, 1);
    if (!slot->pointer) {
        Template template = {symbol.name, ++c->next_id, .builtin = arena_copy(c->arena, &symbol, sizeof symbol)};
        slot->pointer = arena_copy(c->arena, &template, sizeof template);
    }
    return slot->pointer;
}

Template *builtin_as_template(Checker *c, SymbolKind kind, const ObjectInfo *object)
{
    if (kind == SYMBOL_OBJECT)
        return builtin_template(c, (Symbol){.kind = kind, .object = object}, object->name);
    return builtin_template(c, (Symbol){.kind = kind}, kind == SYMBOL_VECTOR ? "vector" : "matrix");
}

bool builtin_needs_16bit(const Name *name)
{
    const ScalarName *scalar = parse_numeric(name).scalar;
    return scalar && scalar->needs_16bit;
}

void builtin_suggest(Suggestion *suggestion)
{
    for (size_t i = 0; i < COUNT(objects); i++) {
        if (is_in_scope(&objects[i], BUILTIN_SCOPE_GLOBAL))
            suggestion_consider(suggestion, objects[i].name);
    }
    for (size_t i = 0; i < COUNT(scalar_names); i++)
        suggestion_consider(suggestion, scalar_names[i].text);
    intrinsic_suggest(INTRINSIC_SET_GLOBAL, suggestion);
}
