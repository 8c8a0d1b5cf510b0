/* Which files a job reads is known only once it has run, so a batch runs in passes: a job that has read, or looked for,
 * a file that another wrote during one pass runs again in the next. */
#include "tools/hlslc/batch.h"

#include "support/command_line.h"
#include "support/word_map.h"
#include "tools/hlslc/depfile.h"
#include "tools/hlslc/job_list.h"
#include "tools/hlslc/ledger.h"
#include "tools/hlslc/shared_errors.h"

#include <string.h>

enum { BAR_WIDTH = 30, MOST_PASSES = 32 };

typedef enum Outcome { OUTCOME_UP_TO_DATE, OUTCOME_COMPILED, OUTCOME_FAILED, OUTCOME_COUNT } Outcome;

typedef struct Task {
    const Job *job;
    LedgerKey key;
    JobFiles files;
    Outcome outcome;
    bool repeatable;    /* the stamps of its files tell when it must run again */
    hlslc_result *held; /* a failure, or output for a stream, until it is sure that the job will not run again */
    Text errors;
    const char *earlier_output; /* of the last run, which validated it if it is the module */
    uint32_t followers;         /* later jobs that the same errors stopped, and that say nothing */
} Task;

/* What all the spellings of one file share. */
typedef struct Place {
    const Task *writer;
    uint32_t written_in; /* the last pass that wrote it, from 1 */
    bool is_reserved;    /* the list, or its ledger */
} Place;

/* Workers hold the lock to touch any of it but `invocation`, `pending`'s items and `cache`. */
typedef struct Batch {
    const Invocation *invocation;
    Stamps *stamps;
    Ledger ledger;
    hlslc_cache *cache;
    Mutex *lock;
    ARRAY(Task) tasks;
    ARRAY(Task *) pending;
    NameTable place_names;
    WordMap places; /* by the id of the name */
    uint32_t pass, started, finished;
    bool shows_progress;
} Batch;

static void lock(Batch *batch, jmp_buf *on_exhausted)
{
    platform_mutex_lock(batch->lock);
    batch->stamps->arena->on_exhausted = on_exhausted;
}

/* Returns NULL for what any number of jobs may write, such as a device. */
static Place *place_of(Batch *batch, StampedFile *file)
{
    Arena *arena = batch->stamps->arena;
    const char *name = file->place ? NULL : platform_file_place(arena, file->path);
    if (name) {
        uint32_t id = names_intern(arena, &batch->place_names, name, strlen(name))->id;
        WordMapValue *place = word_map_entry(arena, &batch->places, &id, 1);
        if (!place->pointer)
            place->pointer = ARENA_NEW(arena, Place);
        file->place = place->pointer;
    }
    return file->place;
}

/* Makes the task the only writer of its outputs, or gives it an error. */
static bool claim_outputs(Batch *batch, Task *task)
{
    Arena *arena = batch->stamps->arena;
    FOR_ARRAY (i, &task->files.outputs) {
        StampedFile *file = task->files.outputs.items[i];
        Place *place = place_of(batch, file);
        if (!place)
            continue;
        if (place->is_reserved)
            text_printf(arena, &task->errors, "error: '%s' would overwrite the job list or its state\n", file->path);
        else if (place->writer && place->writer != task)
            text_printf(arena, &task->errors, "error: '%s' is also written by the job on line %u%s\n", file->path,
                        place->writer->job->line, place->writer->job->choices);
        else
            place->writer = task;
    }
    return !task->errors.count;
}

static void erase_progress(const Batch *batch)
{
    if (batch->shows_progress)
        program_print("\r\033[K");
}

static void draw_progress(const Batch *batch)
{
    char bar[BAR_WIDTH + 1] = "";
    memset(bar, '#', (size_t)batch->finished * BAR_WIDTH / batch->pending.count);
    if (batch->shows_progress)
        program_print("\r[%-*s] %u/%u", BAR_WIDTH, bar, batch->finished, batch->pending.count);
}

