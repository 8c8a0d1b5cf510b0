#include "api/dxc/blob.h"

#include <string.h>

enum { STORAGE_TYPE_STREAM = 2 };

typedef struct Stream {
    Object object;
    void *blob;
    Buffer contents;
    uint64_t position;
} Stream;

static void clear_stream(void *object)
{
    release(((Stream *)object)->blob);
}

static Status read_bytes(void *self, void *data, unsigned long size, unsigned long *count)
{
    Stream *stream = self;
    if (!data)
        return E_POINTER;
    uint64_t left = stream->contents.size - stream->position, taken = size < left ? size : left;
    if (taken)
        memcpy(data, (const char *)stream->contents.data + stream->position, taken);
    stream->position += taken;
    if (count)
        *count = (unsigned long)taken;
    return taken == size ? S_OK : S_FALSE;
}

static Status seek(void *self, int64_t distance, uint32_t origin, uint64_t *position)
{
    Stream *stream = self;
    const uint64_t origins[] = {0, stream->position, stream->contents.size};
    if (origin > 2 || origins[origin] + (uint64_t)distance > stream->contents.size)
        return E_INVALIDARG;
    stream->position = origins[origin] + (uint64_t)distance;
    if (position)
        *position = stream->position;
    return S_OK;
}

static Status describe(void *self, StreamFacts *facts, uint32_t flags)
{
    (void)flags;
    if (!facts)
        return E_POINTER;
    *facts = (StreamFacts){.type = STORAGE_TYPE_STREAM, .size = ((Stream *)self)->contents.size};
    return S_OK;
}

static Status clone_stream(void *self, void **result)
{
    const Stream *stream = self;
    Stream *copy = stream_create(stream->blob);
    if (copy)
        copy->position = stream->position;
    return object_hand_over(copy, &ID_STREAM, result);
}

static const StreamMethods STREAM_METHODS = {
    UNKNOWN_METHODS,
    read_bytes,
    object_not_implemented,
    seek,
    {object_not_implemented, object_not_implemented, object_not_implemented, object_not_implemented,
     object_not_implemented, object_not_implemented},
    describe,
    clone_stream,
};

void *stream_create(void *blob)
{
    static const Class class = {sizeof(Stream), clear_stream, {{&STREAM_METHODS, {&ID_SEQUENTIAL_STREAM, &ID_STREAM}}}};
    Stream *stream = object_create(&class);
    if (stream) {
        stream->blob = retain(blob);
        stream->contents = blob_contents(blob);
    }
    return stream;
}
