#include "api/dxil.h"

#include "api/command.h"

static bool parse(Arena *arena, Command *command, const hlslc_request *request)
{
    if (setjmp(*arena->on_exhausted))
        return false;
    command_parse(arena, command, request);
    return true;
}

bool dxil_is_target(const hlslc_request *request)
{
    jmp_buf exhausted;
    Arena arena = {.on_exhausted = &exhausted};
    Command command = {0};
    bool is_target = parse(&arena, &command, request) && !command.spirv;
    arena_free(&arena);
    return is_target;
}
