#include "api/flags.h"

#include <string.h>

#define PARSER(field) offsetof(ArgumentParser, field)
#define COMMAND(field) offsetof(ArgumentParser, command.field)
#define OPTION(field) offsetof(ArgumentParser, command.options.field)

typedef struct Choice {
    const char *word;
    unsigned value;
} Choice;

static void *field(ArgumentParser *parser, const Flag *flag)
{
    return (char *)parser + flag->detail;
}

/* Returns the value of the word, or reports it and returns the first choice's. `choices` ends with a zeroed row. */
static unsigned choose(ArgumentParser *parser, const Flag *flag, const char *word, const Choice *choices)
{
    Text known = {0};
    for (const Choice *choice = choices; choice->word; choice++) {
        if (!strcmp(choice->word, word))
            return choice->value;
    }
    for (const Choice *choice = choices; choice->word; choice++)
        text_printf(parser->arena, &known, "%s%s",
                    choice == choices ? ""
                    : choice[1].word  ? ", "
                                      : " or ",
                    choice->word);
    arguments_report(parser, SEVERITY_ERROR, "invalid value '%s' for '%s'; use %s", word, flag->name, known.items);
    return choices->value;
}

static uint32_t number(ArgumentParser *parser, const Flag *flag, const char *text)
{
    uint32_t value = 0;
    const char *end = text_read_number(text, &value);
    if (end && !*end && value <= INT32_MAX)
        return value;
    arguments_report(parser, SEVERITY_ERROR, "invalid value '%s' in '%s %s'; use a number from 0 to %d", text,
                     flag->name, flag->values, INT32_MAX);
    return 0;
}

static void enable(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    (void)values;
    *(bool *)field(parser, flag) = true;
}

static void disable(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    (void)values;
    *(bool *)field(parser, flag) = false;
}

static void set_text(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    if (*values[0])
        *(const char **)field(parser, flag) = values[0];
}

static void append(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    Strings *list = field(parser, flag);
    if (*values[0])
        ARRAY_PUSH(parser->arena, list, values[0]);
}

static void set_number(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    *(uint32_t *)field(parser, flag) = number(parser, flag, values[0]);
}

static void want_output(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    parser->command.wanted[flag->detail] = true;
    if (flag->form != FORM_PLAIN)
        parser->command.paths[flag->detail] = values[0];
}

static void set_level(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    (void)values;
    parser->command.options.level = (Level)flag->detail;
    parser->level_given = true;
}

static void set_color(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    (void)values;
    parser->command.color = (ColorChoice)flag->detail;
}

static void set_language(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    static const Choice versions[] = {{"2016", 2016}, {"2017", 2017}, {"2018", 2018},
                                      {"2021", 2021}, {"202x", 2029}, {0}};
    parser->command.options.hlsl_version = choose(parser, flag, values[0], versions);
}

static void set_target(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    static const Choice targets[] = {{"vulkan1.0", TARGET_VULKAN_1_0},
                                     {"vulkan1.1", TARGET_VULKAN_1_1},
                                     {"vulkan1.1spirv1.4", TARGET_VULKAN_1_1_SPIRV_1_4},
                                     {"vulkan1.2", TARGET_VULKAN_1_2},
                                     {"vulkan1.3", TARGET_VULKAN_1_3},
                                     {"vulkan1.4", TARGET_VULKAN_1_4},
                                     {"universal1.5", TARGET_UNIVERSAL_1_5},
                                     {0}};
    parser->command.options.target = (TargetEnv)choose(parser, flag, values[0], targets);
}

static void set_stage_order(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    static const Choice orders[] = {{"decl", false}, {"alpha", true}, {0}};
    parser->command.options.alphabetical_stage_io = choose(parser, flag, values[0], orders);
}

static void set_format(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    static const Choice formats[] = {{"clang", DIAGNOSTICS_CLANG},
                                     {"msvc", DIAGNOSTICS_MSVC},
                                     {"msvc-fallback", DIAGNOSTICS_MSVC},
                                     {"json", DIAGNOSTICS_JSON},
                                     {0}};
    parser->command.format = (DiagnosticFormat)choose(parser, flag, values[0], formats);
}

static void add_debug(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    enum { FILE_NAME = 1, SOURCE = 2, LINE = 4, TOOL = 8, VARIABLES = 16 };
    static const Choice kinds[] = {{"file", FILE_NAME},
                                   {"source", FILE_NAME | SOURCE},
                                   {"line", FILE_NAME | SOURCE | LINE},
                                   {"tool", TOOL},
                                   {"vulkan", LINE | VARIABLES},
                                   {"vulkan-with-source", SOURCE | LINE | VARIABLES},
                                   {"rich", LINE | VARIABLES},
                                   {"rich-with-source", SOURCE | LINE | VARIABLES},
                                   {0}};
    /* DXC's tests use this name, for which it cuts the text into shorter pieces. */
    const char *kind = strcmp(values[0], "vulkan-with-source-test") ? values[0] : "vulkan-with-source";
    Options *options = &parser->command.options;
    unsigned chosen = choose(parser, flag, kind, kinds);
    options->debug_variables |= (chosen & VARIABLES) != 0;
    options->debug_file |= (chosen & FILE_NAME) != 0;
    options->debug_source |= (chosen & SOURCE) != 0;
    options->debug_line |= (chosen & LINE) != 0;
    options->debug_tool |= (chosen & TOOL) != 0;
    parser->debug_chosen = true;
}

static void add_shift(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    BindingShift shift = {.register_class = (char)flag->detail};
    shift.amount = (int32_t)number(parser, flag, values[0]);
    shift.all_spaces = text_equal_ignoring_case(values[1], "all");
    if (!shift.all_spaces)
        shift.space = number(parser, flag, values[1]);
    ARRAY_PUSH(parser->arena, &parser->command.options.shifts, shift);
}

