"""Reading string tables in each format, and merging them."""

import csv
import gettext
import io
import json
import random
import subprocess
import unittest
from pathlib import Path

from support import JOB_FAILED, USAGE_ERROR
from tables import TableTest

MENU = "key,en,de\nplay,Play,Spielen\nsize,Size,Größe\n"
TEXTS = {"en": {"play": "Play", "size": "Size"}, "de": {"play": "Spielen", "size": "Größe"}}


class Spreadsheets(TableTest):
    def test_the_ways_that_a_sheet_is_saved(self):
        for contents in [
            MENU,
            MENU.rstrip(),
            MENU.replace(",", ";"),
            MENU.replace(",", "\t"),
            MENU.replace(",", " , "),
            MENU.replace("\n", "\r"),
            MENU.replace("\n", ",,\n"),
            MENU.replace("\n", "\n\n,,\n"),
            MENU.replace("\n", "\r\n").encode("utf-8-sig"),
            MENU.replace("\n", "\r\n").encode("utf-16"),
            MENU.replace("key", ""),
            MENU.replace("key,en,de", "KEY,EN,DE"),
            MENU.replace("size,", "# Options\nOptions,,\nsize,"),
            "key,en,de,Width (pt),Notes (de),Duration (ms)\n"
            "play,Play,Spielen,200,Verb,1500\nsize,Size,Größe,,,\n",
            "sep=;\n" + MENU.replace(",", ";"),
            'Main menu,,\n"Exported on",Monday,\n,,\n' + MENU,
            "en,id,de\nPlay,play,Spielen\nSize,size,Größe\n",
            "No,Key,en,de,Notes\n1,play,Play,Spielen,verb\n2,size,Size,Größe\n",
            "keys,en,de,_comment\nplay,Play,Spielen,\nsize,Size,Größe,x\n",
            "Key,Id,Shared Comments,English(en),English(en) Comments,German(de)\n"
            "play,8412,,Play,a verb,Spielen\nsize,8413,,Size,,Größe\n",
        ]:
            with self.subTest(contents=contents):
                self.assertEqual(self.texts(self.table("menu.csv", contents)), TEXTS)
                self.assertEqual(self.notes, "")

    def test_what_pythons_writer_quotes_is_read_back(self):
        chance = random.Random(1)
        texts = {f"k{i}": "".join(chance.choices('aß,;\t"\n\\ <&', k=8)) + "." for i in range(200)}
        for separator in ",;\t":
            stream = io.StringIO()
            rows = [("key", "English"), *texts.items()]
            csv.writer(stream, delimiter=separator).writerows(rows)
            self.assertEqual(self.texts(self.table("t.csv", stream.getvalue())), {"en": texts})

    def test_quotes_between_tabs_may_be_letters(self):
        table = self.table("t.tsv", 'key\ten\tde\nhi\t"Hi," he said\n')
        self.assertEqual(self.texts(table)["en"], {"hi": '"Hi," he said'})

    def test_locales_get_one_spelling(self):
        table = self.table("t.csv", "key,pt_BR,ZH-hant,es_419,sr@latin,id,no\nk,a,b,c,d,e,f\n")
        locales = ["pt-BR", "zh-Hant", "es-419", "sr-Latn", "id", "no"]
        self.assertEqual(list(self.texts(table)), locales)
        self.assertEqual(self.texts(table, locale="pt_br"), {"pt-BR": {"k": "a"}})
        self.assert_fails(
            JOB_FAILED, ["'fr'", "pt-BR, zh-Hant"], strings=table, locale="fr", check=True
        )

    def test_a_locale_font_needs_its_locale(self):
        fonts = {"locale-font": {"dr": "builtin:pixel"}}
        job = {"strings": self.table("t.csv", MENU), "output": "labels"}
        self.assert_table_fails(
            "t.csv", MENU, "--locale-font", "'dr'", locale_font="dr=builtin:pixel"
        )
        self.texts("t.csv", locale="en", locale_font="de=builtin:pixel")
        for keys, status in ({"jobs": [job | fonts]}, JOB_FAILED), ({"defaults": fonts}, 0):
            project = {"format": "texbake-project", "version": 1, "jobs": [job], **keys}
            result = self.run_command(project=self.write("p.json", json.dumps(project)))
            self.assertEqual(result.returncode, status, result.stderr)

    def test_an_unknown_column_is_named(self):
        table = self.table("t.csv", "key,en,Speaker\nplay,Play,Ada\n")
        self.assertEqual(list(self.texts(table)), ["en"])
        self.assertIn("'Speaker'", self.notes)

    def test_languages_may_be_named_in_english(self):
        names = {
            "English (UK)": "en-GB",
            "GERMAN": "de",
            "Portuguese": "pt",
            "Brazilian Portuguese": "pt-BR",
            "Portuguese (Portugal)": "pt-PT",
            "Chinese (Simplified)": "zh-Hans",
            "Traditional_Chinese": "zh-Hant",
            "Spanish - Latin America": "es-419",
            "Spanish (es)": "es",
        }
        table = self.table("t.csv", f"key,{','.join(names)},German notes\nk{',a' * len(names)}\n")
        self.assertEqual(list(self.texts(table)), list(names.values()))
        self.assertEqual(self.notes, "")

    def test_a_missing_header_lists_what_was_not_known(self):
        contents = "Saved on;Monday\nkey;Elvish;Deutsch;comment\nk;a;b;c\n"
        self.assert_table_fails(
            "t.csv", contents, "t.csv:2:", "no header", ": 'Elvish', 'Deutsch'\n"
        )

    def test_excels_unicode_text(self):
        contents = MENU.replace(",", "\t").replace("\n", "\r\n").encode("utf-16")
        self.assertEqual(self.texts(self.table("menu.txt", contents)), TEXTS)
        lines = self.texts(self.table("en.txt", "\tNo\nYes\tplease\n"))
        self.assertEqual(lines, {"en": {"1": "\tNo", "2": "Yes\tplease"}})

    def test_two_columns_for_one_thing(self):
        for header, subject in ("en,width de,width en", "the width"), ("de,fr,German", "de"):
            self.assert_table_fails(
                "t.csv", f"key,{header}\nk,1,2,3\n", "t.csv:1", "both give " + subject
            )

    def test_a_stray_space_is_no_translation(self):
        table = self.table("t.csv", 'key,en,de\na,Play, \nb,Stop," "\n')
        self.assertEqual(self.texts(table)["de"], {"a": "Play", "b": " "})
        self.assertIn("1 untranslated", self.notes)

    def test_a_workbook_must_be_exported(self):
        for name in "t.xlsx", "t.ODS":
            self.assert_table_fails(name, b"PK\3\4\xff", name, "export its sheet as CSV")

    def test_faults_name_their_line(self):
        start = 'key,en,de\nlong,"one\ntwo",zwei\n'
        for row, cause in [
            ("a,Yes, sir,Ja\n", "4 cells"),
            ("a,Yes\n", "2 cells"),
            ('a,"Yes,Ja\n', "never closed"),
            ('a,"Yes" sir,Ja\n', "closing quote"),
            (",Yes,Ja\n", "no key"),
            ("long,Yes,Ja\n", "also in t.csv:2"),
        ]:
            with self.subTest(row=row):
                self.assert_table_fails("t.csv", start + row, "t.csv:4:", cause)
        self.assert_table_fails("t.csv", "key,en,width\na,b,wide\n", "t.csv:2:", "'wide'")
        self.assert_table_fails("t.csv", "yes,Yes\nno,No\nback,Back\n", "header")
        self.assert_table_fails("t.csv", "key,en\n", "no strings")

    def test_another_encoding_must_be_named(self):
        self.assert_table_fails("t.csv", MENU.encode("cp1252"), "t.csv", "line 3", "--encoding")
        self.assertEqual(self.texts("t.csv", encoding="windows-1252"), TEXTS)


