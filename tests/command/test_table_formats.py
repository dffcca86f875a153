"""The string table formats of engines and platforms, each by its own specification."""

import csv
import io
import json
import random
from xml.sax.saxutils import escape

from support import JOB_FAILED, USAGE_ERROR
from tables import TableTest


def quote(text):
    return json.dumps(text, ensure_ascii=False)


def write_rows(header, texts, **dialect):
    stream = io.StringIO()
    csv.writer(stream, **dialect).writerows([header, *texts.items()])
    return stream.getvalue()


def write_each(texts, template, encode, start="", end=""):
    return start + "".join(template.format(k, encode(t)) for k, t in texts.items()) + end


def escape_backslashes(texts):
    return {key: text.replace("\\", "\\\\").replace("\n", "\\n") for key, text in texts.items()}


def escape_property(text):
    units = memoryview(text.encode("utf-16-le")).cast("H")
    return "".join(chr(u) if u < 128 and chr(u).isalnum() else f"\\u{u:04x}" for u in units)


def wrap_android(body):
    return f'<resources xmlns:xliff="urn:oasis:names:tc:xliff:document:1.2">{body}</resources>'


def wrap_xliff_1(body, languages='source-language="en" target-language="de"'):
    return f'<xliff version="1.2"><file {languages}><body>{body}</body></file></xliff>'


def wrap_xliff_2(body):
    return f'<xliff version="2.0" srcLang="en" trgLang="de"><file id="f">{body}</file></xliff>'


def make_unit(text):
    return {"stringUnit": {"state": "translated", "value": text}}


def make_plural(**texts):
    return {"variations": {"plural": {name: make_unit(text) for name, text in texts.items()}}}


def write_every_format(texts):
    """Returns {path: contents} for one table of German texts."""
    unit_1 = '<trans-unit id="{}"><source>x</source><target>{}</target></trans-unit>'
    unit_2 = '<unit id="{}"><segment><source>x</source><target>{}</target></segment></unit>'
    strings = {key: {"localizations": {"de": make_unit(text)}} for key, text in texts.items()}
    return {
        "unity.csv": write_rows(["Key", "German(de)"], texts),
        "godot.csv": write_rows(["", "de"], escape_backslashes(texts)),
        "de/unreal.csv": write_rows(["Key", "SourceString"], escape_backslashes(texts)),
        "menu.tsv": write_rows(["key", "German"], texts, delimiter="\t"),
        "de/LC_MESSAGES/menu.po": write_each(texts, 'msgid "{}"\nmsgstr {}\n', quote),
        "strings_de.json": json.dumps(texts),
        "app_de.arb": json.dumps(texts),
        "menu.yml": write_each(texts, "  {}: {}\n", quote, "de:\n"),
        "menu_de.properties": write_each(texts, "{} = {}\n", escape_property),
        "one.xlf": wrap_xliff_1(write_each(texts, unit_1, escape)),
        "two.xliff": wrap_xliff_2(write_each(texts, unit_2, escape)),
        "values-de/strings.xml": wrap_android(
            write_each(texts, '<string name="{}">{}</string>', lambda text: escape(quote(text)))
        ),
        "Menu.de.resx": write_each(
            texts, '<data name="{}"><value>{}</value></data>', escape, "<root>", "</root>"
        ),
        "de.lproj/Localizable.strings": write_each(texts, '"{}" = {};\n', quote).encode("utf-16"),
        "Menu.xcstrings": json.dumps({"sourceLanguage": "en", "strings": strings}),
    }


