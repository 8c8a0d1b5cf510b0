/* Takes the place of tools.c in a build without SPIRV-Tools. */
#include "codegen/codegen.h"
#include "codegen/spirv/tools.h"

#define WITHOUT_TOOLS "this hlslc was built without SPIRV-Tools"

bool spirv_has_tools(void)
{
    return false;
}

const char *spirv_validate(Arena *arena, const Options *options, Words words, bool before_legalization,
                           uint32_t *position)
{
    (void)arena;
    (void)options;
    (void)words;
    (void)before_legalization;
    if (position)
        *position = 0;
    return NULL;
}

bool spirv_can_parse(Arena *arena, Words words)
{
    (void)arena;
    (void)words;
    return false;
}

const char *spirv_legalize(Context *context, Words *words)
{
    (void)context;
    (void)words;
    return WITHOUT_TOOLS;
}

const char *spirv_run_users_passes(Context *context, Words *words)
{
    (void)context;
    (void)words;
    return WITHOUT_TOOLS;
}

bool codegen_disassemble(Arena *arena, const uint32_t *words, size_t count, Text *listing)
{
    (void)words;
    (void)count;
    text_put(arena, listing, WITHOUT_TOOLS "; -Fo writes the module itself");
    return false;
}

const char *codegen_tools_version(void)
{
    return "built without SPIRV-Tools, so it does not validate";
}
