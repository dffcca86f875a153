/* The message syntaxes, and the comparison of a translation with its source. */
#include <string.h>

#include "base/math.h"
#include "catalog/message_compare.h"
#include "catalog/message_references.h"
#include "fixture.h"

/* Returns each variant as "[KEYS]text", joined by "|", with <name> for each placeholder. Returns
 * the error's message on failure. */
static const char *describe_message(txb_env *env, const char *syntax_list, const char *locale,
                                    const char *text)
{
    txb_message_options options = {.locale = locale};
    assert_true(txb_parse_syntax_list(env, txb_slice_of(syntax_list), &options.syntax));
    txb_variant_set set;
    if (!txb_expand_message(env, txb_slice_of(text), options, &set))
        return env->message;
    txb_string description = {};
    for (const txb_variant *variant = set.variants.items;
         variant < set.variants.items + set.variants.count; variant++) {
        assert_true(txb_append_text(
            env, &description,
            txb_format_variant_key(env, description.count ? "|" : "", &set, variant)));
        size_t offset = 0;
        for (size_t i = 0; i < variant->placeholders.count; i++) {
            const txb_placeholder *placeholder = &variant->placeholders.items[i];
            assert_true(txb_append_format(
                env, &description, "%.*s<%.*s>", (int)(placeholder->start - offset),
                variant->text.text + offset, TXB_SLICE_ARGS(placeholder->argument.name)));
            offset = placeholder->end;
        }
        assert_true(txb_append_text(env, &description, variant->text.text + offset));
    }
    return description.items;
}

static void test_parse_reads_each_syntax(void **state)
{
    (void)state;
    static const struct {
        const char *syntax, *locale, *text, *expected;
    } cases[] = {
        {"auto", "en", "%s %2$-5.1f %(a)s %@ %hhd %jd %.2E %o %'d %%",
         "<1> <2> <a> <2> <3> <4> <5> <6> <7> %"},
        {"auto", "en", "%*.*f %3$*1$d %<PRId64>", "<1><2><3> <1><3> <4>"},
        {"printf", "en", "Level 1%sx % d {a}", "Level 1<1>x <2> {a}"},
        {"auto", "en", "%1's %L2 %n", "<1>'s <2> <n>"},
        {"auto,qt", "en", "%1x%12", "<1>x<12>"},
        {"auto", "en", "$a$b $NAME$ %{c} ${d}", "<a><b> <NAME> <c> $<d>"},
        {"dollar", "en", "${a}b $1 $$", "<a>b <1> $"},
        {"auto", "tr", "%5 %{n} %d", "%5 %<n> <1>"},
        {"auto,no-percent", "en", "%d %1 {a}", "%d %1 <a>"},
        {"none", "en", "%d%% {a}", "%d%% {a}"},
        {"auto", "en", "{} {:.1f} {0,-5:N2} {a.b!r} {0:yyyy MM} {名前}",
         "<0> <1> <0> <a.b> <0> <名前>"},
        {"braces", "en", "{{{a}}} {{b}}", "{<a>} {b}"},
        {"auto", "en", "{{a, number(x: 1)}} {{- b}} $t(ns:c, {\"n\": 1})", "<a> <b> <c>"},
        {"auto", "en", "{n, number, ::currency/EUR} l'{a} '{b}'", "<n> l'<a> '<b>'"},
        {"icu", "en", "'{a}' it''s { b } '{'''", "{a} it's <b> {'"},
        {"auto", "en", "It''s {n, plural, few {x} =1 {a} other {[color=#f00]<#0f0>#}} #",
         "[=1]It's a #|[other]It's [color=#f00]<#0f0><n> #"},
        {"auto", "en", "{n, plural, one {is} other {are}} {n, plural, =1 {1} other {%d}}",
         "[=1]is 1|[one]is <1>|[other]are <1>"},
        {"auto", "en", "{g, select, f {{n, plural, one {a} other {b}}} other {c}}",
         "[f,one]a|[f,other]b|[other,other]c"},
        {"auto", "ja", "{n, plural, one {a} other {b}}", "[other]b"},
        {"auto", "en", "{0:gem|{} gems} {1:list:{}|, }", "[one]gem <1>|[other]<0> gems <1>"},
        {"auto", "fr", "{0:p:a|b}", "[one]a|[other]b"},
        {"auto", "ru", "{0:plural(ru):a|b|c|d}", "[one]a|[few]b|[many]c|[other]d"},
        {"auto", "ja", "{0:plural:a|b}", "[other]a"},
        {"unity", "en", "\\{ {0:choose(x):a\\|b|c} {1}", "[x]{ a|b <1>|[other]{ c <1>"},
        {"auto", "en", "{n}|ordinal(one=\"a, {x}\" , other = b )", "[one]a, <x>|[other]b"},
        {"auto", "ko", "{a}|hpp(x,y)", "[vowel]<a>y|[other]<a>x"},
        {"unreal", "en", "`{a`} {Player Name}|x", "{a} <Player Name>|x"},
        {"auto", "en", "{$a} { $b-c } { NUMBER($d) }", "<a> <b-c> <d>"},
        {"fluent", "en", "%d {\"{\\u0041\\\"\"} { -1.5 } {{ $a }}", "%d {A\" -1.5 <a>"},
        {"fluent", "en", "{ $g ->\n [m]\n   a\n\n     b \n *[f] c{\" \"} \n}",
         "[m]a\n\n  b|[other]c "},
        {"fluent", "en", "{ NUMBER($n, type: \"ordinal\") ->\n[two] a\n*[other] b\n}",
         "[two]a|[other]b"},
        {"fluent", "en", "{$n->\n[other] a\n*[0] b\n}", "[=0]b|[=other]a|[other]b"},
    };
    txb_env env = {};
    for (size_t i = 0; i < TXB_COUNT(cases); i++)
        assert_string_equal(describe_message(&env, cases[i].syntax, cases[i].locale, cases[i].text),
                            cases[i].expected);
    txb_env_deinit(&env);
}

