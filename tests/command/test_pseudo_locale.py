"""--pseudo-locale: en-XA is accented and longer, and keeps placeholders and tags."""

import json

from tables import TableTest


class PseudoLocale(TableTest):
    def localize(self, text, locale="en", **options):
        table = self.table(f"{locale}.json", json.dumps({"k": text}))
        return self.texts(table, pseudo_locale=True, **options)["en-XA"]

    def test_only_literal_text_changes(self):
        for text, expected in [
            ("New game", "Ñééw gååméé"),
            ("", ""),
            ("%1$s ate %2$d", "%1$s ååtéé %2$d"),
            ("{name} {count:n0} {{user}}", "{name} {count:n0} {{user}}"),
            ("[color=red]a[/color][img]coin[/img][Q]", "[color=red]åå[/color][img]coin[/img][Q]"),
            ('<size=2em>o</size><sprite name="a">', '<size=2em>öö</size><sprite name="a">'),
        ]:
            with self.subTest(text):
                self.assertEqual(self.localize(text), {"k": expected})

    def test_each_plural_branch_changes(self):
        texts = self.localize("{n, plural, one {# a} other {# e}}")
        self.assertEqual(texts, {"k[one]": "# åå", "k[other]": "# éé"})

    def test_selector_syntax_is_preserved(self):
        genders = {"k[male]": "åå", "k[other]": "éé"}
        for text, expected in [
            ("{g, select, male {a} other {e}}", genders),
            ("{n, plural, offset:1 =0 {a} other {# e}}", {"k[=0]": "åå", "k[other]": "# éé"}),
            ("{0:plural:a|{} e}", {"k[one]": "åå", "k[other]": "{} éé"}),
            ("{n}|plural(one=a,other=e)", {"k[one]": "åå", "k[other]": "éé"}),
            ("{ $g ->\n [male] a\n *[other] e\n}", genders),
        ]:
            with self.subTest(text):
                self.assertEqual(self.localize(text), expected)

    def test_text_without_vowels_is_padded(self):
        self.assertEqual(self.localize("Новая игра", "ru"), {"k": "Новая игра~~~"})

    def test_longer_text_is_checked_against_its_box(self):
        table = self.table("t.csv", "key,en,de\nk,Options,Menü\n")
        options = {"width": 70, "max_lines": 1, "untranslated": "error"}
        self.assertEqual(self.check(table, **options), [])
        (finding,) = self.check(table, pseudo_locale=True, **options)
        self.assertIn("'k' (en-XA)", finding)

    def test_labels_of_gettext_source(self):
        table = self.table("de.po", 'msgid "Go"\nmsgstr "Los"\n')
        self.assertEqual(
            list(self.labels(table, output="all", pseudo_locale=True)), ["de", "en-XA"]
        )
        labels = self.labels(table, pseudo_locale=True, locale="en-XA")
        self.assertEqual((list(labels), self.notes), (["en-XA"], ""))
        self.assert_pixels(self.get_pixels(labels["en-XA"]["Go"]), self.render("Göö").pixels)

    def test_table_that_has_en_xa_is_rejected(self):
        self.assert_table_fails(
            "t.csv", "key,en,en-XA\nk,a,b\n", "already have", pseudo_locale=True
        )
