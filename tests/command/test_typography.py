"""--font-scale, --baseline-shift, --digits, --align-box and --word-break."""

import itertools

from atlases import AtlasTest
from fontTools.ttLib import TTFont
from support import ARABIC, CJK, DEVANAGARI, INTER, JOB_FAILED, ROBOTO, SANS, TERMINUS, THAI
from support import USAGE_ERROR, CommandTest, crop, get_ink_box, noto

DIGITS = "0123456789"


class FontAdjustments(AtlasTest):
    def test_scale_applies_to_the_last_font(self):
        chain = ["--font", SANS, "--font", ARABIC, "--font-scale", 1.5]
        scaled = self.render("نقاط", *chain, size=20)
        self.assert_pixels(
            crop(scaled.alpha), crop(self.render("نقاط", font=ARABIC, size=30).alpha)
        )
        self.assert_pixels(
            self.render("Hi", *chain, size=20).pixels, self.render("Hi", size=20).pixels
        )
        self.assertEqual(self.lay_out("Hi", "--font", SANS, "--font-scale", 2, size=20).size, 20)

    def test_shift_raises_the_glyphs_and_expands_the_line(self):
        chain = ["--font", SANS, "--font", CJK, "--baseline-shift"]
        for shift, scale in itertools.product((0.25, -0.5), (1, 2)):
            layout = self.lay_out("a雨", *chain, shift, "--font-scale", scale, size=32)
            latin, ideograph = layout.glyphs
            self.assertEqual(latin["y"] - ideograph["y"], 32 * shift)
            self.assertGreaterEqual(layout.ascent + 0.01, 32 * (1.16 * scale + shift))

    def test_atlas_has_the_adjusted_glyph_on_any_thread(self):
        chain = ["--font", SANS, "--font", CJK, "--font-scale", 1.25, "--baseline-shift", -0.25]
        texture = self.render("雨", *chain, size=32)
        left, top, right, bottom = get_ink_box(texture.alpha)
        for threads in 1, 2:
            atlas = self.bake(*chain, size=32, chars="雨", charset="ascii", threads=threads)
            index = next(i for i, g in enumerate(atlas.glyphs) if g["code_point"] == ord("雨"))
            (image,) = (image for image in atlas.images if image["glyph"] == index)
            self.assertEqual(atlas.glyphs[index]["advance"], 40)
            self.assertEqual(image["top"], top - texture.origin["y"])
            self.assertEqual((image["width"], image["height"]), (right - left, bottom - top))

    def test_limits(self):
        output = ["a", "-o", "a.png"]
        self.assert_fails(USAGE_ERROR, "must follow the --font", *output, font_scale=2)
        self.assert_fails(USAGE_ERROR, "0.1 to 10", *output, font=SANS, font_scale=11)
        self.assert_fails(JOB_FAILED, "limit of 4096", *output, font=SANS, font_scale=10, size=1000)


class Digits(AtlasTest):
    def test_every_number_has_one_width(self):
        for font, features in (INTER, None), (ROBOTO, "pnum"), (noto("Serif-Italic"), "pnum,onum"):
            with self.subTest(font.name):
                options = {"font": font, "features": features, "size": 32}
                text = "\n".join(f"A{a}{b}/{b}.T" for a, b in itertools.product(DIGITS, repeat=2))
                widths = {line["width"] for line in self.lay_out(text, **options).lines}
                self.assertGreater(len(widths), 1)
                layout = self.lay_out(text, digits="tabular", **options)
                self.assertEqual(len({line["width"] for line in layout.lines}), 1)

    def test_font_with_tnum_uses_it(self):
        expected = self.lay_out("1", font=INTER, features="tnum")
        self.assertEqual(self.lay_out("1", font=INTER, digits="tabular").glyphs, expected.glyphs)

    def test_narrow_digit_is_centred(self):
        with TTFont(INTER) as font:
            del font["GSUB"]
            font.save(self.directory / "plain.ttf")
        options = {"font": "plain.ttf", "size": 100}
        advances = [self.lay_out(digit, **options).advance for digit in DIGITS]
        layout = self.lay_out("1", digits="tabular", **options)
        self.assertAlmostEqual(layout.advance, max(advances), delta=0.001)
        offset = layout.glyphs[0]["x"] - layout.origin["x"]
        self.assertAlmostEqual(offset, (max(advances) - advances[1]) / 2, delta=0.05)

    def test_atlas_has_one_advance_and_no_kerning_of_digits(self):
        atlas = self.bake(font=INTER, size=32, digits="tabular")
        advances = {g["advance"] for g in atlas.glyphs if chr(g["code_point"]) in DIGITS}
        self.assertEqual(len(advances), 1)
        kerned = {chr(pair[side]) for pair in atlas.kerning for side in ("first", "second")}
        self.assertTrue("A" in kerned and kerned.isdisjoint(DIGITS))