class EveryFormat(TableTest):
    def test_one_table_gives_the_same_labels(self):
        texts = {"play": "Spielen", "size": 'Größe "A" & <B>', "tip": "Lauf,\nspring\\"}
        expected = None
        for index, (path, contents) in enumerate(write_every_format(texts).items()):
            with self.subTest(path):
                output = self.directory / f"labels{index}"
                self.labels(self.table(path, contents), locale="de", output=output)
                files = {file.name: file.read_bytes() for file in output.rglob("[!.]*.*")}
                expected = expected or files
                self.assertEqual(len(files), len(texts) + 1)
                self.assertEqual(files, expected)

    def test_random_texts_are_read_back(self):
        rng = random.Random(1)
        alphabet = "anß😀,;:=#!/*\t\"'\n\\ &@"
        texts = {f"k{i}": "." + "".join(rng.choices(alphabet, k=8)) + "." for i in range(40)}
        for path, contents in write_every_format(texts).items():
            with self.subTest(path):
                self.assertEqual(self.texts(self.table(path, contents), locale="de"), {"de": texts})

    def test_unknown_extension_is_rejected_with_the_list(self):
        for name in "script.rpy", "de.lua", "game.cfg":
            self.assert_table_fails(
                name, "play = Spielen\n", name, "--table-format", ".csv", ".xliff"
            )

    def test_table_format_overrides_the_extension(self):
        table = self.table("de.cfg", "play = Spielen\n")
        self.assertEqual(self.texts(table, table_format="properties"), {"de": {"play": "Spielen"}})
        self.assertEqual(self.texts(table, table_format="lines"), {"de": {"1": "play = Spielen"}})
        self.assertEqual(self.texts(self.table("de", "Spielen\n")), {"de": {"1": "Spielen"}})
        self.assert_fails(
            USAGE_ERROR, ["'ini'", "xliff"], strings=table, table_format="ini", check=True
        )

    def test_nesting_is_limited(self):
        for name, contents in [
            ("de.json", "[" * 65 + "]" * 65),
            ("de.yml", "[" * 100000),
            ("de.yml", "a: &a " + "[" * 40 + "]" * 40 + "\nb: " + "[" * 40 + "*a" + "]" * 40),
            ("de.resx", "<root>" * 100000),
        ]:
            self.assert_table_fails(name, contents, name, "64 levels")


