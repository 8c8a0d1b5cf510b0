#include "tools/lsp/values.h"

#include "support/encoding.h"

#include <stdlib.h>
#include <string.h>

json_t *value_of_text(const char *text)
{
    size_t size = strlen(text), length = 0;
    char *utf8 = malloc(2 * size + 1);
    if (!utf8)
        return NULL;
    for (size_t at = 0, bytes; at < size; at += MAXIMUM(bytes, 1)) {
        bytes = encoding_read_utf8(text + at, size - at, NULL);
        memcpy(utf8 + length, text + at, bytes);
        length += bytes ? bytes : encoding_write_utf8((EncodedText){(char[]){text[at], 0}, 2, 2, false}, utf8 + length);
    }
    json_t *string = json_stringn(utf8, length);
    free(utf8);
    return string;
}

json_t *value_of_uri(Task *task, const Source *source)
{
    return json_string(source->document ? source->document->uri : path_to_uri(&task->arena, source->path));
}

static json_t *value_of_position(LineColumn position)
{
    return json_pack("{sI sI}", "line", (json_int_t)position.line, "character", (json_int_t)position.character);
}

json_t *value_of_range(Task *task, Span span)
{
    Source *source = source_at(task, span.path);
    return json_pack("{so so}", "start", value_of_position(source_position_of(task, source, span.start)), "end",
                     value_of_position(source_position_of(task, source, span.end)));
}

json_t *value_of_location(Task *task, Span span)
{
    return json_pack("{so so}", "uri", value_of_uri(task, source_at(task, span.path)), "range",
                     value_of_range(task, span));
}

json_t *value_at(json_t *object, const char *path)
{
    for (size_t length; object && *path; path += length + (path[length] == '.')) {
        char key[64];
        length = strcspn(path, ".");
        snprintf(key, sizeof key, "%.*s", (int)length, path);
        object = json_object_get(object, key);
    }
    return object;
}

bool value_read_position(json_t *value, LineColumn *position)
{
    json_int_t line = -1, character = -1;
    if (!value || json_unpack(value, "{sI sI}", "line", &line, "character", &character) || line < 0 || character < 0)
        return false;
    *position = (LineColumn){(uint32_t)MINIMUM(line, UINT32_MAX), (uint32_t)MINIMUM(character, UINT32_MAX)};
    return true;
}
