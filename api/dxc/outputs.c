#include "api/dxc/outputs.h"

#include "api/dxc/blob.h"

#include <string.h>

static void clear_outputs(void *object)
{
    Outputs *outputs = object;
    for (unsigned kind = 0; kind < OUT_LIMIT; kind++) {
        release(outputs->blobs[kind]);
        release(outputs->names[kind]);
    }
}

static Status share(void *blob, void **result)
{
    if (!result)
        return E_INVALIDARG;
    *result = retain(blob);
    return S_OK;
}

static Status get_status(void *self, Status *status)
{
    if (!status)
        return E_INVALIDARG;
    *status = ((Outputs *)self)->status;
    return S_OK;
}

static Status get_primary(void *self, void **blob)
{
    const Outputs *outputs = self;
    return share(outputs->blobs[outputs->primary_kind], blob);
}

static Status get_errors(void *self, void **blob)
{
    return share(((Outputs *)self)->blobs[OUT_ERRORS], blob);
}

static Boolean has_output(void *self, uint32_t kind)
{
    return kind < OUT_LIMIT && ((Outputs *)self)->blobs[kind];
}

static Status get_output(void *self, uint32_t kind, const Guid *id, void **object, void **name)
{
    const Outputs *outputs = self;
    share(NULL, object);
    share(NULL, name);
    if (!object || !has_output(self, kind))
        return E_INVALIDARG;
    Status status = query(outputs->blobs[kind], id, object);
    if (status >= 0)
        share(outputs->names[kind], name);
    return status;
}

static uint32_t get_output_kind(void *self, uint32_t index)
{
    for (uint32_t kind = 0; kind < OUT_LIMIT; kind++) {
        if (has_output(self, kind) && !index--)
            return kind;
    }
    return OUT_NONE;
}

static uint32_t get_output_count(void *self)
{
    uint32_t count = 0;
    while (get_output_kind(self, count) != OUT_NONE)
        count++;
    return count;
}

static uint32_t get_primary_kind(void *self)
{
    return ((Outputs *)self)->primary_kind;
}

Outputs *outputs_create(Status status, uint32_t code_page)
{
    static const ResultMethods methods = {UNKNOWN_METHODS,  get_status,      get_primary,
                                          get_errors,       has_output,      get_output,
                                          get_output_count, get_output_kind, get_primary_kind};
    static const Class class = {sizeof(Outputs), clear_outputs, {{&methods, {&ID_OPERATION_RESULT, &ID_RESULT}}}};
    Outputs *outputs = object_create(&class);
    if (outputs) {
        outputs->status = status;
        outputs->code_page = code_page;
    }
    return outputs;
}

void outputs_add(Outputs *outputs, uint32_t kind, const void *data, size_t size, const char *name)
{
    outputs->blobs[kind] = kind == OUT_OBJECT ? blob_copy((Buffer){data, size, CODE_PAGE_BINARY})
                                              : blob_convert((Buffer){data, size, CODE_PAGE_UTF8}, outputs->code_page);
    if (name)
        outputs->names[kind] = blob_convert((Buffer){name, strlen(name), CODE_PAGE_UTF8}, CODE_PAGE_WIDE);
    if (!outputs->blobs[kind] || (name && !outputs->names[kind]))
        outputs->status = E_OUTOFMEMORY;
}
