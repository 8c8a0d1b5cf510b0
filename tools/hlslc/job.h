/* One command line: compiling it, writing its files and printing the rest. */
#ifndef HLSLC_TOOLS_HLSLC_JOB_H
#define HLSLC_TOOLS_HLSLC_JOB_H

#include "api/hlslc.h"
#include "support/context.h"
#include "support/platform.h"

/* The stack that a job gets. The margin is for the program's own frames and arguments, and for sanitized builds. */
enum { JOB_STACK_SIZE = 8 * CONTEXT_STACK_SIZE };

/* A job that is given to `dxc` must have -spirv. */
hlslc_request job_request(const Strings *arguments, bool is_dxc);

/* Whether the output goes to a file, and not to a standard stream. */
bool job_output_is_file(const hlslc_output *output);

/* Makes the folders that the result's files go to. A failure shows when they are written. */
void job_make_folders(Arena *arena, const hlslc_result *result);

/* Writes all of the result's files or, as far as the system allows, none. Appends any failure to `errors`. With
 * `keeps_equal`, the outputs must be regular files, and those that already hold the right bytes stay as they are. */
bool job_write_files(Arena *arena, const hlslc_result *result, bool keeps_equal, Text *errors);

/* Prints the diagnostics, then `errors`, then the outputs that go to a stream. Returns false if printing fails. */
bool job_print(const hlslc_result *result, const Text *errors);

/* Prints to standard error. Unlike fprintf, it loses nothing when the stream is non-blocking. */
void program_print(const char *format, ...) PRINTF_LIKE(1, 2);

/* Prints an error of the program's own. */
void program_error(const char *format, ...) PRINTF_LIKE(1, 2);
_Noreturn void program_out_of_memory(void);

#endif
