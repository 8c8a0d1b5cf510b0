/* The state that every stage of one compilation shares. */
#ifndef HLSLC_SUPPORT_CONTEXT_H
#define HLSLC_SUPPORT_CONTEXT_H

#include "support/digest.h"
#include "support/names.h"
#include "support/options.h"
#include "support/scratch.h"
#include "support/text.h"

/* A place in the source, which can be traced through includes and macro expansions. Zero is no place. */
typedef uint32_t Location;

typedef struct StageTime {
    const char *stage;
    uint64_t nanoseconds;
} StageTime;

typedef struct Context {
    Arena arena;
    Scratch spare; /* what the parser has finished with, for the IR's nodes */
    NameTable names;
    DigestFilter built_in_words; /* keywords, and the names in sema's tables */
    const Options *options;
    struct Sources *sources;
    struct Diagnostics *diagnostics;
    uint32_t error_count;
    jmp_buf bail;          /* the pipeline's: taken by a fatal error and by an exhausted arena */
    uintptr_t stack_floor; /* the lowest address that recursion may reach */
    Text dump;             /* what -fdump= asked for */
    ARRAY(StageTime) times;
    uint64_t stage_started;
} Context;

/* The value with which a fatal error jumps to `bail`. */
enum { CONTEXT_FATAL = 1 };

/* Prepares a context for use below the caller's stack frame. Allocates nothing, so `bail` can be set afterwards. */
void context_init(Context *context, const Options *options);

Name *context_name(Context *context, const char *text);

static inline bool context_may_be_built_in(const Context *context, const Name *name)
{
    return digest_filter_admits(&context->built_in_words, DIGEST_OF(name->text, name->length));
}

/* Under -ftime-report, charges the time since the last call to `stage`. The first call, with NULL, starts the clock. */
void context_end_stage(Context *context, const char *stage);

/* Whether -fdump= names this stage or pass. */
bool context_dumps(const Context *context, const char *stage);

_Noreturn void context_stack_exhausted(Context *context, Location location);

/* Every function that recurses as deeply as its input nests calls this first. */
static inline void context_check_stack(Context *context, Location location)
{
    if ((uintptr_t)__builtin_frame_address(0) < context->stack_floor)
        context_stack_exhausted(context, location);
}

#endif
