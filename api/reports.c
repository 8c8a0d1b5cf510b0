#include "api/reports.h"

#include "api/reflect/c_names.h"
#include "support/source.h"

#include <inttypes.h>
#include <string.h>

void report_c_array(Arena *arena, Text *text, const Command *command, const Words *words)
{
    enum { BYTES_ON_A_LINE = 12 };
    static const char digits[] = "0123456789abcdef";
    const char *name = command->array_name;
    if (!name)
        name = c_identifier(arena, text_format(arena, "g_%s", command->options.entry_point));
    /* Vulkan reads the bytes as words. */
    text_printf(arena, text,
                "#if defined(__GNUC__)\n__attribute__((aligned(4)))\n#elif defined(_MSC_VER)\n__declspec(align(4))\n"
                "#endif\nconst unsigned char %s[] = {",
                name);
    const unsigned char *bytes = (const unsigned char *)words->items;
    size_t size = words->count * sizeof(uint32_t);
    for (size_t i = 0; i < size; i++) {
        const char item[] = {' ', '0', 'x', digits[bytes[i] >> 4], digits[bytes[i] & 15], ','};
        if (i % BYTES_ON_A_LINE == 0)
            text_put(arena, text, "\n ");
        text_append(arena, text, item, sizeof item - (i + 1 == size));
    }
    text_put(arena, text, "\n};\n");
}

/* Backslashes are doubled only before a character that needs one itself. */
static void put_make_path(Arena *arena, Text *text, const char *path)
{
    size_t backslashes = 0;
    for (const char *cursor = path; *cursor; cursor++) {
        bool drive_colon = cursor == path + 1 && (cursor[1] == '/' || cursor[1] == '\\');
        if (strchr(" \t#", *cursor) || (*cursor == ':' && !drive_colon)) {
            text_append(arena, text, cursor - backslashes, backslashes);
            text_put(arena, text, "\\");
        } else if (*cursor == '$') {
            text_put(arena, text, "$");
        }
        text_append(arena, text, cursor, 1);
        backslashes = *cursor == '\\' ? backslashes + 1 : 0;
    }
}

/* Neither Make nor Ninja has an escape for these that the other reads. */
static const char *path_fault(Arena *arena, const char *path)
{
    const char *bad = strpbrk(path, "\r\n;|");
    if (!bad && *path && path[strlen(path) - 1] == '\\')
        bad = "\\";
    if (!bad)
        return NULL;
    const char *what = *bad == '\r' || *bad == '\n' ? "line break" : text_format(arena, "'%c'", *bad);
    return text_format(arena, "a dependency file cannot hold the %s in '%s'", what, path);
}

const char *report_rule(Arena *arena, Text *text, const char *target, const Strings *paths, uint32_t first_phony)
{
    const char *fault = path_fault(arena, target);
    put_make_path(arena, text, target);
    text_put(arena, text, ":");
    FOR_ARRAY (i, paths) {
        text_put(arena, text, i ? " \\\n " : " ");
        put_make_path(arena, text, paths->items[i]);
        if (!fault)
            fault = path_fault(arena, paths->items[i]);
    }
    text_put(arena, text, "\n");
    for (uint32_t i = first_phony; i < paths->count; i++) {
        put_make_path(arena, text, paths->items[i]);
        text_put(arena, text, ":\n");
    }
    return fault;
}

void report_includes(Arena *arena, Text *text, const Context *context)
{
    for (uint32_t i = 1; i < source_file_count(context); i++) {
        const SourceFile *file = source_file(context, i);
        text_printf(arena, text, "; Opening file [%s], stack top [%u]\n", file->path, file->depth - 1);
    }
}

/* In whole numbers, since %f would write the host's locale's decimal point. */
static void put_time(Arena *arena, Text *text, const char *stage, uint64_t nanoseconds)
{
    uint64_t microseconds = (nanoseconds + 500) / 1000;
    text_printf(arena, text, "%-24s %6" PRIu64 ".%03" PRIu64 " ms\n", stage, microseconds / 1000, microseconds % 1000);
}

void report_times(Arena *arena, Text *text, const Context *context, bool ran_spirv_opt)
{
    uint64_t total = 0;
    FOR_ARRAY (i, &context->times) {
        const StageTime *time = &context->times.items[i];
        put_time(arena, text, time->stage, time->nanoseconds);
        total += time->nanoseconds;
    }
    put_time(arena, text, "total", total);
    text_printf(arena, text, "spirv-opt ran: %s\n", ran_spirv_opt ? "yes" : "no");
    if (context->reused_headers)
        text_printf(arena, text, "headers reused: %" PRIu32 "\n", context->reused_headers);
}