class EngineSpreadsheets(TableTest):
    def test_godot_escapes_apply_under_any_key_header(self):
        for header in "", "keys", "key", "anything":
            table = self.table("t.csv", header + ",en\n" + r"k,a\nb\t\\n\'\q")
            self.assertEqual(self.texts(table), {"en": {"k": "a\nb\t\\n'\\q"}})
        verbatim = self.texts(table, table_format="verbatim-csv")
        self.assertEqual(verbatim, {"en": {"k": r"a\nb\t\\n\'\q"}})

    def test_godot_plurals(self):
        rows = "COIN,COINS,%d coin,%d moneta\n,,%d coins,%d monety\n,,,%d monet\nOK,,OK,Tak\n"
        texts = self.texts(self.table("t.csv", "keys,?plural,en,pl\n" + rows))
        self.assertEqual(texts["en"], {"COIN[0]": "%d coin", "COIN[1]": "%d coins", "OK": "OK"})
        forms = {"COIN[0]": "%d moneta", "COIN[1]": "%d monety", "COIN[2]": "%d monet"}
        self.assertEqual(texts["pl"], {**forms, "OK": "Tak"})
        self.assertNotIn("untranslated", self.notes)

    def test_godot_contexts(self):
        rows = "Letter,Alphabet,Buchstabe\nLetter,Mail,Brief\nLetter,,Letter\n"
        expected = {"Alphabet|Letter": "Buchstabe", "Mail|Letter": "Brief", "Letter": "Letter"}
        self.assertEqual(self.texts(self.table("t.csv", "k,?context,de\n" + rows))["de"], expected)

    def test_godot_plural_rule_is_not_drawn(self):
        table = self.table(
            "t.csv", "keys,en,fr\n?pluralrule,,nplurals=2; plural=(n >= 2);\nA,a,b\n"
        )
        self.assertEqual(self.texts(table), {"en": {"A": "a"}, "fr": {"A": "b"}})

    def test_godot_keys_may_be_the_source_texts(self):
        table = self.table(
            "t.csv", "en,?plural,fr,ja\nHello,,Bonjour,\nfox,foxes,renard,\n,,renards,\n"
        )
        expected = {
            "en": {"Hello": "Hello", "fox[0]": "fox", "fox[1]": "foxes"},
            "fr": {"Hello": "Bonjour", "fox[0]": "renard", "fox[1]": "renards"},
            "ja": {"Hello": "Hello", "fox[0]": "foxes"},
        }
        self.assertEqual(self.texts(table), expected)

    def test_unreal_string_table(self):
        rows = '"Resume","Resume","pause menu"\n"Tip","Duck\\r\\nand cover",""\n'
        texts = self.texts(self.table("t.csv", "Key,SourceString,Comment\n" + rows), locale="en")
        self.assertEqual(texts, {"en": {"Resume": "Resume", "Tip": "Duck\r\nand cover"}})

    def test_row_of_tabs_is_blank(self):
        table = self.table("t.csv", "key;de\nup;Hoch\n\t\t\ndown;Runter\n")
        self.assertEqual(self.texts(table), {"de": {"up": "Hoch", "down": "Runter"}})

    def test_row_longer_than_the_header_is_rejected(self):
        self.assert_table_fails("t.csv", "key,en,de\nplay,Run, jump,\n", "t.csv:2:", "4 cells")

    def test_formula_error_is_a_finding(self):
        (finding,) = self.check(self.table("t.csv", "key,en,de\nq,Quit,#N/A\nn,#1,#1\n"))
        self.assertRegex(finding, r"t.csv:2: 'q' \(de\): .*#N/A")

    def test_country_codes_and_unity_names(self):
        table = self.table("t.csv", "key,jp,cn,ua,ChineseSimplified\nk,a,b,c,d\n")
        self.assertEqual(list(self.texts(table)), ["ja", "zh-CN", "uk", "zh-Hans"])

    def test_script_that_contradicts_the_locale_is_rejected(self):
        self.assert_table_fails("t.csv", "key,ja,tw\nbone,骨直,骨直\n", "t.csv:2:", "--column tw=zh-TW")
        self.assertEqual(list(self.texts("t.csv", column="tw=zh-TW")), ["ja", "zh-TW"])
        self.assert_table_fails("kr.json", '{"a": "안녕"}', "kr.json:1:", "Kanuri", " ko")
        self.assertEqual(list(self.texts(self.table("t.csv", "key,tw\nhi,Akwaaba\n"))), ["tw"])

    def test_column_option_names_a_locale(self):
        table = self.table("t.csv", "key,Deutsch,Français\nk,a,b\n")
        texts = self.texts(table, column=["deutsch=de", "Français=fr_ca"])
        self.assertEqual(texts, {"de": {"k": "a"}, "fr-CA": {"k": "b"}})
        options = {"strings": table, "check": True, "quiet": True}
        self.assert_fails(JOB_FAILED, "--column", column=["Deutsch=de", "Polski=pl"], **options)
        self.assert_fails(USAGE_ERROR, "--column", column="Deutsch", **options)
        self.assert_fails(USAGE_ERROR, "not a locale", column="Deutsch=../x", **options)


