/* The macros that the compiler defines. They are DXC's, so that shaders take the same branches, and __hlslc__. */
#include "frontend/preprocessor/journal.h"

#include <string.h>

typedef struct Predefined {
    char name[28];
    MacroKind kind;
    char value[28];
} Predefined;

static const Predefined constants[] = {
    {"__FILE__", MACRO_FILE, ""},
    {"__BASE_FILE__", MACRO_BASE_FILE, ""},
    {"__LINE__", MACRO_LINE, ""},
    {"__COUNTER__", MACRO_COUNTER, ""},
    {"__INCLUDE_LEVEL__", MACRO_INCLUDE_LEVEL, ""},
    {"_Pragma", MACRO_PRAGMA, ""},
    {"__has_include", MACRO_HAS_INCLUDE, ""},
    {"__has_feature", MACRO_HAS_FEATURE, ""},
    {"__has_extension", MACRO_HAS_FEATURE, ""},
    {"__has_builtin", MACRO_HAS_FEATURE, ""},
    {"__has_attribute", MACRO_HAS_FEATURE, ""},
    {"__has_cpp_attribute", MACRO_HAS_FEATURE, ""},
    {"__hlslc__", MACRO_OBJECT, "1"},
    {"__spirv__", MACRO_OBJECT, "1"},
    {"__SPIRV_MAJOR_VERSION__", MACRO_OBJECT, "1"},
    {"__hlsl_dx_compiler", MACRO_OBJECT, "1"},
    {"__DXC_VERSION_MAJOR", MACRO_OBJECT, "1"},
    {"__DXC_VERSION_MINOR", MACRO_OBJECT, "9"},
    {"__DXC_VERSION_RELEASE", MACRO_OBJECT, "2607"},
    {"__DXC_VERSION_COMMITS", MACRO_OBJECT, "0"},
    {"__SHADER_TARGET_MAJOR", MACRO_OBJECT, "6"},
    {"__SHADER_STAGE_PIXEL", MACRO_OBJECT, "0"},
    {"__SHADER_STAGE_VERTEX", MACRO_OBJECT, "1"},
    {"__SHADER_STAGE_GEOMETRY", MACRO_OBJECT, "2"},
    {"__SHADER_STAGE_HULL", MACRO_OBJECT, "3"},
    {"__SHADER_STAGE_DOMAIN", MACRO_OBJECT, "4"},
    {"__SHADER_STAGE_COMPUTE", MACRO_OBJECT, "5"},
    {"__SHADER_STAGE_LIBRARY", MACRO_OBJECT, "6"},
    {"__SHADER_STAGE_MESH", MACRO_OBJECT, "13"},
    {"__SHADER_STAGE_AMPLIFICATION", MACRO_OBJECT, "14"},
    {"__llvm__", MACRO_OBJECT, "1"},
    {"__clang__", MACRO_OBJECT, "1"},
    {"__clang_major__", MACRO_OBJECT, "3"},
    {"__clang_minor__", MACRO_OBJECT, "7"},
    {"__clang_patchlevel__", MACRO_OBJECT, "0"},
    {"__GNUC__", MACRO_OBJECT, "4"},
    {"__GNUC_MINOR__", MACRO_OBJECT, "2"},
    {"__GNUC_PATCHLEVEL__", MACRO_OBJECT, "1"},
    {"__LITTLE_ENDIAN__", MACRO_OBJECT, "1"},
    {"__BYTE_ORDER__", MACRO_OBJECT, "1234"},
    {"__ORDER_LITTLE_ENDIAN__", MACRO_OBJECT, "1234"},
    {"__ORDER_BIG_ENDIAN__", MACRO_OBJECT, "4321"},
    {"__FLT_MIN__", MACRO_OBJECT, "1.17549435e-38F"},
    {"__FLT_MAX__", MACRO_OBJECT, "3.40282347e+38F"},
    {"__FLT_EPSILON__", MACRO_OBJECT, "1.19209290e-7F"},
    {"__DBL_MIN__", MACRO_OBJECT, "2.2250738585072014e-308"},
    {"__DBL_MAX__", MACRO_OBJECT, "1.7976931348623157e+308"},
    {"__DBL_EPSILON__", MACRO_OBJECT, "2.2204460492503131e-16"},
    /* The clock must not change the output. */
    {"__DATE__", MACRO_OBJECT, "\"Jan  1 1970\""},
    {"__TIME__", MACRO_OBJECT, "\"00:00:00\""},
};

static const uint8_t spirv_minor_versions[] = {
    [TARGET_VULKAN_1_0] = 0, [TARGET_VULKAN_1_1] = 3, [TARGET_VULKAN_1_1_SPIRV_1_4] = 4, [TARGET_UNIVERSAL_1_5] = 5,
    [TARGET_VULKAN_1_2] = 5, [TARGET_VULKAN_1_3] = 6, [TARGET_VULKAN_1_4] = 6,
};

