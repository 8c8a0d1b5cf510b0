/* The file is a run of strings, each ending in a zero byte. The first names the format and the compiler, and a ledger
 * of any other is ignored. Then come a stamp and a path for each file, and an empty string. Then for each job: its key,
 * the numbers of its inputs, and those of its outputs. */
#include "tools/hlslc/ledger.h"

#include "tools/hlslc/writing.h"

#include <string.h>

static const char *after(const char *field)
{
    return field + strlen(field) + 1;
}

static void put_field(Arena *arena, Text *text, const char *field)
{
    text_append(arena, text, field, strlen(field) + 1);
}

static Name *job_name(Ledger *ledger, const char *key)
{
    Name *name = names_intern(ledger->stamps->arena, &ledger->jobs, key, strlen(key));
    while (ledger->records.count <= name->id)
        ARRAY_PUSH(ledger->stamps->arena, &ledger->records, NULL);
    return name;
}

/* Takes the next field, or returns NULL if the file ends before it does. */
static const char *take_field(const char **cursor, const char *end)
{
    const char *field = *cursor;
    if (field >= end)
        return NULL;
    *cursor = after(field);
    return *cursor <= end ? field : NULL;
}

void ledger_open(Ledger *ledger, Stamps *stamps, const char *path, bool forget)
{
    Arena *arena = stamps->arena;
    const char *format = text_format(arena, "hlslc ledger 2 %s", stamps_of_program(arena));
    *ledger = (Ledger){.stamps = stamps, .path = path, .format = format};
    FileContents contents;
    if (forget || platform_read_file(arena, path, &contents) || strcmp(contents.data, format) != 0)
        return;
    const char *cursor = after(contents.data), *end = contents.data + contents.size;
    for (const char *stamp; (stamp = take_field(&cursor, end)) && *stamp;) {
        const char *file = take_field(&cursor, end);
        if (file)
            ARRAY_PUSH(arena, &ledger->files, (LedgerFile){.stamp = stamp, .path = file});
    }
    for (const char *key; (key = take_field(&cursor, end));) {
        const char *inputs = take_field(&cursor, end), *outputs = take_field(&cursor, end);
        uint32_t id = job_name(ledger, key)->id;
        ledger->records.items[id] = outputs ? inputs : NULL;
    }
}

/* Returns false if one of the files has changed, or the list is damaged. */
static bool read_unchanged(Ledger *ledger, const char *numbers, StampedFiles *files)
{
    while (*numbers) {
        uint32_t number = 0;
        numbers = text_read_number(numbers + 1, &number);
        if (!numbers || number >= ledger->files.count)
            return false;
        LedgerFile *file = &ledger->files.items[number];
        if (!file->now) {
            file->now = stamps_file(ledger->stamps, file->path);
            file->changed = strcmp(file->stamp, stamps_of_input(ledger->stamps, file->now)) != 0;
        }
        if (file->changed)
            return false;
        ARRAY_PUSH(ledger->stamps->arena, files, file->now);
    }
    return true;
}

LedgerKey ledger_key(Ledger *ledger, const Strings *arguments)
{
    Arena *arena = ledger->stamps->arena;
    LedgerKey key = {0};
    Text text = {0};
    text_put(arena, &text, "job");
    FOR_ARRAY (i, arguments) {
        const char *argument = arguments->items[i];
        text_printf(arena, &text, " %u:%s", (unsigned)strlen(argument), argument);
        key.uses_input |= !strcmp(argument, "-");
        key.uses_response_file |= *argument == '@';
    }
    key.name = job_name(ledger, text.items);
    return key;
}

bool ledger_is_current(Ledger *ledger, LedgerKey key, JobFiles *files)
{
    const char *inputs = ledger->records.items[key.name->id];
    return inputs && read_unchanged(ledger, inputs, &files->inputs) &&
           read_unchanged(ledger, after(inputs), &files->outputs);
}

const char *ledger_earlier_output(Ledger *ledger, LedgerKey key)
{
    const char *inputs = key.uses_response_file ? NULL : ledger->records.items[key.name->id];
    StampedFiles outputs = {0};
    return inputs && read_unchanged(ledger, after(inputs), &outputs) && outputs.count ? outputs.items[0]->path : NULL;
}

static void put_numbers(Arena *arena, Text *text, const StampedFiles *files)
{
    FOR_ARRAY (i, files)
        text_printf(arena, text, " %u", files->items[i]->index);
    put_field(arena, text, "");
}

void ledger_add(Ledger *ledger, LedgerKey key, const JobFiles *files)
{
    Arena *arena = ledger->stamps->arena;
    if (key.uses_input)
        return;
    put_field(arena, &ledger->next, key.name->text);
    put_numbers(arena, &ledger->next, &files->inputs);
    put_numbers(arena, &ledger->next, &files->outputs);
}

void ledger_save(Ledger *ledger)
{
    Arena *arena = ledger->stamps->arena;
    Text text = {0};
    put_field(arena, &text, ledger->format);
    FOR_ARRAY (i, &ledger->stamps->files) {
        const StampedFile *file = ledger->stamps->files.items[i];
        put_field(arena, &text, file->stamp ? file->stamp : "unknown");
        put_field(arena, &text, file->path);
    }
    put_field(arena, &text, "");
    if (ledger->next.count)
        text_append(arena, &text, ledger->next.items, ledger->next.count);
    int error = writing_replace(arena, ledger->path, &text);
    if (error)
        program_print("warning: cannot write '%s', so every job will run again: %s\n", ledger->path,
                      platform_error_text(arena, error));
}
