/* Placeholders. The first line is a source, and the rest is its translation. */
#include "catalog/message_variants.h"
#include "fuzz.h"

constexpr int LONGEST_LAID_OUT = 64;

static bool are_same(const char *source, const char *translation, bool is_plural)
{
    return succeeded(
        texbake_compare_placeholders(shared_context(), source, translation, is_plural));
}

/* Also true for a malformed message. */
static bool has_selector(const char *text)
{
    txb_env env = {};
    txb_variant_set set;
    bool is_plain = txb_expand_message(&env, txb_slice_of(text), (txb_message_options){}, &set) &&
                    !set.selectors.count;
    txb_env_deinit(&env);
    return !is_plain;
}

/* Layout must find placeholders just where the comparison does. */
static void check_layout(const char *text)
{
    texbake_style style = shared_style();
    style.language = "ar";
    style.width = style.height = 60;
    style.overflow = TEXBAKE_OVERFLOW_SHRINK;
    texbake_layout layout;
    if (strlen(text) > LONGEST_LAID_OUT ||
        !succeeded(texbake_lay_out_with_placeholders(shared_context(), text, strlen(text), &style,
                                                     0, &layout)))
        return;
    REQUIRE(has_selector(text) || are_same("", text, false) == (layout.placeholder_count == 0));
    texbake_layout_free(&layout);
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    char *source = strndup((const char *)data, size);
    REQUIRE(source);
    char *end = source + strcspn(source, "\n");
    const char *translation = end + (*end != '\0');
    *end = '\0';

    bool is_same = are_same(source, translation, false);
    if (!has_selector(source) && !has_selector(translation)) {
        REQUIRE(are_same(translation, translation, false));
        /* NOLINTNEXTLINE(readability-suspicious-call-argument): the other way round is the point */
        REQUIRE(is_same == are_same(translation, source, false));
    }
    REQUIRE(are_same(source, translation, true) || !is_same);
    check_layout(translation);
    free(source);
    return 0;
}
