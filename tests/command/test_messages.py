"""Placeholders, plurals and selectors in tables: the checks, labels, shaped atlases and Fluent."""

import csv
import io
import json
import re
import subprocess

from jsonschema import Draft202012Validator
from support import ARABIC, JOB_FAILED, SOURCE, USAGE_ERROR, read_json
from tables import TableTest
from test_run_times import RunTimeTest

# Each source has a placeholder that its translation loses or changes.
CHANGED_PLACEHOLDERS = [
    ("{{n, number}} gems", "Juwelen"),
    ("Hi {{- name}}", "Hallo"),
    ("{0,5} pts", "Punkte"),
    ("%*d pts", "Punkte"),
    ("%.2E m", "Meter"),
    ("%o x", "y"),
    ("%lld x", "%hhd y"),
    ("%c x", "%d y"),
    ("{0:0%} done", "fertig"),
    ("{0:yyyy/MM/dd}", "Datum"),
    ("%.2Lf x", "y"),
    ("%jd x", "y"),
    ("Hello {}", "Hallo"),
    ("%1 hits %2", "%1 trifft"),
    ("{n, plural, one {# gem} other {# gems}}", "Steine"),
    ("Hi { $name }", "Hallo"),
    ("$name wins", "$nmae gewinnt"),
    ("%1 wins", "%2 gewinnt"),
    ("{} wins", "gewinnt"),
    ("%{name} wins", "%{nam} x"),
    ("{$name} wins", "{$nam} x"),
]

UNITY_CSV = """\
Key,Id,Shared Comments,English(en),English(en) Comments,German(de),Arabic(ar)
hi,123,,<b>Hi</b> <color=#ff0000>{0}</color>,,<b>Hallo</b> <color=#ff0000>{0}</color>,x {0}
apples,124,,{0:plural:one apple|{} apples},,{0:plural:ein Apfel|{} Äpfel},y {0}
"""

ARB = {
    "en": {
        "n": "{count, plural, one{item} other{items}}",
        "g": "{sex, select, male{he} female{she} other{they}}",
    },
    "de": {
        "n": "{count, plural, one{Ding} other{Dinge}}",
        "g": "{sex, select, male{er} female{sie} other{es}}",
    },
}

# With whole advances and no kerning, the characters of a shaped atlas keep their code points.
PIXEL_STYLE = {"font": "builtin:pixel", "size": 8, "features": "-kern,-liga"}


def format_csv(header, rows):
    """The keys are k0, k1 and so on."""
    text = io.StringIO()
    csv.writer(text).writerows([["key", *header], *([f"k{i}", *r] for i, r in enumerate(rows))])
    return text.getvalue()


def format_po(language, rule, entries):
    header = f"Language: {language}\\nContent-Type: text/plain; charset=UTF-8\\n"
    return f'msgid ""\nmsgstr "{header}Plural-Forms: {rule}\\n"\n' + "\n".join(entries)


def format_plural_entry(singular, plural, *forms):
    translations = "".join(f'msgstr[{i}] "{form}"\n' for i, form in enumerate(forms))
    return f'#, c-format\nmsgid "{singular}"\nmsgid_plural "{plural}"\n{translations}'


def get_keys(findings):
    return [finding.split("'")[1] for finding in findings]


