/* The stages of a compilation, in order. */
#ifndef HLSLC_API_PIPELINE_H
#define HLSLC_API_PIPELINE_H

#include "api/hlslc.h"
#include "api/shelf.h"
#include "codegen/codegen.h"

/* Compiles the main file, which is open. After an error the module is of no use. `command_line` may be NULL. */
Generated pipeline_compile(Context *context, const hlslc_request *request, Shelf *shelf, const char *command_line);

#endif