class KeyValueFiles(TableTest):
    def test_properties(self):
        lines = [
            "# comment \\",
            "  ! comment",
            "quit = Zur\\u00fcck",
            "colon:a=b",
            "space   \\ wide ",
            "my\\ key\\:=one \\",
            "    # two\\\\",
            "smile=\\ud83d\\ude00\\n\\q",
        ]
        expected = {
            "quit": "Zurück",
            "colon": "a=b",
            "space": " wide ",
            "my key:": "one # two\\",
            "smile": "😀\nq",
        }
        table = self.table("bundle_de_AT.properties", "\r\n".join(lines))
        self.assertEqual(self.texts(table), {"de-AT": expected})
        for bad_escape in "\\u00f", "\\ud83d", "\\u0000":
            self.assert_table_fails(
                "de.properties", "a=\\\nb\nc=" + bad_escape, "de.properties:3:", "\\u"
            )

    def test_minecraft_lang(self):
        table = self.table("de_de.lang", "# Buttons\nb.resume=Weiter\t\t# note\n\nb.sum=1=\\n #1\n")
        self.assertEqual(self.texts(table), {"de-DE": {"b.resume": "Weiter", "b.sum": "1=\\n #1"}})
        self.assert_table_fails("de_de.lang", "a=b\nWeiter\n", "de_de.lang:2:", "KEY=TEXT")

    def test_apple_strings(self):
        contents = '/* a\n"b" */ "a b" = "x\\U00e9\\101\\"\ny"; // c\nplain = word;\n"same";\n'
        expected = {"a b": 'xéA"\ny', "plain": "word", "same": "same"}
        self.assertEqual(self.texts(self.table("sv.lproj/L.strings", contents)), {"sv": expected})
        for entry, cause in (
            ('"b" = "c"\n"d" = "e";', "semicolon"),
            ('"b', "quote"),
            ("/*", "closed"),
        ):
            self.assert_table_fails("de.strings", '"a" = "1\n2";\n' + entry, "de.strings:3:", cause)


class JsonAndYaml(TableTest):
    def test_json_comments_and_trailing_commas(self):
        contents = '{\n  // "shop"\n  "buy": "a//b,]", /* x\n */ "list": ["/*",],\n}'
        table = self.table("comments.de.json", contents)
        self.assertEqual(self.texts(table), {"de": {"buy": "a//b,]", "list.0": "/*"}})
        self.assert_table_fails("de.json", '/*\n*/{"a": "b",\n"c": true}', "de.json:3:", "not text")
        self.assert_table_fails("de.json", "[,]", "de.json:1:")

    def test_yaml_scalars_are_text(self):
        lines = [
            "no:",
            "  answer: no  # comment",
            "  version: 1.10",
            "  story: >-",
            "    one",
            "    two",
            "  tips: [a, 'it''s']",
            "  none: ~",
        ]
        expected = {"answer": "no", "version": "1.10", "story": "one two", "none": ""}
        texts = self.texts(self.table("t.yaml", "\n".join(lines)))
        self.assertEqual(texts, {"no": {**expected, "tips.0": "a", "tips.1": "it's"}})

    def test_yaml_aliases_and_merge_keys(self):
        contents = (
            "base: &base {ok: &ok Gut, stop: Halt}\nmenu: {<<: *base, stop: Ende, yes: *ok}\n"
        )
        expected = {"base.ok": "Gut", "base.stop": "Halt"}
        expected |= {"menu.stop": "Ende", "menu.yes": "Gut", "menu.ok": "Gut"}
        self.assertEqual(self.texts(self.table("de.yml", contents)), {"de": expected})

    def test_yaml_alias_expansion_is_limited(self):
        levels = [f"a{i}: &a{i} [{', '.join([f'*a{i - 1}'] * 9)}]\n" for i in range(1, 12)]
        self.assert_table_fails("de.yml", "a0: &a0 []\n" + "".join(levels), "de.yml", "aliases")

    def test_yaml_errors_name_their_line(self):
        for line, cause in [
            ("b: c: d", "not valid YAML"),
            ("b: &b [*b]", "*b"),
            ("b: {{count}}", "quotes"),
            ('b: "\\0"', "U+0000"),
            ("a: y", "duplicate"),
        ]:
            self.assert_table_fails("de.yml", "a: x\n" + line, "de.yml:2:", cause)
        self.assert_table_fails("t.yml", 'l_english:\n A:0 "a"\n B:0 "b"\n', "Paradox")


