#include "codegen/spirv/optimizer.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <spirv-tools/optimizer.hpp>

static bool run(OptimizerJob *job)
{
    spvtools::Optimizer optimizer(job->environment);
    optimizer.SetMessageConsumer(
        [job](spv_message_level_t level, const char *, const spv_position_t &, const char *text) {
            if (level <= SPV_MSG_ERROR && !job->complaint[0])
                std::snprintf(job->complaint, sizeof job->complaint, "%s", text);
        });
    for (size_t i = 0; i < job->pass_count; i++) {
        /* The flag for this pass has no way to keep unused inputs. */
        if (!std::strcmp(job->passes[i], "--eliminate-dead-code-aggressive"))
            optimizer.RegisterPass(spvtools::CreateAggressiveDCEPass(job->preserve_interface));
        else if (!optimizer.RegisterPassFromFlag(job->passes[i]))
            return false;
    }
    spvtools::OptimizerOptions options;
    options.set_run_validator(false);
    options.set_preserve_bindings(job->preserve_bindings);
    options.set_preserve_spec_constants(true);
    std::vector<uint32_t> result;
    if (!optimizer.Run(job->words, job->count, &result, options))
        return false;
    job->count = result.size();
    job->words = static_cast<uint32_t *>(std::malloc(job->count * sizeof(uint32_t)));
    if (!job->words)
        throw std::bad_alloc();
    std::memcpy(job->words, result.data(), job->count * sizeof(uint32_t));
    return true;
}

spv_result_t spirv_optimizer_run(OptimizerJob *job)
{
    try {
        return run(job) ? SPV_SUCCESS : SPV_ERROR_INTERNAL;
    } catch (const std::bad_alloc &) {
        return SPV_ERROR_OUT_OF_MEMORY;
    } catch (const std::exception &error) {
        std::snprintf(job->complaint, sizeof job->complaint, "%s", error.what());
        return SPV_ERROR_INTERNAL;
    }
}

spv_result_t spirv_guarded_validate(spv_target_env environment, spv_validator_options options, spv_const_binary binary,
                                    spv_diagnostic *diagnostic)
{
    try {
        return spvValidateWithOptions(spvtools::Context(environment).CContext(), options, binary, diagnostic);
    } catch (const std::bad_alloc &) {
        return SPV_ERROR_OUT_OF_MEMORY;
    }
}

spv_result_t spirv_guarded_parse(spv_const_binary binary)
{
    try {
        return spvBinaryParse(spvtools::Context(SPV_ENV_UNIVERSAL_1_6).CContext(), nullptr, binary->code,
                              binary->wordCount, nullptr, nullptr, nullptr);
    } catch (const std::bad_alloc &) {
        return SPV_ERROR_OUT_OF_MEMORY;
    }
}

spv_result_t spirv_guarded_disassemble(spv_const_binary binary, spv_text *text, spv_diagnostic *diagnostic)
{
    const uint32_t options = SPV_BINARY_TO_TEXT_OPTION_INDENT | SPV_BINARY_TO_TEXT_OPTION_FRIENDLY_NAMES;
    try {
        return spvBinaryToText(spvtools::Context(SPV_ENV_UNIVERSAL_1_6).CContext(), binary->code, binary->wordCount,
                               options, text, diagnostic);
    } catch (const std::bad_alloc &) {
        return SPV_ERROR_OUT_OF_MEMORY;
    }
}
