#include "tools/hlslc/batch.h"

#include "support/command_line.h"
#include "support/word_map.h"
#include "tools/hlslc/job_list.h"
#include "tools/hlslc/ledger.h"

#include <string.h>

enum { BAR_WIDTH = 30 };

/* Workers hold the lock to touch any of it but `invocation`, `pending`'s items and `cache`. */
typedef struct Batch {
    const Invocation *invocation;
    Stamps *stamps;
    Ledger ledger;
    hlslc_cache *cache;
    Mutex *lock;
    ARRAY(const Job *) pending;
    NameTable output_paths;
    WordMap writers; /* from the id of an output's path to its job */
    uint32_t started, finished, failed;
    bool shows_progress;
} Batch;

static void lock(Batch *batch, const Arena *own)
{
    platform_mutex_lock(batch->lock);
    batch->stamps->arena->on_exhausted = own->on_exhausted;
}

/* Returns the other job that writes this file, or NULL. */
static const Job *claim(Batch *batch, const Job *job, const char *path)
{
    Arena *arena = batch->stamps->arena;
    if (!strncmp(path, "/dev/", 5))
        return NULL;
    uint32_t id = names_intern(arena, &batch->output_paths, path, strlen(path))->id;
    WordMapValue *writer = word_map_entry(arena, &batch->writers, &id, 1);
    if (!writer->pointer)
        writer->pointer = (void *)job;
    return writer->pointer == job ? NULL : writer->pointer;
}

static bool claim_outputs(Batch *batch, Arena *own, const Job *job, const hlslc_result *result, Text *errors)
{
    lock(batch, own);
    for (size_t i = 0; i < hlslc_result_output_count(result); i++) {
        const hlslc_output *output = hlslc_result_output(result, i);
        const Job *other = job_output_is_file(output) ? claim(batch, job, output->path) : NULL;
        if (other)
            text_printf(own, errors, "error: '%s' is also written by the job on line %u%s\n", output->path, other->line,
                        other->choices);
    }
    platform_mutex_unlock(batch->lock);
    return !errors->count;
}

static void erase_progress(const Batch *batch)
{
    if (batch->shows_progress)
        fputs("\r\033[K", stderr);
}

static void draw_progress(const Batch *batch)
{
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', (size_t)batch->finished * BAR_WIDTH / batch->pending.count);
    if (batch->shows_progress)
        fprintf(stderr, "\r[%-*s] %u/%u", BAR_WIDTH, bar, batch->finished, batch->pending.count);
}

static bool prints_anything(const hlslc_result *result, const Text *errors)
{
    for (size_t i = 0; i < hlslc_result_output_count(result); i++) {
        if (!job_output_is_file(hlslc_result_output(result, i)))
            return true;
    }
    return errors->count || *hlslc_result_messages(result);
}

static void finish_job(Batch *batch, const Job *job, const hlslc_result *result, const Text *errors)
{
    bool succeeded = hlslc_result_status(result) == HLSLC_SUCCESS && !errors->count;
    if (prints_anything(result, errors)) {
        erase_progress(batch);
        succeeded &= job_print(result, errors);
    }
    if (succeeded) {
        ledger_add(&batch->ledger, &job->arguments, result);
    } else {
        fprintf(stderr, "%s:%u:1: note: the job failed%s\n", batch->invocation->list_path, job->line, job->choices);
        for (size_t i = 0; i < hlslc_result_dependency_count(result); i++)
            stamps_of_input(batch->stamps, hlslc_result_dependency(result, i));
    }
    batch->failed += !succeeded;
    batch->finished++;
    draw_progress(batch);
}