class Checks(TableTest):
    def assert_msgfmt_agrees(self, catalog, expected_keys):
        self.assertEqual(get_keys(self.check(self.table("t.po", catalog))), expected_keys)
        command = ["msgfmt", "--check", "-o", "t.mo", "t.po"]
        result = subprocess.run(command, cwd=self.directory, capture_output=True, text=True)
        failed_lines = set(re.findall(r"t\.po:(\d+): .*(?:format|specification)", result.stderr))
        self.assertEqual(len(failed_lines), len(expected_keys), result.stderr)

    def test_open_plural_form_must_print_its_count(self):
        entry = format_plural_entry("%s has one", "%s has %d", "%s eins", "%s zwei", "%s viele")
        catalog = format_po("ar", "nplurals=3; plural=n==1?0:n==2?1:2;", [entry])
        self.assert_msgfmt_agrees(catalog, ["%s has one[2]"])

    def test_printf_types_are_compared_as_msgfmt_does(self):
        pairs = [("%ld of %c", "%d von %d"), ("Take %d%s now", "Nimm %d%s"), ("Level 1%sx y", "L")]
        pairs += [("%i %lf", "%d %g"), ("%x %s", "%u %s"), ("%u a", "%d"), ("%*d a", "%d")]
        entries = [f'#, c-format\nmsgid "{a}"\nmsgstr "{b}"\n' for a, b in pairs]
        catalog = format_po("de", "nplurals=2; plural=(n != 1);", entries)
        self.assert_msgfmt_agrees(catalog, ["%ld of %c", "Level 1%sx y", "%u a", "%*d a"])

    def test_each_lost_or_changed_placeholder_is_a_finding(self):
        rows = [*CHANGED_PLACEHOLDERS, ("{Name}|plural(one=a)", "{Name}")]
        self.table("t.csv", format_csv(["en", "de"], rows))
        self.run_command(strings="t.csv", check=True, report="r.json")
        errors = [
            item for item in read_json(self.directory / "r.json")["diagnostics"] if "key" in item
        ]
        expected = {f"k{i}": "placeholder-mismatch" for i in range(len(CHANGED_PLACEHOLDERS))}
        expected[f"k{len(expected)}"] = "invalid-message"
        self.assertEqual({error["key"]: error["code"] for error in errors}, expected)

    def test_correct_unity_and_arb_translations_pass(self):
        self.assertEqual(self.check(self.table("unity.csv", UNITY_CSV), markup_syntax="tmp"), [])
        tables = [self.table(f"app_{tag}.arb", json.dumps(ARB[tag])) for tag in ARB]
        self.assertEqual(self.check(*tables), [])

    def test_each_variant_is_checked_against_its_box(self):
        message = "{n, plural, one {#} few {# much too long} many {#} other {日}}"
        table = self.table("t.csv", format_csv(["pl"], [[message]]))
        for job in {}, {"atlas": True}, {"atlas": True, "check": False, "output": "ui.png"}:
            findings = self.check(table, width=100, max_lines=1, **job)
            self.assertEqual(get_keys(findings), ["k0[few]", "k0[other]"])

    def test_locale_needs_only_its_own_categories(self):
        both = "{n, plural, one {# a} other {# b}}"
        row = [both, "{n, plural, other {# b}}", "{n, plural, =1 {a} other {# b}}", both]
        table = self.table("t.csv", format_csv(["en", "id", "de", "pl"], [row]))
        self.assertEqual(self.check(table), [])
        (finding,) = self.check(table, untranslated="error")
        self.assertRegex(finding, r"\(pl\): .* few many$")

    def test_turkish_percentage_is_a_placeholder_only_if_the_source_has_one(self):
        rows = [("5% off", "%5 indirim"), ("{n}% off", "%{n} indirim"), ("%1 won", "%1 kazandı")]
        self.assertEqual(self.check(self.table("t.csv", format_csv(["en", "tr"], rows))), [])

    def test_placeholder_syntax_replaces_detection(self):
        table = self.table("t.csv", format_csv(["en", "de"], [("$a", "b"), ("1%sx", "b")]))
        for syntax, keys in ("none", []), ("printf", ["k1"]), ("auto,printf", ["k0", "k1"]):
            self.assertEqual(get_keys(self.check(table, placeholder_syntax=syntax)), keys)
        self.assert_fails(
            USAGE_ERROR, "fluent", strings=table, check=True, placeholder_syntax="java"
        )

    def test_malformed_plural_rule_is_a_finding(self):
        catalog = format_po("de", "nplurals=1; plural=n;", [format_plural_entry("a", "b", "c")])
        (finding,) = self.check(self.table("de.po", catalog))
        self.assertIn("nplurals=1", finding)


