/* Which warnings are shown where, as the command line and pragmas decide. */
#ifndef HLSLC_SUPPORT_DIAGNOSTICS_POLICY_H
#define HLSLC_SUPPORT_DIAGNOSTICS_POLICY_H

#include "support/diagnostics.h"

typedef struct WarningState {
    bool enabled[WARNING_COUNT], is_error[WARNING_COUNT];
} WarningState;

typedef struct WarningChange {
    Location location;
    WarningState state;
} WarningChange;

typedef struct WarningPolicy {
    WarningState initial;
    ARRAY(WarningChange) changes; /* in source order */
    ARRAY(WarningState) pushed;
} WarningPolicy;

const char *warning_name(Warning warning);

void warning_policy_init(WarningPolicy *policy, const Options *options);
void warning_policy_apply(Arena *arena, WarningPolicy *policy, Location location, WarningAction action,
                          const char *name);
const WarningState *warning_policy_at(const Context *context, const WarningPolicy *policy, Location location);

#endif
