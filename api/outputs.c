/* Adds to a result the outputs that its command asks for. */
#include "api/compilation.h"
#include "api/reflect/reflect.h"
#include "api/reports.h"

void compilation_add_text(Compilation *compilation, hlslc_output_kind kind, const Text *text)
{
    result_add_output(compilation->result, kind, compilation->command.paths[kind], text->items, text->count);
}

void compilation_describe_module(Compilation *compilation, const uint32_t *words, size_t count)
{
    const Command *command = &compilation->command;
    Arena *arena = &compilation->context.arena;
    Text listing = {0}, json = {0}, header = {0};
    if (command->wanted[HLSLC_OUTPUT_LISTING]) {
        if (!codegen_disassemble(arena, words, count, &listing)) {
            compilation->late_error = text_format(arena, "cannot disassemble the module: %s", listing.items);
            return;
        }
        compilation_add_text(compilation, HLSLC_OUTPUT_LISTING, &listing);
    }
    if (!command->wanted[HLSLC_OUTPUT_REFLECTION] && !command->wanted[HLSLC_OUTPUT_HOST_HEADER])
        return;
    const Reflection *reflection = reflect_module(arena, words, count);
    if (!reflection) {
        compilation->late_error = "cannot reflect a malformed module";
        return;
    }
    if (command->wanted[HLSLC_OUTPUT_REFLECTION]) {
        reflect_write_json(arena, &json, reflection);
        compilation_add_text(compilation, HLSLC_OUTPUT_REFLECTION, &json);
    }
    if (command->wanted[HLSLC_OUTPUT_HOST_HEADER]) {
        reflect_write_host_header(arena, &header, reflection, compilation->generated.program,
                                  command->host_prefix ? command->host_prefix : "");
        compilation_add_text(compilation, HLSLC_OUTPUT_HOST_HEADER, &header);
    }
}

void compilation_add_module(Compilation *compilation)
{
    const Command *command = &compilation->command;
    const Words *words = &compilation->generated.words;
    hlslc_result *result = compilation->result;
    result_set_words(result, words->items, words->count);
    if (command->wanted[HLSLC_OUTPUT_MODULE])
        result_add_output(result, HLSLC_OUTPUT_MODULE, command->paths[HLSLC_OUTPUT_MODULE], result->words,
                          result->word_count * sizeof(uint32_t));
    if (command->wanted[HLSLC_OUTPUT_C_ARRAY]) {
        Text array = {0};
        report_c_array(&compilation->context.arena, &array, command, words);
        compilation_add_text(compilation, HLSLC_OUTPUT_C_ARRAY, &array);
    }
    compilation_describe_module(compilation, words->items, words->count);
}

void compilation_add_dependency_rule(Compilation *compilation)
{
    const Command *command = &compilation->command;
    Arena *arena = &compilation->context.arena;
    Strings paths = compilation_dependencies(compilation, arena);
    Text rule = {0};
    uint32_t first_phony = command->phony_dependencies ? !command->standard_input : paths.count;
    const char *fault = report_rule(arena, &rule, command->dependency_target, &paths, first_phony);
    if (fault)
        compilation->late_error = fault;
    compilation_add_text(compilation, HLSLC_OUTPUT_DEPENDENCIES, &rule);
}

void compilation_add_help(Compilation *compilation)
{
    Arena *arena = &compilation->context.arena;
    Text text = {0};
    if (compilation->command.help)
        command_write_help(arena, &text);
    else
        text_printf(arena, &text, "hlslc %s (%s)\n", hlslc_version(), codegen_tools_version());
    compilation_add_text(compilation, HLSLC_OUTPUT_HELP, &text);
}