class Labels(TableTest):
    def test_label_with_placeholder_is_an_error(self):
        table = self.table("t.csv", format_csv(["en"], [["Play"], ["%d coins"]]))
        for job in {}, {"sheet": True}, {"check": True}:
            (finding,) = self.check(table, output="labels", **{"check": False, **job})
            self.assertRegex(finding, r"'k1' \(en\): .* %d")
            self.assertIn("--label-placeholders skip", self.summary)
            self.assertFalse((self.directory / "labels").exists())
        self.assertEqual(list(self.labels(table, label_placeholders="skip")["en"]), ["k0"])
        self.assertIn("'k1' (en)", self.notes)
        self.assertEqual(list(self.labels(table, placeholder_syntax="none")["en"]), ["k0", "k1"])

    def test_each_variant_is_a_label(self):
        labels = self.labels(self.table("app_de.arb", json.dumps(ARB["de"])))["de"]
        texts = {"n[one]": "Ding", "n[other]": "Dinge"}
        texts |= {"g[male]": "er", "g[female]": "sie", "g[other]": "es"}
        expected = self.labels(self.table("de.json", json.dumps(texts)), output="plain")["de"]
        self.assertEqual(list(labels), list(texts))
        for key, label in labels.items():
            pixels = self.get_pixels(expected[key], "plain")
            self.assertEqual(self.get_pixels(label).tolist(), pixels.tolist())


class Atlases(RunTimeTest):
    def draw(self, tables, cases, **options):
        """Returns the text that the run times give for each (locale, key, values)."""
        for name, contents in tables.items():
            self.write(name, contents)
        atlas = self.bake(strings=list(tables), format="json,fnt", **PIXEL_STYLE, **options)
        schema = read_json(SOURCE / "docs/atlas.schema.json")
        Draft202012Validator(schema).validate(read_json(self.directory / "ui.json"))
        self.version = atlas.version
        return [text for text, *_ in self.run_helpers(cases)[1]]

    def test_every_syntax_stays_fillable(self):
        texts = [source for source, _ in CHANGED_PLACEHOLDERS]
        values = {name: "@" for name in ["0", "1", "2", "n", "name"]}
        cases = [["en", f"k{i}", values] for i in range(len(texts))]
        drawn = self.draw({"t.csv": format_csv(["en"], zip(texts))}, cases)
        expected = "@ gems|Hi @|@ pts|@ pts|@ m|@ x|@ x|@ x|@ done|@|@ x|@ x|Hello @|@ hits @"
        expected += "|@ gems|Hi @|@ wins|@ wins|@ wins|@ wins|@ wins"
        self.assertEqual(drawn, expected.split("|"))

    def test_version_rises_only_for_variants(self):
        self.assertEqual(self.draw({"en.txt": "%d"}, [["en", "1", {"1": 2}]]), ["2"])
        self.assertEqual(self.version, 1)
        tables = {f"app_{tag}.arb": json.dumps(ARB[tag]) for tag in ARB}
        cases = [["de", "n", {"count": 1}], ["en", "n", {"count": 2}], ["de", "g", {"sex": "male"}]]
        self.assertEqual(self.draw(tables, cases), ["Ding", "items", "er"])
        self.assertEqual(self.version, 2)

    def test_unity_plural_is_baked(self):
        cases = [["de", "apples", {"0": 1}], ["en", "apples", {"0": 3}], ["ar", "apples", {"0": 3}]]
        drawn = self.draw({"unity.csv": UNITY_CSV}, cases, markup_syntax="tmp")
        self.assertEqual(drawn, ["ein Apfel", "3 apples", "y 3"])

    def test_po_forms_follow_the_files_own_rule(self):
        entry = format_plural_entry("gem", "gems", "a", "b", "c")
        tables = {"de.po": format_po("de", "nplurals=3; plural=n%3;", [entry])}
        drawn = self.draw(tables, [["de", "gem", {"count": n}] for n in (3, 4, 5)])
        self.assertEqual(drawn, ["a", "b", "c"])
        flat = read_json(self.directory / "ui.strings.de.json")
        self.assertEqual(flat, {"gem[0]": "a", "gem[1]": "b", "gem[2]": "c"})

    def test_plural_keys_follow_cldr(self):
        texts = {"a_one": "one", "a_other": "more", "b_ordinal_two": "nd", "b_ordinal_other": "th"}
        cases = [["en", key, {"count": n}] for key in ("a", "b_ordinal") for n in (1, 22)]
        drawn = self.draw({"en.json": json.dumps(texts)}, cases)
        self.assertEqual(drawn, ["one", "more", "th", "nd"])

    def test_untranslated_message_keeps_the_rules_of_its_source(self):
        table = format_csv(["en", "ru"], [["{0:plural:gem|gems}", ""], ["a", "b"]])
        drawn = self.draw({"t.csv": table}, [["ru", "k0", {"0": n}] for n in (1, 21)])
        self.assertEqual(drawn, ["gem", "gems"])

    def test_variant_key_must_not_be_taken(self):
        self.write("en.json", json.dumps({"a": ARB["en"]["n"], "a[one]": "x"}))
        self.assert_atlas_fails(JOB_FAILED, "'a[one]'", strings="en.json")

    def test_arabic_variants_are_shaped_as_whole_sentences(self):
        texts = ["{g, select, f {لعبت} other {لعب}}ها", "لعبتها", "لعبها"]
        self.bake_strings("ar", texts, locale_font=f"ar={ARABIC}")
        flat = read_json(self.directory / "ui.strings.ar.json")
        self.assertEqual([flat["k0[f]"], flat["k0[other]"]], [flat["k1"], flat["k2"]])