static void report(const Batch *batch, Task *task, hlslc_result *result)
{
    if (!job_print(result, &task->errors))
        task->outcome = OUTCOME_FAILED;
    if (task->outcome == OUTCOME_FAILED)
        program_print("%s:%u:1: note: the job failed%s\n", batch->invocation->list_path, task->job->line,
                      task->job->choices);
    if (task->followers)
        program_print("%s:%u:1: note: the same errors stopped %u jobs in all\n", batch->invocation->list_path,
                      task->job->line, task->followers + 1);
}

static void list_outputs(Batch *batch, Task *task, const hlslc_result *result)
{
    task->files.inputs.count = task->files.outputs.count = task->errors.count = 0;
    for (size_t i = 0; i < hlslc_result_output_count(result); i++) {
        const hlslc_output *output = hlslc_result_output(result, i);
        if (job_output_is_file(output))
            ARRAY_PUSH(batch->stamps->arena, &task->files.outputs, stamps_file(batch->stamps, output->path));
    }
}

static void finish_task(Batch *batch, Task *task, hlslc_result *result, bool wrote)
{
    bool succeeded = wrote && hlslc_result_status(result) == HLSLC_SUCCESS;
    bool uses_stream = task->files.outputs.count < hlslc_result_output_count(result);
    task->outcome = succeeded ? OUTCOME_COMPILED : OUTCOME_FAILED;
    task->repeatable = stamps_of_inputs(batch->stamps, result, &task->files.inputs) && !uses_stream;
    for (uint32_t i = 0; wrote && i < task->files.outputs.count; i++) {
        StampedFile *file = task->files.outputs.items[i];
        task->repeatable &= stamps_renew(batch->stamps, file);
        if (file->place)
            file->place->written_in = batch->pass;
    }
    if (result && (!succeeded || uses_stream)) {
        task->held = result;
    } else if (*hlslc_result_messages(result)) {
        erase_progress(batch);
        report(batch, task, result);
    }
    batch->finished++;
    draw_progress(batch);
}

static void run_task(Batch *batch, jmp_buf *on_exhausted, Task *task)
{
    hlslc_request request = job_request(&task->job->arguments, task->job->is_dxc);
    request.cache = batch->cache;
    Arena scratch = {.on_exhausted = on_exhausted};
    FileContents earlier;
    if (task->earlier_output && !platform_read_file(&scratch, task->earlier_output, &earlier)) {
        request.earlier_module = earlier.data;
        request.earlier_module_size = earlier.size;
    }
    hlslc_result *result = hlslc_compile(&request);
    job_make_folders(&scratch, result);

    lock(batch, on_exhausted);
    list_outputs(batch, task, result);
    bool claimed = claim_outputs(batch, task);
    platform_mutex_unlock(batch->lock);

    Text errors = {0};
    bool wrote = claimed && job_write_files(&scratch, result, task->earlier_output != NULL, &errors);

    lock(batch, on_exhausted);
    if (errors.count)
        text_put(batch->stamps->arena, &task->errors, errors.items);
    finish_task(batch, task, result, wrote);
    platform_mutex_unlock(batch->lock);
    arena_free(&scratch);
    if (!task->held)
        hlslc_result_free(result);
}

static void work(void *argument)
{
    Batch *batch = argument;
    jmp_buf exhausted;
    if (setjmp(exhausted))
        program_out_of_memory();
    for (;;) {
        lock(batch, &exhausted);
        Task *task = batch->started < batch->pending.count ? batch->pending.items[batch->started++] : NULL;
        platform_mutex_unlock(batch->lock);
        if (!task)
            break;
        run_task(batch, &exhausted, task);
    }
}

