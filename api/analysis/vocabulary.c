/* The words of the language itself, read from the compiler's own tables. */
#include "api/analysis/offers.h"
#include "sema/intrinsic_table.h"

#include <string.h>

static void offer_words(Offers *offers, const char *const *words, size_t count, NameKind kind)
{
    for (size_t i = 0; i < count; i++)
        offer(offers, (Completion){words[i], .kind = kind});
}

void offer_keywords(Offers *offers)
{
    static const struct {
        const char *word;
        uint8_t token;
        uint16_t year;
    } keywords[] = {
#define KEYWORD(word, token, year, value) {#word, TOKEN_##token, year},
#include "frontend/parser/keywords.def"
#undef KEYWORD
    };
    for (size_t i = 0; i < COUNT(keywords); i++) {
        uint8_t token = keywords[i].token;
        bool is_of_use = token != TOKEN_RESERVED && token != TOKEN_TECHNIQUE && token != TOKEN_SAMPLER_STATE;
        if (is_of_use && keywords[i].year <= offers->a->context->options->hlsl_version)
            offer(offers, (Completion){keywords[i].word, .kind = NAME_KIND_KEYWORD});
    }
}

/* Every scalar and vector, and the matrices that shaders commonly have. */
static void offer_numeric_types(Offers *offers)
{
    static const struct {
        const char *name;
        bool needs_16bit;
    } scalars[] = {
#define SCALAR(name, kind, needs_16bit) {#name, needs_16bit},
#include "sema/scalars.def"
#undef SCALAR
    };
    static const char *const shapes[] = {"", "2", "3", "4", "2x2", "3x3", "3x4", "4x3", "4x4"};
    for (size_t i = 0; i < COUNT(scalars); i++) {
        if (scalars[i].needs_16bit && !offers->a->context->options->enable_16bit_types)
            continue;
        for (size_t j = 0; j < COUNT(shapes); j++)
            offer(offers, (Completion){text_format(offers->a->arena, "%s%s", scalars[i].name, shapes[j]),
                                       .kind = NAME_KIND_TYPE});
    }
}

static void offer_intrinsics(Offers *offers, uint64_t owners, const Type *object)
{
    static const char *const handlers[] = {
#define INTRINSIC(owners, name, result, parameters, elements, shapes, role, handler, ...) #handler,
#include "sema/intrinsics.def"
#include "sema/methods.def"
#undef INTRINSIC
    };
    for (uint32_t i = 0; i < COUNT(handlers); i++) {
        const Intrinsic *row = intrinsic_row(i);
        if (row->owners & owners && strcmp(handlers[i], "unsupported") != 0)
            offer(offers, (Completion){row->name, intrinsic_prototype(offers->a, row, object).label,
                                       .kind = object ? NAME_KIND_METHOD : NAME_KIND_FUNCTION});
    }
}

void offer_built_ins(Offers *offers, BuiltinScope scope)
{
    static const char *const objects[] = {
#define OBJECT(name, ...) #name,
#include "sema/objects.def"
#undef OBJECT
    };
    static const struct {
        BuiltinScope scope;
        const char *name, *meaning;
    } others[] = {
#define BUILTIN(scope, name, meaning, value) {BUILTIN_SCOPE_##scope, #name, #meaning},
#include "sema/builtins.def"
#undef BUILTIN
    };
    static const NameKind kinds[] = {[NAME_VALUE] = NAME_KIND_CONSTANT,
                                     [NAME_TYPE] = NAME_KIND_TYPE,
                                     [NAME_TYPE_TEMPLATE] = NAME_KIND_TYPE,
                                     [NAME_VALUE_TEMPLATE] = NAME_KIND_FUNCTION,
                                     [NAME_NAMESPACE] = NAME_KIND_NAMESPACE};
    Context *context = offers->a->context;
    for (size_t i = 0; i < COUNT(objects); i++) {
        if (sema_classify_builtin(context, scope, context_name(context, objects[i])) != NAME_VALUE)
            offer(offers, (Completion){objects[i], .kind = NAME_KIND_TYPE});
    }
    for (size_t i = 0; i < COUNT(others); i++) {
        NameClass name_class = sema_classify_builtin(context, scope, context_name(context, others[i].name));
        bool is_of_use =
            strcmp(others[i].meaning, "IGNORED_TYPE") != 0 && strcmp(others[i].meaning, "UNSUPPORTED_TYPE") != 0;
        if (others[i].scope == scope && is_of_use)
            offer(offers, (Completion){others[i].name, .kind = kinds[name_class]});
    }
    offer_intrinsics(offers, scope == BUILTIN_SCOPE_VK ? INTRINSIC_SET_VK : INTRINSIC_SET_GLOBAL, NULL);
    if (scope == BUILTIN_SCOPE_GLOBAL)
        offer_numeric_types(offers);
}

