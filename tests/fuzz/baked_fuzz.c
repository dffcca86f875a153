/* An atlas's JSON, with any shaped strings, as texbake::baked reads it. */
#include "fuzz.h"

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    texbake_baked *atlas = nullptr;
    texbake_baked_error error;
    texbake_status status = texbake_baked_load(data, size, nullptr, &atlas, &error);
    if (status == TEXBAKE_OK) {
        check_baked(atlas);
    } else {
        REQUIRE(!atlas && (status == TEXBAKE_ERROR_DATA || status == TEXBAKE_ERROR_UNSUPPORTED));
        REQUIRE(error.message[0] && is_utf8(error.message, strlen(error.message)));
    }
    texbake_baked_free(atlas);
    return 0;
}
