/* Lowering: from the checked program to IR. Only what the entry points reach is lowered. */
#ifndef HLSLC_CODEGEN_LOWER_LOWER_H
#define HLSLC_CODEGEN_LOWER_LOWER_H

#include "codegen/ir/builder.h"
#include "sema/program.h"

/* The module is fit for use only if no error has been reported. */
IrModule *lower_program(Context *context, Program *program);

#endif
