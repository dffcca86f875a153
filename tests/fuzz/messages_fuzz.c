/* Messages in each syntax. The first byte selects the syntax and the locale. */
#include "base/math.h"
#include "catalog/message_compare.h"
#include "catalog/message_references.h"
#include "fuzz.h"

static void check_variants(const txb_variant_set *set)
{
    REQUIRE(set->variants.count >= 1 && set->variants.count <= TEXBAKE_MAX_MESSAGE_VARIANTS);
    for (size_t i = 0; i < set->selectors.count; i++)
        REQUIRE(set->variants.items[set->variants.count - 1].keys[i].kind == TXB_KEY_DEFAULT);
    for (size_t i = 0; i < set->variants.count; i++) {
        const txb_variant *variant = &set->variants.items[i];
        size_t end = 0;
        for (size_t k = 0; k < variant->placeholders.count; k++) {
            const txb_placeholder *placeholder = &variant->placeholders.items[k];
            txb_slice name = placeholder->argument.name;
            REQUIRE(placeholder->start >= end && placeholder->end >= placeholder->start);
            /* The atlas's JSON has the name without escapes. */
            REQUIRE(name.length && !memchr(name.text, '"', name.length) &&
                    !memchr(name.text, '\\', name.length));
            end = placeholder->end;
        }
        REQUIRE(end <= variant->text.length && !variant->text.text[variant->text.length]);
    }
}

/* Every reference is to the text after the first tab. */
static const char *resolve_reference(const void *user, txb_slice key)
{
    (void)key;
    const char *tab = strchr(user, '\t');
    return tab ? tab + 1 : nullptr;
}

static void check_inlining(txb_env *env, const char *text)
{
    const char *message = txb_format(env, "%.*s", (int)strcspn(text, "\t"), text);
    REQUIRE(message);
    const char *inlined = txb_inline_fluent_references(env, message, resolve_reference, text);
    txb_message parsed;
    REQUIRE(!inlined ||
            txb_parse_message(env, txb_slice_of(inlined),
                              (txb_message_options){.syntax = TEXBAKE_PLACEHOLDERS_FLUENT},
                              &parsed) ||
            strstr(env->message, "nested more than"));
}

int LLVMFuzzerTestOneInput(const uint8_t *data, size_t size)
{
    static const char *const locales[] = {"en", "ar", "ru", "ja", "tr", nullptr, "und", "fr"};
    if (!size)
        return 0;
    char *text = strndup((const char *)data + 1, size - 1);
    REQUIRE(text);
    txb_env env = {};
    txb_message_options options = {.syntax = 1U << (*data & 0xF) | (*data >> 7),
                                   .locale = locales[*data >> 4 & 7]};
    txb_variant_set set;
    if (txb_expand_message(&env, txb_slice_of(text), options, &set)) {
        check_variants(&set);
        REQUIRE(txb_compare_messages(&env, &set, &set, false) || set.selectors.count);
    } else {
        REQUIRE(env.status == TEXBAKE_ERROR_TEXT || env.status == TEXBAKE_ERROR_LIMIT);
    }
    check_inlining(&env, text);
    txb_env_deinit(&env);
    free(text);
    return 0;
}
