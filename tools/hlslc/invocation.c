#include "tools/hlslc/invocation.h"

#include "tools/hlslc/as_dxc.h"

#include <stdlib.h>
#include <string.h>

enum { MOST_THREADS = 1024 };

static bool set_thread_count(Invocation *invocation, const char *text)
{
    char *end = NULL;
    long count = strtol(text, &end, 10);
    if (*end || count < 1 || count > MOST_THREADS) {
        program_error("'-j' must be followed by a number from 1 to %d", MOST_THREADS);
        return false;
    }
    invocation->thread_count = (unsigned)count;
    return true;
}

/* Takes `FLAG VALUE` or `FLAG=VALUE`, and leaves the cursor on the last argument that it took. */
static bool take_value(char ***cursor, const char *flag, const char **value)
{
    size_t length = strlen(flag);
    const char *argument = **cursor;
    if (strncmp(argument, flag, length) != 0)
        return false;
    if (argument[length] == '=')
        *value = argument + length + 1;
    else if (!argument[length] && (*cursor)[1])
        *value = *++*cursor;
    else
        return false;
    return true;
}

static bool check_combinations(const Invocation *invocation, bool reads_input)
{
    const struct {
        bool given;
        const char *name;
    } batch_flags[] = {{invocation->force, "--force"},
                       {invocation->thread_count != 0, "-j"},
                       {invocation->depfile_path != NULL, "--depfile"},
                       {invocation->appended.count != 0, "--append"}};
    for (size_t i = 0; i < COUNT(batch_flags) && !invocation->list_path; i++) {
        if (batch_flags[i].given) {
            program_error("'%s' works only with --batch", batch_flags[i].name);
            return false;
        }
    }
    if (invocation->watch && reads_input) {
        program_error("--watch cannot watch standard input");
        return false;
    }
    return true;
}

bool invocation_read(Arena *arena, Invocation *invocation, char **arguments)
{
    *invocation = (Invocation){.is_dxc = *arguments && is_program_named(*arguments, "dxc")};
    bool reads_input = false, appends = false;
    for (arguments += *arguments != NULL; *arguments; arguments++) {
        const char *argument = *arguments;
        if (appends) {
            ARRAY_PUSH(arena, &invocation->appended, argument);
        } else if (!strcmp(argument, "--append")) {
            appends = true;
        } else if (!strcmp(argument, "--watch")) {
            invocation->watch = true;
        } else if (!strcmp(argument, "--force")) {
            invocation->force = true;
        } else if (!strncmp(argument, "-j", 2) && (argument[2] ? strchr("0123456789", argument[2]) : arguments[1])) {
            if (!set_thread_count(invocation, argument[2] ? argument + 2 : *++arguments))
                return false;
        } else if (!take_value(&arguments, "--batch", &invocation->list_path) &&
                   !take_value(&arguments, "--depfile", &invocation->depfile_path)) {
            ARRAY_PUSH(arena, &invocation->arguments, argument);
        }
        reads_input |= !strcmp(*arguments, "-") && strncmp(arguments[-1], "-F", 2) != 0;
    }
    return check_combinations(invocation, reads_input);
}
