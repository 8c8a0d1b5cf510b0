/* The execution modes that have no operands: which stages may have each, and which exclude each other. */
#include "codegen/ir/enumerants.h"
#include "codegen/lower/interface/stages.h"

typedef enum Subject {
    SUBJECT_NONE,
    SUBJECT_DEPTH,
    SUBJECT_FRONT_STENCIL,
    SUBJECT_BACK_STENCIL,
    SUBJECT_INTERLOCK,
    SUBJECT_SPACING,
    SUBJECT_WINDING,
    SUBJECT_DOMAIN,
    SUBJECT_QUADS,
    SUBJECT_COUNT
} Subject;

typedef struct Mode {
    SpvExecutionMode mode;
    char name[40];
    uint32_t stages;
    Subject subject; /* an entry point has at most one mode on each */
} Mode;

#define MODE(name, stages, subject)                                                                                    \
    {                                                                                                                  \
        SpvExecutionMode##name, #name, stages, SUBJECT_##subject                                                       \
    }
#define TESSELLATION (IN(HULL) | IN(DOMAIN))
#define ALL_STAGES UINT32_MAX

/* clang-format off */
static const Mode modes[] = {
    MODE(SpacingEqual,                     TESSELLATION,  SPACING),
    MODE(SpacingFractionalEven,            TESSELLATION,  SPACING),
    MODE(SpacingFractionalOdd,             TESSELLATION,  SPACING),
    MODE(VertexOrderCw,                    TESSELLATION,  WINDING),
    MODE(VertexOrderCcw,                   TESSELLATION,  WINDING),
    MODE(PointMode,                        TESSELLATION,  NONE),
    MODE(Triangles,                        TESSELLATION,  DOMAIN),
    MODE(Quads,                            TESSELLATION,  DOMAIN),
    MODE(Isolines,                         TESSELLATION,  DOMAIN),
    MODE(Xfb, IN(VERTEX) | IN(DOMAIN) | IN(GEOMETRY),     NONE),
    MODE(OriginUpperLeft,                  IN(PIXEL),     NONE),
    MODE(EarlyFragmentTests,               IN(PIXEL),     NONE),
    MODE(EarlyAndLateFragmentTestsAMD,     IN(PIXEL),     NONE),
    MODE(PostDepthCoverage,                IN(PIXEL),     NONE),
    MODE(DepthReplacing,                   IN(PIXEL),     NONE),
    MODE(DepthGreater,                     IN(PIXEL),     DEPTH),
    MODE(DepthLess,                        IN(PIXEL),     DEPTH),
    MODE(DepthUnchanged,                   IN(PIXEL),     DEPTH),
    MODE(StencilRefReplacingEXT,           IN(PIXEL),     NONE),
    MODE(StencilRefUnchangedFrontAMD,      IN(PIXEL),     FRONT_STENCIL),
    MODE(StencilRefGreaterFrontAMD,        IN(PIXEL),     FRONT_STENCIL),
    MODE(StencilRefLessFrontAMD,           IN(PIXEL),     FRONT_STENCIL),
    MODE(StencilRefUnchangedBackAMD,       IN(PIXEL),     BACK_STENCIL),
    MODE(StencilRefGreaterBackAMD,         IN(PIXEL),     BACK_STENCIL),
    MODE(StencilRefLessBackAMD,            IN(PIXEL),     BACK_STENCIL),
    MODE(PixelInterlockOrderedEXT,         IN(PIXEL),     INTERLOCK),
    MODE(PixelInterlockUnorderedEXT,       IN(PIXEL),     INTERLOCK),
    MODE(SampleInterlockOrderedEXT,        IN(PIXEL),     INTERLOCK),
    MODE(SampleInterlockUnorderedEXT,      IN(PIXEL),     INTERLOCK),
    MODE(ShadingRateInterlockOrderedEXT,   IN(PIXEL),     INTERLOCK),
    MODE(ShadingRateInterlockUnorderedEXT, IN(PIXEL),     INTERLOCK),
    MODE(DerivativeGroupQuadsNV,           THREAD_STAGES, QUADS),
    MODE(DerivativeGroupLinearNV,          THREAD_STAGES, QUADS),
    MODE(SubgroupUniformControlFlowKHR,    ALL_STAGES,    NONE),
    {SPV_MODE_MAXIMALLY_RECONVERGES, "MaximallyReconvergesKHR", ALL_STAGES,                SUBJECT_NONE},
    {SPV_MODE_QUAD_DERIVATIVES,      "QuadDerivativesKHR",      IN(PIXEL) | IN(COMPUTE),   SUBJECT_NONE},
    {SPV_MODE_REQUIRE_FULL_QUADS,    "RequireFullQuadsKHR",     IN(PIXEL),                 SUBJECT_NONE},
};
/* clang-format on */

static const Mode *find_mode(int64_t number)
{
    for (const Mode *mode = modes; mode < modes + COUNT(modes); mode++) {
        if (mode->mode == number)
            return mode;
    }
    return NULL;
}

static bool fits_group(const Lowering *lowering, SpvExecutionMode mode)
{
    const Attribute *threads = stage_attribute(lowering, ATTRIBUTE_NUM_THREADS);
    if (threads && mode == SpvExecutionModeDerivativeGroupQuadsNV)
        return threads->integers[0] % 2 == 0 && threads->integers[1] % 2 == 0;
    if (threads && mode == SpvExecutionModeDerivativeGroupLinearNV)
        return (uint64_t)threads->integers[0] * (uint64_t)threads->integers[1] * (uint64_t)threads->integers[2] % 4 ==
               0;
    return true;
}

static void add_numbered_mode(Lowering *lowering, const Attribute *attribute)
{
    Stage stage = lowering->entry->stage;
    const Mode *mode = find_mode(attribute->integers[0]);
    if (!mode)
        diag_error(lowering->context, attribute->location,
                   "execution mode %lld is not supported here: it is unknown, takes operands, or is not for Vulkan",
                   (long long)attribute->integers[0]);
    else if (!(mode->stages >> stage & 1))
        diag_error(lowering->context, attribute->location, "%s shaders cannot have the execution mode %s",
                   stage_info(stage)->name, mode->name);
    else if (!fits_group(lowering, mode->mode))
        diag_error(lowering->context, attribute->location, "%s cannot divide this 'numthreads' into quads", mode->name);
    else
        stage_add_mode(lowering, mode->mode);
}

void stage_add_numbered_modes(Lowering *lowering)
{
    const Declared *function = &lowering->entry->function->declared;
    FOR_LIST (const Attribute, attribute, function->attributes) {
        if (attribute->kind == ATTRIBUTE_VK_EXECUTION_MODE)
            add_numbered_mode(lowering, attribute);
    }
    const Mode *chosen[SUBJECT_COUNT] = {NULL};
    const Words *given = &current_entry(lowering)->modes;
    for (uint32_t i = 0; i < given->count && !lowering->context->error_count; i++) {
        const Mode *mode = find_mode(given->items[i]);
        if (!mode || mode->subject == SUBJECT_NONE)
            continue;
        if (chosen[mode->subject] && chosen[mode->subject] != mode)
            diag_error(lowering->context, function->location,
                       "this shader asks for the execution modes %s and %s, which exclude each other",
                       chosen[mode->subject]->name, mode->name);
        chosen[mode->subject] = mode;
    }
}
