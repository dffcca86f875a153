/* The properties of a string table, in any format. */
#include "fuzz.h"

#include "catalog/catalog_fallback.h"
#include "catalog/table.h"

static const char tag_characters[] =
    "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789-";

static bool is_text(const char *text)
{
    return is_utf8(text, strlen(text));
}

static void check_entry(const texbake_table_entry *entry, size_t file_size, bool is_catalog)
{
    REQUIRE(entry->locale[0] && !entry->locale[strspn(entry->locale, tag_characters)]);
    REQUIRE(is_text(entry->key) && is_text(entry->text) && is_text(entry->source));
    REQUIRE(!entry->text[0] || !entry->source[0] || is_catalog);
    REQUIRE(entry->line <= file_size);
    REQUIRE(txb_starts_with(entry->key, entry->plural.base_key) && is_text(entry->plural.rule));
    REQUIRE(entry->width >= 0 && entry->width <= TEXBAKE_MAX_IMAGE_SIDE);
    REQUIRE(entry->height >= 0 && entry->height <= TEXBAKE_MAX_IMAGE_SIDE);
}

/* After the fallbacks, every locale has each ordinary key of the source. */
static void check_locale(txb_env *env, const txb_catalog *catalog, txb_catalog_locale *locale)
{
    REQUIRE(txb_catalog_resolve_fallbacks(env, catalog, locale));
    for (size_t i = 0; i < catalog->source->strings.count; i++) {
        const texbake_table_entry *entry = &catalog->source->strings.items[i].entry;
        REQUIRE(entry->is_plural || txb_catalog_find_string(locale, entry->key) ||
                txb_catalog_find_first_form(locale, entry->key));
    }
}

static void check_merge(const char *path, const uint8_t *data, size_t size)
{
    txb_env env = {};
    txb_table table;
    txb_catalog catalog = {};
    REQUIRE(txb_table_read(&env, (txb_slice){size ? (const char *)data : "", size},
                           (texbake_table_options){.path = path}, false, &table));
    if (txb_catalog_add_table(&env, &catalog, &table, (txb_slice){}) &&
        txb_catalog_finish(&env, &catalog, nullptr)) {
        for (size_t i = 0; i < catalog.locales.count; i++)
            check_locale(&env, &catalog, &catalog.locales.items[i]);
    }
    txb_env_deinit(&env);
}

void check_table(const char *path, const uint8_t *data, size_t size)
{
    texbake_context *context = shared_context();
    texbake_table_options options = {.path = path};
    texbake_table table;
    /* An alias has the lines of its anchor, and a string catalog's source comes first. */
    bool is_reordered = strstr(path, ".yml") || strstr(path, ".xcstrings");
    if (!succeeded(texbake_table_read(context, data, size, &options, &table))) {
        REQUIRE(strncmp(texbake_error(context), path, strlen(path)) == 0);
        REQUIRE(!table.entries && !table.entry_count);
        return;
    }
    REQUIRE(is_text(table.unknown_columns));
    for (size_t i = 0; i < table.entry_count; i++) {
        check_entry(&table.entries[i], size, table.is_catalog);
        REQUIRE(i == 0 || is_reordered || table.entries[i - 1].line <= table.entries[i].line);
    }
    check_merge(path, data, size);
    texbake_table_free(&table);
}
