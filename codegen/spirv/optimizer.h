/* A C interface to spirv-opt, which the oldest supported SPIRV-Tools lacks. */
#ifndef HLSLC_CODEGEN_SPIRV_OPTIMIZER_H
#define HLSLC_CODEGEN_SPIRV_OPTIMIZER_H

#include <spirv-tools/libspirv.h>

typedef struct OptimizerJob {
    spv_target_env environment;
    const char *const *passes;
    size_t pass_count;
    bool preserve_bindings, preserve_interface;
    uint32_t *words; /* on success, replaced by memory for the caller to free */
    size_t count;
    char complaint[512];
} OptimizerJob;

#ifdef __cplusplus
extern "C"
#endif
    bool
    spirv_optimizer_run(OptimizerJob *job);

#endif
