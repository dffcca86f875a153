"""Which characters an atlas takes from text, string tables, character set files and standards."""

import codecs
import json
import unicodedata

from atlases import AtlasTest
from support import ARABIC, CJK, DEVANAGARI, EMOJI, HEBREW, SANS, THAI, UNIFONT, noto
from support import JOB_FAILED, USAGE_ERROR

ASCII = "".join(map(chr, range(0x21, 0x7F)))


def expand_range(first, last):
    return "".join(map(chr, range(first, last + 1)))


class UnshapedText(AtlasTest):
    def test_text_that_needs_shaping_is_rejected(self):
        for font, text in [
            (DEVANAGARI, "किला"),
            (THAI, "ที่นี่"),
            (ARABIC, "سلام"),
            (HEBREW, "שָׁלוֹם"),
            (noto("SansNKo-Regular"), "ߒߞߏ"),
            (noto("SansAdlam-Regular"), "𞤀𞤣𞤤"),
            (noto("SansJavanese-Regular"), "ꦗꦮꦶ"),
            (SANS, "q\u0303"),
            (CJK, "\u1112\u119e\u11ab"),
            (EMOJI, "👍🏽"),
            (EMOJI, "🇩🇪"),
            (EMOJI, "👩\u200d🚀"),
            (EMOJI, "1\ufe0f\u20e3"),
            (EMOJI, "🏴\U000e0067\U000e0062\U000e0073\U000e0063\U000e0074\U000e007f"),
        ]:
            with self.subTest(text):
                options = {"font": [SANS, font], "charset": "ascii", "chars": text}
                self.assert_atlas_fails(
                    JOB_FAILED, ["--atlas --strings", "--allow-unshaped"], **options
                )
                atlas = self.bake(allow_unshaped=True, **options)
                self.assertLessEqual(set(text), set(atlas.characters))

    def test_text_that_needs_no_shaping_is_accepted(self):
        for font, text in [
            (HEBREW, "שלום"),
            (ARABIC, "٠١٢ ع ب"),
            (ARABIC, "\ufeb3\ufefc\ufee1"),  # presentation forms
            (DEVANAGARI, "कमल"),
            (CJK, "ｶﾞ한글葛\U000e0100"),
            (EMOJI, "❤\ufe0f👍🎮"),
            (SANS, "\u0300\u0301 \u0302"),
        ]:
            with self.subTest(text):
                self.assertEqual(self.bake(font=[SANS, font], chars=text).notes, "")

    def test_ranges_are_accepted(self):
        self.assertIn("ि", self.bake(font=DEVANAGARI, charset="U+900-97F").characters)

    def test_files_do_not_run_together(self):
        self.write("a.txt", "ع")
        self.write("b.txt", "ب")
        self.assertEqual(self.bake(font=ARABIC, chars_file=["a.txt", "b.txt"]).characters, "بع")

    def test_decomposed_text_adds_the_composed_character(self):
        for font, text in [
            (SANS, "E\u0301"),
            (SANS, "e\u0302\u0323"),
            (CJK, "か\u3099"),
            (CJK, "\u1112\u1161\u11ab"),
        ]:
            with self.subTest(text):
                expected = set(text + unicodedata.normalize("NFC", text))
                self.assertEqual(set(self.bake(font=font, chars=text).characters), expected)


class Tables(AtlasTest):
    def test_a_table_gives_the_characters_of_its_decoded_strings(self):
        for name, contents in {
            "escaped.json": json.dumps({"go": "Да"}),
            "app_ru.arb": json.dumps({"go": "Да", "@go": {"description": "x"}}),
            "menu.csv": 'key,ru,uk\ngo,"Д",а\n',
            "ru.po": 'msgid "go"\nmsgstr "\\320\\224\\320\\260"\n',
            "ru.yaml": 'go: "\\u0414\\u0430"\n',
            "bundle_ru.properties": "# x\ngo=\\u0414\\u0430\n",
            "strings.xml": '<resources><string name="go">&#x414;\\u0430</string></resources>',
            "ru.strings": '"go" = "\\U0414\\U0430";\n',
        }.items():
            with self.subTest(name):
                self.write(name, contents)
                self.assertEqual(self.bake(chars_file=name).characters, "Да")

    def test_other_files_are_plain_text(self):
        for name in "de.txt", "story.md", "list":
            self.write(name, "a=\\u1")
            self.assertEqual(self.bake(chars_file=name).characters, "1=\\au")

    def test_a_damaged_table_is_rejected(self):
        self.write("ru.json", '{"go": ')
        self.assert_atlas_fails(JOB_FAILED, "ru.json", chars_file="ru.json")


