/* String tables in XML. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_table("menu.xlf", data, size);
    check_table("values-de/strings.xml", data, size);
    check_table("Menu.de.resx", data, size);
    check_table("de.lproj/Menu.stringsdict", data, size);
    return 0;
}
