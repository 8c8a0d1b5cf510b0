#include "support/diagnostics_policy.h"

#include "support/source_map.h"

#include <string.h>

static const struct {
    char name[40];
    bool enabled;
} warnings[] = {
#define WARNING(identifier, name, enabled) {name, enabled},
#include "support/warnings.def"
#undef WARNING
};

const char *warning_name(Warning warning)
{
    return warnings[warning].name;
}

/* As in Clang, "conversion" is also the group of every "...-conversion". */
static bool name_covers(const char *name, Warning warning)
{
    const char *suffix = strrchr(warnings[warning].name, '-');
    return !strcmp(name, warnings[warning].name) || !strcmp(name, "all") || !strcmp(name, "everything") ||
           (suffix && !strcmp(name, "conversion") && !strcmp(name, suffix + 1));
}

static void set_flags(bool flags[WARNING_COUNT], const char *name, bool value)
{
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        if (name_covers(name, warning))
            flags[warning] = value;
    }
}

static bool skip_prefix(const char **text, const char *prefix)
{
    bool found = !strncmp(*text, prefix, strlen(prefix));
    *text += found ? strlen(prefix) : 0;
    return found;
}

/* A build that DXC passes with warnings as errors must pass here. */
static void make_all_errors(WarningState *state, bool value)
{
    for (Warning warning = 0; warning < WARNING_COUNT; warning++) {
        if (!value || (warning != WARNING_PRAGMA_MESSAGES && warning != WARNING_DXC_LAYOUT))
            state->is_error[warning] = value;
    }
}

static void apply_flag(WarningState *state, const char *flag)
{
    bool value = !skip_prefix(&flag, "no-");
    if (!strcmp(flag, "error")) {
        make_all_errors(state, value);
    } else if (skip_prefix(&flag, "error=")) {
        set_flags(state->is_error, flag, value);
        if (value)
            set_flags(state->enabled, flag, true);
    } else {
        set_flags(state->enabled, flag, value);
    }
}

void warning_policy_init(WarningPolicy *policy, const Options *options)
{
    for (Warning warning = 0; warning < WARNING_COUNT; warning++)
        policy->initial.enabled[warning] = warnings[warning].enabled;
    make_all_errors(&policy->initial, options->warnings_are_errors);
    policy->initial.is_error[WARNING_RETURN_TYPE] = true; /* as in DXC */
    FOR_ARRAY (i, &options->warning_flags)
        apply_flag(&policy->initial, options->warning_flags.items[i]);
}

void warning_policy_apply(Arena *arena, WarningPolicy *policy, Location location, WarningAction action,
                          const char *name)
{
    WarningState state = policy->changes.count ? ARRAY_LAST(&policy->changes).state : policy->initial;
    if (action == WARNING_ACTION_PUSH) {
        ARRAY_PUSH(arena, &policy->pushed, state);
        return;
    }
    if (action != WARNING_ACTION_POP) {
        set_flags(state.enabled, name, action != WARNING_ACTION_IGNORE);
        set_flags(state.is_error, name, action == WARNING_ACTION_ERROR);
    } else if (policy->pushed.count) {
        state = policy->pushed.items[--policy->pushed.count];
    }
    ARRAY_PUSH(arena, &policy->changes, (WarningChange){location, state});
}

const WarningState *warning_policy_at(const Context *context, const WarningPolicy *policy, Location location)
{
    uint32_t low = 0, high = location ? policy->changes.count : 0;
    while (low < high) {
        uint32_t middle = low + (high - low) / 2;
        if (source_precedes(context, location, policy->changes.items[middle].location))
            high = middle;
        else
            low = middle + 1;
    }
    return low ? &policy->changes.items[low - 1].state : &policy->initial;
}