class XmlFiles(TableTest):
    def test_android_strings(self):
        body = r"""
            <string name="spaces">  one
                two "  three " \'\@\u00e9\n </string>
            <string name="styled">Hi <b><xliff:g id="n">%1$s</xliff:g></b><![CDATA[ <3]]></string>
            <string name="alias">@string/spaces</string>
            <string name="percent">100%%</string>
            <string name="percent" product="tv" formatted="false">100%%</string>
            <color name="red">#f00</color>
            <string-array name="tips"><item>a</item><item>b</item></string-array>
            <plurals name="gems">
                <item quantity="one">gem</item><item quantity="other">gems</item>
            </plurals>"""
        expected = {
            "spaces": "one two   three  '@é\n",
            "styled": "Hi %1$s <3",
            "percent": "100%",
            "tv|percent": "100%%",
            "tips.0": "a",
            "tips.1": "b",
            "gems[one]": "gem",
            "gems[other]": "gems",
        }
        table = self.table("values-pt-rBR/strings.xml", wrap_android(body))
        self.assertEqual(self.texts(table), {"pt-BR": expected})

    def test_android_untranslatable_string_serves_every_locale(self):
        play = '<string name="play">{}</string>'
        name = '<string name="name" translatable="false">Zork</string>'
        tables = [
            self.table("values-b+sr+Latn/strings.xml", wrap_android(play.format("Igraj"))),
            self.table("values/strings.xml", wrap_android(play.format("Play") + name)),
        ]
        texts = self.texts(*tables, untranslated="error", locale="sr-Latn")
        self.assertEqual(texts, {"sr-Latn": {"play": "Igraj", "name": "Zork"}})

    def test_resx(self):
        contents = """<?xml version="1.0" encoding="windows-1252"?><root>
            <resheader name="version"><value>2.0</value></resheader>
            <data name="Hi" xml:space="preserve"><value> Hé €</value><comment>x</comment></data>
            <data name="Size" type="System.Drawing.Size, System.Drawing"><value>1, 2</value></data>
            <data name="Logo" mimetype="application/x-microsoft"><value>AAAA</value></data>
            <data name="&gt;&gt;button.Name"><value>button</value></data></root>"""
        table = self.table("Menu.nl.resx", contents.encode("cp1252"))
        self.assertEqual(self.texts(table), {"nl": {"Hi": " Hé €"}})

    def test_xliff_1(self):
        body = """<group><trans-unit id="1" resname="hi">
                <source>Hi <ph id="1">%s</ph></source>
                <target><g id="2">Hallo</g> <x id="1" equiv-text="%s"/></target>
                <alt-trans><target>Servus</target></alt-trans></trans-unit></group>
            <trans-unit id="new"><source>New</source><target state="new">?</target></trans-unit>
            <trans-unit id="name" translate="no"><source>Zork</source></trans-unit>
            <group id="gem" restype="x-gettext-plurals">
                <trans-unit id="a"><source>gem</source><target>Juwel</target></trans-unit>
                <trans-unit id="b"><source>gems</source><target>Juwelen</target></trans-unit>
            </group>"""
        texts = self.texts(self.table("t.xlf", wrap_xliff_1(body)))
        shared = {"new": "New", "name": "Zork"}
        self.assertEqual(texts["en"], {"hi": "Hi %s", "gem[0]": "gem", "gem[1]": "gems", **shared})
        german = {"hi": "Hallo %s", "gem[0]": "Juwel", "gem[1]": "Juwelen"}
        self.assertEqual(texts["de"], german | shared)
        self.assertIn("1 untranslated", self.notes)

    def test_xliff_2(self):
        body = """<unit id="7" name="hi">
            <originalData><data id="d">{0}</data></originalData>
            <segment><source>Hi.</source><target><pc id="1">Hallo</pc>.</target></segment>
            <ignorable><source> </source></ignorable>
            <segment><source><ph id="2" dataRef="d"/></source>
                <target><cp hex="E9"/><ph id="2" dataRef="d"/></target></segment></unit>"""
        texts = self.texts(self.table("t.xliff", wrap_xliff_2(body)))
        self.assertEqual(texts, {"en": {"hi": "Hi. {0}"}, "de": {"hi": "Hallo. é{0}"}})

    def test_xliff_files_share_their_source(self):
        unit = '<trans-unit id="a"><source>Play</source><target>{}</target></trans-unit>'
        languages = 'source-language="en" target-language="fr"'
        tables = [
            self.table("a.xlf", wrap_xliff_1(unit.format("Spielen"))),
            self.table("b.xlf", wrap_xliff_1(unit.format("Jouer"), languages)),
        ]
        expected = {"en": {"a": "Play"}, "de": {"a": "Spielen"}, "fr": {"a": "Jouer"}}
        self.assertEqual(self.texts(*tables), expected)

    def test_internal_entities_expand_and_external_ones_are_rejected(self):
        body = wrap_android('\n<string name="a">&e;</string>')
        table = self.table("de.xml", '<!DOCTYPE resources [<!ENTITY e "Zork">]>' + body)
        self.assertEqual(self.texts(table), {"de": {"a": "Zork"}})
        self.write("other.txt", "Zork")
        external = '<!DOCTYPE resources [<!ENTITY e SYSTEM "other.txt">]>'
        self.assert_table_fails("de.xml", external + body, "de.xml:2:", "external entity")
        self.assert_table_fails(
            "de.xml", '<!DOCTYPE resources SYSTEM "a.dtd">' + body, "de.xml:2:", "'e'"
        )
        levels = "".join(f'<!ENTITY e{i} "{f"&e{i + 1};" * 10}">' for i in range(12))
        entities = f'<!ENTITY e "&e0;">{levels}<!ENTITY e12 "{"x" * 100}">'
        self.assert_table_fails("de.xml", f"<!DOCTYPE resources [{entities}]>" + body, "de.xml")

    def test_xml_errors_name_their_line(self):
        for body, cause in [
            ('<string name="a">R&D</string>', "not valid XML"),
            ("<string>a</string>", "name attribute"),
            ('<plurals name="a"><item quantity="1">b</item></plurals>', "'1'"),
        ]:
            self.assert_table_fails("de.xml", wrap_android("\n" + body), "de.xml:2:", cause)
        self.assert_table_fails("de.xml", "<manifest/>", "<resources>", "<manifest>")