/* This thread works too, so the batch finishes even if no other can be started. */
static void run_pending(Batch *batch)
{
    Arena *arena = batch->stamps->arena;
    jmp_buf *on_exhausted = arena->on_exhausted;
    unsigned wanted = batch->invocation->thread_count ? batch->invocation->thread_count : platform_processor_count();
    uint32_t count = MINIMUM(wanted, batch->pending.count);
    Thread **threads = ARENA_ARRAY(arena, Thread *, count);
    batch->pass++;
    batch->started = batch->finished = 0;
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
    hlslc_cache_forget_files(batch->cache);
    erase_progress(batch);
}

static void find_pending(Batch *batch, const JobList *list)
{
    Arena *arena = batch->stamps->arena;
    FOR_ARRAY (i, &list->jobs)
        ARRAY_PUSH(arena, &batch->tasks, (Task){.job = &list->jobs.items[i], .repeatable = true});
    FOR_ARRAY (i, &batch->tasks) {
        Task *task = &batch->tasks.items[i];
        task->key = ledger_key(&batch->ledger, &task->job->arguments);
        if (ledger_is_current(&batch->ledger, task->key, &task->files) && claim_outputs(batch, task))
            continue;
        task->earlier_output = ledger_earlier_output(&batch->ledger, task->key);
        ARRAY_PUSH(arena, &batch->pending, task);
    }
}

/* Stamps anew each spelling of the files that the pass wrote. */
static void find_rewritten(Batch *batch)
{
    FOR_ARRAY (i, &batch->stamps->files) {
        StampedFile *file = batch->stamps->files.items[i];
        const Place *place = place_of(batch, file);
        if (place && place->written_in == batch->pass)
            stamps_renew(batch->stamps, file);
    }
}

static const StampedFile *rewritten_input(const Batch *batch, const Task *task)
{
    FOR_ARRAY (i, &task->files.inputs) {
        const StampedFile *file = task->files.inputs.items[i];
        if (file->place && file->place->written_in == batch->pass)
            return file;
    }
    return NULL;
}

static void find_stale(Batch *batch)
{
    find_rewritten(batch);
    batch->pending.count = 0;
    FOR_ARRAY (i, &batch->tasks) {
        Task *task = &batch->tasks.items[i];
        const StampedFile *rewritten = rewritten_input(batch, task);
        if (!rewritten)
            continue;
        hlslc_result_free(task->held);
        task->held = NULL;
        if (batch->pass < MOST_PASSES) {
            ARRAY_PUSH(batch->stamps->arena, &batch->pending, task);
            continue;
        }
        program_print("%s:%u:1: error: '%s' still changes after %d passes; do jobs read each other's outputs in a "
                      "circle?\n",
                      batch->invocation->list_path, task->job->line, rewritten->path, MOST_PASSES);
        task->outcome = OUTCOME_FAILED;
    }
}

/* Of the jobs that the same errors stopped, only the first keeps its result. */
static void merge_failures(Batch *batch)
{
    Arena *arena = batch->stamps->arena;
    NameTable keys = {0};
    ARRAY(Task *) firsts = {0};
    FOR_ARRAY (i, &batch->tasks) {
        Task *task = &batch->tasks.items[i];
        const char *key = task->errors.count ? NULL : shared_errors_key(arena, task->held);
        uint32_t id = key ? names_intern(arena, &keys, key, strlen(key))->id : 0;
        if (id > firsts.count) {
            ARRAY_PUSH(arena, &firsts, task);
        } else if (id) {
            firsts.items[id - 1]->followers++;
            hlslc_result_free(task->held);
            task->held = NULL;
        }
    }
}

static void report_held(Batch *batch)
{
    merge_failures(batch);
    FOR_ARRAY (i, &batch->tasks) {
        Task *task = &batch->tasks.items[i];
        if (task->held)
            report(batch, task, task->held);
        hlslc_result_free(task->held);
    }
}

static void reserve(Batch *batch, const char *path)
{
    Place *place = place_of(batch, stamps_file(batch->stamps, path));
    if (place)
        place->is_reserved = true;
}

static void save_ledger(Batch *batch)
{
    FOR_ARRAY (i, &batch->tasks) {
        const Task *task = &batch->tasks.items[i];
        if (task->outcome != OUTCOME_FAILED && task->repeatable)
            ledger_add(&batch->ledger, task->key, &task->files);
    }
    ledger_save(&batch->ledger);
}

