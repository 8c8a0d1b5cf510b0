/* Reads the arguments through the table of flags, then settles what depends on several of them. */
#include "api/flags.h"
#include "support/command_line.h"
#include "support/platform.h"

#include <string.h>

enum { MOST_RESPONSE_FILES = 256, NEWEST_MINOR_MODEL = 10 };

void arguments_report(ArgumentParser *parser, Severity severity, const char *format, ...)
{
    Text message = {0};
    va_list arguments;
    va_start(arguments, format);
    text_vprintf(parser->arena, &message, format, arguments);
    va_end(arguments);
    ARRAY_PUSH(parser->arena, &parser->command.diagnostics,
               (Diagnostic){.severity = severity, .message = message.items});
    parser->command.failed |= severity == SEVERITY_ERROR;
}

static void expand_arguments(ArgumentParser *parser, const char *const *arguments, size_t count, bool response_files);

static void expand_response_file(ArgumentParser *parser, const char *path)
{
    Command *command = &parser->command;
    Strings arguments = {0};
    int error = 0;
    if (command->response_files.count == MOST_RESPONSE_FILES) {
        arguments_report(parser, SEVERITY_ERROR, "too many response files; does '%s' name itself?", path);
        return;
    }
    ARRAY_PUSH(parser->arena, &command->response_files, path);
    const char *text = command_line_read_file(parser->arena, path, &error);
    if (!text)
        arguments_report(parser, SEVERITY_ERROR, "cannot read the response file '%s': %s", path,
                         platform_error_text(parser->arena, error));
    else if (!command_line_split(parser->arena, text, &arguments))
        arguments_report(parser, SEVERITY_ERROR, "a quote is not closed in the response file '%s'", path);
    else
        expand_arguments(parser, arguments.items, arguments.count, true);
}

static void expand_arguments(ArgumentParser *parser, const char *const *arguments, size_t count, bool response_files)
{
    for (size_t i = 0; i < count && !parser->command.failed; i++) {
        if (response_files && arguments[i] && arguments[i][0] == '@')
            expand_response_file(parser, arguments[i] + 1);
        else if (arguments[i])
            ARRAY_PUSH(parser->arena, &parser->command.arguments, arguments[i]);
    }
}

/* A slash starts both DXC's flags and absolute paths. /Data/a.hlsl is a path if it exists, and else defines a macro. */
static const Flag *find_flag(const char *argument, const char **rest)
{
    FileInfo info;
    if (argument[0] == '-')
        return flags_find(argument + (argument[1] == '-' ? 2 : 1), rest);
    const Flag *flag = argument[0] == '/' ? flags_find(argument + 1, rest) : NULL;
    if (!flag || !**rest)
        return flag;
    bool lower_case_path = argument[1] >= 'a' && argument[1] <= 'z' && strchr(argument + 1, '/');
    return lower_case_path || !platform_file_info(argument, &info) ? NULL : flag;
}

static void report_unknown(ArgumentParser *parser, const char *argument)
{
    const char *name = flags_suggest(parser->arena, argument + strspn(argument, "-"));
    if (name)
        arguments_report(parser, SEVERITY_ERROR, "unknown flag '%s'; did you mean '%s'?", argument, name);
    else
        arguments_report(parser, SEVERITY_ERROR, "unknown flag '%s'; --help lists the flags", argument);
}

