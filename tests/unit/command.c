#include "api/command.h"
#include "support/command_line.h"
#include "tests/unit/request.h"

static Command parse(Arena *arena, const char *line)
{
    Strings arguments = {0};
    Command command = {0};
    CHECK(command_line_split(arena, line, &arguments));
    hlslc_request request = HLSLC_REQUEST_INIT;
    request.arguments = arguments.items;
    request.argument_count = arguments.count;
    request.flags = HLSLC_COMMAND_LINE;
    command_parse(arena, &command, &request);
    return command;
}

static Options accepted(Arena *arena, const char *line)
{
    Command command = parse(arena, line);
    CHECK_TEXT(command.failed ? command.diagnostics.items[0].message : "", "");
    return command.options;
}

static void test_splitting(Arena *arena)
{
    const char *expected[] = {"a b", "C:\\it's\\x", "-DS=\"q\"", "", "-DT=1 2", "end\\", "#kept"};
    Strings words = {0};
    CHECK(command_line_split(arena, "# note\r\n\"a b\" C:\\it's\\x\r\n-DS=\\\"q\\\" \"\" -DT='1 2' \"end\\\\\" #kept",
                             &words));
    CHECK(words.count == COUNT(expected));
    FOR_ARRAY (i, &words)
        CHECK_TEXT(words.items[i], expected[i]);
    CHECK(!command_line_split(arena, "a \"b", &words));
}

static void test_spellings(Arena *arena)
{
    const char *lines[] = {
        "-T ps_6_2 -E shade -D A=1 a.hlsl",
        "-Tps_6_2 -Eshade -DA=1 a.hlsl",
        "/T ps_6_2 /Eshade /DA=1 /nologo a.hlsl",
        "\"-T ps_6_2\" \"-E shade\" \"-D A=1\" \"\" a.hlsl \"\"",
        "-T cs_6_0 -E other a.hlsl -T ps_6_2 -E shade -D A=1 -D \"\" a.hlsl",
        "-spirv -Qstrip_debug -Zss -all_resources_bound -res-may-alias -T ps_6_2 -E shade -D A=1 -- a.hlsl",
    };
    for (size_t i = 0; i < COUNT(lines); i++) {
        Options options = accepted(arena, lines[i]);
        CHECK(options.stage == STAGE_PIXEL && options.shader_model == 62 && options.defines.count == 1);
        CHECK_TEXT(options.entry_point, "shade");
        CHECK_TEXT(options.defines.items[0], "A=1");
        CHECK_TEXT(options.source_path, "a.hlsl");
    }
    CHECK_TEXT(accepted(arena, "-T cs_6_0 /jobs/a.hlsl").source_path, "/jobs/a.hlsl");
}

static void test_values(Arena *arena)
{
    Options options = accepted(arena, "-T lib_6_10 a");
    CHECK(options.hlsl_version == 2021 && options.target == TARGET_VULKAN_1_0 && options.level == LEVEL_OPTIMIZE);
    CHECK(options.stage == STAGE_LIBRARY && options.shader_model == 70);

    options =
        accepted(arena, "-T vs_5_0 a -O3 -Od -HV 2018 -Wall -WX -Wno-conversion -fvk-t-shift 10 all -fvk-u-shift 2 3");
    CHECK(options.shader_model == 60 && options.level == LEVEL_LEGALIZE && options.hlsl_version == 2018);
    CHECK(options.warnings_are_errors && options.warning_flags.count == 2 && options.shifts.count == 2);
    BindingShift *shifts = options.shifts.items;
    CHECK(shifts[0].register_class == 't' && shifts[0].amount == 10 && shifts[0].all_spaces);
    CHECK(shifts[1].register_class == 'u' && shifts[1].space == 3 && !shifts[1].all_spaces);

    options = accepted(arena, "-T cs_6_0 a -vkbr T5 1 2 3 -fvk-bind-globals 4 5 -Oconfig=-O,--strip-debug");
    RegisterBinding *binding = options.register_bindings.items;
    CHECK(binding->register_class == 't' && binding->number == 5 && binding->space == 1);
    CHECK(binding->slot.binding == 2 && binding->slot.set == 3);
    CHECK(options.globals_slot.given && options.globals_slot.binding == 4 && options.globals_slot.set == 5);
    CHECK(options.level == LEVEL_LEGALIZE && options.optimizer_passes.count == 2);
    CHECK_TEXT(options.optimizer_passes.items[1], "--strip-debug");

    CHECK(accepted(arena, "-T cs_6_0 a -fcgl -O3").level == LEVEL_LOWER);
    CHECK(accepted(arena, "-T cs_6_0 a -Zi").debug_line);
    options = accepted(arena, "-T cs_6_0 a -Zi -fspv-debug=source");
    CHECK(options.debug_file && options.debug_source && !options.debug_line && !options.debug_tool);
}

