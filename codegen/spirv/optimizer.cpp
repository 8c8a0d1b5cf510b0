#include "codegen/spirv/optimizer.h"

#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <spirv-tools/optimizer.hpp>

static bool run(OptimizerJob *job)
{
    spvtools::Optimizer optimizer(job->environment);
    optimizer.SetMessageConsumer([job](spv_message_level_t level, const char *, const spv_position_t &, const char *text) {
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
    return job->words && std::memcpy(job->words, result.data(), job->count * sizeof(uint32_t));
}

bool spirv_optimizer_run(OptimizerJob *job)
{
    try {
        return run(job);
    } catch (const std::exception &error) {
        std::snprintf(job->complaint, sizeof job->complaint, "%s", error.what());
        return false;
    }
}