/* Returns how many of the arguments that follow were the flag's values. */
static uint32_t apply_flag(ArgumentParser *parser, const Flag *flag, const char *rest, uint32_t next)
{
    const Strings *arguments = &parser->command.arguments;
    /* Callers of DXC's library pass "-T ps_6_0" as one argument. */
    const char *joined = flag->form == FORM_VALUES && *rest ? rest + 1 : rest + strspn(rest, " \t");
    uint32_t count = *rest || flag->form == FORM_JOINED ? 0 : flag_value_count(flag);
    if (count > arguments->count - next) {
        arguments_report(parser, SEVERITY_ERROR, "'%s' must be followed by %s", flag->name, flag->values);
        return arguments->count - next;
    }
    for (uint32_t i = next - 1; i < next + count && !flag_wants_output(flag); i++)
        ARRAY_PUSH(parser->arena, &parser->command.options.shaping_flags, arguments->items[i]);
    if (flag->action)
        flag->action(parser, flag, count ? arguments->items + next : &joined);
    if ((!strcmp(flag->name, "-P") || !strcmp(flag->name, "-Po")) && next < arguments->count)
        parser->after_preprocess = arguments->items[next];
    return count;
}

static void read_arguments(ArgumentParser *parser)
{
    const Strings *arguments = &parser->command.arguments;
    bool only_inputs = false;
    for (uint32_t i = 0; i < arguments->count; i++) {
        const char *argument = arguments->items[i], *rest = NULL;
        const Flag *flag = only_inputs ? NULL : find_flag(argument, &rest);
        if (flag)
            i += apply_flag(parser, flag, rest, i + 1);
        else if (!only_inputs && !strcmp(argument, "--"))
            only_inputs = true;
        else if (!only_inputs && argument[0] == '-' && argument[1])
            report_unknown(parser, argument);
        else if (argument[strspn(argument, " \t")])
            ARRAY_PUSH(parser->arena, &parser->inputs, argument);
    }
}

static void settle_source(ArgumentParser *parser, const hlslc_request *request)
{
    Command *command = &parser->command;
    const char *path = NULL;
    FOR_ARRAY (i, &parser->inputs) {
        const char *input = parser->inputs.items[i];
        /* The older form of preprocessing is -P OUTPUT SOURCE. */
        if (input == parser->after_preprocess && !command->paths[HLSLC_OUTPUT_PREPROCESSED] && parser->inputs.count > 1)
            command->paths[HLSLC_OUTPUT_PREPROCESSED] = input;
        else if (path && !request->source && strcmp(path, input) != 0)
            arguments_report(parser, SEVERITY_ERROR, "two source files are named, '%s' and '%s'", path, input);
        else
            path = input;
    }
    if (!path)
        path = request->source_name;
    if (!path && !request->source)
        arguments_report(parser, SEVERITY_ERROR, "no source file is named; --help shows the usage");
    command->standard_input = path && !strcmp(path, "-") && !request->source && request->flags & HLSLC_COMMAND_LINE;
    command->options.source_path = command->standard_input ? "<stdin>" : path ? path : "hlsl.hlsl";
}

/* Reads "6_2" as 62. As DXC does, raises the models from 4.0 to 5.1 to 6.0. Returns 0 for what is no model. */
static unsigned read_model(const char *text)
{
    static const char *const older[] = {"4_0", "4_1", "5_0", "5_1"};
    for (size_t i = 0; i < COUNT(older); i++) {
        if (!strcmp(text, older[i]))
            return 60;
    }
    if (strncmp(text, "6_", 2) != 0 || text[2] < '0' || text[2] > '9')
        return strcmp(text, "6_x") ? 0 : 60 + NEWEST_MINOR_MODEL;
    uint32_t minor = 0;
    const char *end = text_read_number(text + 2, &minor);
    return !end || *end || minor > NEWEST_MINOR_MODEL ? 0 : 60 + minor;
}