class CharsetFiles(AtlasTest):
    def bake_file(self, contents, name="charset.txt"):
        self.write(name, contents)
        return self.bake(charset_file=name).characters

    def test_msdf_atlas_gen_syntax(self):
        contents = "[0x41, 0x5a], [0x410, 0x42f], 0x20ac\n"
        expected = expand_range(0x41, 0x5A) + expand_range(0x410, 0x42F) + "€"
        self.assertEqual(self.bake_file(contents), expected)
        self.assert_atlas_fails(
            JOB_FAILED, ["charset.txt", "--charset-file"], chars_file="charset.txt"
        )
        self.assertEqual(self.bake_file("""['a','c'] 'é' 66 "x\\"\\\\\\n" '\\''"""), "\"'B\\abcxé")

    def test_files_combine_and_includes_are_rejected(self):
        self.write("a.txt", "['0', '2']")
        self.write("b.txt", "65")
        self.assertEqual(self.bake(charset_file=["a.txt", "b.txt"], chars="z").characters, "012Az")
        self.write("b.txt", '@include "a.txt"')
        self.assert_atlas_fails(
            JOB_FAILED, ["b.txt", "@include", "--charset-file"], charset_file="b.txt"
        )

    def test_bmfc(self):
        contents = "# font settings\r\nfontSize=32\r\nchars=48-50,65\r\nchars=1040-1041\r\nx=1\r\n"
        self.assertEqual(self.bake_file(contents, "ui.bmfc"), "012AАБ")
        self.assert_atlas_fails(JOB_FAILED, "--charset-file", chars_file="ui.bmfc")

    def test_errors_name_the_line(self):
        for item in "[65]", "[66, 65]", "0x110000", "'ab'", '"abc', "abc", "65-":
            with self.subTest(item):
                self.write("bad.txt", f"65,\n{item}")
                self.assert_atlas_fails(JOB_FAILED, ["bad.txt", "line 2"], charset_file="bad.txt")
        self.write("bad.txt", "")
        self.assert_atlas_fails(JOB_FAILED, "bad.txt is empty", charset_file="bad.txt")

    def test_text_with_digits_is_not_mistaken_for_a_set(self):
        for text in "0123456789", "10, 20", '"Yes"', "[Q] 0x":
            self.write("list.txt", text)
            self.assertEqual(set(self.bake(chars_file="list.txt").characters), set(text) - {" "})


class Charsets(AtlasTest):
    def test_decimal_and_hexadecimal_ranges(self):
        atlas = self.bake(charset="32-126,0x400-0x4ff,8364")
        self.assertEqual(atlas.characters, ASCII + expand_range(0x400, 0x4FF) + "€")
        for item in "126-32", "0x", "4ff", "1114112", "1-2-3":
            self.assert_atlas_fails(USAGE_ERROR, f"'{item}'", charset=item)

    def test_national_standards_match_python_codecs(self):
        for name, codec, leads, alternative_count in [
            ("gb2312", "gb2312", range(0xA1, 0xF8), 2),
            ("big5", "big5", [*range(0xA1, 0xC6), *range(0xC9, 0xFA)], 11 + 63),  # and row C6
            ("jis-x-0208", "euc_jp", range(0xA1, 0xF5), 7),
            ("ks-x-1001", "euc_kr", range(0xA1, 0xFE), 1),
        ]:
            with self.subTest(name):
                expected = set(ASCII)
                for code in ((lead, trail) for lead in leads for trail in range(0x40, 0xFF)):
                    text = codecs.decode(bytes(code), codec, "replace")
                    if len(text) == 1 and text != "\ufffd":
                        expected.add(text)
                actual = set(self.bake(font=UNIFONT, size=16, charset=name).characters)
                self.assertEqual(expected - actual, set())
                self.assertEqual(len(actual - expected), alternative_count)
