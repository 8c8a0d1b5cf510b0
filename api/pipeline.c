#include "api/pipeline.h"

#include "codegen/lower/lower.h"
#include "sema/sema.h"

Generated pipeline_compile(Context *context, const char *command_line)
{
    Program *program = sema_check(context);
    context_end_stage(context, "check");
    if (context->error_count)
        return (Generated){0};

    IrModule *module = lower_program(context, program);
    scratch_release(&context->arena, &program->bodies);
    context_end_stage(context, "lower");
    if (context->error_count)
        return (Generated){0};

    return codegen_generate(module, command_line);
}
