/* Runs a target on the files that it is given, with any compiler and without libFuzzer. */
#include "fuzz.h"

int main(int argc, char **argv)
{
    REQUIRE(argc > 1);
    for (int i = 1; i < argc; i++) {
        size_t size = 0;
        uint8_t *data = read_input(argv[i], &size);
        LLVMFuzzerTestOneInput(data, size);
        free(data);
    }
    return 0;
}