static BindingSlot slot(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    uint32_t binding = number(parser, flag, values[0]);
    return (BindingSlot){true, binding, number(parser, flag, values[1])};
}

static void set_slot(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    *(BindingSlot *)field(parser, flag) = slot(parser, flag, values);
}

static void bind_register(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    if (!values[0][0] || !strchr("btsuBTSU", values[0][0])) {
        arguments_report(parser, SEVERITY_ERROR, "invalid register '%s' for '%s'; use one such as b0, t1, s2 or u3",
                         values[0], flag->name);
        return;
    }
    RegisterBinding binding = {.register_class = (char)(values[0][0] | ('a' - 'A'))};
    binding.number = number(parser, flag, values[0] + 1);
    binding.space = number(parser, flag, values[1]);
    binding.slot = slot(parser, flag, values + 2);
    ARRAY_PUSH(parser->arena, &parser->command.options.register_bindings, binding);
}

static void set_denormals(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    static const Choice modes[] = {
        {"any", DENORMALS_ANY}, {"preserve", DENORMALS_PRESERVE}, {"ftz", DENORMALS_FLUSH}, {0}};
    parser->command.options.denormals = (Denormals)choose(parser, flag, values[0], modes);
}

static void refuse(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    (void)values;
    arguments_report(parser, SEVERITY_ERROR, "'%s' is not supported", flag->name);
}

static void program_only(ArgumentParser *parser, const Flag *flag, const char *const *values)
{
    (void)values;
    arguments_report(parser, SEVERITY_ERROR, "'%s' works only on the hlslc program's own command line", flag->name);
}

static const Flag FLAGS[] = {
#define HEADING(title) {NULL, FORM_PLAIN, NULL, NULL, 0, title},
#define FLAG(name, form, values, action, detail, help) {name, FORM_##form, values, action, detail, help},
#define IGNORED(name, form) {name, FORM_##form, "VALUE", NULL, 0, NULL},
#define REFUSED(name, form) {name, FORM_##form, "VALUE", refuse, 0, NULL},
#include "api/flags.def"
};

static const char *bare_name(const Flag *flag)
{
    return flag->name + (flag->name[1] == '-' ? 2 : 1);
}

/* Returns what follows the name, or NULL if the text does not start with it. */
static const char *after_name(const char *text, const char *name)
{
    for (; *name; name++, text++) {
        if (*text != *name && !(*text == '_' && *name == '-'))
            return NULL;
    }
    return text;
}

/* Returns what follows the flag's name, or NULL if the text is not this flag. */
static const char *after_flag(const char *text, const Flag *flag)
{
    const char *after = after_name(text, bare_name(flag));
    if (!after || !*after || flag->form == FORM_JOINED || flag->form == FORM_EITHER)
        return after;
    return flag->form == FORM_VALUES && *after == '=' && flag_value_count(flag) == 1 ? after : NULL;
}

const Flag *flags_find(const char *text, const char **rest)
{
    const Flag *longest = NULL;
    for (const Flag *flag = FLAGS; flag < FLAGS + COUNT(FLAGS); flag++) {
        const char *after = flag->name ? after_flag(text, flag) : NULL;
        if (after && !(longest && after < *rest)) {
            longest = flag;
            *rest = after;
        }
    }
    return longest;
}

unsigned flag_value_count(const Flag *flag)
{
    unsigned count = 1;
    if (flag->form == FORM_PLAIN)
        return 0;
    for (const char *space = strchr(flag->values, ' '); space; space = strchr(space + 1, ' '))
        count++;
    return count;
}

bool flag_wants_output(const Flag *flag)
{
    return flag->action == want_output;
}

const char *flags_suggest(Arena *arena, const char *text)
{
    const char *equals = strchr(text, '=');
    Suggestion suggestion = {.written = equals ? arena_string(arena, text, (size_t)(equals - text) + 1) : text};
    const char *closest = NULL;
    for (const Flag *flag = FLAGS; flag < FLAGS + COUNT(FLAGS); flag++) {
        if (!flag->name || flag->action == refuse)
            continue;
        if (text_equal_ignoring_case(bare_name(flag), suggestion.written))
            return flag->name;
        suggestion_consider(&suggestion, bare_name(flag));
        if (suggestion.best == bare_name(flag))
            closest = flag->name;
    }
    return closest;
}

void command_write_help(Arena *arena, Text *text)
{
    enum { HELP_COLUMN = 38 };
    text_put(arena, text,
             "Compiles HLSL to SPIR-V.\n\n"
             "Usage: hlslc -T PROFILE [FLAG]... FILE\n"
             "       hlslc --batch FILE [-j N] [FLAG]...\n\n"
             "FILE may be - for standard input, and @FILE reads more arguments. With no output named, the disassembly\n"
             "is printed. DXC's flags that mean nothing for SPIR-V are accepted and ignored.\n");
    for (const Flag *flag = FLAGS; flag < FLAGS + COUNT(FLAGS); flag++) {
        if (!flag->name) {
            text_printf(arena, text, "\n%s:\n", flag->help);
        } else if (flag->help) {
            const char *separator = flag->form == FORM_EITHER || flag->form == FORM_VALUES ? " " : "";
            const char *usage = text_format(arena, "%s%s%s", flag->name, separator, flag->values ? flag->values : "");
            if (strlen(usage) >= HELP_COLUMN)
                text_printf(arena, text, "  %s\n  %*s%s\n", usage, HELP_COLUMN, "", flag->help);
            else
                text_printf(arena, text, "  %-*s%s\n", HELP_COLUMN, usage, flag->help);
        }
    }
}
