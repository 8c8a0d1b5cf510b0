/* What the files that write NonSemantic.Shader.DebugInfo.100 share. Each description is written at its first use. */
#ifndef HLSLC_CODEGEN_SPIRV_DEBUG_INFO_H
#define HLSLC_CODEGEN_SPIRV_DEBUG_INFO_H

#include "codegen/ir/debug.h"
#include "codegen/spirv/emitter.h"

#include <spirv/unified1/NonSemanticShaderDebugInfo100.h>

#define INFO(name) NonSemanticShaderDebugInfo100##name

/* A place in the source, as three operands. */
typedef struct Spot {
    SpvId source, line, column;
} Spot;

typedef struct DebugInfo {
    SpvId import, unit, none;
    SpvId *scopes, *variables; /* by their numbers */
    WordMap calls, types;      /* by site, and by type index */
    WordMap sources;           /* by the id of the path's name */
    WordMap shared;            /* descriptions by their words */
    const IrFunction *function;

    /* What holds in the current block, if emitter->last_line is set. */
    uint32_t scope;
    Location call;
    Spot spot;
} DebugInfo;

/* ---- debug.c ---- */

SpvId spirv_string(Emitter *emitter, const char *text);

/* Returns the main file's description. */
SpvId info_sources(Emitter *emitter);

/* In the main file, at line 0, if the location is in no file. */
Spot info_spot(Emitter *emitter, Location location);

/* ---- debug_info.c ---- */

SpvId info_write(Emitter *emitter, Section section, uint32_t instruction, const uint32_t *words, size_t count);

/* The one description with these operands. */
SpvId info_share(Emitter *emitter, uint32_t instruction, const uint32_t *words, size_t count);
SpvId info_number(Emitter *emitter, uint32_t number);
void info_begin(Emitter *emitter);
void info_line(Emitter *emitter, Location location);

/* ---- debug_types.c ---- */

SpvId info_type(Emitter *emitter, const IrType *type);
SpvId info_function_type(Emitter *emitter, const IrFunction *function);

#endif