/* Lists the job list, and what the jobs read but none of them writes. */
static bool save_depfile(Batch *batch, StampedFile *list)
{
    Arena *arena = batch->stamps->arena;
    const char *path = batch->invocation->depfile_path;
    const Place *own = place_of(batch, stamps_file(batch->stamps, path));
    bool *is_read = ARENA_ARRAY(arena, bool, batch->stamps->files.count);
    is_read[list->index] = true;
    FOR_ARRAY (i, &batch->tasks) {
        const StampedFiles *inputs = &batch->tasks.items[i].files.inputs;
        FOR_ARRAY (j, inputs)
            is_read[inputs->items[j]->index] = true;
    }
    Strings paths = {0};
    FOR_ARRAY (i, &batch->stamps->files) {
        StampedFile *file = batch->stamps->files.items[i];
        const Place *place = stamps_found(file) ? place_of(batch, file) : NULL;
        if (place && place == own && (is_read[i] || place->writer)) {
            program_error("--depfile would overwrite '%s'", file->path);
            return false;
        }
        if (place && is_read[i] && !place->writer)
            ARRAY_PUSH(arena, &paths, file->path);
    }
    return depfile_write(arena, path, &paths);
}

static bool summarize(const Batch *batch, uint32_t bad_lines)
{
    uint32_t counts[OUTCOME_COUNT] = {[OUTCOME_FAILED] = bad_lines};
    FOR_ARRAY (i, &batch->tasks)
        counts[batch->tasks.items[i].outcome]++;
    program_print("%u compiled, %u up to date, %u failed\n", counts[OUTCOME_COMPILED], counts[OUTCOME_UP_TO_DATE],
                  counts[OUTCOME_FAILED]);
    return !counts[OUTCOME_FAILED];
}

static JobList read_jobs(Arena *arena, const Invocation *invocation, const char *text)
{
    JobList list = job_list_parse(arena, text, &invocation->arguments, invocation->is_dxc);
    FOR_ARRAY (i, &list.bad_lines) {
        const BadLine *bad = &list.bad_lines.items[i];
        program_print("%s:%u:1: error: %s\n", invocation->list_path, bad->line, bad->fault);
    }
    FOR_ARRAY (i, &list.jobs) {
        FOR_ARRAY (j, &invocation->appended)
            ARRAY_PUSH(arena, &list.jobs.items[i].arguments, invocation->appended.items[j]);
    }
    return list;
}

bool batch_run(const Invocation *invocation, hlslc_cache *cache, Stamps *stamps)
{
    Arena *arena = stamps->arena;
    Batch batch = {.invocation = invocation, .stamps = stamps, .cache = cache};
    batch.shows_progress = platform_is_terminal(STREAM_ERRORS);
    const char *path = invocation->list_path;
    bool from_input = !strcmp(path, "-") || !strncmp(path, "/dev/", 5);
    int error = 0;
    StampedFile *list_file = stamps_file(stamps, path);
    stamps_of_input(stamps, list_file);
    const char *text = command_line_read_file(arena, strcmp(path, "-") ? path : NULL, &error);
    if (!text) {
        program_error("cannot read the job list '%s': %s", path, platform_error_text(arena, error));
        return false;
    }

    JobList list = read_jobs(arena, invocation, text);
    ledger_open(&batch.ledger, stamps, text_format(arena, "%s.state", path), invocation->force || from_input);
    reserve(&batch, path);
    reserve(&batch, batch.ledger.path);
    find_pending(&batch, &list);
    while (batch.pending.count) {
        run_pending(&batch);
        find_stale(&batch);
    }
    report_held(&batch);
    if (batch.pass && !from_input)
        save_ledger(&batch);
    return summarize(&batch, list.bad_lines.count) && (!invocation->depfile_path || save_depfile(&batch, list_file));
}
