/* String tables of keys and values: Java's .properties, Minecraft's .lang and Apple's .strings. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    check_table("menu_de.properties", data, size);
    check_table("de_de.lang", data, size);
    check_table("de.lproj/Menu.strings", data, size);
    return 0;
}
