/* What sets each stage apart: its execution model and modes, and the attributes that they come from. */
#ifndef HLSLC_CODEGEN_LOWER_INTERFACE_STAGES_H
#define HLSLC_CODEGEN_LOWER_INTERFACE_STAGES_H

#include "codegen/lower/interface/signature.h"

/* Sets of stages */
#define IN(stage) (1u << STAGE_##stage)
#define THREAD_STAGES (IN(COMPUTE) | IN(MESH) | IN(AMPLIFICATION))

typedef struct StageInfo {
    char name[16];
    SpvExecutionModel model;
    uint8_t input, output; /* Port, of parameters that have no other */
    bool needs_spirv_1_4;
    bool is_ray_stage;
    uint8_t ray_parameters; /* a payload or callable data, then hit attributes */
} StageInfo;

const StageInfo *stage_info(Stage stage);

/* Checks the entry function's attributes, and adds the execution modes that they and the options ask for. */
void stage_add_modes(Lowering *lowering);

/* Reports options that the stage cannot have, or needs and lacks. */
void stage_check_options(Lowering *lowering);

/* Adds the modes that follow from the stage variables. */
void stage_add_variable_modes(Lowering *lowering);

/* modes.c: adds those of [[vk::spvexecutionmode]], and reports any of the entry point's that exclude each other. */
void stage_add_numbered_modes(Lowering *lowering);

void stage_add_mode(Lowering *lowering, SpvExecutionMode mode);
void stage_add_counted_mode(Lowering *lowering, SpvExecutionMode mode, uint32_t count);

/* The entry function's attribute, or NULL. */
const Attribute *stage_attribute(const Lowering *lowering, AttributeKind kind);

/* The number of vertices in each primitive of a mesh shader; 0 if its [outputtopology] is wrong. */
uint32_t stage_primitive_size(const Lowering *lowering);

#endif
