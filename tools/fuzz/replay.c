/* Stands in for libFuzzer: runs the target once on each file named. */
#include "tools/fuzz/input.h"

#include <stdio.h>

enum { LARGEST_INPUT = 1 << 20 };

int main(int argument_count, char **arguments)
{
    static uint8_t data[LARGEST_INPUT];
    for (int i = 1; i < argument_count; i++) {
        FILE *file = fopen(arguments[i], "rb");
        if (!file) {
            perror(arguments[i]);
            return 1;
        }
        size_t size = fread(data, 1, sizeof data, file);
        fclose(file);
        fprintf(stderr, "%s\n", arguments[i]);
        LLVMFuzzerTestOneInput(data, size);
    }
    return argument_count < 2;
}
