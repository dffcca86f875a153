"""Fonts whose defaults or defects would give a wrong picture if taken at face value."""

import struct

import numpy as np
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.t2CharStringPen import T2CharStringPen
from fontTools.ttLib import TTFont
from fontTools.ttLib.tables.TupleVariation import TupleVariation

import small_fonts
from small_fonts import create_font_builder, rectangles, to_bytes
from support import CJK, FONTS, JOB_FAILED, SANS, CommandTest, crop, read_json

SQUARE = (100, 0, 600, 500)


def build_blank_truetype_font():
    return to_bytes(create_font_builder({"a": rectangles(SQUARE), "ß": rectangles()}).font)


def build_blank_cff_font():
    charstrings = {}
    for name in ".notdef", "a", "germandbls":
        pen = T2CharStringPen(700, None)
        if name == "a":
            pen.moveTo((0, 0))
            pen.lineTo((50, 0))
            pen.lineTo((50, 90))
            pen.closePath()
        charstrings[name] = pen.getCharString()
    builder = FontBuilder(1000, isTTF=False)
    builder.setupGlyphOrder(list(charstrings))
    builder.setupCharacterMap({ord("a"): "a", ord("ß"): "germandbls"})
    builder.setupCFF("Small", {"ItalicAngle": -1.5}, charstrings, {})
    builder.setupHorizontalMetrics({name: (700, 0) for name in charstrings})
    builder.setupHorizontalHeader(ascent=750, descent=-250)
    builder.setupNameTable({"familyName": "Small", "styleName": "Regular"})
    builder.setupOS2()
    builder.setupPost()
    return to_bytes(builder.font)


