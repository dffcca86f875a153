"""Several tables in one job: directories, locales, fallbacks, namespaces and key filters."""

import json

from support import JOB_FAILED
from tables import TableTest


def write_po(texts, language=None):
    header = f'msgid ""\nmsgstr "Language: {language}\\n"\n' if language else ""
    return header + "".join(f'msgid "{key}"\nmsgstr "{text}"\n' for key, text in texts.items())


def write_android(**texts):
    strings = "".join(f'<string name="{key}">{text}</string>' for key, text in texts.items())
    return f"<resources>{strings}</resources>"


class Locales(TableTest):
    def test_locale_from_the_path(self):
        for path, locale in [
            ("strings_ja.json", "ja"),
            ("app_pt_BR.arb", "pt-BR"),
            ("menu-zh-Hant.json", "zh-Hant"),
            ("de/how_to.json", "de"),
            ("da/LC_MESSAGES/menu.json", "da"),
            ("values-in/menu.json", "in"),
            ("values-fr-rCA-land/menu.json", "fr-CA"),
            ("values-night/menu.json", "und"),
            ("German.lproj/menu.json", "de"),
            ("Base.lproj/menu.json", "und"),
        ]:
            with self.subTest(path):
                self.assertEqual(list(self.texts(self.table(path, '{"a": "b"}'))), [locale])

    def test_private_use_tag(self):
        table = self.table("pirate.po", write_po({"Yes": "Aye"}, "en-x-pirate"))
        self.assertEqual(self.texts(table), {"en-x-pirate": {"Yes": "Aye"}})

    def test_file_name_refines_the_declared_language(self):
        self.write("po/sr.po", write_po({"Game": "Игра"}, "sr"))
        self.write("po/sr@latin.po", write_po({"Game": "Igra"}, "sr"))
        self.assertEqual(self.texts("po"), {"sr": {"Game": "Игра"}, "sr-Latn": {"Game": "Igra"}})
        self.assertEqual(list(self.texts("po", locale="sr@latin")), ["sr-Latn"])
        self.assertEqual(list(self.texts("po", locale="sr")), ["sr"])

    def test_locale_option_selects_the_nearest_locales(self):
        table = self.table("t.csv", "key,de_DE,de_AT,pt,pt_BR,fr\nk,a,b,c,d,e\n")
        for option, expected in ("de", ["de-DE", "de-AT"]), ("pt", ["pt"]), ("fr-CA", ["fr"]):
            self.assertEqual(list(self.texts(table, locale=option)), expected)

    def test_locale_option_does_not_rename_other_tables(self):
        tables = [self.table(f"{name}/ui.json", json.dumps({"k": name})) for name in ("en", "de")]
        self.assertEqual(self.texts(*tables, locale="de"), {"de": {"k": "de"}})

    def test_regional_locale_inherits_from_its_language(self):
        table = self.table("t.csv", "key,en,pt,pt-BR,zh,zh-TW\nk,Play,Jogar,,玩,\n")
        texts = self.texts(table)
        self.assertEqual((texts["pt-BR"], texts["zh-TW"]), ({"k": "Jogar"}, {"k": "Play"}))
        self.assertIn("1 untranslated", self.notes)


class Directories(TableTest):
    def test_files_after_one_option(self):
        tables = [self.table(f"po/{name}.po", write_po({"Yes": name})) for name in ("de", "fr")]
        self.assert_succeeds("--strings", *tables, "-o", "labels")
        self.assertEqual(sorted(self.labels("po", output="again")), ["de", "fr"])
        for name in "de/Yes.png", "fr/Yes.png", "index.json":
            expected = (self.directory / "again" / name).read_bytes()
            self.assertEqual((self.directory / "labels" / name).read_bytes(), expected)

    def test_english_is_the_source_and_other_files_are_skipped(self):
        self.write("text/de/menu.json", '{"play": "Spielen"}')
        self.write("text/en/menu.json", '{"play": "Play", "quit": "Quit"}')
        for name in "README.txt", "LICENSE", "de/menu.json.meta", ".cache/x.json", "en/menu.mo":
            self.write("text/" + name, "{")
        self.assertEqual(self.texts("text/")["de"], {"play": "Spielen", "quit": "Quit"})

    def test_android_resource_directory(self):
        self.write("res/values/strings.xml", write_android(play="Play", quit="Quit"))
        self.write("res/values/colors.xml", write_android())
        self.write("res/values-land/strings.xml", write_android(play="Wide"))
        self.write("res/values-fr/strings.xml", write_android(play="Jouer"))
        self.write("res/layout/main.xml", "<LinearLayout/>")
        texts = self.texts("res")
        self.assertEqual(texts["und"], {"play": "Play", "quit": "Quit"})
        self.assertEqual(self.texts("res", locale="fr"), {"fr": {"play": "Jouer", "quit": "Quit"}})

    def test_directory_without_tables_is_rejected(self):
        self.write("text/README.md", "a")
        self.assert_fails(JOB_FAILED, ["text", "no string tables"], strings="text", check=True)

    def test_project_rebuilds_when_a_table_is_added_or_changed(self):
        job = {"strings": "text", "output": "labels"}
        project = {"format": "texbake-project", "version": 1, "jobs": [job]}
        self.write("p.json", json.dumps(project))
        for path, key in ("text/en.json", "a"), ("text/de/ui.json", "b"), ("text/de/ui.json", "cc"):
            self.write(path, json.dumps({key: "x"}))
            self.assert_succeeds(project="p.json")
            self.assertTrue(list((self.directory / "labels").glob(f"*/{key}.png")))


