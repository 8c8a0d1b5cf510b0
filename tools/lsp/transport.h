/* JSON-RPC messages on standard input and output, each after a header with its length. */
#ifndef HLSLC_TOOLS_LSP_TRANSPORT_H
#define HLSLC_TOOLS_LSP_TRANSPORT_H

#include <jansson.h>
#include <stdbool.h>

typedef enum ErrorCode {
    ERROR_PARSE = -32700,
    ERROR_INVALID_REQUEST = -32600,
    ERROR_METHOD_NOT_FOUND = -32601,
    ERROR_INVALID_PARAMS = -32602,
    ERROR_INTERNAL = -32603,
    ERROR_NOT_INITIALIZED = -32002,
    ERROR_REQUEST_FAILED = -32803
} ErrorCode;

/* Returns NULL at the end of the input. What is not JSON is answered here, and passed over. */
json_t *transport_receive(void);

/* These take over `result` and `params`, and only borrow an `id`. Any of those may be NULL. */
void transport_answer(json_t *id, json_t *result);
void transport_refuse(json_t *id, ErrorCode code, const char *message);
void transport_notify(const char *method, json_t *params);

/* The client's answer is of no interest. */
void transport_ask(const char *method, json_t *params);

#endif
