#include "job/string_set.h"

#include <string.h>

#include "catalog/catalog_fallback.h"
#include "catalog/catalog_fluent.h"
#include "catalog/key_filter.h"
#include "catalog/pseudo_locale.h"
#include "job/diagnostics.h"
#include "job/inputs.h"
#include "job/messages.h"
#include "job/string_lint.h"
#include "job/string_messages.h"
#include "job/string_tables.h"
#include "unicode/locale.h"

static bool reject_locale(txb_env *env, const txb_catalog *catalog, const char *option_name,
                          const char *range)
{
    txb_string names = {};
    for (size_t i = 0; i < catalog->locales.count; i++) {
        if (!txb_append_format(env, &names, "%s%s", i ? ", " : "", catalog->locales.items[i].name))
            return false;
    }
    txb_record_failure(env, TEXBAKE_ERROR_DATA, "--%s names '%.80s', and the tables have only %s",
                       option_name, range, names.items);
    env->option = option_name;
    return false;
}

/* Counts the locales that `range` matches at least as closely as `loosest_match`, and marks them in
 * `is_selected` unless that is NULL. */
static size_t match_locales(const txb_catalog *catalog, const char *range,
                            txb_locale_match_kind loosest_match, bool *is_selected)
{
    size_t match_count = 0;
    for (size_t i = 0; i < catalog->locales.count; i++) {
        bool is_match = txb_locale_match(range, catalog->locales.items[i].name) <= loosest_match;
        match_count += is_match;
        if (is_selected)
            is_selected[i] |= is_match;
    }
    return match_count;
}

/* --locale de selects de, or else de-DE and de-AT. --locale de-CH selects de if there is no de-CH.
 */
static bool select_locale(txb_env *env, const txb_catalog *catalog, const char *range,
                          bool *is_selected)
{
    if (match_locales(catalog, range, TXB_LOCALE_MATCH_EXACT, is_selected) ||
        match_locales(catalog, range, TXB_LOCALE_MATCH_ANY, is_selected))
        return true;
    const char *tag = txb_locale_is_valid(txb_slice_of(range))
                          ? txb_locale_canonicalize(env, txb_slice_of(range))
                          : "";
    if (!tag)
        return false;
    for (txb_slice name = txb_slice_of(tag); name.length; name = txb_locale_get_parent(name)) {
        const txb_catalog_locale *parent = txb_catalog_find_locale(catalog, name);
        if (parent)
            return is_selected[parent - catalog->locales.items] = true;
    }
    return reject_locale(env, catalog, "locale", range);
}

/* Returns whether the job takes each of the catalog's locales, or NULL on failure. */
static bool *select_locales(txb_env *env, const txb_job_config *config, const txb_catalog *catalog)
{
    bool *is_selected = txb_scratch_allocate_zeroed(env, catalog->locales.count, sizeof(bool));
    if (!is_selected ||
        (!config->locales.count && !select_locale(env, catalog, nullptr, is_selected)))
        return nullptr;
    for (size_t i = 0; i < config->locales.count; i++) {
        const char *range = config->locales.items[i];
        bool is_pseudo_locale =
            config->pseudo_locale &&
            txb_locale_match(range, TXB_PSEUDO_LOCALE) == TXB_LOCALE_MATCH_EXACT;
        if (!is_pseudo_locale && !select_locale(env, catalog, range, is_selected))
            return nullptr;
    }
    return is_selected;
}

/* A project's defaults may name locales that only its other jobs have. */
static bool check_named_locales(txb_env *env, const txb_job_config *config,
                                const txb_catalog *catalog)
{
    bool has_own_fonts = txb_config_get_origin(config, "locale-font") == TXB_ORIGIN_JOB;
    for (size_t i = 0; has_own_fonts && i < config->fonts.count; i++) {
        const char *range = config->fonts.items[i].locale;
        if (!match_locales(catalog, range, TXB_LOCALE_MATCH_ANY, nullptr))
            return reject_locale(env, catalog, "locale-font", range);
    }
    bool has_own_columns = txb_config_get_origin(config, "column") == TXB_ORIGIN_JOB;
    for (size_t i = 0; has_own_columns && i < config->columns.count; i++) {
        const char *range = config->columns.items[i].locale;
        if (!match_locales(catalog, range, TXB_LOCALE_MATCH_EXACT, nullptr))
            return reject_locale(env, catalog, "column", range);
    }
    return true;
}

