/* The passes that settle what the host sees, on the code that the other passes leave. */
#ifndef HLSLC_CODEGEN_PASSES_HOST_H
#define HLSLC_CODEGEN_PASSES_HOST_H

#include "codegen/passes/passes.h"

/* The entry function's execution mode of this kind, or NULL. */
const IrNode *passes_find_mode(const IrModule *module, IrValue function, SpvExecutionMode mode);

/* Adds the execution modes that group threads into quads. Returns a derivative that its entry point cannot have. */
Illegality passes_form_quads(IrModule *module);

/* Whether -fspv-flatten-resource-arrays has anything to do. */
bool passes_have_arrays_to_flatten(const IrModule *module);
void passes_flatten_resource_arrays(IrModule *module);

void passes_narrow_interlocks(IrModule *module);

#endif
