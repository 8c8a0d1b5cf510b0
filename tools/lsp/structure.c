/* The requests about a whole file: its symbols, and its inactive text. */
#include "tools/lsp/target.h"

#include <string.h>

/* The protocol's SymbolKind. */
static const int symbol_kinds[NAME_KIND_COUNT] = {
    [NAME_KIND_VARIABLE] = 13,   [NAME_KIND_CONSTANT] = 14, [NAME_KIND_FIELD] = 8,   [NAME_KIND_FUNCTION] = 12,
    [NAME_KIND_METHOD] = 6,      [NAME_KIND_TYPE] = 5,      [NAME_KIND_STRUCT] = 23, [NAME_KIND_ENUM] = 10,
    [NAME_KIND_ENUMERATOR] = 22, [NAME_KIND_NAMESPACE] = 3, [NAME_KIND_BUFFER] = 23, [NAME_KIND_MACRO] = 14,
};

/* Deeper than this, entries are left out: JSON readers have their limits. */
enum { DEEPEST_SYMBOL = 64 };

static json_t *nested_symbols(Task *task, const Outline *outline, unsigned depth)
{
    json_t *symbols = json_array();
    for (uint32_t i = 0; depth < DEEPEST_SYMBOL && i < outline->count; i++) {
        const OutlineEntry *entry = &outline->items[i];
        json_array_append_new(symbols, json_pack("{so si so so so}", "name", value_of_text(entry->name), "kind",
                                                 symbol_kinds[entry->kind], "range", value_of_range(task, entry->whole),
                                                 "selectionRange", value_of_range(task, entry->word), "children",
                                                 nested_symbols(task, &entry->members, depth + 1)));
    }
    return symbols;
}

static void add_flat_symbols(Task *task, json_t *symbols, const Outline *outline, const char *container)
{
    FOR_ARRAY (i, outline) {
        const OutlineEntry *entry = &outline->items[i];
        json_array_append_new(symbols, json_pack("{so si so ss*}", "name", value_of_text(entry->name), "kind",
                                                 symbol_kinds[entry->kind], "location",
                                                 value_of_location(task, entry->whole), "containerName", container));
        add_flat_symbols(task, symbols, &entry->members, entry->name);
    }
}

json_t *handle_document_symbols(Task *task)
{
    Target target;
    if (!target_read(task, WITH_ANALYSIS, &target))
        return NULL;
    Outline outline = analysis_outline(target.analysis, target.source->path);
    if (task->server->client.nests_symbols)
        return nested_symbols(task, &outline, 0);
    json_t *symbols = json_array();
    add_flat_symbols(task, symbols, &outline, NULL);
    return symbols;
}

/* Each inactive line is one token of the only type, `comment`. A token is five numbers: its line as a step from the
 * last token's, its start, length, type and modifiers. */
json_t *handle_semantic_tokens(Task *task)
{
    Target target;
    if (!target_read(task, WITH_ANALYSIS, &target))
        return NULL;
    Source *source = target.source;
    Spans spans = analysis_inactive_text(target.analysis, source->path);
    json_t *data = json_array();
    uint32_t last_line = 0;
    FOR_ARRAY (i, &spans) {
        uint32_t line = source_position_of(task, source, spans.items[i].start).line;
        for (uint32_t start; (start = source_line_start(task, source, line)) < spans.items[i].end; line++) {
            uint32_t size = (uint32_t)strcspn(source->text + start, "\r\n");
            uint32_t length = position_count_characters(source->text + start, size, task->server->client.encoding);
            const uint32_t token[] = {line - last_line, 0, length, 0, 0};
            for (size_t j = 0; length && j < COUNT(token); j++)
                json_array_append_new(data, json_integer(token[j]));
            last_line = length ? line : last_line;
        }
    }
    return json_pack("{so}", "data", data);
}
