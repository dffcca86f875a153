#include "job/string_messages.h"

#include <string.h>

#include "catalog/message_compare.h"
#include "catalog/pseudo_locale.h"

/* A format's own syntax is named only where the entry is known to go through a formatter. An
 * Android string such as "50% off" may not, and Flutter's ARB files do not quote with apostrophes.
 */
static unsigned get_hinted_syntax(const txb_catalog_string *origin)
{
    const texbake_table_entry *entry = &origin->entry;
    bool has_flags = origin->has_msgid || entry->is_template;
    switch (entry->syntax) {
    case TEXBAKE_SYNTAX_NO_PRINTF:
        return TEXBAKE_PLACEHOLDERS_NO_PERCENT;
    case TEXBAKE_SYNTAX_BRACES:
        return TEXBAKE_PLACEHOLDERS_BRACES;
    case TEXBAKE_SYNTAX_QT:
        return TEXBAKE_PLACEHOLDERS_QT;
    case TEXBAKE_SYNTAX_ICU:
        return has_flags ? TEXBAKE_PLACEHOLDERS_ICU : 0;
    case TEXBAKE_SYNTAX_PRINTF:
        /* Java's .properties files also hold patterns for MessageFormat. */
        return !has_flags && strstr(entry->text, "''") && strstr(entry->text, "{0")
                   ? TEXBAKE_PLACEHOLDERS_ICU
                   : 0;
    default:
        return 0;
    }
}

static unsigned choose_syntax(const txb_job_config *config, const txb_catalog_string *origin)
{
    if (origin->entry.syntax == TEXBAKE_SYNTAX_FLUENT)
        return TEXBAKE_PLACEHOLDERS_FLUENT;
    if (config->placeholder_syntax && !(config->placeholder_syntax & TEXBAKE_PLACEHOLDERS_AUTO))
        return config->placeholder_syntax;
    return TEXBAKE_PLACEHOLDERS_AUTO | config->placeholder_syntax | get_hinted_syntax(origin) |
           (origin->entry.is_format ? TEXBAKE_PLACEHOLDERS_PRINTF : 0);
}

static bool choose_plural_form(const txb_message_collector *collector, txb_table_string *string)
{
    texbake_plural_form *form = &string->plural;
    *form = string->origin->entry.plural;
    /* An untranslated string has the source's branches, but a table's forms are the locale's own.
     */
    string->plural_locale =
        string->is_untranslated && !form->kind ? collector->source_locale : collector->locale;
    if (form->rule && strstr(form->rule, "=INTEGER")) /* as xgettext leaves it in a template */
        form->rule = nullptr;
    const txb_plural_rule *ordinal_rule =
        string->origin->is_ordinal ? txb_find_plural_rule(collector->locale, TXB_PLURAL_ORDINAL)
                                   : nullptr;
    if (!ordinal_rule)
        return true;
    form->kind = TEXBAKE_PLURAL_GETTEXT;
    return (form->rule = txb_format(&collector->job->env, "nplurals=%d; plural=%s;",
                                    TXB_PLURAL_CATEGORY_COUNT, ordinal_rule->expression));
}

/* As msgfmt --check allows, a form that few numbers select may leave out its count. */
static bool may_drop_count(const txb_table_string *string, txb_resolved_form resolved)
{
    bool lacks_header = string->origin->has_msgid && resolved.is_category;
    return string->plural.kind &&
           (!resolved.rule || lacks_header || !(resolved.rule->open_forms >> resolved.form & 1));
}

/* Sets `*is_parsed` unless the source is malformed, which is a finding on the source itself. */
static bool expand_source(const txb_message_collector *collector, const txb_table_string *string,
                          txb_variant_set *source, bool *is_parsed)
{
    txb_env *env = &collector->job->env;
    const txb_catalog_string *origin = string->origin;
    txb_message_options options = {.syntax = string->placeholder_syntax};
    if (txb_get_plural_categories(collector->source_locale))
        options.locale = collector->source_locale;
    /* Outside gettext, only the translation's own %% shows that it is a printf format. */
    if (!origin->has_msgid && origin->entry.is_format && !collector->job->config.placeholder_syntax)
        options.syntax &= ~(unsigned)TEXBAKE_PLACEHOLDERS_PRINTF;
    *is_parsed = origin->source_text &&
                 txb_expand_message(env, txb_slice_of(origin->source_text), options, source);
    return *is_parsed || !origin->source_text || env->status != TEXBAKE_ERROR_MEMORY;
}

static bool reject_missing_forms(txb_env *env, unsigned forms)
{
    txb_string names = {};
    for (txb_plural_category form = TXB_PLURAL_ZERO; form < TXB_PLURAL_OTHER; form++) {
        if (forms >> form & 1 &&
            !txb_append_format(env, &names, " %s", txb_get_plural_category_name(form)))
            return false;
    }
    return TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, "untranslated",
                         "it has no branch for the plural categories%s", names.items);
}

static const txb_variant *find_variant_with_placeholder(const txb_variant_set *set)
{
    for (size_t i = 0; i < set->variants.count; i++) {
        if (set->variants.items[i].placeholders.count)
            return &set->variants.items[i];
    }
    return nullptr;
}

static bool writes_labels(const txb_job_config *config)
{
    return config->mode == TXB_MODE_LABELS && config->output;
}

