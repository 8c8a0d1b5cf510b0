/* A parsed command line: the compiler's options, and what to make of the result. */
#ifndef HLSLC_API_COMMAND_H
#define HLSLC_API_COMMAND_H

#include "api/hlslc.h"
#include "support/diagnostics_report.h"

enum { OUTPUT_KIND_COUNT = HLSLC_OUTPUT_HELP + 1 };

typedef enum ColorChoice { COLOR_AUTOMATIC, COLOR_ALWAYS, COLOR_NEVER } ColorChoice;

typedef struct Command {
    Options options;
    bool wanted[OUTPUT_KIND_COUNT];
    const char *paths[OUTPUT_KIND_COUNT]; /* NULL where no file is named */
    bool help, version;
    bool spirv;          /* -spirv is given, without which DXC makes DXIL */
    bool compiles;       /* false when preprocessing is all that is asked for */
    bool standard_input; /* the source is "-" */
    const char *array_name;
    const char *host_prefix;
    const char *dependency_target;
    bool phony_dependencies;
    DiagnosticFormat format;
    ColorChoice color;
    Strings arguments; /* with response files expanded */
    Strings response_files;
    ARRAY(Diagnostic) diagnostics; /* about the arguments; `next` is not set */
    bool failed;
} Command;

/* Fills a zeroed command. Faults in the arguments become its diagnostics. */
void command_parse(Arena *arena, Command *command, const hlslc_request *request);

void command_write_help(Arena *arena, Text *text);

#endif