void offer_methods(Offers *offers, const Type *object)
{
    offer_intrinsics(offers, (uint64_t)1 << object->object->id, object);
}

static void offer_swizzle(Offers *offers, const Type *type, const char *swizzle, size_t count)
{
    Analysis *a = offers->a;
    const Type *result = type_numeric(a->observer.program->types, type->scalar, 0, count > 1 ? (unsigned)count : 0);
    offer(offers, (Completion){swizzle, type_spelling(a->context, result), NAME_KIND_FIELD, true});
}

/* A vector has hundreds of swizzles. These are the leading ones, and those that are one letter on from what is typed.
 */
void offer_swizzles(Offers *offers, const Type *type, const char *typed)
{
    Arena *arena = offers->a->arena;
    for (unsigned i = 0; type->kind == TYPE_MATRIX && i < type_components(type); i++) {
        unsigned row = i / type->columns, column = i % type->columns;
        offer_swizzle(offers, type, text_format(arena, "_m%u%u", row, column), 1);
        offer_swizzle(offers, type, text_format(arena, "_%u%u", row + 1, column + 1), 1);
    }
    for (const char *set = "xyzwrgba"; type->kind != TYPE_MATRIX && *set; set += 4) {
        const char *letters = arena_string(arena, set, type->columns);
        size_t length = strlen(typed);
        bool goes_on = length && length <= 4 && strspn(typed, letters) == length;
        if (goes_on)
            offer_swizzle(offers, type, arena_string(arena, typed, length), length);
        for (unsigned i = 0; i < type->columns; i++) {
            offer_swizzle(offers, type, arena_string(arena, letters + i, 1), 1);
            offer_swizzle(offers, type, arena_string(arena, letters, i + 1), i + 1);
            if (goes_on && length < 4)
                offer_swizzle(offers, type, text_format(arena, "%s%c", typed, letters[i]), length + 1);
        }
        offers->completions->is_incomplete = true;
    }
}

void offer_semantics(Offers *offers)
{
    static const char *const system_values[] = {
#define SYSTEM_VALUE(name, ...) "SV_" name,
#define BUILTIN(...)
#include "codegen/lower/interface/semantics.def"
#undef SYSTEM_VALUE
#undef BUILTIN
    };
    static const char *const customary[] = {"POSITION", "NORMAL",       "TANGENT",     "BINORMAL",
                                            "TEXCOORD", "BLENDINDICES", "BLENDWEIGHT", "COLOR"};
    static const char *const places[] = {"register", "packoffset"};
    offer_words(offers, system_values, COUNT(system_values), NAME_KIND_CONSTANT);
    offer_words(offers, customary, COUNT(customary), NAME_KIND_CONSTANT);
    offer_words(offers, places, COUNT(places), NAME_KIND_KEYWORD);
}

void offer_directives(Offers *offers)
{
    static const char *const words[] = {"include", "define", "undef",  "if",   "ifdef", "ifndef", "elif",
                                        "else",    "endif",  "pragma", "line", "error", "warning"};
    offer_words(offers, words, COUNT(words), NAME_KIND_KEYWORD);
}

void offer_attributes(Offers *offers, const char *prefix)
{
    static const char *const names[] = {
#define ATTRIBUTE(identifier, name, ...) name,
#include "sema/attributes.def"
#undef ATTRIBUTE
    };
    for (size_t i = 0; i < COUNT(names); i++) {
        if (!strncmp(names[i], prefix, strlen(prefix)))
            offer(offers, (Completion){names[i] + strlen(prefix), .kind = NAME_KIND_KEYWORD});
    }
}
