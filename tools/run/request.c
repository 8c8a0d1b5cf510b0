#include "tools/run/request.h"

#include "api/hlslc.h"

#include <ctype.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>

typedef struct Parser {
    Pool *pool;
    Request request;
    const char *header_of; /* the file whose header is being read, or NULL */
    bool stage_given;      /* whether the last shader's stage was set from the same place */
    uint32_t first_of_file;
} Parser;

typedef struct Option Option;
typedef void Handler(Parser *parser, const Option *option, const char *value);

struct Option {
    const char *name, *operand;
    Handler *handle;
    size_t detail;   /* a SettingKind, or the offset of a field of Request */
    bool in_headers; /* a shader must not be able to write files or start programs */
    const char *help;
};

static void *field(Parser *parser, const Option *option)
{
    return (char *)&parser->request + option->detail;
}

static ShaderRequest *last_shader(Parser *parser, const Option *option)
{
    if (!parser->request.shaders.count)
        FAIL("--%s must follow a shader's file name", option->name);
    return &parser->request.shaders.items[parser->request.shaders.count - 1];
}

static void set_flag(Parser *parser, const Option *option, const char *value)
{
    (void)value;
    *(bool *)field(parser, option) = true;
}

static void set_text(Parser *parser, const Option *option, const char *value)
{
    *(const char **)field(parser, option) = value;
}

/* The operand's spelling tells how many numbers there may be. */
static void read_counts(const Option *option, const char *value, uint32_t least, uint32_t *counts)
{
    uint32_t limit = 1;
    for (const char *c = option->operand; *c; c++)
        limit += *c == ',' || *c == 'x';
    uint32_t given = parse_counts(value, counts, limit);
    for (uint32_t i = 0; i < limit; i++) {
        if (!given || (i < given && counts[i] < least))
            FAIL("--%s takes %s, from %u up, not '%s'", option->name, option->operand, least, value);
        if (i >= given)
            counts[i] = 1;
    }
}

static void set_counts(Parser *parser, const Option *option, const char *value)
{
    read_counts(option, value, 1, field(parser, option));
}

static void set_groups(Parser *parser, const Option *option, const char *value)
{
    bool for_one = parser->header_of || parser->stage_given;
    parser->request.overrides_groups |= !for_one;
    read_counts(option, value, 0, for_one ? last_shader(parser, option)->groups : parser->request.groups);
}

static void set_seed(Parser *parser, const Option *option, const char *value)
{
    Strings parts = split(parser->pool, value, ",");
    Randomness randomness = DEFAULT_RANDOMNESS;
    uint32_t seed = 0;
    uint8_t floats[sizeof(double)];
    bool valid = parts.count >= 1 && parts.count <= 3 && parse_counts(parts.items[0], &seed, 1) &&
                 (parts.count < 2 || scalar_parse(SCALAR_DOUBLE, parts.items[1], floats)) &&
                 (parts.count < 3 || parse_counts(parts.items[2], &randomness.integer_limit, 1));
    if (!valid || !randomness.integer_limit)
        FAIL("--%s takes a seed, then limits for floats and integers, not '%s'", option->name, value);
    randomness.seed = seed;
    if (parts.count > 1)
        randomness.float_limit = scalar_load(SCALAR_DOUBLE, floats);
    parser->request.random = true;
    parser->request.randomness = randomness;
}

static void add_text(Parser *parser, const Option *option, const char *value)
{
    Strings *texts = field(parser, option);
    *LIST_ADD(parser->pool, texts) = value;
}

static void set_tolerance(Parser *parser, const Option *option, const char *value)
{
    char *end = NULL;
    parser->request.tolerance = strtod(value, &end);
    if (end == value || *end || !(parser->request.tolerance >= 0))
        FAIL("--%s takes a number from 0 up, not '%s'", option->name, value);
}

/* A file's first --stage replaces the stages that it had; each further one adds a stage. */
static void add_stage(Parser *parser, const Option *option, const char *value)
{
    Strings parts = split(parser->pool, value, ": \t");
    if (!parts.count || parts.count > 2)
        FAIL("--%s takes %s, not '%s'", option->name, option->operand, value);
    ShaderRequest shader = *last_shader(parser, option);
    shader.profile = parts.items[0];
    shader.entry = parts.count == 2 ? parts.items[1] : NULL;
    if (!parser->stage_given)
        parser->request.shaders.count = parser->first_of_file;
    else
        shader.groups[0] = shader.groups[1] = shader.groups[2] = 1;
    parser->stage_given = true;
    *LIST_ADD(parser->pool, &parser->request.shaders) = shader;
}

static void add_flags(Parser *parser, const Option *option, const char *value)
{
    (void)option;
    Strings words = split(parser->pool, value, " \t");
    if (!parser->header_of) {
        FOR_ARRAY (i, &words)
            *LIST_ADD(parser->pool, &parser->request.flags) = words.items[i];
        return;
    }
    for (uint32_t i = parser->first_of_file; i < parser->request.shaders.count; i++) {
        Strings *flags = &parser->request.shaders.items[i].flags, earlier = *flags;
        *flags = (Strings){0};
        for (uint32_t k = 0; k < earlier.count + words.count; k++)
            *LIST_ADD(parser->pool, flags) = k < earlier.count ? earlier.items[k] : words.items[k - earlier.count];
    }
}

