/* The file is a run of strings, each ending in a zero byte. The first names the format and the compiler, and a ledger
 * of any other is ignored. Then for each job: its key, a role and stamp and a path for each file, and an empty string.
 */
#include "tools/hlslc/ledger.h"

#include <string.h>

enum { ROLE_INPUT = '<', ROLE_OUTPUT = '>' };

static const char *after(const char *field)
{
    return field + strlen(field) + 1;
}

static void put_field(Ledger *ledger, const char *field)
{
    text_append(ledger->stamps->arena, &ledger->next, field, strlen(field) + 1);
}

static const char *job_key(Arena *arena, const Strings *arguments)
{
    Text key = {0};
    text_put(arena, &key, "job");
    FOR_ARRAY (i, arguments)
        text_printf(arena, &key, " %u:%s", (unsigned)strlen(arguments->items[i]), arguments->items[i]);
    return key.items;
}

static Name *job_name(Ledger *ledger, const char *key)
{
    Name *name = names_intern(ledger->stamps->arena, &ledger->jobs, key, strlen(key));
    while (ledger->records.count <= name->id)
        ARRAY_PUSH(ledger->stamps->arena, &ledger->records, NULL);
    return name;
}

void ledger_open(Ledger *ledger, Stamps *stamps, const char *path, bool forget)
{
    *ledger = (Ledger){.stamps = stamps, .path = path};
    put_field(ledger, text_format(stamps->arena, "hlslc ledger 1 %s", stamps_of_program(stamps->arena)));
    FileContents contents;
    if (forget || platform_read_file(stamps->arena, path, &contents) || strcmp(contents.data, ledger->next.items) != 0)
        return;
    /* The zeros after the contents end a record that was cut short. */
    const char *end = contents.data + contents.size;
    for (const char *key = after(contents.data), *field; key < end; key = field + 1) {
        for (field = after(key); *field;)
            field = after(after(field));
        if (field < end) {
            uint32_t id = job_name(ledger, key)->id;
            ledger->records.items[id] = after(key);
        }
    }
}

bool ledger_keep_if_current(Ledger *ledger, const Strings *arguments, Strings *outputs)
{
    Arena *arena = ledger->stamps->arena;
    const Name *name = job_name(ledger, job_key(arena, arguments));
    const char *record = ledger->records.items[name->id], *field = record;
    if (!record)
        return false;
    for (; *field; field = after(after(field))) {
        if (strcmp(field + 1, stamps_of_input(ledger->stamps, after(field))) != 0)
            return false;
        if (*field == ROLE_OUTPUT)
            ARRAY_PUSH(arena, outputs, after(field));
    }
    put_field(ledger, name->text);
    text_append(arena, &ledger->next, record, (size_t)(field - record) + 1);
    return true;
}

/* Returns false for what is no regular file, such as a device. */
static bool put_file(Ledger *ledger, char role, const char *stamp, const char *path)
{
    text_append(ledger->stamps->arena, &ledger->next, &role, 1);
    put_field(ledger, stamp);
    put_field(ledger, path);
    return strcmp(stamp, "missing") != 0;
}

void ledger_add(Ledger *ledger, const Strings *arguments, const hlslc_result *result)
{
    uint32_t start = ledger->next.count;
    bool repeatable = true;
    /* Standard input has no stamp. */
    FOR_ARRAY (i, arguments)
        repeatable &= strcmp(arguments->items[i], "-") != 0;
    put_field(ledger, job_key(ledger->stamps->arena, arguments));
    for (size_t i = 0; i < hlslc_result_dependency_count(result); i++) {
        const char *path = hlslc_result_dependency(result, i);
        repeatable &= put_file(ledger, ROLE_INPUT, stamps_of_input(ledger->stamps, path), path);
    }
    for (size_t i = 0; i < hlslc_result_output_count(result); i++) {
        const hlslc_output *output = hlslc_result_output(result, i);
        repeatable &= job_output_is_file(output) &&
                      put_file(ledger, ROLE_OUTPUT, stamps_of_output(ledger->stamps, output->path), output->path);
    }
    put_field(ledger, "");
    if (!repeatable)
        ledger->next.count = start;
}

void ledger_save(Ledger *ledger)
{
    StagedFile file;
    Arena *arena = ledger->stamps->arena;
    int error = platform_stage_file(arena, &file, ledger->path, ledger->next.items, ledger->next.count);
    if (!error)
        error = platform_commit_file(&file);
    if (error)
        fprintf(stderr, "warning: cannot write '%s', so every job will run again: %s\n", ledger->path,
                platform_error_text(arena, error));
}
