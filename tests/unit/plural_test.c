/* CLDR's and gettext's plural rules. */
#include <stdio.h>
#include <stdlib.h>

#include "base/math.h"
#include "base/plural_expression.h"
#include "catalog/plural.h"
#include "fixture.h"

constexpr int MAX_LINE_LENGTH = 4096;

static uint64_t select_form(const char *expression, const char *number)
{
    txb_plural_operands operands;
    uint64_t form = 0;
    assert_true(txb_parse_plural_operands(number, &operands));
    assert_true(txb_evaluate_plural_expression(expression, operands, &form));
    return form;
}

/* `line` is as intl_plural_rules.mjs prints it. */
static void assert_locale_matches(char *line, char *const *numbers, size_t number_count)
{
    const char *locale = strtok(line, " ");
    txb_plural_type type = (txb_plural_type)strtol(strtok(nullptr, " "), nullptr, 10);
    unsigned long categories = strtoul(strtok(nullptr, " "), nullptr, 10);
    const char *forms = strtok(nullptr, "\n");
    assert_int_equal(strlen(forms), number_count);
    const txb_plural_rule *rule = txb_find_plural_rule(locale, type);
    /* Intl gives a language without rules the one category "other". */
    if ((rule ? rule->forms : 1U << TXB_PLURAL_OTHER) != categories)
        fail_msg("%s, type %d: expected the categories 0x%lX", locale, type, categories);
    for (size_t i = 0; rule && i < number_count; i++) {
        if (select_form(rule->expression, numbers[i]) != (uint64_t)(forms[i] - '0'))
            fail_msg("%s, type %d: expected form %c for %s", locale, type, forms[i], numbers[i]);
    }
}

static void test_cldr_rules_match_intl_plural_rules(void **state)
{
#ifdef _WIN32
    skip(); /* Wine cannot start the Node.js of the host */
#endif
    (void)state;
    /* NOLINTNEXTLINE(cert-env33-c,bugprone-command-processor): the command is a constant */
    FILE *node = popen("node '" TXB_SOURCE_DIR "/tests/support/intl_plural_rules.mjs'", "r");
    char header[MAX_LINE_LENGTH];
    if (!node) {
        fail_msg("cannot start node");
        return;
    }
    assert_non_null(fgets(header, sizeof header, node));
    char *numbers[MAX_LINE_LENGTH];
    size_t number_count = 0;
    for (char *number = strtok(header, " \n"); number; number = strtok(nullptr, " \n"))
        numbers[number_count++] = number;
    size_t line_count = 0;
    for (char line[MAX_LINE_LENGTH]; fgets(line, sizeof line, node); line_count++)
        assert_locale_matches(line, numbers, number_count);
    assert_int_equal(pclose(node), 0);
    assert_true(line_count > 400);
}

static void test_locale_lookup_ignores_case_and_unknown_subtags(void **state)
{
    (void)state;
    assert_int_equal(txb_get_plural_categories("id"), 1U << TXB_PLURAL_OTHER);
    assert_int_equal(txb_get_plural_categories("AR_eg"), 0x3F);
    assert_int_equal(txb_get_plural_categories("iw"), txb_get_plural_categories("he"));
    assert_int_equal(txb_get_plural_categories("en-x-pirate"), txb_get_plural_categories("en"));
    const char *const unknown[] = {nullptr, "", "und", "tlh", "muchtoolong"};
    for (size_t i = 0; i < TXB_COUNT(unknown); i++)
        assert_int_equal(txb_get_plural_categories(unknown[i]), 0);
}

static void test_plural_forms_header_gives_form_masks(void **state)
{
    (void)state;
    txb_env env = {};
    txb_plural_rule rule;
    const char *header = "nplurals=4; plural=(n==1 ? 0 : n%10>=2 && n%10<=4 ? 1 : 2);";
    assert_true(txb_parse_plural_forms(&env, txb_slice_of(header), &rule));
    assert_true(rule.forms == 0xF && rule.integer_forms == 0x7 && rule.open_forms == 0x6);
    assert_int_equal(select_form(rule.expression, "22"), 1);
    assert_int_equal(select_form(rule.expression, "123456789012345678901234567892"), 1);
    txb_env_deinit(&env);
}

static void test_plural_forms_rejects_malformed_header(void **state)
{
    (void)state;
    char nested[512] = "nplurals=2; plural=";
    memset(nested + strlen(nested), '!', TXB_MAX_PLURAL_EXPRESSION_DEPTH);
    nested[strlen(nested)] = 'n';
    const char *const headers[] = {"",
                                   "nplurals=INTEGER; plural=EXPRESSION;",
                                   "nplurals=2;",
                                   "nplurals=17; plural=0;",
                                   "nplurals=2; plural=n;",
                                   "nplurals=2; plural=(n>1;",
                                   "nplurals=2; plural=n>1?1;",
                                   "nplurals=2; plural=n=1;",
                                   nested};
    txb_env env = {};
    for (size_t i = 0; i < TXB_COUNT(headers); i++) {
        txb_plural_rule rule;
        assert_false(txb_parse_plural_forms(&env, txb_slice_of(headers[i]), &rule));
        assert_string_equal(env.code, "invalid-plural-forms");
    }
    txb_env_deinit(&env);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_cldr_rules_match_intl_plural_rules),
        cmocka_unit_test(test_locale_lookup_ignores_case_and_unknown_subtags),
        cmocka_unit_test(test_plural_forms_header_gives_form_masks),
        cmocka_unit_test(test_plural_forms_rejects_malformed_header),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
