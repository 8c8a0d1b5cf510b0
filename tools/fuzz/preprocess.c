/* Fuzzes the decoding of files, the lexer, the preprocessor and its printer. */
#include "tools/fuzz/input.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    fuzz_compile(data, size, "-P");
    return 0;
}
