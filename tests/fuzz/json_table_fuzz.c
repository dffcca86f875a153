/* String tables in JSON. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_table("menu.json", data, size);
    check_table("Menu.xcstrings", data, size);
    return 0;
}