static void settle_profile(ArgumentParser *parser)
{
    static const struct {
        const char *prefix;
        Stage stage;
        unsigned oldest_model;
    } profiles[] = {{"ps_", STAGE_PIXEL, 60},    {"vs_", STAGE_VERTEX, 60}, {"gs_", STAGE_GEOMETRY, 60},
                    {"hs_", STAGE_HULL, 60},     {"ds_", STAGE_DOMAIN, 60}, {"cs_", STAGE_COMPUTE, 60},
                    {"lib_", STAGE_LIBRARY, 61}, {"ms_", STAGE_MESH, 65},   {"as_", STAGE_AMPLIFICATION, 65}};
    Options *options = &parser->command.options;
    options->lacks_profile = options->syntax_only && !parser->profile;
    if (!parser->profile && parser->command.compiles && !options->syntax_only) {
        arguments_report(parser, SEVERITY_ERROR, "no profile is given; add -T with one such as cs_6_0 or ps_6_0");
        return;
    }
    const char *profile = parser->profile ? parser->profile : options->syntax_only ? "lib_6_x" : "lib_6_3";
    for (size_t i = 0; i < COUNT(profiles); i++) {
        size_t length = strlen(profiles[i].prefix);
        if (strncmp(profile, profiles[i].prefix, length) != 0)
            continue;
        options->stage = profiles[i].stage;
        options->shader_model = read_model(profile + length);
        if (options->shader_model >= profiles[i].oldest_model)
            return;
    }
    arguments_report(parser, SEVERITY_ERROR,
                     "invalid profile '%s'; use vs, ps, cs, gs, hs or ds from 6_0, lib from 6_1, or ms or as from 6_5, "
                     "up to 6_%d",
                     profile, NEWEST_MINOR_MODEL);
}

static void settle_options(ArgumentParser *parser)
{
    Options *options = &parser->command.options;
    options->entry_is_optional = options->syntax_only && !options->entry_point;
    if (!options->entry_point)
        options->entry_point = "main";
    options->layout = parser->dx_layout       ? LAYOUT_FLAG_DX
                      : parser->gl_layout     ? LAYOUT_FLAG_GL
                      : parser->scalar_layout ? LAYOUT_FLAG_SCALAR
                                              : LAYOUT_FLAG_NONE;
    if (parser->debug_information && !parser->debug_chosen)
        options->debug_file = options->debug_source = options->debug_line = options->debug_tool = true;
    if (parser->optimizer_lists.count) {
        options->level = LEVEL_LEGALIZE;
        for (const char *list = parser->optimizer_lists.items[0]; *list; list += *list == ',') {
            size_t length = strcspn(list, ",");
            if (length)
                ARRAY_PUSH(parser->arena, &options->optimizer_passes, arena_string(parser->arena, list, length));
            list += length;
        }
    }
    if (parser->lower_only)
        options->level = LEVEL_LOWER;
}

static const char *with_extension(Arena *arena, const char *path, const char *extension)
{
    const char *dot = strrchr(path, '.');
    size_t length = dot && !strpbrk(dot, "/\\") ? (size_t)(dot - path) : strlen(path);
    return text_format(arena, "%.*s%s", (int)length, path, extension);
}

/* The first file that is named for a product of compiling, or NULL. */
static const char *first_product(const Command *command)
{
    static const hlslc_output_kind products[] = {HLSLC_OUTPUT_MODULE, HLSLC_OUTPUT_C_ARRAY, HLSLC_OUTPUT_LISTING,
                                                 HLSLC_OUTPUT_REFLECTION, HLSLC_OUTPUT_HOST_HEADER};
    for (size_t i = 0; i < COUNT(products); i++) {
        if (command->paths[products[i]])
            return command->paths[products[i]];
    }
    return NULL;
}

