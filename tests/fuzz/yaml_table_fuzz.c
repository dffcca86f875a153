/* String tables in YAML. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_table("menu.yml", data, size);
    return 0;
}
