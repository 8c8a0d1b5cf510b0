#include "tools/hlslc/job_list.h"

#include "support/command_line.h"
#include "tools/hlslc/as_dxc.h"

#include <string.h>

enum { MOST_JOBS = 1000000 };

/* One -D NAME={A,B}. */
typedef struct Axis {
    const char *name;
    const char *placeholder; /* {NAME} */
    uint32_t argument;       /* which is cut off before the brace, so that no job copies the list of values */
    Strings values;
    const char *current;
} Axis;

typedef struct Line {
    Arena *arena;
    Strings arguments;
    ARRAY(Axis) axes;
} Line;

static bool starts_with_flag(const char *argument, const char *name)
{
    return (*argument == '-' || *argument == '/') && !strncmp(argument + 1, name, strlen(name));
}

static void find_axis(Line *line, uint32_t index, const char *definition)
{
    const char *equals = strchr(definition, '=');
    if (!equals || equals[1] != '{' || equals[strlen(equals) - 1] != '}' || strchr(equals + 2, '{'))
        return;
    Axis axis = {.argument = index};
    const char **argument = &line->arguments.items[index];
    *argument = arena_string(line->arena, *argument, (size_t)(equals + 1 - *argument));
    axis.name = arena_string(line->arena, definition, (size_t)(equals - definition));
    axis.placeholder = text_format(line->arena, "{%s}", axis.name);
    for (const char *value = equals + 2; *value;) {
        size_t length = strcspn(value, ",}");
        ARRAY_PUSH(line->arena, &axis.values, arena_string(line->arena, value, length));
        value += length + 1;
    }
    ARRAY_PUSH(line->arena, &line->axes, axis);
}

static void find_axes(Line *line)
{
    FOR_ARRAY (i, &line->arguments) {
        const char *argument = line->arguments.items[i];
        if (starts_with_flag(argument, "D") && argument[2])
            find_axis(line, i, argument + 2);
        else if (starts_with_flag(argument, "D") && i + 1 < line->arguments.count)
            find_axis(line, i + 1, line->arguments.items[i + 1]);
    }
}

/* Returns an axis whose permutations would all be written to the same file, or NULL. */
static const Axis *axis_without_placeholder(const Line *line)
{
    FOR_ARRAY (a, &line->axes) {
        bool names_file = false, mentioned = false;
        FOR_ARRAY (i, &line->arguments) {
            const char *argument = line->arguments.items[i];
            names_file |= starts_with_flag(argument, "Fo") || starts_with_flag(argument, "Fc") ||
                          starts_with_flag(argument, "Fh");
            mentioned |= strstr(argument, line->axes.items[a].placeholder) != NULL;
        }
        if (names_file && !mentioned && line->axes.items[a].values.count > 1)
            return &line->axes.items[a];
    }
    return NULL;
}

static const char *substitute(const Line *line, const char *argument)
{
    if (!line->axes.count || !strchr(argument, '{'))
        return argument;
    Text text = {0};
    while (*argument) {
        const Axis *axis = line->axes.items, *end = axis + line->axes.count;
        while (axis < end && strncmp(argument, axis->placeholder, strlen(axis->placeholder)) != 0)
            axis++;
        text_append(line->arena, &text, axis < end ? axis->current : argument, axis < end ? strlen(axis->current) : 1);
        argument += axis < end ? strlen(axis->placeholder) : 1;
    }
    return text.items;
}

/* The last axis changes fastest. */
static Job make_job(Line *line, uint64_t number)
{
    Job job = {.choices = ""};
    for (uint32_t i = line->axes.count; i--;) {
        Axis *axis = &line->axes.items[i];
        axis->current = axis->values.items[number % axis->values.count];
        number /= axis->values.count;
    }
    FOR_ARRAY (i, &line->arguments)
        ARRAY_PUSH(line->arena, &job.arguments, substitute(line, line->arguments.items[i]));
    FOR_ARRAY (i, &line->axes) {
        const Axis *axis = &line->axes.items[i];
        job.arguments.items[axis->argument] =
            text_format(line->arena, "%s%s", line->arguments.items[axis->argument], axis->current);
        job.choices = text_format(line->arena, "%s %s=%s", i ? job.choices : " with", axis->name, axis->current);
    }
    return job;
}

/* Lines that are pasted from a script start with the compiler. */
static bool is_compiler_name(const char *word)
{
    return *word != '-' && (is_program_named(word, "hlslc") || is_program_named(word, "dxc"));
}

/* Returns what is wrong with the line, or NULL. */
static const char *add_line(Arena *arena, JobList *list, const char *text, uint32_t number, const Strings *common,
                            bool is_dxc)
{
    Line line = {.arena = arena};
    Strings words = {0};
    if (!command_line_split(arena, text, &words))
        return "a quote is not closed";
    if (!words.count)
        return NULL;
    FOR_ARRAY (i, common)
        ARRAY_PUSH(arena, &line.arguments, common->items[i]);
    bool names_compiler = is_compiler_name(words.items[0]);
    for (uint32_t i = names_compiler; i < words.count; i++)
        ARRAY_PUSH(arena, &line.arguments, words.items[i]);
    find_axes(&line);
    const Axis *unnamed = axis_without_placeholder(&line);
    if (unnamed)
        return text_format(arena, "every value of %s would be written to the same file; put %s in the output's name",
                           unnamed->name, unnamed->placeholder);
    uint64_t count = 1;
    for (uint32_t i = 0; i < line.axes.count && count <= MOST_JOBS; i++)
        count *= line.axes.items[i].values.count;
    if (count + list->jobs.count > MOST_JOBS)
        return text_format(arena, "the list would have more than %d jobs", MOST_JOBS);
    for (uint64_t i = 0; i < count; i++) {
        Job job = make_job(&line, i);
        job.line = number;
        job.is_dxc = names_compiler ? is_program_named(words.items[0], "dxc") : is_dxc;
        ARRAY_PUSH(arena, &list->jobs, job);
    }
    return NULL;
}

JobList job_list_parse(Arena *arena, const char *text, const Strings *common, bool is_dxc)
{
    JobList list = {0};
    for (uint32_t number = 1; *text; number++) {
        size_t length = strcspn(text, "\r\n");
        const char *fault = add_line(arena, &list, arena_string(arena, text, length), number, common, is_dxc);
        if (fault)
            ARRAY_PUSH(arena, &list.bad_lines, (BadLine){number, fault});
        text += length;
        text += *text == '\r';
        text += *text == '\n';
    }
    return list;
}