/* Fails with the string's finding, if it has one. */
static bool check_message(const txb_message_collector *collector, txb_table_string *string,
                          txb_resolved_form resolved, txb_variant_set *set)
{
    txb_env *env = &collector->job->env;
    const txb_job_config *config = &collector->job->config;
    txb_variant_set source;
    bool has_source = false;
    if (!expand_source(collector, string, &source, &has_source))
        return false;
    /* These are ambiguous in some languages, and the source settles it. */
    if (has_source && txb_is_percent_sign_leading(collector->locale))
        string->placeholder_syntax |=
            source.used_syntaxes & (TEXBAKE_PLACEHOLDERS_QT | TEXBAKE_PLACEHOLDERS_RUBY);
    txb_message_options options = {.syntax = string->placeholder_syntax,
                                   .locale = string->plural_locale};
    if (!txb_expand_message(env, (txb_slice){string->text, string->length}, options, set))
        return false;
    const txb_variant *variant = find_variant_with_placeholder(set);
    string->is_malformed = false;
    string->has_placeholders = variant;
    if (has_source && config->placeholders != TXB_PLACEHOLDERS_ANY &&
        !txb_compare_messages(env, &source, set, may_drop_count(string, resolved)))
        return false;
    if (set->missing_forms && !string->is_untranslated &&
        config->untranslated == TXB_UNTRANSLATED_ERROR)
        return reject_missing_forms(env, set->missing_forms);
    if (!variant || !writes_labels(config))
        return true;
    const txb_placeholder *last = &variant->placeholders.items[variant->placeholders.count - 1];
    txb_slice spelling = {variant->text.text + last->start, last->end - last->start};
    return TXB_FAIL_CODE(env, TEXBAKE_ERROR_TEXT, TXB_LABEL_PLACEHOLDER_CODE,
                         "it has the placeholder %.*s, and a label cannot take a value",
                         TXB_SLICE_ARGS(spelling));
}

/* No formatter will see a label, so its escapes are resolved here. A doubled percent sign in a
 * string of unknown syntax is not known to be one. */
static bool has_label_escapes(const txb_table_string *string, const txb_variant_set *set)
{
    return set->selectors.count || set->used_syntaxes & string->placeholder_syntax;
}

static bool add_label_variants(txb_message_collector *collector, txb_table_string message,
                               const txb_variant_set *set)
{
    txb_env *env = &collector->job->env;
    txb_table_string label = message;
    for (size_t i = 0; i < set->variants.count; i++) {
        const txb_variant *variant = &set->variants.items[i];
        label.key = txb_format_variant_key(env, message.key, set, variant);
        label.text = variant->text.text;
        label.length = variant->text.length;
        if (!label.key || !TXB_PUSH(env, &collector->strings, label))
            return false;
        label.finding = label.finding_code = nullptr;
    }
    return true;
}

static bool pseudo_localize(txb_env *env, txb_table_string *string)
{
    txb_slice text = {string->text, string->length};
    txb_message_options options = {.syntax = string->placeholder_syntax};
    if (!string->origin->entry.is_invariant && !txb_pseudo_localize(env, text, options, &text))
        return false;
    string->text = text.text;
    string->length = text.length;
    string->is_untranslated = false;
    return true;
}

bool txb_collect_message(txb_message_collector *collector, txb_table_string string)
{
    txb_env *env = &collector->job->env;
    const txb_job_config *config = &collector->job->config;
    string.placeholder_syntax = choose_syntax(config, string.origin);
    string.is_malformed = true;
    if (!choose_plural_form(collector, &string) ||
        (collector->is_pseudo_locale && !pseudo_localize(env, &string)))
        return false;
    txb_resolved_form resolved;
    bool is_valid = txb_resolve_plural_form(env, &collector->rule_cache, &string.plural,
                                            collector->locale, &resolved);
    txb_mark mark = env->scratch.top;
    txb_variant_set set = {};
    is_valid = is_valid && check_message(collector, &string, resolved, &set);
    if (!is_valid && env->status == TEXBAKE_ERROR_MEMORY)
        return false;
    bool is_literal_label =
        config->mode == TXB_MODE_LABELS && !string.is_malformed && !string.has_placeholders;
    bool is_rewritten = is_literal_label && has_label_escapes(&string, &set);
    if (!is_rewritten)
        txb_arena_rewind(&env->scratch, mark);
    if (string.has_placeholders && config->mode == TXB_MODE_LABELS &&
        config->label_placeholders == TXB_LABEL_PLACEHOLDERS_SKIP)
        return txb_string_summary_add(env, &collector->skipped, string.key, collector->locale);
    string.finding_code = is_valid ? nullptr : env->code;
    if (!is_valid && !(string.finding = txb_copy_text(env, env->message)))
        return false;
    return is_rewritten ? add_label_variants(collector, string, &set)
                        : TXB_PUSH(env, &collector->strings, string);
}

texbake_source_string txb_get_source_string(const txb_table_string *string)
{
    return (texbake_source_string){.key = string->key,
                                   .text = string->text,
                                   .width = string->width,
                                   .height = string->height,
                                   .max_lines = string->max_lines,
                                   .placeholder_syntax = string->placeholder_syntax,
                                   .plural_locale = string->plural_locale,
                                   .plural = string->plural};
}