static void test_auto_syntax_leaves_prose_alone(void **state)
{
    (void)state;
    const char *const texts[] = {"50% off, 100%ig, 10%EXP, 50 %-Anteil, 5%A",
                                 "%APPDATA% a%20b 100%natural",
                                 "$5, US$, A$AP",
                                 "{ a } {...} {♥} {a: 1} {red, green} {w=0.5} }{",
                                 "it''s #1 | `a` \\n",
                                 "{ $5 }"};
    txb_env env = {};
    for (size_t i = 0; i < TXB_COUNT(texts); i++)
        assert_string_equal(describe_message(&env, "auto", "en", texts[i]), texts[i]);
    txb_env_deinit(&env);
}

static void assert_contains(const char *text, const char *expected)
{
    if (!strstr(text, expected))
        fail_msg("expected '%s' in '%s'", expected, text);
}

static void test_parse_rejects_malformed_message(void **state)
{
    (void)state;
    static const struct {
        const char *syntax, *locale, *text, *cause;
    } cases[] = {
        {"auto", "en", "{n, plural, one {a}}", "0 default"},
        {"auto", "en", "{n, plural, eins {a} other {b}}", "'eins' is not"},
        {"auto", "en", "{n, plural, =x {a} other {b}}", "not a decimal number"},
        {"auto", "en", "{n, plural, one {a} other {b}", "expected '}'"},
        {"auto", "en", "{n, plural, one {a other {b c}}", "starts no placeholder"},
        {"auto", "en", "{n, plurel, other {b}}", "'plurel' is not an argument type"},
        {"auto", "en", "{0,choice,0#a|1#b}", "'choice' is not supported"},
        {"auto", "und", "{n, plural, other {b}}", "no plural rules for the locale 'und'"},
        {"auto", "ru", "{0:plural:a|b}", "has 2 forms, and ru has 3"},
        {"auto", "en", "{0:cond:>5?a|b}", "'cond' is not supported"},
        {"auto", "en", "{n}|plural(one=a)", "0 default"},
        {"fluent", "en", "a } b", "closes no placeable"},
        {"fluent", "en", "{ -brand }", "refers to '-brand'"},
        {"fluent", "en", "{\"\\uD800\"}", "for a character"},
        {"fluent", "en", "{ $n ->\n*[a] x\n*[b] y\n}", "2 default"},
    };
    txb_env env = {};
    for (size_t i = 0; i < TXB_COUNT(cases); i++) {
        assert_contains(describe_message(&env, cases[i].syntax, cases[i].locale, cases[i].text),
                        cases[i].cause);
        assert_string_equal(env.code, "invalid-message");
    }
    txb_env_deinit(&env);
}

/* Returns `count` times "{n0" and `prefix`, and then `count` times `suffix`. With `is_numbered`,
 * the names are n0, n1 and so on. */
static const char *repeat_text(txb_env *env, bool is_numbered, const char *prefix,
                               const char *suffix, int count)
{
    txb_string text = {};
    for (int i = 0; i < count; i++)
        assert_true(txb_append_format(env, &text, "{n%d%s", is_numbered ? i : 0, prefix));
    for (int i = 0; i < count; i++)
        assert_true(txb_append_text(env, &text, suffix));
    return text.items;
}

static void test_limits_on_depth_selectors_and_variants(void **state)
{
    (void)state;
    txb_env env = {};
    const struct {
        bool has_distinct_arguments;
        const char *opening, *closing;
        int max_count;
        const char *cause;
    } cases[] = {
        {false, ", select, other {", "}}", TEXBAKE_MAX_MESSAGE_DEPTH, "nested more than 16 deep"},
        {true, ", select, other {}}", "", TEXBAKE_MAX_MESSAGE_SELECTORS, "more than 8 different"},
        {true, ", select, a {} b {} c {} other {}}", "", 4, "more than 256 variants"}};
    for (size_t i = 0; i < TXB_COUNT(cases); i++) {
        for (int excess = 0; excess <= 1; excess++) {
            const char *text = repeat_text(&env, cases[i].has_distinct_arguments, cases[i].opening,
                                           cases[i].closing, cases[i].max_count + excess);
            assert_contains(describe_message(&env, "auto", "en", text),
                            excess ? cases[i].cause : "other]");
        }
    }
    txb_env_deinit(&env);
}

