#include "tools/lsp/sources.h"

#include "support/source_cache.h"

#include <stdlib.h>
#include <string.h>

#define BYTE_ORDER_MARK "\xef\xbb\xbf"

WordMapValue *task_entry(Task *task, WordMap *map, const char *key)
{
    size_t length = strlen(key), count = length / sizeof(uint32_t) + 1;
    uint32_t *words = ARENA_ARRAY(&task->arena, uint32_t, count);
    memcpy(words, key, length + 1);
    return word_map_entry(&task->arena, map, words, count);
}

/* A device or a pipe is no source: reading it could take for ever. */
static Source *find_source(Task *task, const char *path, Document *document)
{
    FileInfo info = {0};
    bool is_on_disk = path_is_absolute(path) && !platform_file_info(path, &info) && info.is_regular;
    uint32_t key[] = {(uint32_t)info.inode, (uint32_t)(info.inode >> 32), (uint32_t)info.device};
    WordMapValue *first =
        is_on_disk && info.inode ? word_map_entry(&task->arena, &task->identities, key, COUNT(key)) : NULL;
    if (first && first->pointer && !document)
        return first->pointer;
    Source *source = ARENA_NEW(&task->arena, Source);
    *source = (Source){arena_string(&task->arena, path, strlen(path)), document, .exists = document || is_on_disk};
    if (document)
        source->stamp.edit = document->edit;
    else if (is_on_disk)
        source->stamp = (Stamp){0, info.size, info.inode, info.modified};
    if (first && !first->pointer)
        first->pointer = source;
    return source;
}

Source *source_at(Task *task, const char *path)
{
    FOR_LIST (Document, document, task->knows_documents ? NULL : task->server->documents)
        task_entry(task, &task->sources, document->path)->pointer = find_source(task, document->path, document);
    task->knows_documents = true;
    WordMapValue *entry = task_entry(task, &task->sources, path);
    if (!entry->pointer)
        entry->pointer = find_source(task, path, NULL);
    return entry->pointer;
}

bool source_is_at(Task *task, const Source *source, const char *path)
{
    return text_equal_ignoring_case(path_file_name(path), path_file_name(source->path)) &&
           source_at(task, path) == source;
}

Source *source_read(Task *task, Source *source)
{
    FileContents contents = {.data = ""};
    if (source->text)
        return source;
    if (source->document) {
        source->has_mark = !strncmp(source->document->text, BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK));
        size_t skipped = source->has_mark ? strlen(BYTE_ORDER_MARK) : 0;
        contents = (FileContents){source->document->text + skipped, .size = source->document->size - skipped};
    } else if (source->exists && !platform_read_file(&task->arena, source->path, &contents)) {
        source_decode(&task->arena, &contents);
    } else {
        contents = (FileContents){.data = ""};
        source->exists = false;
    }
    source->text = contents.data;
    source->size = (uint32_t)contents.size;
    return source;
}

/* ---- Positions ---- */

static const TextIndex *index_of(Task *task, Source *source)
{
    if (!source_read(task, source)->index.line_starts.count)
        source->index = position_index(&task->arena, source->text, source->size, task->server->client.encoding);
    return &source->index;
}

uint32_t source_line_start(Task *task, Source *source, uint32_t line)
{
    const Words *starts = &index_of(task, source)->line_starts;
    return line < starts->count ? starts->items[line] : source->size;
}

static uint32_t mark_width(const Task *task, const Source *source, uint32_t line)
{
    return source->has_mark && !line
               ? position_count_characters(BYTE_ORDER_MARK, strlen(BYTE_ORDER_MARK), task->server->client.encoding)
               : 0;
}

LineColumn source_position_of(Task *task, Source *source, uint32_t offset)
{
    const TextIndex *index = index_of(task, source);
    LineColumn position = position_of_offset(index, MINIMUM(offset, source->size));
    position.character += mark_width(task, source, position.line);
    return position;
}

uint32_t source_offset_of(Task *task, Source *source, LineColumn position)
{
    uint32_t mark = mark_width(task, source_read(task, source), position.line);
    position.character -= MINIMUM(position.character, mark);
    return position_to_offset(source->text, source->size, position, task->server->client.encoding);
}

/* ---- Inputs ---- */

static const char *store_string(char **room, const char *text)
{
    size_t size = strlen(text) + 1;
    *room += size;
    return memcpy(*room - size, text, size);
}

void inputs_store(Task *task, Inputs *inputs, const char *key, const SourceList *sources)
{
    size_t size = sources->count * sizeof(Input) + strlen(key) + 1;
    FOR_ARRAY (i, sources)
        size += strlen(sources->items[i]->path) + 1;
    Inputs stored = {task_allocate(task, size), .count = sources->count};
    char *room = (char *)(stored.items + stored.count);
    stored.key = store_string(&room, key);
    FOR_ARRAY (i, sources)
        stored.items[i] = (Input){store_string(&room, sources->items[i]->path), sources->items[i]->stamp};
    inputs_clear(inputs);
    *inputs = stored;
}

bool inputs_are_current(Task *task, const Inputs *inputs, const char *key)
{
    if (!inputs->key || strcmp(inputs->key, key) != 0)
        return false;
    FOR_ARRAY (i, inputs) {
        if (memcmp(&source_at(task, inputs->items[i].path)->stamp, &inputs->items[i].stamp, sizeof(Stamp)) != 0)
            return false;
    }
    return true;
}

bool inputs_hold(Task *task, const Inputs *inputs, const Source *source)
{
    FOR_ARRAY (i, inputs) {
        if (source_is_at(task, source, inputs->items[i].path))
            return true;
    }
    return false;
}

void inputs_clear(Inputs *inputs)
{
    free(inputs->items);
    *inputs = (Inputs){0};
}
