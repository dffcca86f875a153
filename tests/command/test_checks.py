"""What the checks of a table find, and what they say settles it."""

import json

from support import ARABIC, CJK, JOB_FAILED, read_json
from tables import TableTest

JOBS = {"check": True}, {"output": "out"}, {"atlas": True, "output": "ui.png"}


class Fitting(TableTest):
    def test_a_split_word_is_a_finding(self):
        table = self.table("t.csv", "key,de\nk,Die Einstellungen hier\n")
        for job in JOBS:
            (finding,) = self.check(table, **{"check": False, **job}, size=24, width=140)
            self.assertRegex(finding, "'Einstellungen' .*soft hyphen.*widen.*--overflow shrink")
        (finding,) = self.check(table, size=24, width=100, overflow="shrink", min_size=16)
        self.assertRegex(finding, "'Einstellungen' .*size 16.*--min-size")

    def test_split_word_error_omits_markup_and_names_keep_all(self):
        options = {"font": CJK, "markup": True, "size": 24, "width": 100}
        table = self.table("ja.txt", "あ、[ruby=まおう]魔王[/ruby]が[b]現れた[/b]")
        (finding,) = self.check(table, word_break="keep-all", **options)
        self.assertRegex(finding, "'魔王が現れた' .*remove --word-break keep-all.*200B")
        self.assertEqual(self.check(table, **options), [])
        table = self.table("ja.txt", "魔王が\u200b現れた")
        self.assertEqual(self.check(table, word_break="keep-all", **options), [])
        table = self.table("de.txt", "Ein[b]stellungen[/b]")
        (finding,) = self.check(table, word_break="keep-all", **options)
        self.assertRegex(finding, "'Einstellungen' .*split; give it a soft hyphen")

    def test_vertical_overflow_errors_describe_columns(self):
        options = {"writing_mode": "vertical-rl", "size": 24, "height": 100}
        (finding,) = self.check(self.table("de.txt", "Einstellungen"), **options)
        self.assertRegex(finding, "height 100 .*lengthen the box")
        (finding,) = self.check(self.table("de.txt", "Neues Spiel"), max_lines=1, **options)
        self.assertIn("2 columns", finding)

    def test_what_settles_a_split_word(self):
        box = {"size": 24, "width": 140, "height": 70}
        self.assertEqual(self.check(self.table("de.txt", "Einstel\u00adlungen"), **box), [])
        for overflow in "shrink", "ellipsis":
            table = self.table("de.txt", "Einstellungen")
            self.assertEqual(self.check(table, overflow=overflow, **box), [])

    def test_a_single_texture_splits_words_only_without_a_box(self):
        style = {"size": 24, "width": 140}
        self.assertTrue(self.lay_out("Einstellungen", **style).split_word)
        self.assertFalse(self.lay_out("Ein Test mit zwei Zeilen", **style).split_word)
        for box in {"height": 70}, {"max_lines": 2}, {"overflow": "shrink", "min_size": 23}:
            self.assert_fails(
                JOB_FAILED, "'Einstellungen'", "Einstellungen", output="a.png", **style, **box
            )

    def test_shrinking_stops_at_half_the_size(self):
        text = "Far too many words for so small a box"
        box = {"size": 24, "width": 60, "max_lines": 1, "overflow": "shrink"}
        self.assert_fails(JOB_FAILED, ["at size 12 ", "--min-size"], text, output="a.png", **box)
        self.assertLess(self.lay_out(text, min_size=1, **box).size, 4)

    def test_a_line_that_is_taller_than_the_box(self):
        table = self.table("ar.txt", "العب")
        box = {"font": ARABIC, "size": 24, "height": 44}
        (finding,) = self.check(table, **box)
        self.assertIn("--line-height 44px", finding)
        self.assertNotIn("ellipsis", finding)
        self.assertEqual(self.check(table, line_height="44px", **box), [])

    def test_a_row_has_its_own_most_lines(self):
        table = self.table("t.csv", "key,en,Max lines\na,one two,1\nb,one two,2\nc,one two,\n")
        for job in JOBS:
            (finding,) = self.check(table, **{"check": False, **job}, width=40)
            self.assertRegex(finding, "'a' .* max-lines 1")

    def test_only_strings_with_placeholders_mention_their_width(self):
        table = self.table("en.txt", "Coins: %d\nCoins and gems\n")
        findings = self.check(table, atlas=True, width=60, max_lines=1)
        self.assertEqual(["--placeholder-width" in finding for finding in findings], [True, False])

    def test_the_summary_names_only_what_helps(self):
        self.check(self.table("en.txt", "one two"), width=40, max_lines=1)
        self.assertEqual(self.summary, "texbake: 1 problem in the strings")
        self.check(self.table("en.txt", "日"))
        self.assertRegex(self.summary, "strings; --locale-font or --missing [a-z ]*$")