static char *trimmed(Pool *pool, const char *start, const char *end)
{
    while (start < end && isspace((unsigned char)*start))
        start++;
    while (start < end && isspace((unsigned char)end[-1]))
        end--;
    return pool_format(pool, "%.*s", (int)(end - start), start);
}

static void add_setting(Parser *parser, const Option *option, const char *value)
{
    Setting setting = {.kind = (SettingKind)option->detail, .name = "push constants", .text = value};
    setting.from_header = parser->header_of;
    if (setting.kind != SETTING_PUSH) {
        const char *equals = value + strcspn(value, "="), *end = value + strlen(value);
        setting.name = trimmed(parser->pool, value, equals);
        setting.text = trimmed(parser->pool, equals + (equals < end), end);
        if (!*setting.name || (!*setting.text && setting.kind != SETTING_PRINT))
            FAIL("--%s takes %s, not '%s'", option->name, option->operand, value);
    }
    /* A path may hold spaces and commas, so it takes the rest of the text. */
    const char *path = setting.text + strcspn(setting.text, "@");
    setting.words = split(parser->pool, trimmed(parser->pool, setting.text, path), " ,\t\r\n");
    if (*path)
        *LIST_ADD(parser->pool, &setting.words) = path;
    *LIST_ADD(parser->pool, &parser->request.settings) = setting;
}

static void show_version(Parser *parser, const Option *option, const char *value)
{
    (void)option, (void)value;
    printf("hlslc-run %s\n", hlslc_version());
    pool_free(parser->pool);
    exit(EXIT_SUCCESS);
}

static Handler show_help;

#define AT(name) offsetof(Request, name)

static const Option options[] = {
    {"stage", "PROFILE[:ENTRY]", add_stage, 0, true, "a stage of the file before it; repeat for more (cs_6_0:main)"},
    {"flags", "FLAGS", add_flags, 0, true, "flags for the compiler, like those after --"},
    {"compiler", "PROGRAM", set_text, AT(compiler), false, "compile with a program that takes DXC's flags"},
    {"buffer", "NAME=VALUES", add_setting, SETTING_BUFFER, true, "fill a buffer or a vertex input"},
    {"image", "NAME=SHAPE VALUES", add_setting, SETTING_IMAGE, true, "make a texture, a target0..7 or depth"},
    {"sampler", "NAME=WORDS", add_setting, SETTING_SAMPLER, true, "set a sampler's filter, address mode, comparison"},
    {"memory", "NAME=VALUES", add_setting, SETTING_MEMORY, true, "make a buffer with no binding, to pass as &NAME"},
    {"triangles", "NAME=VALUES", add_setting, SETTING_TRIANGLES, true, "build an acceleration structure of triangles"},
    {"boxes", "NAME=VALUES", add_setting, SETTING_BOXES, true, "build one of boxes, for intersection shaders"},
    {"hit-group", "ENTRY[,ENTRY...]", add_text, AT(hit_groups), true, "add a hit group (one, with every hit shader)"},
    {"spec", "NAME=VALUE", add_setting, SETTING_SPEC, true, "set a specialization constant, by name or id"},
    {"push", "VALUES", add_setting, SETTING_PUSH, true, "set the push constants"},
    {"random", "SEED[,FLOATS[,INTS]]", set_seed, 0, true,
     "fill what is given no values at random, below these limits (1,64)"},
    {"groups", "X[,Y[,Z]]", set_groups, 0, true, "group counts, or the size of a launch of rays (1,1,1)"},
    {"draw", "VERTICES[,INSTANCES]", set_counts, AT(draw), true, "what to draw (3,1)"},
    {"topology", "NAME", set_text, AT(topology), true, "points, lines, triangles, line-strip, ... (triangles)"},
    {"patch-size", "COUNT", set_counts, AT(patch_size), true, "control points in an input patch (3)"},
    {"size", "WIDTHxHEIGHT", set_counts, AT(size), true, "the size of targets and of unsized images (64x64)"},
    {"print", "NAME[=TYPE]", add_setting, SETTING_PRINT, true, "print a buffer or an image"},
    {"print-all", NULL, set_flag, AT(print_all), true, "print everything that the shaders can write"},
    {"print-changes", NULL, set_flag, AT(print_changes), true, "the same, with _ for each value that is as it was"},
    {"save", "NAME=FILE", add_setting, SETTING_SAVE, false, "write its bytes, or a picture when FILE ends in .png"},
    {"expect", "NAME=VALUES", add_setting, SETTING_EXPECT, true, "fail unless it starts with these values"},
    {"tolerance", "NUMBER", set_tolerance, 0, true, "allowed error in floats; relative above 1 (0)"},
    {"time", "RUNS", set_counts, AT(timed_runs), false, "run this many more times, and print the device's time"},
    {"capture", "FILE", set_text, AT(capture), false, "write a capture of the run for RenderDoc"},
    {"validate", NULL, set_flag, AT(validate), true, "turn on the validation layer, and fail on its errors"},
    {"device", "NUMBER|NAME", set_text, AT(device), false, "choose a device; by default, a real GPU if there is one"},
    {"list-devices", NULL, set_flag, AT(list_devices), false, "list the Vulkan devices"},
    {"version", NULL, show_version, 0, false, "print the version"},
    {"help", NULL, show_help, 0, false, "print this text"},
};

