#include "fuzz.h"

#include "base/utf8.h"
#include "fixture.h"

uint8_t *read_input(const char *path, size_t *size)
{
    (void)fprintf(stderr, "%s\n", path);
    FILE *file = fopen(path, "rb");
    REQUIRE(file && fseek(file, 0, SEEK_END) == 0);
    long length = ftell(file);
    REQUIRE(length > 0 && fseek(file, 0, SEEK_SET) == 0);
    *size = (size_t)length;
    uint8_t *bytes = malloc(*size);
    REQUIRE(bytes && fread(bytes, 1, *size, file) == *size && fclose(file) == 0);
    return bytes;
}

bool is_utf8(const char *text, size_t length)
{
    for (size_t at = 0, size = 0; at < length; at += size) {
        uint32_t code;
        size = txb_utf8_decode(text + at, length - at, &code);
        if (!size)
            return false;
    }
    return true;
}

texbake_context *shared_context(void)
{
    static texbake_context *context;
    if (!context)
        context = texbake_context_create(&(texbake_context_options){.cache_budget = 4 << 20});
    return context;
}

texbake_style shared_style(void)
{
    static const uint8_t icon[] = {255, 0, 0, 255, 0, 0, 255, 128};
    static texbake_font *fallbacks[MULTISCRIPT_FALLBACK_COUNT];
    static texbake_style style;
    if (!style.font) {
        style = create_multiscript_style(shared_context(), fallbacks);
        style.size = 12;
        REQUIRE(succeeded(texbake_icon_add_pixels(shared_context(), "a", icon, 2, 1)));
    }
    return style;
}

static void check_failure(texbake_status status, const char *message)
{
    REQUIRE(status != TEXBAKE_OK && status != TEXBAKE_ERROR_MEMORY);
    REQUIRE(message[0] && is_utf8(message, strlen(message)));
}

bool succeeded(texbake_status status)
{
    const char *message = texbake_error(shared_context());
    if (status == TEXBAKE_OK)
        REQUIRE(!message[0]);
    else
        check_failure(status, message);
    return status == TEXBAKE_OK;
}

bool command_succeeded(const txb_env *env, bool result)
{
    if (!result)
        check_failure(env->status, env->message);
    return result;
}
