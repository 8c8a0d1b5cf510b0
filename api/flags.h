/* The table of command-line flags, and the state that its rows fill in. */
#ifndef HLSLC_API_FLAGS_H
#define HLSLC_API_FLAGS_H

#include "api/command.h"

/* What has to be seen whole before it means anything. */
typedef struct ArgumentParser {
    Command command;
    Arena *arena;
    Strings inputs;
    const char *profile;
    const char *after_preprocess; /* the argument that follows -P */
    Strings optimizer_lists;
    bool level_given, lower_only;
    bool preprocess, list_dependencies;
    bool column_major, gl_layout, dx_layout, scalar_layout;
    bool avoid_flow, prefer_flow;
    bool debug_information, debug_chosen;
} ArgumentParser;

typedef enum FlagForm {
    FORM_PLAIN,  /* -Zi */
    FORM_JOINED, /* -fspv-debug=line */
    FORM_EITHER, /* -Emain, or -E main */
    FORM_VALUES  /* one following argument for each word of `values` */
} FlagForm;

typedef struct Flag Flag;
typedef void FlagAction(ArgumentParser *parser, const Flag *flag, const char *const *values);

struct Flag {
    const char *name; /* one dash, two or a slash may lead; an underscore may stand for a dash inside */
    FlagForm form;
    const char *values; /* their names in the help */
    FlagAction *action; /* NULL ignores the flag */
    size_t detail;      /* the action's: mostly the offset of a field of ArgumentParser */
    const char *help;   /* NULL leaves the flag out of the help */
};

/* Finds the flag that an argument, less its dash, is or starts with. Sets `rest` to what follows the name. */
const Flag *flags_find(const char *text, const char **rest);
unsigned flag_value_count(const Flag *flag);
bool flag_wants_output(const Flag *flag);

/* Returns the name of a flag that is spelled much like `text`, or NULL. */
const char *flags_suggest(Arena *arena, const char *text);

void arguments_report(ArgumentParser *parser, Severity severity, const char *format, ...) PRINTF_LIKE(3, 4);

#endif
