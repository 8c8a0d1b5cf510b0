/* hlslc-lsp: a language server for HLSL. server.h describes it. */
#include "tools/hlslc/job.h"
#include "tools/lsp/server.h"

#include <stdlib.h>
#include <string.h>

static const char usage[] = "Usage: hlslc-lsp [--stdio | --version | --help]\n"
                            "Speaks the Language Server Protocol on standard input and output. An editor starts it.\n"
                            "Flags come from a file named hlslc.jobs, in the shader's folder or above.\n";

static void run_server(void *status)
{
    *(int *)status = server_run();
}

/* Editors pass these two of their own accord. */
static bool is_from_editor(const char *argument)
{
    return !strcmp(argument, "--stdio") || !strncmp(argument, "--clientProcessId=", strlen("--clientProcessId="));
}

int main(int count, char **arguments)
{
    platform_start_program(&count, &arguments);
    for (int i = 1; i < count; i++) {
        if (!strcmp(arguments[i], "--version"))
            return printf("hlslc-lsp %s\n", hlslc_version()) < 0;
        if (!strcmp(arguments[i], "--help"))
            return fputs(usage, stdout) < 0;
        if (!is_from_editor(arguments[i])) {
            fprintf(stderr, "hlslc-lsp: error: unknown argument '%s'\n%s", arguments[i], usage);
            return EXIT_FAILURE;
        }
    }
    int status = EXIT_FAILURE;
    Thread *thread = platform_thread_start(run_server, &status, JOB_STACK_SIZE);
    if (thread)
        platform_thread_join(thread);
    else
        fputs("hlslc-lsp: error: out of memory\n", stderr);
    return status;
}