class Sources(TableTest):
    def test_catalog_replaces_the_template_in_any_order(self):
        tables = [
            self.table("po/de.po", write_po({"Pause": "Halt"})),
            self.table("po/en.po", write_po({"Retry": "Try again"})),
            self.table("po/game.pot", write_po({"Pause": "", "Retry": ""})),
        ]
        expected = {
            "en": {"Pause": "Pause", "Retry": "Try again"},
            "de": {"Pause": "Halt", "Retry": "Try again"},
        }
        for arguments in tables, tables[::-1], ["po"]:
            self.assertEqual(self.texts(*arguments), expected)

    def test_catalogs_without_a_template_need_each_others_keys(self):
        tables = [
            self.table("de.po", write_po({"Play": "Spielen"})),
            self.table("fr.po", write_po({"Play": "Jouer", "Quit": "Quitter"})),
        ]
        for arguments in tables, tables[::-1]:
            (finding,) = self.check(*arguments, untranslated="error")
            self.assertIn("'Quit' (de): it is not translated", finding)
        self.assertEqual(self.texts(*tables)["de"], {"Play": "Spielen", "Quit": "Quit"})


class Limits(TableTest):
    def test_fallbacks_for_too_many_strings_are_rejected(self):
        texts = {"en": {f"k{i}": "a" for i in range(4000)}}
        texts |= {f"de-x-v{i}": {"k0": "b"} for i in range(4000)}
        self.assert_table_fails("t.json", json.dumps(texts), "4001 locales", "limit")


class PluralCategories(TableTest):
    ENGLISH = {"key_one": "a key", "key_other": "keys"}

    def test_locale_needs_only_its_own_categories(self):
        french = {"key_one": "clé", "key_other": "clés"}
        texts = {"en": self.ENGLISH, "id": {"key_other": "kunci"}, "fr": french}
        table = self.table("t.json", json.dumps(texts))
        self.assertEqual(self.texts(table, untranslated="error"), texts)
        sheet = self.table("t.csv", "key,en,id\nkey_one,a key,\nkey_other,keys,kunci\n")
        self.assertEqual(self.texts(sheet, untranslated="error")["id"], texts["id"])

    def test_missing_category_is_untranslated(self):
        texts = {"en": self.ENGLISH, "pl": {"key_one": "klucz", "key_other": "klucza"}}
        findings = self.check(self.table("t.json", json.dumps(texts)), untranslated="error")
        self.assertEqual([finding.split("'")[1] for finding in findings], ["key_few", "key_many"])

    def test_ordinals_have_their_own_categories(self):
        english = {f"n_ordinal_{name}": "th" for name in ("one", "two", "few", "other")}
        texts = {"en": english, "de": {"n_ordinal_other": "."}}
        table = self.table("t.json", json.dumps(texts))
        self.assertEqual(self.texts(table, untranslated="error"), texts)

    def test_key_without_an_other_form_is_not_plural(self):
        texts = {"en": {"player_one": "P1", "player_two": "P2"}, "ja": {"player_two": "2P"}}
        (finding,) = self.check(self.table("t.json", json.dumps(texts)), untranslated="error")
        self.assertIn("'player_one' (ja)", finding)


class Keys(TableTest):
    def test_key_prefix_separates_namespaces(self):
        self.write("text/map.en.json", '{"title": "World map"}')
        self.write("text/en/shop.json", '{"title": "Shop"}')
        self.write("text/inn/en.json", '{"title": "Inn"}')
        self.assert_fails(
            JOB_FAILED, ["duplicate", "--key-prefix file"], strings="text", check=True
        )
        expected = {"map:title": "World map", "shop:title": "Shop", "inn:title": "Inn"}
        self.assertEqual(self.texts("text", key_prefix="file"), {"en": expected})

    def test_key_filters(self):
        keys = ["menu.play", "menu.quit", "menü", "story.1", "gem_one", "gem_other"]
        table = self.table("en.json", json.dumps(dict.fromkeys(keys, "a")))
        for options, expected in [
            ({"keys": "menu.*"}, ["menu.play", "menu.quit"]),
            ({"keys": ["men?", "*.1"]}, ["menü", "story.1"]),
            ({"keys": "gem"}, ["gem_one", "gem_other"]),
            ({"keys": "m*", "exclude_keys": "*u*t"}, ["menu.play", "menü"]),
        ]:
            self.assertEqual(list(self.texts(table, **options)["en"]), expected)
        self.assert_fails(
            JOB_FAILED, ["--keys", "'Menu*'"], strings=table, keys="Menu*", check=True
        )
