#include "catalog/plural.h"

#include <stdlib.h>

#include "base/math.h"
#include "base/plural_expression.h"

constexpr int MAX_SAMPLE = 1000;
constexpr int MIN_OPEN_FORM_SAMPLE_COUNT = 5; /* as in msgfmt --check */

typedef struct locale_rules {
    char tag[8];
    uint8_t rule_indices[2]; /* in cldr_rules, by txb_plural_type */
} locale_rules;

#include "catalog/plural_rules.inc"

static const char *const category_names[] = {"zero", "one", "two", "few", "many", "other"};

static int compare_tags(const void *tag, const void *row)
{
    return strcmp(tag, ((const locale_rules *)row)->tag);
}

/* A `region` that is empty finds the rules of the language itself. */
static const locale_rules *find_locale_rules(txb_slice language, txb_slice region)
{
    char tag[sizeof cldr_locales->tag] = {};
    if (language.length + 1 + region.length >= sizeof tag)
        return nullptr;
    size_t length = 0;
    for (size_t i = 0; i < language.length; i++)
        tag[length++] = (char)(language.text[i] | 0x20);
    tag[length++] = region.length ? '-' : '\0';
    for (size_t i = 0; i < region.length; i++)
        tag[length++] = (char)(region.text[i] | 0x20);
    return bsearch(tag, cldr_locales, TXB_COUNT(cldr_locales), sizeof *cldr_locales, compare_tags);
}

const txb_plural_rule *txb_find_plural_rule(const char *locale, txb_plural_type type)
{
    txb_slice subtags = txb_slice_of(locale);
    txb_slice language = txb_slice_split(&subtags, "-_@");
    const locale_rules *row = find_locale_rules(language, txb_slice_split(&subtags, "-_@"));
    row = row ? row : find_locale_rules(language, (txb_slice){});
    return row ? &cldr_rules[row->rule_indices[type]] : nullptr;
}

unsigned txb_get_plural_categories(const char *locale)
{
    const txb_plural_rule *rule = txb_find_plural_rule(locale, TXB_PLURAL_CARDINAL);
    return rule ? rule->forms : 0;
}

bool txb_parse_plural_category(txb_slice name, txb_plural_category *category)
{
    for (int i = 0; i < TXB_PLURAL_CATEGORY_COUNT; i++) {
        if (txb_slices_match(name, txb_slice_of(category_names[i]))) {
            *category = (txb_plural_category)i;
            return true;
        }
    }
    return false;
}

const char *txb_get_plural_category_name(txb_plural_category category)
{
    return category_names[category];
}

static bool sample_rule(txb_env *env, uint64_t form_count, txb_plural_rule *rule)
{
    int sample_counts[TXB_MAX_PLURAL_FORM_COUNT] = {};
    for (int number = 0; number <= MAX_SAMPLE; number++) {
        uint64_t form = 0;
        if (!txb_evaluate_plural_expression(rule->expression,
                                            (txb_plural_operands){.n = (uint64_t)number}, &form))
            return TXB_FAIL_CODE(env, TEXBAKE_ERROR_DATA, "invalid-plural-forms",
                                 "the plural expression '%.80s' is malformed, longer than %d "
                                 "bytes or nested more than %d deep",
                                 rule->expression, TXB_MAX_PLURAL_EXPRESSION_LENGTH,
                                 TXB_MAX_PLURAL_EXPRESSION_DEPTH);
        if (form >= form_count)
            return TXB_FAIL_CODE(env, TEXBAKE_ERROR_DATA, "invalid-plural-forms",
                                 "the plural expression selects a form past nplurals=%d for n=%d",
                                 (int)form_count, number);
        rule->integer_forms |= 1U << form;
        rule->open_forms |= (unsigned)(++sample_counts[form] >= MIN_OPEN_FORM_SAMPLE_COUNT) << form;
    }
    rule->forms = (1U << form_count) - 1;
    return true;
}

bool txb_parse_plural_forms(txb_env *env, txb_slice header, txb_plural_rule *rule)
{
    *rule = (txb_plural_rule){};
    double form_count = 0;
    while (header.length) {
        txb_slice value = txb_slice_split(&header, ";");
        txb_slice name = txb_slice_split(&value, "=");
        value = txb_slice_split(&value, "");
        if (txb_slice_is(name, "nplurals") && !txb_slice_to_number(value, &form_count))
            form_count = 0;
        if (txb_slice_is(name, "plural") &&
            !(rule->expression = txb_format(env, "%.*s", (int)value.length, value.text)))
            return false;
    }
    if (!rule->expression || form_count < 1 || form_count > TXB_MAX_PLURAL_FORM_COUNT)
        return TXB_FAIL_CODE(env, TEXBAKE_ERROR_DATA, "invalid-plural-forms",
                             "a plural rule needs 'nplurals=N; plural=EXPRESSION;', with N from 1 "
                             "to %d",
                             TXB_MAX_PLURAL_FORM_COUNT);
    return sample_rule(env, (uint64_t)form_count, rule);
}

/* Returns the form at `index` among those in the mask, or -1. */
static int get_nth_form(unsigned forms, int index)
{
    for (int form = 0; form < TXB_MAX_PLURAL_FORM_COUNT; form++) {
        if (forms >> form & 1 && index-- == 0)
            return form;
    }
    return -1;
}

bool txb_resolve_plural_form(txb_env *env, txb_plural_rule_cache *cache,
                             const texbake_plural_form *plural, const char *locale,
                             txb_resolved_form *resolved)
{
    *resolved = (txb_resolved_form){.form = plural->index, .is_category = true};
    if (plural->kind == TEXBAKE_PLURAL_NONE)
        return true;
    const txb_plural_rule *rule = txb_find_plural_rule(locale, TXB_PLURAL_CARDINAL);
    if (plural->kind == TEXBAKE_PLURAL_GETTEXT && plural->rule && *plural->rule) {
        if (!cache->header || strcmp(cache->header, plural->rule) != 0) {
            cache->header = nullptr;
            if (!txb_parse_plural_forms(env, txb_slice_of(plural->rule), &cache->rule))
                return false;
            cache->header = plural->rule;
        }
        rule = &cache->rule;
        resolved->is_category = false;
    } else if (plural->kind == TEXBAKE_PLURAL_GETTEXT && rule) {
        resolved->form = get_nth_form(rule->integer_forms, plural->index);
    }
    bool is_in_range = resolved->form >= 0 && resolved->form < TXB_MAX_PLURAL_FORM_COUNT;
    resolved->rule = is_in_range ? rule : nullptr;
    return true;
}
