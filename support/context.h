/* The state that every stage of one compilation shares. */
#ifndef HLSLC_SUPPORT_CONTEXT_H
#define HLSLC_SUPPORT_CONTEXT_H

#include "support/names.h"
#include "support/options.h"
#include "support/text.h"

/* A place in the source, which can be traced through includes and macro expansions. Zero is no place. */
typedef uint32_t Location;

typedef struct StageTime {
    const char *stage;
    uint64_t nanoseconds;
} StageTime;

/* From the lowest to the highest, as Options.shader_model counts them. */
typedef struct ModelRange {
    unsigned lowest, highest;
} ModelRange;

typedef struct Context {
    Arena arena;
    NameTable names;
    const Options *options;
    struct Sources *sources;
    struct Diagnostics *diagnostics;
    struct Observer *observer; /* NULL but in an analysis */
    uint32_t error_count;
    bool lacks_include;    /* checking has gone on without a file, under -fsyntax-only */
    jmp_buf bail;          /* the pipeline's: taken by a fatal error and by an exhausted arena */
    uintptr_t stack_floor; /* the lowest address that recursion may reach */
    Text dump;             /* what -fdump= asked for */
    ARRAY(StageTime) times;
    uint64_t stage_started;
    ModelRange models;       /* for which context_has_model would have answered the same so far */
    uint32_t reused_headers; /* for -ftime-report */
    jmp_buf *on_conflict;    /* set once the compilation shares anything with others */
    const void *conflict;    /* the frozen object that it would have changed */
} Context;

/* A compilation, with SPIRV-Tools, fits in a stack of this size. */
enum { CONTEXT_STACK_SIZE = 1 << 20 };

/* The value with which a fatal error jumps to `bail`. */
enum { CONTEXT_FATAL = 1 };

/* Prepares a context for use below the caller's stack frame. Allocates nothing, so `bail` can be set afterwards. */
void context_init(Context *context, const Options *options);

Name *context_name(Context *context, const char *text);

/* Under -ftime-report, charges the time since the last call to `stage`. The first call, with NULL, starts the clock. */
void context_end_stage(Context *context, const char *stage);

/* How the front end asks about the shader model, so that jobs with other profiles can share what does not ask. */
bool context_has_model(Context *context, unsigned model);

/* Starts the front end again, with no share in the headers that hold `object`, or in any if that is NULL. */
_Noreturn void context_stop_sharing(Context *context, const void *object);

/* Comes before each change to an object that an earlier global declaration may have made. */
static inline void context_will_change(Context *context, const void *object)
{
    if (context->on_conflict && !arena_holds(&context->arena, object))
        context_stop_sharing(context, object);
}

/* Whether -fdump= names this stage or pass. */
bool context_dumps(const Context *context, const char *stage);

_Noreturn void context_stack_exhausted(Context *context, Location location);

/* Every function that recurses as deeply as its input nests calls this first. */
#define context_check_stack(context, location)                                                                         \
    (STACK_POSITION() < (context)->stack_floor ? context_stack_exhausted(context, location) : (void)0)

#endif
