/* The requests about one place, which one analysis answers. */
#include "tools/lsp/target.h"

#include <string.h>

json_t *handle_definition(Task *task)
{
    Target target;
    if (!target_read(task, WITH_POSITION | WITH_ANALYSIS, &target))
        return NULL;
    Spans spans = analysis_definitions(target.analysis, target.cursor);
    json_t *locations = json_array();
    FOR_ARRAY (i, &spans)
        json_array_append_new(locations, value_of_location(task, spans.items[i]));
    return locations;
}

json_t *handle_highlight(Task *task)
{
    Target target;
    if (!target_read(task, WITH_POSITION | WITH_ANALYSIS, &target))
        return NULL;
    Subject subject = analysis_subject(target.analysis, target.cursor);
    Mentions mentions = subject.kind ? analysis_mentions(target.analysis, &subject) : (Mentions){0};
    json_t *highlights = json_array();
    FOR_ARRAY (i, &mentions.list) {
        Mention mention = mentions.list.items[i];
        if (mention.meanings & MEANS_SUBJECT && !strcmp(mention.span.path, target.source->path))
            json_array_append_new(highlights, json_pack("{so}", "range", value_of_range(task, mention.span)));
    }
    return highlights;
}

/* A comment is plain text, in which `a * b * c` and `Load<T>` must survive. */
static void append_as_markdown(Arena *arena, Text *text, const char *plain)
{
    for (; *plain; plain++) {
        text_put(arena, text, strchr("\\`*_<>[]#$~", *plain) ? "\\" : *plain == '\n' ? "  " : "");
        text_append(arena, text, plain, 1);
    }
}

json_t *handle_hover(Task *task)
{
    Target target;
    if (!target_read(task, WITH_POSITION | WITH_ANALYSIS, &target))
        return NULL;
    Hover hover = analysis_hover(target.analysis, target.cursor);
    if (!hover.code.count)
        return NULL;
    Arena *arena = &task->arena;
    bool is_markdown = task->server->client.reads_markdown;
    Text text = {0};
    text_put(arena, &text, is_markdown ? "```hlsl\n" : "");
    FOR_ARRAY (i, &hover.code)
        text_printf(arena, &text, "%s%s", i ? "\n" : "", hover.code.items[i]);
    text_put(arena, &text, is_markdown ? "\n```" : "");
    FOR_ARRAY (i, &hover.facts)
        text_printf(arena, &text, "%s%s", !i ? "\n\n" : is_markdown ? "  \n" : "\n", hover.facts.items[i]);
    text_put(arena, &text, hover.comment ? "\n\n" : "");
    if (hover.comment && is_markdown)
        append_as_markdown(arena, &text, hover.comment);
    else if (hover.comment)
        text_put(arena, &text, hover.comment);
    return json_pack("{s{ss so} so}", "contents", "kind", is_markdown ? "markdown" : "plaintext", "value",
                     value_of_text(text.items), "range", value_of_range(task, hover.word));
}

static json_t *completion_item(Task *task, Completion completion)
{
    /* The protocol's CompletionItemKind. */
    static const int kinds[NAME_KIND_COUNT] = {
        [NAME_KIND_VARIABLE] = 6,    [NAME_KIND_CONSTANT] = 21,
        [NAME_KIND_FIELD] = 5,       [NAME_KIND_FUNCTION] = 3,
        [NAME_KIND_METHOD] = 2,      [NAME_KIND_TYPE] = 7,
        [NAME_KIND_STRUCT] = 22,     [NAME_KIND_ENUM] = 13,
        [NAME_KIND_ENUMERATOR] = 20, [NAME_KIND_TEMPLATE_PARAMETER] = 25,
        [NAME_KIND_NAMESPACE] = 9,   [NAME_KIND_BUFFER] = 22,
        [NAME_KIND_MACRO] = 21,      [NAME_KIND_KEYWORD] = 14,
    };
    json_t *item = json_pack("{so si}", "label", value_of_text(completion.label), "kind", kinds[completion.kind]);
    if (completion.detail)
        json_object_set_new(item, "detail", value_of_text(completion.detail));
    if (completion.is_near)
        json_object_set_new(item, "sortText", value_of_text(text_format(&task->arena, "0%s", completion.label)));
    return item;
}

/* A colon or a bracket that has just been typed asks for a list only where a few things can follow. */
static bool is_unwanted(const Task *task, const Completions *completions)
{
    return completions->is_general && json_is_string(value_at(task->params, "context.triggerCharacter"));
}

json_t *handle_completion(Task *task)
{
    Target target;
    if (!target_read(task, WITH_POSITION, &target))
        return NULL;
    Reading reading = {.task = task, .unit = target.unit};
    AnalysisRequest request = unit_request(&reading);
    Completions completions = analysis_complete(&request, target.cursor, target.source->text, target.source->size);
    json_t *items = json_array();
    uint32_t count = is_unwanted(task, &completions) ? 0 : completions.list.count;
    for (uint32_t i = 0; i < count; i++)
        json_array_append_new(items, completion_item(task, completions.list.items[i]));
    analysis_free(completions.analysis);
    return json_pack("{sb so}", "isIncomplete", completions.is_incomplete || count < completions.list.count, "items",
                     items);
}

static json_t *parameter_label(Task *task, const char *label, Span span)
{
    const Client *client = &task->server->client;
    if (!client->takes_label_offsets)
        return value_of_text(arena_string(&task->arena, label + span.start, span.end - span.start));
    return json_pack("[ii]", (int)position_count_characters(label, span.start, client->encoding),
                     (int)position_count_characters(label, span.end, client->encoding));
}

static json_t *signature_information(Task *task, const Prototype *prototype)
{
    json_t *parameters = json_array();
    FOR_ARRAY (i, &prototype->parameters) {
        json_t *label = parameter_label(task, prototype->label, prototype->parameters.items[i]);
        json_array_append_new(parameters, json_pack("{so}", "label", label));
    }
    return json_pack("{so so so*}", "label", value_of_text(prototype->label), "parameters", parameters, "documentation",
                     prototype->comment ? value_of_text(prototype->comment) : NULL);
}

json_t *handle_signature_help(Task *task)
{
    Target target;
    if (!target_read(task, WITH_POSITION | WITH_ANALYSIS, &target))
        return NULL;
    CallHelp help = analysis_call_help(target.analysis, target.cursor);
    if (!help.prototypes.count)
        return NULL;
    json_t *signatures = json_array();
    FOR_ARRAY (i, &help.prototypes)
        json_array_append_new(signatures, signature_information(task, &help.prototypes.items[i]));
    return json_pack("{so si si}", "signatures", signatures, "activeSignature", (int)help.best, "activeParameter",
                     (int)help.argument);
}
