/* What the command line asks of one compilation, as plain data. api/ fills it in. */
#ifndef HLSLC_SUPPORT_OPTIONS_H
#define HLSLC_SUPPORT_OPTIONS_H

#include "support/array.h"

#include <stdbool.h>
#include <string.h>

typedef enum Stage {
    STAGE_PIXEL,
    STAGE_VERTEX,
    STAGE_GEOMETRY,
    STAGE_HULL,
    STAGE_DOMAIN,
    STAGE_COMPUTE,
    STAGE_LIBRARY,
    STAGE_RAY_GENERATION,
    STAGE_INTERSECTION,
    STAGE_ANY_HIT,
    STAGE_CLOSEST_HIT,
    STAGE_MISS,
    STAGE_CALLABLE,
    STAGE_MESH,
    STAGE_AMPLIFICATION,
    STAGE_COUNT
} Stage; /* numbered as the __SHADER_STAGE_* macros are */

/* In ascending order of SPIR-V version. */
typedef enum TargetEnv {
    TARGET_VULKAN_1_0,
    TARGET_VULKAN_1_1,
    TARGET_VULKAN_1_1_SPIRV_1_4,
    TARGET_UNIVERSAL_1_5,
    TARGET_VULKAN_1_2,
    TARGET_VULKAN_1_3,
    TARGET_VULKAN_1_4
} TargetEnv;

typedef enum Level {
    LEVEL_OPTIMIZE, /* the default, -O1 to -O3 */
    LEVEL_LEGALIZE, /* -O0, -Od, -Oconfig= */
    LEVEL_LOWER     /* -fcgl */
} Level;

typedef enum LayoutFlag { LAYOUT_FLAG_NONE, LAYOUT_FLAG_GL, LAYOUT_FLAG_DX, LAYOUT_FLAG_SCALAR } LayoutFlag;

typedef enum Denormals { DENORMALS_ANY, DENORMALS_PRESERVE, DENORMALS_FLUSH } Denormals;

typedef ARRAY(const char *) Strings;

typedef struct BindingShift {
    char register_class; /* 'b', 't', 's' or 'u' */
    bool all_spaces;
    uint32_t space;
    int32_t amount;
} BindingShift;

typedef struct BindingSlot {
    bool given;
    uint32_t binding, set;
} BindingSlot;

typedef struct RegisterBinding {
    char register_class;
    uint32_t number, space;
    BindingSlot slot;
} RegisterBinding;

typedef struct Options {
    /* Source and language */
    const char *source_path;
    const char *entry_point;
    Stage stage;
    unsigned shader_model; /* major * 10 + minor */
    unsigned hlsl_version; /* 2016, 2017, 2018, 2021, or 2029 for 202x */
    Strings defines;       /* NAME or NAME=VALUE */
    Strings include_folders;
    bool syntax_only;       /* report errors, and make nothing */
    bool entry_is_optional; /* under -fsyntax-only, unless -E is given */
    bool lacks_profile;     /* likewise, unless -T is given; the stage is then STAGE_LIBRARY, with no entry points */
    bool ignore_line_directives, legacy_macro_expansion;
    bool enable_16bit_types;
    bool row_major_default; /* -Zpr */
    bool ieee_strict;       /* -Gis */
    bool finite_math_only;  /* -ffinite-math-only */
    Denormals denormals;    /* -denorm */

    /* Diagnostics */
    Strings warning_flags; /* what follows each -W, in order: "all", "no-conversion", "error=conversion" */
    bool warnings_are_errors;
    bool no_warnings;

    /* The interface with the host */
    LayoutFlag layout;
    ARRAY(BindingShift) shifts;
    ARRAY(RegisterBinding) register_bindings;
    BindingSlot globals_slot, resource_heap_slot, sampler_heap_slot, counter_heap_slot;
    uint32_t default_space; /* -auto-binding-space */
    bool auto_shift_bindings;
    bool flatten_resource_arrays;
    bool alphabetical_stage_io; /* -fvk-stage-io-order=alpha */
    bool pack_stage_io;         /* -pack-optimized */
    bool invert_y;
    bool dx_position_w;
    bool nonzero_base_vertex, nonzero_base_instance;
    bool legacy_buffer_matrix_order;
    bool unknown_image_format;
    bool reflect_decorations; /* -fspv-reflect */
    bool preserve_bindings, preserve_interface;
    const char *entry_point_name; /* -fspv-entrypoint-name, or NULL */

    /* Code generation */
    TargetEnv target;
    Strings extensions; /* as given to -fspv-extension=; empty allows all */
    Level level;
    Strings optimizer_passes; /* -Oconfig= */
    bool skip_validation;
    bool maximal_reconvergence;
    bool vulkan_memory_model;
    bool debug_file, debug_source, debug_line, debug_tool;
    bool debug_variables;  /* -fspv-debug=vulkan: all as NonSemantic.Shader.DebugInfo.100 */
    Strings shaping_flags; /* the arguments, less those that name the source or an output */
    bool time_report;
    const char *dump_stages; /* -fdump=: a comma-separated list of stages and passes, or NULL */
} Options;

static inline bool options_allow_extension(const Options *options, const char *extension)
{
    FOR_ARRAY (i, &options->extensions) {
        const char *given = options->extensions.items[i];
        if (!strcmp(given, extension) || (!strcmp(given, "KHR") && !strncmp(extension, "SPV_KHR_", strlen("SPV_KHR_"))))
            return true;
    }
    return !options->extensions.count;
}

#endif
