/* String tables of rows: spreadsheets, and plain lines. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_table("menu.csv", data, size);
    check_table("menu.tsv", data, size);
    check_table("de/menu.txt", data, size);
    return 0;
}
