/* Fuzzes the whole compiler, with validation on. */
#include "tools/fuzz/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_compile(data, size, NULL);
    return 0;
}
