/* Which job a file is checked in. A header often relies on what its includer has defined, so it is checked as part of a
 * shader wherever one can be found. In order:
 *
 *   1. The first listed job that has the file as its source.
 *   2. The listed job of an open shader that includes it, and else any listed job that does.
 *   3. An unlisted, open shader that includes it.
 *   4. The file by itself, with the flags of the listed job that lies nearest, but no profile.
 */
#include "api/flags.h"
#include "tools/lsp/units.h"

#include <string.h>

static size_t common_length(const char *a, const char *b)
{
    size_t length = 0;
    while (a[length] && a[length] == b[length])
        length++;
    return length;
}

static Strings without_profile(Arena *arena, const Strings *flags)
{
    Strings others = {0};
    FOR_ARRAY (i, flags) {
        const char *argument = flags->items[i], *rest = "";
        const Flag *flag = flags_find(argument + strspn(argument, "-/"), &rest);
        uint32_t values = flag && !*rest && flag->form != FORM_JOINED ? flag_value_count(flag) : 0;
        bool is_kept = !flag || (strcmp(flag->name, "-T") != 0 && strcmp(flag->name, "-E") != 0);
        for (uint32_t j = i; is_kept && j <= i + values && j < flags->count; j++)
            ARRAY_PUSH(arena, &others, flags->items[j]);
        i += values;
    }
    return others;
}

static const Unit *make_up_unit(Task *task, const Source *source, const Project *project)
{
    Arena *arena = &task->arena;
    const Unit *nearest = NULL;
    for (uint32_t i = 0; project && i < project->units.count; i++) {
        const Unit *unit = &project->units.items[i];
        if (!nearest || common_length(unit->path, source->path) > common_length(nearest->path, source->path))
            nearest = unit;
    }
    const char *folder = nearest ? nearest->folder : path_folder(arena, source->path);
    Strings flags = nearest ? without_profile(arena, &nearest->flags) : (Strings){0};
    if (!nearest && source->document && source->document->needs_16bit_types)
        ARRAY_PUSH(arena, &flags, "-enable-16bit-types");
    Unit unit = unit_create(arena, folder, source->path + strlen(folder), flags);
    unit.inputs = source->document ? &source->document->own_inputs : NULL;
    return arena_copy(arena, &unit, sizeof unit);
}

const Unit *unit_of_source(Task *task, Source *source)
{
    if (source->unit)
        return source->unit;
    const Project *project = project_of(task, source->path);
    for (uint32_t i = 0; project && i < project->units.count; i++) {
        if (source_is_at(task, source, project->units.items[i].path))
            return source->unit = &project->units.items[i];
    }
    return source->unit = make_up_unit(task, source, project);
}

static bool is_better_host(const Unit *unit, const Unit *best)
{
    if (!best || unit->is_listed != best->is_listed)
        return !best || unit->is_listed;
    return !unit->is_listed && unit->inputs->count > best->inputs->count; /* it may be a header of the other */
}

/* Inputs that are out of date will do here, since the check that follows renews them. */
static const Unit *find_open_host(Task *task, const Source *source)
{
    const Unit *best = NULL;
    FOR_LIST (const Document, document, task->server->documents) {
        if (document == source->document || document->is_hosted)
            continue;
        const Unit *unit = unit_of_source(task, source_at(task, document->path));
        if (!unit->inputs->key)
            unit_scan(task, unit);
        if (inputs_hold(task, unit->inputs, source) && is_better_host(unit, best))
            best = unit;
    }
    return best;
}

static const Unit *seek_listed_host(Task *task, const Source *source)
{
    const Project *project = project_of(task, source->path);
    for (uint32_t i = 0; project && i < project->units.count; i++) {
        const Unit *unit = &project->units.items[i];
        unit_scan(task, unit);
        if (inputs_hold(task, unit->inputs, source))
            return unit;
    }
    return NULL;
}

/* Seeking preprocesses every job, so it is not done again until a file is saved or the host lets go of this one. */
static const Unit *find_listed_host(Task *task, const Source *source)
{
    Document *document = source->document;
    if (!document)
        return seek_listed_host(task, source);
    if (document->host ? !inputs_hold(task, document->host->inputs, source) : !document->has_sought_host)
        document->host = seek_listed_host(task, source);
    document->has_sought_host = true;
    return document->host;
}

const Unit *unit_for(Task *task, Source *source)
{
    const Unit *own = unit_of_source(task, source);
    if (own->is_listed)
        return own;
    const Unit *open = find_open_host(task, source);
    const Unit *listed = open && open->is_listed ? open : find_listed_host(task, source);
    return listed ? listed : open ? open : own;
}
