/* The hlslc program. It takes out the flags that are its own, and leaves the rest to the library. */
#include "api/dxil.h"
#include "tools/hlslc/as_dxc.h"
#include "tools/hlslc/batch.h"
#include "tools/hlslc/writing.h"

#include <stdlib.h>

/* Under --watch, `stamps` gets the files that the job depends on, and bad arguments end the watch. */
static bool run_single(Invocation *invocation, hlslc_cache *cache, Stamps *stamps)
{
    hlslc_request request = job_request(&invocation->arguments, invocation->is_dxc);
    request.cache = cache;
    hlslc_result *result = hlslc_compile(&request);
    hlslc_cache_forget_files(cache);
    hlslc_status status = hlslc_result_status(result);
    Text errors = {0};
    bool succeeded = job_write_files(stamps->arena, result, false, &errors) && status == HLSLC_SUCCESS;
    succeeded &= job_print(result, &errors);
    if (invocation->watch) {
        StampedFiles inputs = {0};
        stamps_of_inputs(stamps, result, &inputs);
        invocation->watch = inputs.count != 0;
    }
    hlslc_result_free(result);
    return succeeded;
}

static bool is_for_real_dxc(const Invocation *invocation)
{
    hlslc_request request = job_request(&invocation->arguments, true);
    return invocation->is_dxc && !invocation->list_path && !invocation->watch && dxil_is_target(&request);
}

/* Without the real DXC, hlslc still preprocesses and gives help. */
static bool run_for_direct3d(Arena *arena, Invocation *invocation, char **arguments)
{
    int error = hand_over_to_dxc(arena, arguments);
    if (error) {
        program_error("cannot run '" REAL_DXC "': %s", platform_error_text(arena, error));
        return false;
    }
    Stamps stamps = stamps_start(arena);
    if (run_single(invocation, NULL, &stamps))
        return true;
    program_print("note: commands without -spirv go to the real DXC when it lies beside this program as '" REAL_DXC
                  "'\n");
    return false;
}

static bool run_rounds(Arena *arena, Invocation *invocation)
{
    hlslc_cache *cache = invocation->list_path || invocation->watch ? hlslc_cache_create() : NULL;
    bool succeeded = false;
    for (bool again = true; again; invocation->force = false) {
        Arena round = {.on_exhausted = arena->on_exhausted};
        Stamps stamps = stamps_start(invocation->watch ? &round : arena);
        succeeded =
            invocation->list_path ? batch_run(invocation, cache, &stamps) : run_single(invocation, cache, &stamps);
        again = invocation->watch;
        if (again) {
            program_print("%s; watching for changes\n", succeeded ? "done" : "failed");
            stamps_wait_for_change(&stamps);
        }
        arena_free(&round);
    }
    hlslc_cache_free(cache);
    return succeeded;
}

static bool run(char **arguments, jmp_buf *on_exhausted)
{
    Arena arena = {.on_exhausted = on_exhausted};
    Invocation invocation;
    bool succeeded = invocation_read(&arena, &invocation, arguments);
    if (succeeded && is_for_real_dxc(&invocation))
        succeeded = run_for_direct3d(&arena, &invocation, arguments);
    else if (succeeded)
        succeeded = run_rounds(&arena, &invocation);
    arena_free(&arena);
    return succeeded;
}

typedef struct Process {
    char **arguments; /* the program's name first */
    bool succeeded;
} Process;

static void run_process(void *argument)
{
    Process *process = argument;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        program_out_of_memory();
    process->succeeded = run(process->arguments, &exhausted);
}

int main(int argument_count, char **arguments)
{
    platform_start_program(&argument_count, &arguments);
    writing_start();
    Process process = {.arguments = arguments};
    if (platform_stack_size() >= JOB_STACK_SIZE) {
        run_process(&process);
    } else {
        Thread *thread = platform_thread_start(run_process, &process, JOB_STACK_SIZE);
        if (thread)
            platform_thread_join(thread);
        else
            program_error("the stack is too small, and a thread with a larger one cannot be started");
    }
    return process.succeeded ? EXIT_SUCCESS : EXIT_FAILURE;
}