class Placeholders(TableTest):
    def keys(self, *tables):
        return [finding.split("'")[1] for finding in self.check(*tables)]

    def test_a_translation_must_have_those_of_its_source(self):
        table = self.table("t.csv", "key,en,de\nk,%d coins {n},%s Münzen {m}\n")
        for job in JOBS:
            (finding,) = self.check(table, **{"check": False, **job}, locale="de")
            self.assertRegex(finding, r"t.csv:2: 'k' \(de\): .* %s {m} .* %d {n}$")

    def test_the_check_can_be_turned_off(self):
        table = self.table("t.csv", "key,en,de\nk,Hello {name},Hallo\n")
        result = self.run_command(strings=table, check=True)
        self.assertIn("--placeholders any", result.stderr)
        self.assert_succeeds(strings=table, placeholders="any", locale="de", output="out/")
        self.assertTrue((self.directory / "out/de/k.png").is_file())

    def test_what_counts_as_the_same(self):
        for source, translation, is_same in [
            ("%s has %d", "%2$d hat %1$s", True),
            ("{a} {b:03d}", "{b} {a} {a}", True),
            ("%d %.1f", "%i %.2f", True),
            ("%d", "%ld", False),
            ("100% sure", "100%ig sicher", True),
            ("{p}% chance", "{p}%ige Chance", True),
            ("Size %d", "Größe %Id", True),
            ("Hi %(name)s", "Hallo %(nom)s", False),
            ("Hi {{name}}", "Hallo {{nom}}", False),
            ("%s has %d", "%d hat %s", False),
            ("%s and %s", "%s", False),
            ("Coins", "{n} Münzen", False),
        ]:
            with self.subTest(translation):
                table = self.table("t.csv", f"key,en,de\nk,{source},{translation}\n")
                self.assertEqual(self.keys(table), [] if is_same else ["k"])

    def test_plural_keys_are_held_to_the_general_form(self):
        english = {"gem_one": "A gem", "gem_other": "{n} gems", "player_one": "{name}"}
        polish = {"gem_one": "{n} a", "gem_two": "b", "gem_few": "{m} c", "player_one": "d"}
        table = self.table("t.json", json.dumps({"en": english, "pl": polish}))
        self.assertEqual(self.keys(table), ["gem_few", "player_one"])

    def test_a_catalog_is_held_to_its_msgids(self):
        catalog = """
            msgid "Hi %s"
            msgstr "Hallo"
            #, no-c-format
            msgid "%d %b"
            msgstr "%e %b %s"
            msgid "A gem for %2$s"
            msgid_plural "%d gems for %s"
            msgstr[0] "%d a %s"
            msgstr[1] "b %2$s"
            msgstr[2] "c %s"
            msgstr[3] "d"
        """
        expected = ["Hi %s", "A gem for %2$s[2]", "A gem for %2$s[3]"]
        self.assertEqual(self.keys(self.table("de.po", catalog)), expected)

    def test_a_msgid_may_be_only_a_key(self):
        tables = [
            self.table(f"{locale}.po", f'msgid "COINS"\nmsgstr "{text}"\n')
            for locale, text in [("en", "%d coins"), ("de", "%d Münzen"), ("fr", "pièces")]
        ]
        (finding,) = self.check(*tables)
        self.assertIn("'COINS' (fr)", finding)


class AgreementWithBake(TableTest):
    def test_check_reports_the_error_of_the_bake(self):
        atlas = {"atlas": True, "output": "ui.png"}
        for text, cause, options in [
            ("[bgcolor=red]a", "highlight", {**atlas, "markup": True}),
            ("a", "maximum page size", {**atlas, "size": 200, "max_size": 64}),
            ("a", "one page", {**atlas, "charset": "ascii", "max_size": 64, "format": "msdf-json"}),
            ("a", "no glyph", {**atlas, "chars": "骨"}),
            ("minimum minimum", "--max-size", {"sheet": True, "max_size": 64, "output": "out"}),
        ]:
            table = self.table("en.txt", text)
            for check in {}, {"check": True}:
                with self.subTest(cause, **check):
                    self.assert_fails(JOB_FAILED, cause, strings=table, **options, **check)

    def test_passing_check_writes_no_atlas_or_sheet(self):
        table = self.table("en.txt", "Hi")
        for options in {"atlas": True, "output": "ui.png"}, {"sheet": True, "output": "out"}:
            self.assert_succeeds(strings=table, check=True, **options)
            self.assertEqual(list(self.snapshot()), [table])


class Summary(TableTest):
    def write_rows(self, row_count):
        """No font has the text of ja or ko, and one German string is too wide."""
        rows = [f"k{i},Hi,{'Hallo ' * 9 if i == 9 else 'Hi'},日,한" for i in range(row_count)]
        rows.append("last,Hi,Hi," + "Hi " * 30 + ",Hi")
        return self.table("t.csv", "key,en,de,ja,ko\n" + "\n".join(rows))

    def test_many_errors_are_summarized_by_locale(self):
        lines = self.check(self.write_rows(2600), width=100, max_lines=1, report="report.json")
        advice = "; --report or --preview lists them all"
        self.assertEqual(
            [line if line.startswith("texbake") else line.split(": ")[1] for line in lines],
            [
                "'k9' (de)",
                "texbake: de has 1 overflow error",
                *(f"'{key}' (ja)" for key in ("k0", "k1", "k2", "last")),
                f"texbake: ja has 2600 missing-glyph, 1 overflow errors{advice}",
                *(f"'{key}' (ko)" for key in ("k0", "k1", "k2")),
                f"texbake: ko has 2600 missing-glyph errors{advice}",
            ],
        )
        self.assertIn("5202 problems", self.summary)
        diagnostics = read_json(self.directory / "report.json")["diagnostics"]
        self.assertEqual(sum("key" in diagnostic for diagnostic in diagnostics), 5202)

    def test_fifty_errors_are_all_listed(self):
        self.assertEqual(len(self.check(self.write_rows(24), width=100, max_lines=1)), 50)

    def test_passing_check_prints_one_line(self):
        table = self.table("en.txt", "Hi")
        for options in {}, {"atlas": True}, {"atlas": True, "format": "fnt"}:
            result = self.assert_succeeds(strings=table, check=True, **options)
            self.assertRegex(result.stderr, r"\A.*checked 1 string in 1 locale,.*\n\Z")