def build_weight_font(minimum, maximum):
    """An l whose stem is weight / 5 font units wide. The default weight is `minimum`."""
    builder = create_font_builder({"l": rectangles((100, 0, 100 + minimum // 5, 700))})
    builder.setupFvar([("wght", minimum, minimum, maximum, "Weight")], [])
    growth = ((maximum - minimum) // 5, 0)
    deltas = [(0, 0), (0, 0), growth, growth] + [(0, 0)] * 4
    builder.setupGvar({"l": [TupleVariation({"wght": (0, 1, 1)}, deltas)]})
    return to_bytes(builder.font)


class BlankGlyphs(CommandTest):
    def test_blank_letter_is_missing(self):
        for build_font in build_blank_truetype_font, build_blank_cff_font:
            with self.subTest(font=build_font.__name__):
                font = self.write("blank", build_font())
                self.assertEqual(
                    self.lay_out("aßa", font=[font, SANS]).each("font_index"), [0, 1, 0]
                )
                self.assert_fails(JOB_FAILED, "U+00DF", "aßa", "-o", "a.png", font=font)

    def test_blank_bitmap_letter_is_missing(self):
        source = small_fonts.bdf_font().replace("E0\nA0\nA0\nA0\nE0", "00\n00\n00\n00\n00")
        font = self.write("blank.bdf", source)
        self.assertEqual(self.lay_out("SOR", font=[font, SANS]).each("font_index"), [0, 1, 0])

    def test_atlas_omits_blank_letter(self):
        font = self.write("blank.ttf", build_blank_truetype_font())
        self.assert_succeeds("--atlas", "-o", "a.png", font=font, charset="all")
        code_points = {
            glyph["code_point"] for glyph in read_json(self.directory / "a.json")["glyphs"]
        }
        self.assertIn(ord("a"), code_points)
        self.assertNotIn(ord("ß"), code_points)

    def test_space_and_blank_braille_are_not_missing(self):
        builder = create_font_builder({"blank": rectangles()})
        builder.setupCharacterMap({0x20: "space", 0x2800: "blank"})
        font = self.write("blank.ttf", to_bytes(builder.font))
        self.assertEqual(self.lay_out("\u2800 ", font=[font, SANS]).each("font_index"), [0, 0])

    def test_blank_ligature_components_are_not_missing(self):
        glyphs = {"o": rectangles(), "k": rectangles(), "icon": rectangles(SQUARE)}
        font = create_font_builder(glyphs).font
        addOpenTypeFeaturesFromString(font, "feature liga { sub o k by icon; } liga;")
        layout = self.lay_out("ok", font=[self.write("icons.ttf", to_bytes(font)), SANS])
        self.assertEqual(layout.each("id"), [font.getGlyphID("icon")])


class Weights(CommandTest):
    def measure_weight(self, text, *arguments, **options):
        alpha = crop(self.render(text, *arguments, size=500, markup=True, **options).alpha)
        return round(alpha[len(alpha) // 2].sum() / 255 * 10)

    def test_default_weight_is_400_clamped_to_the_axis(self):
        for minimum, maximum, expected in (100, 900, 400), (500, 900, 500), (100, 300, 300):
            font = self.write("variable.ttf", build_weight_font(minimum, maximum))
            self.assertEqual(self.measure_weight("l", font=font), expected)

    def test_explicit_weight_overrides_the_default(self):
        font = self.write("variable.ttf", build_weight_font(100, 900))
        self.assertEqual(self.measure_weight("l", font=font, variations="wght=100"), 100)

    def test_bold_is_heavier_at_every_weight(self):
        font = self.write("variable.ttf", build_weight_font(100, 900))
        for weight, expected in (100, 700), (500, 700), (600, 900), (700, 900):
            actual = self.measure_weight("[b]l", font=font, variations=f"wght={weight}")
            self.assertEqual(actual, expected)
        self.assertGreater(self.measure_weight("[b]l", font=font, variations="wght=900"), 1000)

    def test_bold_fallback_of_the_same_family_keeps_its_weight(self):
        font = self.write("variable.ttf", build_weight_font(100, 900))
        chain = ["--font", font, "--font", font, "--variations", "wght=650"]
        self.assertEqual(self.measure_weight("[b]l", *chain), 650)


class FreeTypeQuirks(CommandTest):
    def test_tricky_family_name_draws_the_same_letters(self):
        font = small_fonts.make_subset(FONTS / "truetype/dejavu/DejaVuSans.ttf", "Hamburg")
        expected = self.render("Hamburg", font=self.write("plain.ttf", to_bytes(font)))
        for family in "My DLC Sans", "MingLiU":
            for record in font["name"].names:
                if record.nameID in (1, 16):
                    record.string = family
            actual = self.render("Hamburg", font=self.write("tricky.ttf", to_bytes(font)))
            self.assertEqual(actual.alpha.shape, expected.alpha.shape)
            self.assertLess(np.abs(actual.alpha - expected.alpha).mean(), 1)

    def test_valid_woff2_is_not_called_damaged(self):
        """FreeType 2.12 rejects a transformed glyf table that is larger than the unpacked font."""
        dots = [(x, y, x + 52, y + 52) for x in range(0, 900, 100) for y in range(0, 900, 100)]
        font = create_font_builder({letter: rectangles(*dots) for letter in "abcdefgh"}).font
        font.flavor = "woff2"
        data = bytearray(to_bytes(font))
        struct.pack_into(">I", data, 16, 1000)  # totalSfntSize, which is for reference only
        path = self.write("dots.woff2", bytes(data))
        self.assertEqual(TTFont(path)["glyf"]["a"].numberOfContours, len(dots))
        result = self.run_command("a", "-o", "a.png", font=path)
        self.assertRegex(result.stderr, r"\A\Z|dots.woff2 is a WOFF2 file that FreeType .* TTF")
        self.assert_fails(
            JOB_FAILED, "damaged", "a", "-o", "b.png", font=self.write("cut", data[:-40])
        )


class LargeFonts(CommandTest):
    """FreeType opens a large CFF font only when it is needed."""

    def test_family_and_bold_flag_select_the_bold_relative(self):
        bold = CJK.with_name("NotoSansCJK-Bold.ttc")
        layout = self.lay_out("直[b]直", font=[CJK, bold], markup=True)
        self.assertEqual(layout.each("font_index"), [0, 1])
        layout = self.lay_out("[font=Noto Sans CJK JP]a", font=[SANS, CJK], markup=True)
        self.assertEqual(layout.each("font_index"), [1])

    def test_hinting_changes_the_glyphs(self):
        plain, hinted = (self.render("直", font=CJK, hinting=mode) for mode in ("none", "light"))
        self.assertNotEqual(plain.alpha.sum(), hinted.alpha.sum())


class TrailingSpaces(CommandTest):
    def test_caret_advances_over_trailing_spaces_with_a_width(self):
        for text in "abc   ", "abc \t \nde ", "   ":
            with self.subTest(text=text):
                expected = self.lay_out(text).clusters
                self.assertEqual(self.lay_out(text, width=200).clusters, expected)

    def test_trailing_spaces_of_right_to_left_text_extend_leftwards(self):
        *_, letter, first, second = self.lay_out("ab  ", width=200, direction="rtl").clusters
        self.assertGreater(second["width"], 0)
        self.assertAlmostEqual(second["x"] + second["width"], first["x"], delta=0.01)
        self.assertLess(first["x"], letter["x"])
