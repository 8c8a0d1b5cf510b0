#include "tools/hlslc/job.h"

#include "tools/hlslc/writing.h"

#include <errno.h>
#include <stdlib.h>
#include <string.h>

hlslc_request job_request(const Strings *arguments, bool is_dxc)
{
    hlslc_request request = HLSLC_REQUEST_INIT;
    request.arguments = arguments->items;
    request.argument_count = arguments->count;
    request.flags = HLSLC_COMMAND_LINE | (is_dxc ? HLSLC_REFUSE_DXIL : 0);
    const char *no_color = getenv("NO_COLOR");
    if (!(no_color && *no_color) && platform_is_terminal(STREAM_ERRORS))
        request.flags |= HLSLC_COLOR_TERMINAL;
    return request;
}

bool job_output_is_file(const hlslc_output *output)
{
    return output->path && strcmp(output->path, "-") != 0;
}

static void make_folder_of(Arena *arena, const char *path)
{
    size_t length = platform_folder_length(path);
    const char *folder = length > 1 ? arena_string(arena, path, length - 1) : NULL;
    FileInfo info;
    if (folder && platform_file_info(folder, &info) == ENOENT) {
        make_folder_of(arena, folder);
        platform_make_folder(folder);
    }
}

void job_make_folders(Arena *arena, const hlslc_result *result)
{
    for (size_t i = 0; i < hlslc_result_output_count(result); i++) {
        const hlslc_output *output = hlslc_result_output(result, i);
        if (job_output_is_file(output))
            make_folder_of(arena, output->path);
    }
}

static bool is_already_written(Arena *arena, const hlslc_output *output)
{
    FileContents old;
    return !platform_read_file(arena, output->path, &old) && old.size == output->size &&
           !memcmp(old.data, output->data, old.size);
}

bool job_write_files(Arena *arena, const hlslc_result *result, bool keeps_equal, Text *errors)
{
    ARRAY(StagedFile) files = {0};
    for (size_t i = 0; i < hlslc_result_output_count(result); i++) {
        const hlslc_output *output = hlslc_result_output(result, i);
        if (job_output_is_file(output) && !(keeps_equal && is_already_written(arena, output)))
            ARRAY_PUSH(arena, &files, platform_plan_file(arena, output->path, output->data, output->size));
    }
    uint32_t failed = 0;
    int error = files.count ? writing_commit(arena, files.items, files.count, &failed) : 0;
    if (error)
        text_printf(arena, errors, "error: cannot write '%s': %s\n", files.items[failed].path,
                    platform_error_text(arena, error));
    return !error;
}

bool job_print(const hlslc_result *result, const Text *errors)
{
    if (!hlslc_result_find_output(result, HLSLC_OUTPUT_MESSAGES) || errors->count)
        platform_print(STREAM_ERRORS, hlslc_result_messages(result), strlen(hlslc_result_messages(result)));
    platform_print(STREAM_ERRORS, errors->items, errors->count);
    bool failed = false;
    for (size_t i = 0; i < hlslc_result_output_count(result); i++) {
        const hlslc_output *output = hlslc_result_output(result, i);
        if (output->kind == HLSLC_OUTPUT_TIMES)
            platform_print(STREAM_ERRORS, output->data, output->size);
        else if (!job_output_is_file(output))
            failed |= platform_print(STREAM_OUTPUT, output->data, output->size) != 0;
    }
    if (failed)
        program_error("cannot write to standard output");
    return !failed;
}

/* Leaves room for two paths of the greatest length, and needs no memory that may have run out. */
static void print_formatted(const char *format, va_list arguments) PRINTF_LIKE(1, 0);

static void print_formatted(const char *format, va_list arguments)
{
    char message[3 * 4096] = "";
    vsnprintf(message, sizeof message, format, arguments);
    platform_print(STREAM_ERRORS, message, strlen(message));
}

void program_print(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    print_formatted(format, arguments);
    va_end(arguments);
}

void program_error(const char *format, ...)
{
    va_list arguments;
    va_start(arguments, format);
    program_print("error: ");
    print_formatted(format, arguments);
    program_print("\n");
    va_end(arguments);
}

void program_out_of_memory(void)
{
    program_error("out of memory");
    _Exit(EXIT_FAILURE);
}