static Token number_token(Context *context, uint32_t value, Location location)
{
    const char *text = text_format(&context->arena, "%u", value);
    return (Token){TOKEN_NUMBER, 0, (uint16_t)strlen(text), location, {.text = text}};
}

static void define_as(Context *context, MacroSlot *slot, MacroKind kind, const char *text)
{
    Token value = {*text == '"' ? TOKEN_STRING : TOKEN_NUMBER, 0, (uint16_t)strlen(text), 0, {.text = text}};
    Macro macro = {.body = arena_copy(&context->arena, &value, sizeof value), .length = 1, .kind = kind};
    slot->macro = arena_copy(&context->arena, &macro, sizeof macro);
}

/* Returns a negative number for any other name. */
static int value_from_options(const Options *options, const char *name)
{
    if (!strcmp(name, "__HLSL_VERSION"))
        return (int)options->hlsl_version;
    if (!strcmp(name, "__SHADER_TARGET_STAGE"))
        return (int)options->stage;
    if (!strcmp(name, "__SHADER_TARGET_MINOR"))
        return MAXIMUM((int)options->shader_model - 60, 0);
    if (!strcmp(name, "__SPIRV_MINOR_VERSION__"))
        return spirv_minor_versions[options->target];
    return options->enable_16bit_types && !strcmp(name, "__HLSL_ENABLE_16_BIT") ? 1 : -1;
}

void preprocessor_predefine(Preprocessor *preprocessor, const Name *name)
{
    Context *context = preprocessor->context;
    MacroSlot *slot = preprocessor_slot(preprocessor, name);
    slot->was_searched = true;
    if (name->text[1] != '_' && name->text[1] != 'P')
        return;
    int value = value_from_options(context->options, name->text);
    if (value >= 0)
        define_as(context, slot, MACRO_OBJECT, text_format(&context->arena, "%d", value));
    for (const Predefined *row = constants; row < constants + COUNT(constants); row++) {
        if (row->name[2] == name->text[2] && !strcmp(row->name, name->text))
            define_as(context, slot, row->kind, row->value);
    }
}

static bool expect(Preprocessor *preprocessor, uint8_t kind, const char *spelling, const Token *operation)
{
    Token token;
    preprocessor_next_unexpanded(preprocessor, &token);
    if (token.kind != kind)
        diag_error(preprocessor->context, operation->location, "expected %s in '%s'", spelling, operation->name->text);
    return token.kind == kind;
}

/* Of Clang's optional features, only DXC's mark of buffer pointers is there. */
static bool test_for(Preprocessor *preprocessor, MacroKind kind, const Token *operation)
{
    context_check_stack(preprocessor->context, operation->location);
    if (!expect(preprocessor, TOKEN_LEFT_PAREN, "'('", operation))
        return false;
    Token token;
    if (kind == MACRO_HAS_FEATURE) {
        bool is_there = false;
        do {
            preprocessor_next_unexpanded(preprocessor, &token);
            is_there |= token_is_word(&token, "hlsl_vk_buffer_pointer");
        } while (token.kind == TOKEN_NAME || token.kind == TOKEN_COLON_COLON);
        if (token.kind != TOKEN_RIGHT_PAREN)
            diag_error(preprocessor->context, operation->location, "expected ')' in '%s'", operation->name->text);
        return is_there;
    }
    const char *name = preprocessor_header_name(preprocessor, &token);
    return name && expect(preprocessor, TOKEN_RIGHT_PAREN, "')'", operation) &&
           preprocessor_has_include(preprocessor, name, token.kind == TOKEN_LESS);
}

static Token built_in_value(Preprocessor *preprocessor, MacroKind kind, const Token *name)
{
    Context *context = preprocessor->context;
    switch (kind) {
    case MACRO_FILE:
        return preprocessor_quote(context, source_position(context, name->location).path, name->location);
    case MACRO_BASE_FILE:
        journal_spoil(preprocessor);
        return preprocessor_quote(context, source_file(context, 0)->path, name->location);
    case MACRO_LINE:
        return number_token(context, source_position(context, name->location).line, name->location);
    case MACRO_COUNTER:
        return number_token(context, preprocessor->counter++, name->location);
    case MACRO_INCLUDE_LEVEL:
        journal_spoil(preprocessor);
        return number_token(context, preprocessor->reader->inclusion->depth, name->location);
    default:
        return number_token(context, test_for(preprocessor, kind, name), name->location);
    }
}

void preprocessor_expand_built_in(Preprocessor *preprocessor, MacroKind kind, Token *token)
{
    uint8_t flags = token->flags;
    *token = built_in_value(preprocessor, kind, token);
    token->flags = flags;
}