static void show_help(Parser *parser, const Option *option, const char *value)
{
    (void)option, (void)value;
    puts("Usage: hlslc-run SHADER.hlsl|SHADER.spv... [options] [-- compiler flags]\n\n"
         "Dispatches compute shaders in order, traces rays, or draws off screen with the other stages.\n"
         "Options may also stand in a shader's opening comment, one to a line: // --groups 4\n");
    for (size_t i = 0; i < COUNT(options); i++) {
        const char *operand = options[i].operand ? options[i].operand : "";
        printf("  %-29s %s\n", pool_format(parser->pool, "--%s %s", options[i].name, operand), options[i].help);
    }
    puts("\nNAME is the shader's name for a resource, or BINDING or SET.BINDING, with [INDEX] in an array.\n"
         "VALUES are like: 1 2.5 0xff  7*100  0..15  random*64  [ELEMENTS]  @FILE  &NAME+BYTES  half 1 2 uint 3\n"
         "SHAPE is like:   4x4 rgba8 layers=6 mips=2");
    pool_free(parser->pool);
    exit(EXIT_SUCCESS);
}

static const Option *find_option(const Parser *parser, const char *name, size_t length)
{
    for (size_t i = 0; i < COUNT(options); i++) {
        if (strlen(options[i].name) != length || memcmp(options[i].name, name, length) != 0)
            continue;
        if (parser->header_of && !options[i].in_headers)
            FAIL("%s: --%s works only on the command line", parser->header_of, options[i].name);
        return &options[i];
    }
    if (parser->header_of)
        FAIL("%s: unknown option '--%.*s' in the opening comment", parser->header_of, (int)length, name);
    FAIL("unknown option '--%.*s' (see --help)", (int)length, name);
}

/* In the comment lines that open a file, "// --name value" is an option, and indented lines continue its value. */
static void read_header(Parser *parser, const char *path)
{
    size_t size = 0;
    const char *source = read_file(parser->pool, path, &size);
    Strings lines = split(parser->pool, source + (strncmp(source, "\xef\xbb\xbf", 3) ? 0 : 3), "\r\n");
    parser->header_of = path;
    for (uint32_t i = 0; i < lines.count && !strncmp(lines.items[i], "//", 2); i++) {
        if (strncmp(lines.items[i], "// --", 5) != 0 || !isalpha((unsigned char)lines.items[i][5]))
            continue;
        const char *name = lines.items[i] + 5, *value = name + strcspn(name, " \t=");
        const Option *option = find_option(parser, name, (size_t)(value - name));
        value += *value == '=';
        while (i + 1 < lines.count && !strncmp(lines.items[i + 1], "//  ", 4))
            value = pool_format(parser->pool, "%s%s", value, lines.items[++i] + 2);
        option->handle(parser, option, trimmed(parser->pool, value, value + strlen(value)));
    }
    parser->header_of = NULL;
}

static void add_file(Parser *parser, const char *path)
{
    parser->first_of_file = parser->request.shaders.count;
    parser->stage_given = false;
    *LIST_ADD(parser->pool, &parser->request.shaders) = (ShaderRequest){.path = path, .groups = {1, 1, 1}};
    if (!ends_with(path, ".spv"))
        read_header(parser, path);
    parser->stage_given = false;
}

Request request_parse(Pool *pool, int argument_count, char **arguments)
{
    Parser parser = {.pool = pool, .request = {.size = {64, 64}, .draw = {3, 1}, .patch_size = 3}};
    int i = 1;
    for (; i < argument_count && strcmp(arguments[i], "--") != 0; i++) {
        const char *argument = arguments[i];
        if (*argument != '-') {
            add_file(&parser, argument);
            continue;
        }
        if (argument[1] != '-')
            FAIL("unknown option '%s'; flags for the compiler go after '--'", argument);
        const char *value = argument + strcspn(argument, "=");
        const Option *option = find_option(&parser, argument + 2, (size_t)(value - argument - 2));
        if (option->operand && !*value && i + 1 == argument_count)
            FAIL("--%s needs %s", option->name, option->operand);
        option->handle(&parser, option, option->operand && !*value ? arguments[++i] : value + (*value == '='));
    }
    while (++i < argument_count)
        *LIST_ADD(pool, &parser.request.flags) = arguments[i];
    if (!parser.request.shaders.count && !parser.request.list_devices)
        FAIL("no shader to run (see --help)");
    return parser.request;
}