static bool has_matching_key(const txb_catalog *catalog, const char *pattern)
{
    for (size_t i = 0; i < catalog->locales.count; i++) {
        const txb_catalog_locale *locale = &catalog->locales.items[i];
        for (size_t j = 0; j < locale->strings.count; j++) {
            if (txb_key_matches_any(&locale->strings.items[j].entry, &pattern, 1))
                return true;
        }
    }
    return false;
}

/* A misspelled pattern would otherwise drop strings without a message. */
static bool check_key_patterns(txb_env *env, const txb_job_config *config,
                               const txb_catalog *catalog)
{
    for (size_t i = 0; i < config->keys.count; i++) {
        if (!has_matching_key(catalog, config->keys.items[i]))
            return TXB_FAIL(env, TEXBAKE_ERROR_DATA, "--keys '%.80s' matches no key of the tables",
                            config->keys.items[i]);
    }
    return true;
}

static bool passes_key_filters(const txb_job_config *config, const texbake_table_entry *entry)
{
    return (!config->keys.count ||
            txb_key_matches_any(entry, config->keys.items, config->keys.count)) &&
           !txb_key_matches_any(entry, config->excluded_keys.items, config->excluded_keys.count);
}

static txb_table_string make_string(const texbake_style *style, const txb_catalog_string *origin)
{
    const texbake_table_entry *entry = &origin->entry;
    return (txb_table_string){
        .key = entry->key,
        .text = entry->text,
        .length = strlen(entry->text),
        .width = entry->width ? entry->width : style->width,
        .height = entry->height ? entry->height : style->height,
        .max_lines = entry->max_lines ? entry->max_lines : style->max_lines,
        .file = origin->file,
        .line = entry->line,
        /* With no text in any locale, the string is meant to be empty. */
        .is_untranslated = !origin->is_translated && entry->text[0],
        .origin = origin,
    };
}

static bool add_locale(txb_message_collector *collector, const txb_catalog_locale *origin,
                       txb_string_set *set, txb_string_summary *untranslated)
{
    txb_env *env = &collector->job->env;
    const txb_job_config *config = &collector->job->config;
    collector->locale = origin->name;
    collector->strings = (typeof(collector->strings)){};
    if (!TXB_RESERVE(env, &collector->strings, origin->strings.count))
        return false;
    for (size_t i = 0; i < origin->strings.count; i++) {
        txb_table_string string = make_string(&config->style, &origin->strings.items[i]);
        const texbake_table_entry *entry = &string.origin->entry;
        if (!passes_key_filters(config, entry) || txb_is_fluent_term(entry) ||
            txb_catalog_is_unused_form(origin, string.origin))
            continue;
        bool is_untranslated = string.is_untranslated && !collector->is_pseudo_locale;
        bool is_skipped = is_untranslated && config->untranslated == TXB_UNTRANSLATED_SKIP;
        if ((is_untranslated &&
             !txb_string_summary_add(env, untranslated, string.key, origin->name)) ||
            (!is_skipped && !txb_collect_message(collector, string)))
            return false;
    }
    set->locales[set->locale_count++] =
        (txb_table_locale){origin->name, collector->strings.items, collector->strings.count};
    return true;
}

/* It starts empty, so its strings are those of en or else of the source, in English plural forms.
 */
static bool add_pseudo_locale(txb_message_collector *collector, const txb_catalog *catalog,
                              txb_string_set *set)
{
    txb_env *env = &collector->job->env;
    if (txb_catalog_find_locale(catalog, txb_slice_of(TXB_PSEUDO_LOCALE)))
        return TXB_FAIL(env, TEXBAKE_ERROR_DATA,
                        "--pseudo-locale adds %s, which the tables already have",
                        TXB_PSEUDO_LOCALE);
    txb_catalog_locale locale = {.name = TXB_PSEUDO_LOCALE};
    collector->is_pseudo_locale = true;
    return txb_catalog_resolve_fallbacks(env, catalog, &locale) &&
           add_locale(collector, &locale, set, nullptr);
}

