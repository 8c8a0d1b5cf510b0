/* The macros that the compiler defines. They are DXC's, so that shaders take the same branches, and __hlslc__. */
#include "frontend/preprocessor/preprocessor.h"

#include <string.h>

typedef struct Predefined {
    char name[32];
    MacroKind kind;
    int value; /* negative when the options leave it undefined */
} Predefined;

static const Predefined constants[] = {
    {"__FILE__", MACRO_FILE, 0},
    {"__LINE__", MACRO_LINE, 0},
    {"__COUNTER__", MACRO_COUNTER, 0},
    {"__INCLUDE_LEVEL__", MACRO_INCLUDE_LEVEL, 0},
    {"_Pragma", MACRO_PRAGMA, 0},
    {"__has_include", MACRO_HAS_INCLUDE, 0},
    {"__has_feature", MACRO_HAS_FEATURE, 0},
    {"__has_extension", MACRO_HAS_FEATURE, 0},
    {"__has_builtin", MACRO_HAS_FEATURE, 0},
    {"__has_attribute", MACRO_HAS_FEATURE, 0},
    {"__has_cpp_attribute", MACRO_HAS_FEATURE, 0},
    {"__hlslc__", MACRO_OBJECT, 1},
    {"__spirv__", MACRO_OBJECT, 1},
    {"__hlsl_dx_compiler", MACRO_OBJECT, 1},
    {"__DXC_VERSION_MAJOR", MACRO_OBJECT, 1},
    {"__DXC_VERSION_MINOR", MACRO_OBJECT, 9},
    {"__DXC_VERSION_RELEASE", MACRO_OBJECT, 0},
    {"__DXC_VERSION_COMMITS", MACRO_OBJECT, 5000},
    {"__SHADER_STAGE_PIXEL", MACRO_OBJECT, STAGE_PIXEL},
    {"__SHADER_STAGE_VERTEX", MACRO_OBJECT, STAGE_VERTEX},
    {"__SHADER_STAGE_GEOMETRY", MACRO_OBJECT, STAGE_GEOMETRY},
    {"__SHADER_STAGE_HULL", MACRO_OBJECT, STAGE_HULL},
    {"__SHADER_STAGE_DOMAIN", MACRO_OBJECT, STAGE_DOMAIN},
    {"__SHADER_STAGE_COMPUTE", MACRO_OBJECT, STAGE_COMPUTE},
    {"__SHADER_STAGE_LIBRARY", MACRO_OBJECT, STAGE_LIBRARY},
    {"__SHADER_STAGE_MESH", MACRO_OBJECT, STAGE_MESH},
    {"__SHADER_STAGE_AMPLIFICATION", MACRO_OBJECT, STAGE_AMPLIFICATION},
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

static void define_from(Context *context, Name *name, const Predefined *table, size_t count)
{
    for (const Predefined *row = table; row < table + count; row++) {
        if (row->value < 0 || row->name[2] != name->text[2] || strcmp(row->name, name->text) != 0)
            continue;
        Token value = number_token(context, (uint32_t)row->value, 0);
        Macro macro = {.body = arena_copy(&context->arena, &value, sizeof value), .length = 1, .kind = row->kind};
        name->macro = arena_copy(&context->arena, &macro, sizeof macro);
    }
}

void preprocessor_predefine(Preprocessor *preprocessor, Name *name)
{
    const Options *options = preprocessor->context->options;
    name->preprocessor_word = true;
    if (name->text[1] != '_' && name->text[1] != 'P')
        return;
    const Predefined from_options[] = {
        {"__HLSL_VERSION", MACRO_OBJECT, (int)options->hlsl_version},
        {"__HLSL_ENABLE_16_BIT", MACRO_OBJECT, options->enable_16bit_types ? 1 : -1},
        {"__SHADER_TARGET_STAGE", MACRO_OBJECT, (int)options->stage},
        {"__SHADER_TARGET_MAJOR", MACRO_OBJECT, (int)options->shader_model / 10},
        {"__SHADER_TARGET_MINOR", MACRO_OBJECT, (int)options->shader_model % 10},
        {"__SPIRV_MAJOR_VERSION__", MACRO_OBJECT, 1},
        {"__SPIRV_MINOR_VERSION__", MACRO_OBJECT, spirv_minor_versions[options->target]},
    };
    define_from(preprocessor->context, name, constants, COUNT(constants));
    define_from(preprocessor->context, name, from_options, COUNT(from_options));
}

static bool expect(Preprocessor *preprocessor, uint8_t kind, const char *spelling, const Token *operation)
{
    Token token;
    preprocessor_next_unexpanded(preprocessor, &token);
    if (token.kind != kind)
        diag_error(preprocessor->context, operation->location, "expected %s in '%s'", spelling, operation->name->text);
    return token.kind == kind;
}

/* No optional feature of Clang's is there. */
static bool test_for(Preprocessor *preprocessor, MacroKind kind, const Token *operation)
{
    context_check_stack(preprocessor->context, operation->location);
    if (!expect(preprocessor, TOKEN_LEFT_PAREN, "'('", operation))
        return false;
    Token token;
    if (kind == MACRO_HAS_FEATURE) {
        do
            preprocessor_next_unexpanded(preprocessor, &token);
        while (token.kind == TOKEN_NAME || token.kind == TOKEN_COLON_COLON);
        if (token.kind != TOKEN_RIGHT_PAREN)
            diag_error(preprocessor->context, operation->location, "expected ')' in '%s'", operation->name->text);
        return false;
    }
    const char *name = preprocessor_header_name(preprocessor, &token);
    return name && expect(preprocessor, TOKEN_RIGHT_PAREN, "')'", operation) &&
           source_has_include(preprocessor->context, preprocessor->reader->inclusion, name, token.kind == TOKEN_LESS);
}

static Token built_in_value(Preprocessor *preprocessor, MacroKind kind, const Token *name)
{
    Context *context = preprocessor->context;
    switch (kind) {
    case MACRO_FILE:
        return preprocessor_quote(context, source_position(context, name->location).path, name->location);
    case MACRO_LINE:
        return number_token(context, source_position(context, name->location).line, name->location);
    case MACRO_COUNTER:
        return number_token(context, preprocessor->counter++, name->location);
    case MACRO_INCLUDE_LEVEL:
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
