/* The back end: from a lowered module to SPIR-V words, and from words to text. */
#ifndef HLSLC_CODEGEN_CODEGEN_H
#define HLSLC_CODEGEN_CODEGEN_H

#include "codegen/ir/types.h"

typedef struct Generated {
    Words words;                   /* in the context's arena; empty after an error */
    bool ran_spirv_opt;            /* for -ftime-report */
    bool needs_validation;         /* false after an error, under -Vd, and when spirv-opt's result has been validated */
    const struct Program *program; /* what the module was made from; the pipeline sets it */
} Generated;

/* Runs what options->level asks for (passes, emission, spirv-opt), and charges each stage its time.
 * Failures are diagnostics. `command_line` is what -fspv-debug=tool records, or NULL. */
Generated codegen_generate(IrModule *module, const char *command_line);

/* Returns NULL for a valid module, or else an error's text. */
const char *codegen_validate(Arena *arena, const Options *options, const uint32_t *words, size_t count);

/* Appends the listing as DXC prints it. Returns false, with the reason appended instead, for a malformed module. */
bool codegen_disassemble(Arena *arena, const uint32_t *words, size_t count, Text *listing);

/* Such as "SPIRV-Tools v2023.1", for --version. */
const char *codegen_tools_version(void);

#endif
