/* The calls into SPIRV-Tools that need C++: spirv-opt has no C interface in the oldest supported version, and the C
 * interface to the rest throws when memory runs out. */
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
extern "C" {
#endif

/* Each returns SPV_ERROR_OUT_OF_MEMORY, with no diagnostic, rather than throw. */
spv_result_t spirv_optimizer_run(OptimizerJob *job);
spv_result_t spirv_guarded_validate(spv_target_env environment, spv_validator_options options, spv_const_binary binary,
                                    spv_diagnostic *diagnostic);
spv_result_t spirv_guarded_parse(spv_const_binary binary);
spv_result_t spirv_guarded_disassemble(spv_const_binary binary, spv_text *text, spv_diagnostic *diagnostic);

#ifdef __cplusplus
}
#endif

#endif
