#include "api/pipeline.h"

#include "codegen/lower/lower.h"
#include "frontend/frontend.h"
#include "sema/sema.h"
#include "support/diagnostics.h"

static void validate(Context *context, Words words)
{
    const char *complaint = codegen_validate(&context->arena, context->options, words.items, words.count);
    if (complaint)
        diag_error(context, 0, "%s", complaint);
}

Generated pipeline_compile(Context *context, const char *command_line)
{
    sema_declare_builtin_names(context);
    const AstDecl *globals = frontend_parse(context, sema_classify_builtin);
    context_end_stage(context, "parse");

    Program *program = sema_check(context, globals);
    context_end_stage(context, "check");
    if (context->error_count)
        return (Generated){0};

    IrModule *module = lower_program(context, program);
    context_end_stage(context, "lower");
    if (context->error_count)
        return (Generated){0};

    Generated generated = codegen_generate(module, command_line);
    generated.program = program;
    if (generated.needs_validation) {
        validate(context, generated.words);
        context_end_stage(context, "validate");
    }
    return generated;
}