static const char *resolve_reference(const void *user, txb_slice key)
{
    (void)user;
    static const char *const entries[][2] = {
        {"-brand", "{ $case ->\n *[nom] Gra\n [gen] Gry\n}"},
        {"-brand.gender", "f"},
        {"greeting", "Hi {\"{\"}{ $name }"},
        {"loop", "{ loop }"},
        {"ten", "{one}{one}{one}{one}{one}{one}{one}{one}{one}{one}"},
        {"one", "x"}};
    for (size_t i = 0; i < TXB_COUNT(entries); i++) {
        if (txb_slices_match(key, txb_slice_of(entries[i][0])))
            return entries[i][1];
    }
    return nullptr;
}

static void test_fluent_references_are_inlined(void **state)
{
    (void)state;
    const char *const cases[][2] = {
        {"{ -brand } { -brand(case: \"gen\") }", "Gra Gry"},
        {"{ -brand.gender ->\n [f] she\n *[m] he\n}", "she"},
        {"{ $n ->\n [one] { greeting }{\" \"}\n *[other] a\n b\n}", "[one]Hi {<name> |[other]a\nb"},
        {"{ loop }", "nested more than 16 deep"},
        {"{ten}{ten}{ten}{ten}{ten}{ten}{ten}{ten}{ten}{ten}", "more than 100 references"}};
    txb_env env = {};
    for (size_t i = 0; i < TXB_COUNT(cases); i++) {
        const char *text =
            txb_inline_fluent_references(&env, cases[i][0], resolve_reference, nullptr);
        if (text)
            assert_string_equal(describe_message(&env, "fluent", "en", text), cases[i][1]);
        else
            assert_contains(env.message, cases[i][1]);
    }
    txb_env_deinit(&env);
}

static void test_compare_checks_each_variant(void **state)
{
    (void)state;
    const char *gems = "{n, plural, =0 {No gems} one {A gem in {box}} other {# gems in {box}}}";
    const char *gift = "{g, select, f {{her}} other {{his}}}";
    const struct {
        const char *source, *locale, *translation, *mismatch;
    } cases[] = {
        {gems, "de", "{n, plural, =0 {a} one {{box}} other {# {box}}}", nullptr},
        {gems, "de", "{n, plural, one {# {box}} other {{n} {box}}}", nullptr},
        {gems, "ja", "{n} {box}", nullptr},
        {gems, "ar", "{n, plural, two {{box}} few {# {box}} other {# {box}}}", nullptr},
        {gems, "ar", "{n, plural, few {{box}} other {# {box}}}",
         "variant [few] lacks placeholders that its source has: {n}"},
        {gems, "ru", "{n, plural, one {{box}} other {# {box}}}", "variant [one] lacks"},
        {gems, "de", "{n, plural, one {a} other {# {box}}}", "has: {box}"},
        {gems, "de", "{box}", "it lacks"},
        {"{n, plural, one {gem} other {gems}}", "de", "{n} Steine", nullptr},
        {"{n, plural, one {gem} other {gems}}", "ja", "石", nullptr},
        {"{n}", "de", "{n, plural, one {ein} other {#}}", nullptr},
        {"{n}", "de", "{anzahl, plural, one {{n}} other {{n}}}",
         "selects on the argument 'anzahl'"},
        {"{a}", "ko", "{a}|hpp(x,y)", nullptr},
        {gift, "de", gift, nullptr},
        {gift, "de", "{g, select, f {{his}} other {{his}}}", "variant [f] lacks"},
        {"{} %lf %i %x", "de", "{0} %g %d %u", nullptr},
        {"%ld", "de", "%d", "%d where its source has %ld"},
        {"%*d", "de", "%d", "lacks"},
    };
    txb_env env = {};
    for (size_t i = 0; i < TXB_COUNT(cases); i++) {
        txb_variant_set source;
        txb_variant_set translation;
        assert_true(txb_expand_message(&env, txb_slice_of(cases[i].source),
                                       (txb_message_options){.locale = "en"}, &source));
        assert_true(txb_expand_message(&env, txb_slice_of(cases[i].translation),
                                       (txb_message_options){.locale = cases[i].locale},
                                       &translation));
        bool is_match = txb_compare_messages(&env, &source, &translation, false);
        assert_contains(is_match ? "no mismatch" : env.message,
                        cases[i].mismatch ? cases[i].mismatch : "no mismatch");
    }
    txb_env_deinit(&env);
}

int main(void)
{
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(test_parse_reads_each_syntax),
        cmocka_unit_test(test_auto_syntax_leaves_prose_alone),
        cmocka_unit_test(test_parse_rejects_malformed_message),
        cmocka_unit_test(test_limits_on_depth_selectors_and_variants),
        cmocka_unit_test(test_fluent_references_are_inlined),
        cmocka_unit_test(test_compare_checks_each_variant),
    };
    return cmocka_run_group_tests(tests, nullptr, nullptr);
}