static void run_job(Batch *batch, Arena *own, const Job *job)
{
    hlslc_request request = job_request(&job->arguments);
    request.cache = batch->cache;
    hlslc_result *result = hlslc_compile(&request);
    Text errors = {0};
    Strings tried = {0};
    if (claim_outputs(batch, own, job, result, &errors))
        job_write_files(own, result, &errors);
    if (batch->invocation->watch && hlslc_result_status(result) != HLSLC_SUCCESS)
        tried = stamps_paths_tried(own, &job->arguments);

    lock(batch, own);
    FOR_ARRAY (i, &tried)
        stamps_of_input(batch->stamps, tried.items[i]);
    finish_job(batch, job, result, &errors);
    platform_mutex_unlock(batch->lock);
    hlslc_result_free(result);
    if (tried.count)
        arena_free(own);
}

static void work(void *argument)
{
    Batch *batch = argument;
    jmp_buf exhausted;
    Arena own = {.on_exhausted = &exhausted};
    if (setjmp(exhausted))
        program_out_of_memory();
    for (;;) {
        lock(batch, &own);
        const Job *job = batch->started < batch->pending.count ? batch->pending.items[batch->started++] : NULL;
        platform_mutex_unlock(batch->lock);
        if (!job)
            break;
        run_job(batch, &own, job);
    }
    arena_free(&own);
}

/* This thread works too, so the batch finishes even if no other can be started. */
static void run_pending(Batch *batch)
{
    Arena *arena = batch->stamps->arena;
    jmp_buf *on_exhausted = arena->on_exhausted;
    unsigned wanted = batch->invocation->thread_count ? batch->invocation->thread_count : platform_processor_count();
    uint32_t count = MINIMUM(wanted, batch->pending.count);
    Thread **threads = ARENA_ARRAY(arena, Thread *, count);
    batch->cache = hlslc_cache_create();
    batch->lock = platform_mutex_create();
    if (!batch->lock)
        program_out_of_memory();
    for (uint32_t i = 1; i < count; i++)
        threads[i] = platform_thread_start(work, batch, JOB_STACK_SIZE);
    work(batch);
    for (uint32_t i = 1; i < count; i++) {
        if (threads[i])
            platform_thread_join(threads[i]);
    }
    arena->on_exhausted = on_exhausted;
    platform_mutex_free(batch->lock);
    hlslc_cache_free(batch->cache);
    erase_progress(batch);
}

static void find_pending(Batch *batch, const JobList *list)
{
    FOR_ARRAY (i, &list->jobs) {
        const Job *job = &list->jobs.items[i];
        Strings outputs = {0};
        bool current = ledger_keep_if_current(&batch->ledger, &job->arguments, &outputs);
        for (uint32_t o = 0; o < outputs.count && current; o++)
            current = !claim(batch, job, outputs.items[o]);
        if (!current)
            ARRAY_PUSH(batch->stamps->arena, &batch->pending, job);
    }
}

bool batch_run(const Invocation *invocation, Stamps *stamps)
{
    Arena *arena = stamps->arena;
    Batch batch = {.invocation = invocation, .stamps = stamps, .shows_progress = platform_is_terminal(STREAM_ERRORS)};
    const char *path = invocation->list_path;
    bool from_input = !strcmp(path, "-") || !strncmp(path, "/dev/", 5);
    int error = 0;
    stamps_of_input(stamps, path);
    const char *text = command_line_read_file(arena, strcmp(path, "-") ? path : NULL, &error);
    if (!text) {
        program_error("cannot read the job list '%s': %s", path, platform_error_text(arena, error));
        return false;
    }

    JobList list = job_list_parse(arena, path, text, &invocation->arguments);
    ledger_open(&batch.ledger, stamps, text_format(arena, "%s.state", path), invocation->force || from_input);
    find_pending(&batch, &list);
    if (batch.pending.count)
        run_pending(&batch);
    if (batch.pending.count && !from_input)
        ledger_save(&batch.ledger);
    fprintf(stderr, "%u compiled, %u up to date, %u failed\n", batch.finished - batch.failed,
            list.jobs.count - batch.pending.count, batch.failed + list.bad_lines);
    return !batch.failed && !list.bad_lines;
}
