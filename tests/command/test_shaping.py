"""Glyph ids and positions, against hb-shape."""

import numpy as np

from references import hb_shape
from support import ARABIC, CJK, DEVANAGARI, HEBREW, INTER, ITALIC, ROBOTO, SANS, THAI
from support import USAGE_ERROR, CommandTest, noto

SIZE = 37.5


class Shaping(CommandTest):
    def assert_shaped(self, font, text, **options):
        """Returns the ids."""
        expected, advance = hb_shape(font, text, SIZE, **options)
        layout = self.lay_out(text, font=font, size=SIZE, **options)
        self.assertEqual(layout.each("id"), [glyph["id"] for glyph in expected])
        self.assertEqual(layout.each("cluster"), [glyph["cluster"] for glyph in expected])
        for axis in "xy":
            offsets = np.subtract(layout.each(axis), layout.origin[axis])
            np.testing.assert_allclose(offsets, [glyph[axis] for glyph in expected], atol=0.02)
        self.assertAlmostEqual(layout.advance, advance, delta=0.02)
        return layout.each("id")

    def test_scripts(self):
        for font, text in [
            (SANS, "AVATAR To. office Wały"),
            (SANS, "Ỗ Ắ x\u0323\u0302 e\u0301"),
            (SANS, "Γειά σου, κόσμε"),
            (SANS, "Уровень ТАЙНА"),
            (ROBOTO, "AV fi ffl “Yo”, P.A."),
            (ITALIC, "Jiff fjord"),
            (ARABIC, "بِسْمِ ٱللَّهِ لا مرحلة"),
            (noto("NastaliqUrdu-Regular"), "کھیل شروع کریں"),
            (HEBREW, "שָׁלוֹם עוֹלָם"),
            (DEVANAGARI, "क्षत्रिय हिन्दी कर्म करें"),
            (noto("SansBengali-Regular"), "খেলা শুরু কোন"),
            (noto("SansTamil-Regular"), "விளையாட்டு தொடங்கு"),
            (noto("SansKhmer-Regular"), "ចាប់ផ្តើមល្បែង"),
            (noto("SansMyanmar-Regular"), "ကစားကြမယ်"),
            (THAI, "น้ำที่ป่าใหญ่"),
            (CJK, "今日は晴れ。"),
            (CJK, "\u1112\u1161\u11ab글 게임"),
            (CJK, "葛\U000e0100城"),
        ]:
            with self.subTest(font=font.name, text=text):
                self.assert_shaped(font, text)

    def test_features(self):
        text = "AV office 1/2 101"
        plain = self.lay_out(text, size=SIZE)
        for features in "-liga", "-kern", "smcp", "onum,pnum", "frac", "zero", "liga=0,+smcp":
            with self.subTest(features=features):
                self.assert_shaped(SANS, text, features=features)
                changed = self.lay_out(text, size=SIZE, features=features)
                self.assertNotEqual(changed.glyphs, plain.glyphs)

    def test_a_malformed_feature_is_named(self):
        self.assert_fails(USAGE_ERROR, "li ga!", "a", "-o", "a.png", features="kern,li ga!")

    def test_languages_select_local_forms(self):
        for font, text, languages in [
            (CJK, "直骨海", ["ja", "zh-Hans", "zh-Hant"]),
            (ITALIC, "бгдпт", ["ru", "sr"]),
            (SANS, "şţ", ["en", "ro"]),
            (DEVANAGARI, "लश", ["hi", "mr"]),
        ]:
            with self.subTest(text=text):
                forms = {tuple(self.assert_shaped(font, text, language=tag)) for tag in languages}
                self.assertEqual(len(forms), len(languages))

    def test_advances_and_kerning_follow_variations(self):
        for variations in "wght=300", "wght=800", "wght=650.5,slnt=-7":
            with self.subTest(variations=variations):
                self.assert_shaped(INTER, "AVTo. Wave x\u0302", variations=variations)

    def test_an_axis_that_the_font_lacks_lists_those_it_has(self):
        job = ["a", "-o", "a.png"]
        self.assert_fails(
            USAGE_ERROR, ["wdth", "wght", "slnt"], *job, font=INTER, variations="wdth=90"
        )
        self.assert_fails(USAGE_ERROR, [SANS.name, "wght"], *job, font=SANS, variations="wght=700")

    def test_a_fallback_shapes_as_it_does_alone(self):
        for font, text in (DEVANAGARI, "करें"), (ARABIC, "مَرحلة"), (THAI, "น้ำ"):
            with self.subTest(text=text):
                alone = self.lay_out(text, font=font)
                chained = self.lay_out(text, font=[SANS, font])
                for key in "id", "x", "advance":
                    self.assertEqual(chained.each(key), alone.each(key))
                self.assertEqual(set(chained.each("font_index")), {1})

    def test_fallbacks_share_a_baseline_and_a_line(self):
        words = {SANS: "Level", CJK: "关卡", ARABIC: "مرحلة"}
        mixed = self.render(" ".join(words.values()), font=list(words), size=32)
        (line,) = mixed.lines
        self.assertEqual(set(mixed.each("font_index")), {0, 1, 2})
        self.assertEqual({g["y"] for g in mixed.glyphs if g["advance"]}, {line["baseline"]})
        for font, word in words.items():
            alone = self.lay_out(word, font=font, size=32)
            self.assertGreaterEqual(line["baseline"] - line["y"], alone.ascent)
            self.assertGreaterEqual(line["height"] + 1 - line["baseline"], abs(alone.descent))

    def test_the_first_font_that_has_a_character_wins(self):
        self.assertEqual(self.lay_out("a关b", font=[SANS, CJK]).each("font_index"), [0, 1, 0])
        self.assertEqual(self.lay_out("a关b", font=[CJK, SANS]).each("font_index"), [0, 0, 0])

    def test_a_letter_and_its_mark_come_from_one_font(self):
        layout = self.lay_out("ax\u0323", font=[CJK, SANS])
        self.assertEqual(layout.each("font_index"), [0, 1, 1])

    def test_a_feature_that_no_font_has_is_pointed_out(self):
        notes = self.render("ש", font=HEBREW, features="tnmu,+smcp,-abcd,efgh=0,mark").notes
        self.assertEqual([note.split("'")[1] for note in notes.splitlines()], ["tnmu", "smcp"])
        self.assertEqual(self.render("a", font=[HEBREW, SANS], features="smcp=1").notes, "")
