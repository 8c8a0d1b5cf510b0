/* What the command line and the shaders' header comments ask for. */
#ifndef HLSLC_RUN_REQUEST_H
#define HLSLC_RUN_REQUEST_H

#include "tools/run/values.h"

/* The options of the form NAME=TEXT. */
typedef enum SettingKind {
    SETTING_BUFFER,
    SETTING_IMAGE,
    SETTING_SAMPLER,
    SETTING_MEMORY,
    SETTING_TRIANGLES,
    SETTING_BOXES,
    SETTING_SPEC,
    SETTING_PUSH,
    SETTING_PRINT,
    SETTING_SAVE,
    SETTING_EXPECT
} SettingKind;

typedef struct Setting {
    SettingKind kind;
    const char *name, *text;
    Strings words; /* of the text */
    bool from_header, used;
} Setting;

typedef struct ShaderRequest {
    const char *path;
    const char *profile, *entry; /* NULL unless --stage gave them */
    uint32_t groups[3];
    Strings flags; /* from the file's header */
} ShaderRequest;

typedef struct Request {
    LIST(ShaderRequest) shaders;
    LIST(Setting) settings;
    Strings flags; /* for the compiler */
    Strings hit_groups;
    const char *compiler, *device, *topology, *capture;
    uint32_t groups[3]; /* for every shader, if overrides_groups */
    uint32_t size[2], draw[2], patch_size, timed_runs;
    Randomness randomness;
    double tolerance;
    bool overrides_groups, random, validate, list_devices, print_all, print_changes;
} Request;

/* Exits after --help and --version. */
Request request_parse(Pool *pool, int argument_count, char **arguments);

#endif