CATALOG = r"""# A comment
#, fuzzy
msgid ""
msgstr ""
"Language: de_AT\n"
"Content-Type: text/plain; charset=CHARSET\n"

msgid "Size"
msgstr "Größe"

msgctxt "door"
msgid "Open"
msgstr ""
  "Auf\n"
  "\"zu\"\\\x41\102"

#, c-format, fuzzy
#| msgid "Leave"
msgid "Quit"
msgstr "Falsch"

#, fuzzy
#~ msgid "Old"
#~ msgstr "Alt"

msgid "%d gem"
msgid_plural "%d gems"
msgstr[0] "%d Juwel"
msgstr[1] ""
"""


def compile_catalog(path):
    """Returns {key: text} for what msgfmt compiles from a PO file."""
    compiled = subprocess.run(["msgfmt", "-o", "-", path], check=True, capture_output=True).stdout
    return {
        (key if isinstance(key, str) else "%s[%d]" % key).replace("\x04", "|"): text
        for key, text in gettext.GNUTranslations(io.BytesIO(compiled))._catalog.items()
        if key
    }


class Catalogs(TableTest):
    def test_entries_in_the_declared_charset(self):
        texts = {
            "Size": "Größe",
            "door|Open": 'Auf\n"zu"\\AB',
            "Quit": "Quit",
            "%d gem[0]": "%d Juwel",
            "%d gem[1]": "%d gems",
        }
        for declared, codec in ("CHARSET", "utf-8"), ("UTF-8", "utf-16"), ("ISO-8859-1", "latin1"):
            table = self.table("game.po", CATALOG.replace("CHARSET", declared).encode(codec))
            self.assertEqual(self.texts(table), {"de-AT": texts})
            self.assertIn("2 untranslated", self.notes)

    def test_a_label_of_a_format_has_one_percent_sign(self):
        catalog = '#, c-format\nmsgid "a"\nmsgstr "100%%"\n\nmsgid "b"\nmsgstr "%%"\n'
        self.assertEqual(self.texts(self.table("de.po", catalog))["de"], {"a": "100%", "b": "%%"})

    def test_percent_signs_of_other_printf_flags(self):
        flags = "python-format", "lua-format", "fuzzy, php-format"
        catalog = "".join(f'#, {f}\nmsgid "{i}%%"\nmsgstr "{i}%%"\n' for i, f in enumerate(flags))
        texts = self.texts(self.table("de.po", catalog))["de"]
        self.assertEqual(list(texts.values()), ["0%", "1%", "2%"])

    def test_syntax_that_msgfmt_accepts(self):
        header = 'msgid ""\nmsgstr "Content-Type: text/plain; charset={}\\nLanguage: de\\n"\n'
        for charset, entry in [
            ("UTF-8", r'msgid "a" msgstr "Gr\303" "\274n"'),
            ("ISO-8859-1", 'msgid "a"\nmsgstr "Grün"'),
            ("ISO-8859-1", r'msgid "a" msgstr "Gr\xfc" "n"'),
            ("UTF-8", 'msgid\n"a"\nmsgstr\n\n"Gr\\\nün"'),
        ]:
            with self.subTest(entry=entry):
                table = self.table("t.po", (header.format(charset) + entry).encode(charset))
                self.assertEqual(compile_catalog(self.directory / table), {"a": "Grün"})
                self.assertEqual(self.texts(table), {"de": {"a": "Grün"}})

    def test_a_locale_keeps_its_own_plural_forms(self):
        japanese = 'msgid "%d gem"\nmsgid_plural "%d gems"\nmsgstr[0] "x"\n'
        texts = self.texts(self.table("de.po", CATALOG), self.table("ja.po", japanese))
        self.assertEqual([key for key in texts["ja"] if "gem" in key], ["%d gem[0]"])

    def test_a_template_gives_the_source_locale(self):
        plural = 'msgid "%d gem"\nmsgid_plural "%d gems"\nmsgstr[0] "{}"\n'
        template = plural.format("") + 'msgstr[1] ""\n\nmsgctxt "door"\nmsgid "Open"\nmsgstr ""\n'
        tables = self.table("game.pot", template), self.table("ja.po", plural.format("%d x"))
        english = {"%d gem[0]": "%d gem", "%d gem[1]": "%d gems", "door|Open": "Open"}
        japanese = {"%d gem[0]": "%d x", "door|Open": "Open"}
        self.assertEqual(self.texts(*tables), {"en": english, "ja": japanese})
        self.assertIn("1 untranslated string: 'door|Open' (ja)\n", self.notes)
        self.assertEqual(self.texts(*tables, locale="ja"), {"ja": japanese})
        self.assertEqual(self.texts(self.table("game.fr.pot", template)), {"fr": english})

    def test_faults_name_their_line(self):
        for entry, cause in [
            ('msgid "b"\nmsgstr "open', "closing quote"),
            ('msgid "b"\nmsgstr "say "hi""', "in quotes"),
            ('msgid "b"\nmsgstr "C:\\games"', "escape"),
            ('msgid "b"\nmsgid "c"', "expected msgstr"),
            ('msgid "a"\nmsgstr "again"', "duplicate"),
        ]:
            with self.subTest(entry=entry):
                self.assert_table_fails(
                    "de.po", 'msgid "a"\nmsgstr "A"\n' + entry, "de.po:4:", cause
                )
        wrong = CATALOG.replace("CHARSET", "UTF-8").encode("latin1")
        self.assert_table_fails("de.po", wrong, "line 9", "declares")

    def test_real_catalogs_read_as_msgfmt_reads_them(self):
        for locale, game in [
            ("de", "minetest"),
            ("ja", "minetest"),
            ("pt_BR", "minetest"),
            ("ru", "freeciv-core"),
            ("ar", "freeciv-core"),
        ]:
            compiled = Path(f"/usr/share/locale/{locale}/LC_MESSAGES/{game}.mo")
            if not compiled.exists():
                raise unittest.SkipTest(f"{compiled} is not installed")
            source = subprocess.run(["msgunfmt", compiled], check=True, capture_output=True).stdout
            table = self.table(f"{locale}.po", source)
            expected = compile_catalog(self.directory / table)
            with self.subTest(locale=locale):
                texts = self.texts(table, size=4, width=300, placeholders="any")
                self.assertGreater(len(expected), 100)
                self.assertEqual(list(texts.values()), [expected])
                # Two translators have changed or dropped a $variable, which msgfmt does not check.
                for finding in self.check(table, missing="box"):
                    self.assertRegex(finding, r"source has:? \$(filename|http_proxy)$")


