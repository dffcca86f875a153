/* gettext's PO files. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_table("menu.po", data, size);
    return 0;
}
