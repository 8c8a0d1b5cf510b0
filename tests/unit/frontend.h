/* Runs the front end alone on text in memory, for the tests of the preprocessor, the parser and diagnostics. */
#ifndef HLSLC_TESTS_UNIT_FRONTEND_H
#define HLSLC_TESTS_UNIT_FRONTEND_H

#include "frontend/frontend.h"
#include "sema/sema.h"
#include "support/diagnostics_report.h"
#include "tests/unit/check.h"

typedef struct TestFile {
    const char *path, *text;
} TestFile;

/* Set the first group of fields, call run_frontend, read the rest, and call arena_free on context.arena. */
typedef struct Run {
    const char *source;
    size_t size;           /* 0 for strlen */
    const TestFile *files; /* ends with a NULL path */
    bool parse;
    Options options;

    Context context;
    Text asked;  /* the paths that the loader was asked for */
    Text output; /* the preprocessed text without #line, or the tree, with each run of white space as one space */
    Text errors; /* "line:column: message\n" for each diagnostic */
} Run;

static inline bool load_test_file(void *user, const char *path, const void **bytes, size_t *size)
{
    Run *run = user;
    text_printf(&run->context.arena, &run->asked, "%s ", path);
    for (const TestFile *file = run->files; file && file->path; file++) {
        if (!strcmp(file->path, path)) {
            *bytes = file->text;
            *size = strlen(file->text);
            return true;
        }
    }
    return false;
}

static inline void squeeze(Arena *arena, Text *output, const char *text)
{
    text_put(arena, output, "");
    for (size_t length; text && *(text += strspn(text, " \n")); text += length) {
        bool is_marker = !strncmp(text, "#line ", strlen("#line "));
        length = strcspn(text, is_marker ? "\n" : " \n");
        if (!is_marker)
            text_printf(arena, output, "%s%.*s", output->count ? " " : "", (int)length, text);
    }
}

static inline void run_frontend(Run *run)
{
    Context *context = &run->context;
    run->options.source_path = run->options.source_path ? run->options.source_path : "main.hlsl";
    run->options.hlsl_version = run->options.hlsl_version ? run->options.hlsl_version : 2021;
    run->options.entry_point = "main";
    run->options.dump_stages = "ast";
    context_init(context, &run->options);
    if (!setjmp(context->bail)) {
        source_init(context, (SourceAccess){load_test_file, run, NULL});
        source_open_main_memory(context, run->source, run->size ? run->size : strlen(run->source));
        frontend_declare_keywords(&context->arena, &context->names);
        sema_declare_builtin_names(&context->arena, &context->names);
        if (run->parse) {
            Parser *parser = parser_begin(preprocessor_create(context), sema_classify_builtin);
            while (!parser_has_ended(parser))
                parser_next(parser);
        } else {
            frontend_preprocess(context, &context->dump);
        }
    }
    squeeze(&context->arena, &run->output, context->dump.items);
    text_put(&context->arena, &run->errors, "");
    FOR_LIST (const Diagnostic, diagnostic, diag_list(context))
        text_printf(&context->arena, &run->errors, "%u:%u: %s\n", diagnostic->line, diagnostic->column,
                    diagnostic->message);
}

/* The output must contain `output`, and the diagnostics must be exactly `errors`; NULL stands for none. */
typedef struct Example {
    const char *source, *output, *errors;
} Example;

static inline void check_examples(const Example *examples, size_t count, bool parse)
{
    for (const Example *example = examples; example < examples + count; example++) {
        Run run = {.source = example->source, .parse = parse};
        run_frontend(&run);
        CHECK_TEXT(run.errors.items, example->errors ? example->errors : "");
        check_text(__FILE__, __LINE__, run.output.items, example->output, !parse);
        arena_free(&run.context.arena);
    }
}

/* Runs `before` + `open` x count + `middle` + `close` x count, which must end in the given error. */
static inline void check_limit(const char *const parts[4], unsigned count, bool parse, const char *error)
{
    Run run = {.parse = parse};
    char *source = malloc(strlen(parts[0]) + strlen(parts[2]) + (strlen(parts[1]) + strlen(parts[3])) * count + 1);
    CHECK(source);
    for (unsigned part = 0; part < 4; part++) {
        for (unsigned i = 0; i < (part % 2 ? count : 1); i++) {
            memcpy(source + run.size, parts[part], strlen(parts[part]));
            run.size += strlen(parts[part]);
        }
    }
    run.source = source;
    run_frontend(&run);
    CHECK_CONTAINS(run.errors.items, error);
    arena_free(&run.context.arena);
    free(source);
}

#endif
