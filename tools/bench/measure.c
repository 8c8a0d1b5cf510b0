/* hlslc-measure ROUNDS COMMAND... [";" COMMAND...]...
 *
 * Runs the commands in turn, ROUNDS times over, and prints a line for each: whether it always succeeded, its least
 * CPU time in microseconds, and its least peak memory in KiB. A command that fails is not run again.
 *
 * The kernel starts a child's peak memory at its parent's, so a script cannot measure a small process: this program
 * has to be smaller than all that it measures.
 */
#include <fcntl.h>
#include <limits.h>
#include <spawn.h>
#include <stdbool.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <sys/resource.h>
#include <sys/wait.h>
#include <unistd.h>

extern char **environ; /* NOLINT(readability-redundant-declaration): only glibc declares it */

typedef struct Command {
    char **arguments;
    bool failed;
    long microseconds, memory;
} Command;

static long least(long a, long b)
{
    return a < b ? a : b;
}

static void run(Command *command, const posix_spawn_file_actions_t *silence)
{
    pid_t child = 0;
    int status = 0;
    struct rusage usage = {0};
    command->failed = posix_spawn(&child, command->arguments[0], silence, NULL, command->arguments, environ) ||
                      wait4(child, &status, 0, &usage) != child || status;
    long seconds = usage.ru_utime.tv_sec + usage.ru_stime.tv_sec;
    command->microseconds =
        least(command->microseconds, seconds * 1000000 + usage.ru_utime.tv_usec + usage.ru_stime.tv_usec);
    command->memory = least(command->memory, usage.ru_maxrss);
}

static int split_commands(char **arguments, Command *commands)
{
    int count = 0;
    for (bool starts = true; *arguments; arguments++) {
        if (starts)
            commands[count++] = (Command){arguments, false, LONG_MAX, LONG_MAX};
        starts = !starts && !strcmp(*arguments, ";");
        if (starts)
            *arguments = NULL;
    }
    return count;
}

int main(int argument_count, char **arguments)
{
    long rounds = argument_count > 2 ? strtol(arguments[1], NULL, 10) : 0;
    Command *commands = rounds > 0 ? calloc((size_t)argument_count, sizeof *commands) : NULL;
    if (!commands) {
        fputs("Usage: hlslc-measure ROUNDS COMMAND... [\";\" COMMAND...]...\n", stderr);
        return EXIT_FAILURE;
    }
    int count = split_commands(arguments + 2, commands);
    int nowhere = open("/dev/null", O_WRONLY);
    posix_spawn_file_actions_t silence;
    posix_spawn_file_actions_init(&silence);
    posix_spawn_file_actions_adddup2(&silence, nowhere, STDOUT_FILENO);
    posix_spawn_file_actions_adddup2(&silence, nowhere, STDERR_FILENO);
    while (rounds--) {
        for (int i = 0; i < count; i++) {
            if (!commands[i].failed)
                run(&commands[i], &silence);
        }
    }
    for (int i = 0; i < count; i++)
        printf("%d %ld %ld\n", !commands[i].failed, commands[i].microseconds, commands[i].memory);
    posix_spawn_file_actions_destroy(&silence);
    free(commands);
    return EXIT_SUCCESS;
}