class AppleCatalogs(TableTest):
    def test_xcstrings(self):
        count = {"argNum": 2, "formatSpecifier": "lld", **make_plural(one="%arg A", other="%arg B")}
        devices = {"mac": make_unit("Klick"), "other": make_unit("Tipp")}
        german = {
            "%lld gems": make_plural(one="%lld Juwel", other="%lld Juwelen"),
            "%@ has %lld": {**make_unit("%1$@ hat %#@n@"), "substitutions": {"n": count}},
            "Tap": {"variations": {"device": devices}},
        }
        strings = {key: {"localizations": {"de": value}} for key, value in german.items()}
        strings["Zork"] = {"shouldTranslate": False}
        table = self.table("L.xcstrings", json.dumps({"sourceLanguage": "en", "strings": strings}))
        expected = {
            "%lld gems[one]": "%lld Juwel",
            "%lld gems[other]": "%lld Juwelen",
            "%@ has %lld[one]": "%1$@ hat %2$lld A",
            "%@ has %lld[other]": "%1$@ hat %2$lld B",
            "mac|Tap": "Klick",
            "Tap": "Tipp",
            "Zork": "Zork",
        }
        texts = self.texts(table, untranslated="error")
        self.assertEqual(texts, {"en": {key: key for key in strings}, "de": expected})

    def test_stringsdict(self):
        contents = """<plist version="1.0"><dict><key>gems</key><dict>
            <key>NSStringLocalizedFormatKey</key><string>Du hast %#@n@.</string>
            <key>n</key><dict>
                <key>NSStringFormatSpecTypeKey</key><string>NSStringPluralRuleType</string>
                <key>one</key><string>%d Juwel</string>
                <key>other</key><string>%d Juwelen</string>
            </dict></dict></dict></plist>"""
        expected = {"gems[one]": "Du hast %d Juwel.", "gems[other]": "Du hast %d Juwelen."}
        self.assertEqual(
            self.texts(self.table("de.lproj/L.stringsdict", contents)), {"de": expected}
        )
