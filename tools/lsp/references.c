#include "tools/lsp/search.h"

json_t *handle_references(Task *task)
{
    Target target;
    if (!target_read(task, WITH_POSITION | WITH_ANALYSIS, &target))
        return NULL;
    Subject subject = analysis_subject(target.analysis, target.cursor);
    if (!subject.kind)
        return NULL;
    Search search = search_begin(task, &subject);
    search_visit(&search, target.unit, target.analysis);
    search_spread(&search, target.source, false);
    search_finish(&search);

    bool wants_declarations = json_is_true(value_at(task->params, "context.includeDeclaration"));
    json_t *locations = json_array();
    FOR_ARRAY (i, &search.mentions) {
        Mention mention = search.mentions.items[i];
        if (mention.meanings & MEANS_SUBJECT && (wants_declarations || !(mention.meanings & MEANS_DECLARATION)))
            json_array_append_new(locations, value_of_location(task, mention.span));
    }
    return locations;
}
