/* What the fuzzers share. An input is a shader whose first line may be `// ARGS: ` and flags. It reads no file:
 * "self.h" is the input itself, "empty.h" is empty, and no other include exists. */
#ifndef HLSLC_TOOLS_FUZZ_INPUT_H
#define HLSLC_TOOLS_FUZZ_INPUT_H

#include "api/hlslc.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size);

/* Compiles the input, with one more flag if `flag` is not NULL, and aborts if the result breaks a rule. */
void fuzz_compile(const uint8_t *data, size_t size, const char *flag);

#endif