static bool note_skipped_labels(texbake_job *job, const txb_string_summary *summary)
{
    return !summary->count ||
           TXB_JOB_NOTE(job, TXB_LABEL_PLACEHOLDER_CODE,
                        "left out %zu string%s with placeholders: %s", summary->count,
                        summary->count == 1 ? "" : "s", summary->names.items);
}

static bool note_untranslated(texbake_job *job, const txb_string_summary *summary)
{
    txb_untranslated_policy policy = job->config.untranslated;
    return !summary->count || policy == TXB_UNTRANSLATED_ERROR ||
           TXB_JOB_NOTE(job, "untranslated", "%s %zu untranslated string%s: %s",
                        policy == TXB_UNTRANSLATED_SKIP ? "left out" : "took the source text for",
                        summary->count, summary->count == 1 ? "" : "s", summary->names.items);
}

bool txb_load_strings(texbake_job *job, txb_string_set *set)
{
    txb_env *env = &job->env;
    const txb_job_config *config = &job->config;
    txb_catalog catalog;
    if (!txb_job_read_tables(job, &catalog) || !check_key_patterns(env, config, &catalog))
        return false;
    const bool *is_selected = select_locales(env, config, &catalog);
    *set = (txb_string_set){
        .locales = txb_scratch_allocate(env, catalog.locales.count + 1, sizeof *set->locales)};
    if (!is_selected || !set->locales || !check_named_locales(env, config, &catalog))
        return false;
    txb_string_summary untranslated = {};
    /* gettext's msgids are taken to be English. */
    txb_message_collector collector = {
        .job = job,
        .source_locale = catalog.source == &catalog.msgids ? "en" : catalog.source->name};
    for (size_t i = 0; i < catalog.locales.count; i++) {
        txb_catalog_locale *locale = &catalog.locales.items[i];
        if (is_selected[i] && (!txb_catalog_resolve_fallbacks(env, &catalog, locale) ||
                               !add_locale(&collector, locale, set, &untranslated)))
            return false;
    }
    return (!config->pseudo_locale || add_pseudo_locale(&collector, &catalog, set)) &&
           note_untranslated(job, &untranslated) && note_skipped_labels(job, &collector.skipped) &&
           txb_lint_strings(job, set);
}

/* `style` comes with all of the job's fonts, in the job's order. */
static bool localize_style(txb_env *env, const txb_job_config *config, const char *locale,
                           texbake_style *style)
{
    texbake_font **chain = txb_scratch_allocate(env, config->fonts.count, sizeof(texbake_font *));
    if (!chain)
        return false;
    size_t count = 0;
    for (txb_locale_match_kind match = TXB_LOCALE_MATCH_EXACT; match < TXB_LOCALE_MATCH_NONE;
         match++) {
        for (size_t i = 0; i < config->fonts.count; i++) {
            if (txb_locale_match(config->fonts.items[i].locale, locale) == match)
                chain[count++] = i ? style->fallbacks[i - 1] : style->font;
        }
    }
    style->font = chain[0];
    style->fallbacks = chain + 1;
    style->fallback_count = count - 1;
    if (!style->language && strcmp(locale, "und") != 0)
        style->language = locale;
    return true;
}

texbake_style *txb_open_locale_styles(txb_env *env, texbake_job *job, texbake_context *context,
                                      const txb_string_set *set)
{
    texbake_style shared;
    texbake_style *styles = txb_scratch_allocate(env, set->locale_count, sizeof *styles);
    if (!styles || !txb_job_open_style(env, job, context, &shared))
        return nullptr;
    for (size_t i = 0; i < set->locale_count; i++) {
        styles[i] = shared;
        if (!localize_style(env, &job->config, set->locales[i].name, &styles[i]))
            return nullptr;
    }
    return styles;
}

texbake_style txb_get_string_style(const texbake_style *locale_style,
                                   const txb_table_string *string)
{
    texbake_style boxed = *locale_style;
    boxed.width = string->width;
    boxed.height = string->height;
    boxed.max_lines = string->max_lines;
    return boxed;
}