class Fluent(TableTest):
    BRAND = "-brand = { $case ->\n   *[nom] Spil\n    [gen] Spils\n}\n    .gender = neuter\n"

    def test_patterns_attributes_and_references(self):
        self.table("da/brand.ftl", self.BRAND)
        main = [
            "## A comment",
            'title={ -brand(case: "gen") } menu ',
            "    .tip =",
            "        Two",
            "",
            "          lines: { title }",
            "only =",
            '  .label = {"{"}50%d{" "}',
            "new = { -brand.gender ->",
            "        [neuter] Nyt",
            "       *[other] Ny",
            "} { $n ->",
            "[one] { -brand }",
            "*[other] a",
            "    b",
            "}",
        ]
        self.table("da/main.ftl", "\r\n".join(main))
        texts = {"title": "Spils menu", "title.tip": "Two\n\n  lines: Spils menu"}
        texts |= {"only.label": "{50%d ", "new[one]": "Nyt Spil", "new[other]": "Nyt a\nb"}
        self.assertEqual(self.texts("da"), {"da": texts})
        self.assertEqual(self.texts("da", key_prefix="file")["da"]["main:title"], "Spils menu")

    def test_translation_is_compared_after_inlining(self):
        self.table("en/a.ftl", "name = { $user }\nhi = Hi { name }\n")
        self.table("da/a.ftl", "name = { $user }\nhi = Hej\n")
        (finding,) = self.check("en", "da")
        self.assertRegex(finding, r"da/a.ftl:2: 'hi' \(da\): .*\$user")

    def test_errors_name_the_line(self):
        doubling = "".join(f"m{i} = {{ m{i - 1} }}{{ m{i - 1} }}\n" for i in range(1, 40))
        for text, *causes in [
            ("a = x\nb\n", "da.ftl:2", "name = value"),
            ("a = x\n\tb\n", "da.ftl:2", "spaces"),
            ("# c\n  x\n", "da.ftl:2", "no message"),
            ("a = x\nb =\n", "da.ftl:2", "no value"),
            ("a = x\nb = { $n\n", "da.ftl:2", "expected '}'"),
            ("a = x\nb = { -c }\n", "da.ftl:2", "'-c'"),
            ("a = { a }\n", "da.ftl:1", "nested more than"),
            ("m0 = x\n" + doubling, "bytes"),
        ]:
            self.assert_table_fails("da.ftl", text, *causes)