class JsonAndLines(TableTest):
    def test_nested_keys_are_paths(self):
        document = {"$schema": "x", "menu": {"play": "Spiel", "tips": ["a", "😀"]}, "none": ""}
        texts = {"menu.play": "Spiel", "menu.tips.0": "a", "menu.tips.1": "😀", "none": ""}
        self.assertEqual(self.texts(self.table("de.json", json.dumps(document))), {"de": texts})
        self.assertEqual(self.notes, "")

    def test_locales_at_the_top(self):
        self.assertEqual(self.texts(self.table("all.json", json.dumps(TEXTS))), TEXTS)

    def test_one_unknown_locale_at_the_top_is_named(self):
        self.assert_table_fails("t.json", json.dumps({**TEXTS, "jap": {"play": "a"}}), "'jap'")
        commented = self.table("t.json", json.dumps({"_comment": "menu", **TEXTS}))
        self.assertEqual(self.texts(commented), TEXTS)
        keys = self.table("de.json", json.dumps({"hi": ["a"], "bye": ["b"]}))
        self.assertEqual(self.texts(keys), {"de": {"hi.0": "a", "bye.0": "b"}})

    def test_flutters_files(self):
        bundle = {"@@locale": "de", "@@author": "Ada", "play": "Spielen", "@play": {"type": "text"}}
        table = self.table("app_de.arb", json.dumps(bundle))
        self.assertEqual(self.texts(table), {"de": {"play": "Spielen"}})

    def test_where_a_locale_comes_from(self):
        for name, options, locale in [
            ("menu.pt_BR.json", {}, "pt-BR"),
            ("fr/menu.json", {}, "fr"),
            ("ui.json", {"locale": "de"}, "de"),
            ("ui.json", {"language": "ja"}, "ja"),
            ("my-game.json", {}, "und"),
        ]:
            self.assertEqual(list(self.texts(self.table(name, '{"a": "b"}'), **options)), [locale])
        self.assert_fails(
            USAGE_ERROR, "not a locale", strings="ui.json", locale="../x", output="out"
        )

    def test_faults_name_their_line_or_key(self):
        self.assert_table_fails("t.json", '{\n"a": "b",\n"c" "d"}', "t.json:3:")
        self.assert_table_fails("t.json", '{"a": {"b": 3}}', "'a.b'", "not text")
        self.assert_table_fails("t.json", '{"a": {"b": "x"}, "a.b": "y"}', "'a.b'", "duplicate")
        self.assert_table_fails("t.json", r'{"a": "b\u0000c"}', "t.json:1:")
        self.assert_table_fails("t.json", "[" * 100000, "not valid JSON")

    def test_plain_lines_are_keyed_by_number(self):
        table = self.table("en.txt", "One\r\n\r\nThree, too\r\n".encode("utf-8-sig"))
        self.assertEqual(self.texts(table), {"en": {"1": "One", "3": "Three, too"}})