static void test_outputs(Arena *arena)
{
    CHECK(parse(arena, "-T cs_6_0 a.hlsl").wanted[HLSLC_OUTPUT_LISTING]);
    CHECK(!parse(arena, "-T cs_6_0 a.hlsl --reflect=a.json").wanted[HLSLC_OUTPUT_LISTING]);
    CHECK_TEXT(parse(arena, "-P in.d/a").paths[HLSLC_OUTPUT_PREPROCESSED], "in.d/a.i");
    CHECK_TEXT(parse(arena, "-P out.txt a.hlsl").paths[HLSLC_OUTPUT_PREPROCESSED], "out.txt");
    CHECK_TEXT(parse(arena, "-P a.hlsl -Fi out.txt").options.source_path, "a.hlsl");
    CHECK_TEXT(parse(arena, "-T cs_6_0 -MD -Fo b.spv a.hlsl").paths[HLSLC_OUTPUT_DEPENDENCIES], "a.d");
}

static void test_refusals(Arena *arena)
{
    static const char *const cases[][2] = {
        {"a", "no profile"},
        {"-T cs_6_0", "no source file"},
        {"-T cs_6_0 a b", "two source files"},
        {"a -T", "'-T' must be followed by PROFILE"},
        {"a -T ms_6_4", "invalid profile 'ms_6_4'"},
        {"a -T cs_6_0x", "invalid profile"},
        {"a -T cs_6_0 -fvk-use-dx-layot", "did you mean '-fvk-use-dx-layout'?"},
        {"a -T cs_6_0 -fspv-target-evn=vulkan1.1", "did you mean '-fspv-target-env='?"},
        {"a -T cs_6_0 -fo x", "did you mean '-Fo'?"},
        {"a -T cs_6_0 -fspv-target-env=gl", "invalid value 'gl'"},
        {"a -T cs_6_0 -HV 2015", "invalid value '2015'"},
        {"a -T cs_6_0 -Gec", "'-Gec' is not supported"},
        {"a -T cs_6_0 -fvk-b-shift -1 0", "invalid value '-1'"},
        {"a -T cs_6_0 -fvk-b-shift 1", "must be followed by N SPACE"},
        {"a -T cs_6_0 -vkbr x1 0 0 0", "invalid register 'x1'"},
        {"a -T cs_6_0 -Zpr -Zpc", "-Zpr and -Zpc"},
        {"a -T cs_6_0 -enable-16bit-types", "shader model 6.2"},
        {"a -T cs_6_0 -Oconfig=-O -O0", "-Oconfig= cannot"},
        {"a -T cs_6_0 -fvk-use-gl-layout -fvk-use-dx-layout", "cannot be used together"},
        {"a -T cs_6_0 -vkbr b0 0 0 0 -fvk-b-shift 1 0", "cannot be used together"},
        {"a -T cs_6_0 -fvk-invert-y", "works only with"},
        {"a -T cs_6_0 -Fh h -Vn x;y", "C identifier"},
        {"a -T cs_6_0 --watch", "only on the hlslc program's own command line"},
    };
    for (size_t i = 0; i < COUNT(cases); i++) {
        Command command = parse(arena, cases[i][0]);
        CHECK_CONTAINS(command.failed ? command.diagnostics.items[0].message : cases[i][0], cases[i][1]);
    }
}

int main(void)
{
    Arena arena = {0};
    test_splitting(&arena);
    test_spellings(&arena);
    test_values(&arena);
    test_outputs(&arena);
    test_refusals(&arena);
    arena_free(&arena);
    return 0;
}