class AlignBox(CommandTest):
    def test_ink_is_fitted_and_centred(self):
        box = {"size": 28, "height": 44, "valign": "middle"}
        self.assert_fails(JOB_FAILED, "--align-box", "ابدأ", "-o", "a.png", font=ARABIC, **box)
        for text, font in ("ابدأ", ARABIC), ("खेलें", DEVANAGARI), ("雨", CJK), ("ajar", TERMINUS):
            with self.subTest(text):
                texture = self.render(text, font=font, align_box="ink", **box)
                _, top, _, bottom = get_ink_box(texture.alpha)
                self.assertEqual(texture.height, 44)
                self.assertAlmostEqual(top, 44 - bottom, delta=1)

    def test_cap_gives_labels_one_baseline(self):
        options = {"font": [SANS, DEVANAGARI, ARABIC], "size": 28, "height": 44, "valign": "middle"}
        for text in "PLAY", "jump", "खेलें", "ابدأ":
            layout = self.lay_out(text, align_box="cap", **options)
            self.assertEqual(layout.origin["y"] - layout.box["y"], 32)

    def test_cap_box_excludes_readings_and_keeps_their_ink(self):
        options = {"font": CJK, "size": 28, "markup": True}
        box = {"width": 44, "height": 44, "valign": "middle", "align_box": "cap"}
        for mode, axis in ("horizontal", "y"), ("vertical-rl", "x"):
            plain, ruby = (
                self.render(text, writing_mode=mode, **box, **options)
                for text in ("城", "[ruby=しろ]城[/ruby]")
            )
            self.assertEqual(
                ruby.origin[axis] - ruby.box[axis], plain.origin[axis] - plain.box[axis]
            )
            expected = self.render("[ruby=しろ]城[/ruby]", writing_mode=mode, **options)
            self.assert_pixels(crop(ruby.alpha), crop(expected.alpha))

    def test_without_height_the_box_is_trimmed_and_no_ink_is_lost(self):
        texture = self.render("Hj\nHj", size=100, line_height="120px", align_box="cap")
        self.assertEqual(texture.box["height"], 71 + 120)
        expected = self.render("Hj\nHj", size=100, line_height="120px")
        self.assert_pixels(crop(texture.alpha), crop(expected.alpha))

    def test_vertical_ink_is_centred_across_the_width(self):
        box = {"width": 60, "valign": "middle", "align_box": "ink", "writing_mode": "vertical-rl"}
        for text in "ace", "、。":
            left, _, right, _ = get_ink_box(self.render(text, font=CJK, size=40, **box).alpha)
            self.assertAlmostEqual(left, 60 - right, delta=1)


class WordBreak(CommandTest):
    def test_keep_all_wraps_korean_at_spaces(self):
        text = "새로운 모험을 시작하시겠습니까"
        options = {"font": CJK, "size": 20, "width": 170}
        self.assertEqual(self.lay_out(text, **options).line_texts, ["새로운 모험을 시작", "하시겠습니까"])
        for keep_all in {"word_break": "keep-all"}, {"language": "ko-u-lw-keepall"}:
            layout = self.lay_out(text, **keep_all, **options)
            self.assertEqual(layout.line_texts, ["새로운 모험을 ", "시작하시겠습니까"])

    def test_keep_all_leaves_thai_and_punctuation_alone(self):
        options = {"font": THAI, "size": 20, "width": 100}
        text = "น้ำที่ป่าใหญ่ไหลผ่านสะพานเก่า"
        expected = self.lay_out(text, **options).line_texts
        self.assertEqual(self.lay_out(text, word_break="keep-all", **options).line_texts, expected)
        layout = self.lay_out("今日は、晴れです", font=CJK, size=20, width=110, word_break="keep-all")
        self.assertEqual(layout.line_texts, ["今日は、", "晴れです"])