class Merging(TableTest):
    def test_untranslated_strings(self):
        tables = [
            self.table("a.csv", "key,en,de\nplay,Play,Spielen\nquit,Quit,\n"),
            self.table("en.json", '{"back": "Back"}'),
            self.table("fr.po", 'msgid "play"\nmsgstr ""\n'),
        ]
        texts = self.texts(*tables)
        self.assertEqual(texts["de"], {"play": "Spielen", "quit": "Quit", "back": "Back"})
        self.assertEqual(texts["fr"], texts["en"])
        self.assertIn("5 untranslated", self.notes)
        self.assertIn("'quit' (de), 'back' (de), 'play' (fr) and more", self.notes)
        skipped = self.texts(*tables, untranslated="skip", locale="de")
        self.assertEqual(skipped, {"de": {"play": "Spielen"}})
        result = self.run_command(strings=tables, untranslated="error", output="labels")
        self.assertEqual(result.returncode, JOB_FAILED)
        self.assertIn("a.csv:3: 'quit' (de): it is not translated", result.stderr)
        self.assertEqual(result.stderr.count("not translated"), 5)

    def test_a_box_holds_its_keys_translations_in_other_tables(self):
        boxes = self.table("box.csv", "key,en,width,max lines\nquit,Quit,60,1\n")
        german = self.table("de.json", json.dumps({"quit": "Das Spiel beenden"}))
        french = self.table("fr.csv", "key,fr,width\nquit,Quitter le jeu,200\n")
        for tables in (boxes, german, french), (german, boxes, french):
            (finding,) = self.check(*tables)
            self.assertRegex(finding, r"'quit' \(de\).* width 60 max-lines 1")

    def test_a_key_in_two_tables(self):
        tables = [self.table("a.csv", MENU), self.table("de.json", '{"size": "Maß"}')]
        self.assert_fails(
            JOB_FAILED, ["de.json:1: 'size' (de)", "a.csv:3"], strings=tables, check=True
        )