static void settle_outputs(ArgumentParser *parser, uint64_t flags)
{
    Command *command = &parser->command;
    bool *wanted = command->wanted;
    const char **paths = command->paths;
    const char *source = command->options.source_path, *product = first_product(command);
    bool command_line = flags & HLSLC_COMMAND_LINE;

    wanted[HLSLC_OUTPUT_PREPROCESSED] = parser->preprocess;
    if (parser->preprocess && !paths[HLSLC_OUTPUT_PREPROCESSED] && !command->standard_input)
        paths[HLSLC_OUTPUT_PREPROCESSED] = with_extension(parser->arena, source, ".i");
    if (!command->dependency_target)
        command->dependency_target = product ? product : source;
    if (wanted[HLSLC_OUTPUT_DEPENDENCIES] && !paths[HLSLC_OUTPUT_DEPENDENCIES])
        paths[HLSLC_OUTPUT_DEPENDENCIES] = with_extension(parser->arena, source, ".d");
    command->compiles =
        !parser->preprocess && !parser->list_dependencies &&
        (product || !command_line || command->options.syntax_only || !wanted[HLSLC_OUTPUT_DEPENDENCIES]);
    wanted[HLSLC_OUTPUT_DEPENDENCIES] |= parser->list_dependencies;
    wanted[HLSLC_OUTPUT_LISTING] |= flags & HLSLC_WANT_LISTING || (command_line && !product);
    wanted[HLSLC_OUTPUT_REFLECTION] |= (flags & HLSLC_WANT_REFLECTION) != 0;
    wanted[HLSLC_OUTPUT_HOST_HEADER] |= (flags & HLSLC_WANT_HOST_HEADER) != 0;
}

static bool is_identifier(const char *text)
{
    const char *allowed = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ_0123456789";
    return !text[strspn(text, allowed)] && (*text < '0' || *text > '9');
}

static void check_combinations(ArgumentParser *parser)
{
    const Command *command = &parser->command;
    const Options *options = &command->options;
    Stage stage = options->stage;
    bool writes_position = stage == STAGE_VERTEX || stage == STAGE_DOMAIN || stage == STAGE_GEOMETRY ||
                           stage == STAGE_MESH || stage == STAGE_LIBRARY;
    const struct {
        bool broken;
        const char *message;
    } rules[] = {
        {options->row_major_default && parser->column_major, "-Zpr and -Zpc cannot be used together"},
        {parser->avoid_flow && parser->prefer_flow, "-Gfa and -Gfp cannot be used together"},
        {parser->gl_layout && parser->dx_layout, "-fvk-use-gl-layout and -fvk-use-dx-layout cannot be used together"},
        {options->shifts.count && options->register_bindings.count,
         "-fvk-bind-register cannot be used together with a -fvk-*-shift flag"},
        {parser->optimizer_lists.count > 1, "-Oconfig= can be given only once"},
        {parser->optimizer_lists.count && parser->level_given,
         "-Oconfig= cannot be used together with another -O flag"},
        {options->enable_16bit_types && (options->shader_model < 62 || options->hlsl_version < 2018),
         "-enable-16bit-types needs shader model 6.2 or later, and HLSL 2018 or later"},
        {options->denormals != DENORMALS_ANY && options->shader_model < 62, "-denorm needs shader model 6.2 or later"},
        {options->invert_y && !writes_position && command->compiles,
         "-fvk-invert-y works only with vs, ds, gs, ms and lib profiles"},
        {command->array_name && !is_identifier(command->array_name), "-Vn must be followed by a C identifier"},
        {command->host_prefix && !is_identifier(command->host_prefix),
         "--host-prefix must be followed by a C identifier"},
    };
    for (size_t i = 0; i < COUNT(rules); i++) {
        if (rules[i].broken)
            arguments_report(parser, SEVERITY_ERROR, "%s", rules[i].message);
    }
}

static void settle(ArgumentParser *parser, const hlslc_request *request)
{
    settle_source(parser, request);
    settle_outputs(parser, request->flags);
    if (!parser->command.failed)
        settle_profile(parser);
    if (parser->command.failed)
        return;
    settle_options(parser);
    check_combinations(parser);
}

void command_parse(Arena *arena, Command *command, const hlslc_request *request)
{
    ArgumentParser parser = {.arena = arena, .command.options = {.hlsl_version = 2021}};
    expand_arguments(&parser, request->arguments, request->argument_count, request->flags & HLSLC_COMMAND_LINE);
    if (!parser.command.failed)
        read_arguments(&parser);
    if (!parser.command.failed && !parser.command.help && !parser.command.version)
        settle(&parser, request);
    *command = parser.command;
}
