"""The image's size and origin, and text that is drawn as typed."""

import math

import numpy as np

from references import coverage, hb_shape
from support import ARABIC, ITALIC, SANS, CommandTest, crop, get_ink_box, noto

OVERHANGING = [
    (ITALIC, "Jiff"),
    (SANS, "Ỗ Ắ"),
    (ARABIC, "بِسْمِ ٱللَّهِ"),
    (SANS, "j" + "\u0302\u0323" * 6),
    (noto("NastaliqUrdu-Regular"), "گنجینگی"),
]


class Bounds(CommandTest):
    def test_the_box_is_typographic(self):
        for size in 9, 24, 33.3:
            texture = self.render("Hello", size=size)
            self.assertAlmostEqual(texture.ascent, 1.069 * size, delta=0.01)
            self.assertAlmostEqual(abs(texture.descent), 0.293 * size, delta=0.01)
            self.assertEqual(texture.width, math.ceil(texture.advance))
            self.assertIn(texture.height - math.ceil(1.362 * size), (0, 1))
            self.assertEqual(texture.origin, {"x": 0, "y": math.ceil(texture.ascent)})

    def test_the_height_does_not_depend_on_the_letters(self):
        self.assertEqual(len({self.render(text).height for text in ("a", "Hg", ".", "É")}), 1)

    def test_no_ink_is_clipped(self):
        for font, text in OVERHANGING:
            for effects in {}, {"outline": 2.5, "shadow": "-4,3,5"}, {"line_height": 0.3}:
                with self.subTest(text=text, effects=effects):
                    tight = self.render(text, font=font, size=40, **effects)
                    padded = self.render(text, font=font, size=40, padding=60, **effects)
                    self.assert_pixels(padded.alpha, np.pad(tight.alpha, 60))
                    self.assertEqual(padded.origin, {k: v + 60 for k, v in tight.origin.items()})

    def test_the_outlines_lie_inside_the_image(self):
        for font, text in OVERHANGING:
            with self.subTest(text=text):
                tight = self.render(text, font=font, size=40)
                whole = coverage(font, self.render(text, font=font, size=40, padding=20)) > 8
                self.assertEqual(whole[20:-20, 20:-20].shape, tight.alpha.shape)
                self.assertEqual(whole[20:-20, 20:-20].sum(), whole.sum())

    def test_an_overhang_moves_the_origin(self):
        texture = self.render("Jiff", font=ITALIC, size=64)
        self.assertGreater(texture.origin["x"], 0)
        self.assertGreater(texture.width, texture.origin["x"] + texture.advance + 1)
        self.assertEqual(texture.glyphs[0]["x"], texture.origin["x"])

    def test_ink_bounds(self):
        for options in {}, {"outline": 3}, {"width": 200, "align": "center"}:
            with self.subTest(options=options):
                line = self.render("Type, j", size=30, **options)
                ink = self.render("Type, j", size=30, bounds="ink", **options)
                self.assert_pixels(ink.alpha, crop(line.alpha))
                left, top, _, _ = get_ink_box(line.alpha)
                self.assertAlmostEqual(ink.origin["x"], line.origin["x"] - left, delta=0.01)
                self.assertEqual(ink.origin["y"], line.origin["y"] - top)

    def test_powers_of_two_grow_rightwards_and_downwards(self):
        plain = self.render("Hello", size=30, padding=1)
        grown = self.render("Hello", size=30, padding=1, pot=True)
        self.assertEqual((grown.width, grown.height, grown.origin), (128, 64, plain.origin))
        margins = (0, 64 - plain.height), (0, 128 - plain.width)
        self.assert_pixels(grown.alpha, np.pad(plain.alpha, margins))
        self.assertEqual(self.render("a", width=64, height=32, pot=True).alpha.shape, (32, 64))

    def test_blank_text_is_a_transparent_line(self):
        for text, like in ("", "a"), ("   ", "a"), ("\n", "a\na"), ("\n\n", "a\na\na"):
            for effects in {}, {"outline": 2, "shadow": "1,1,2"}:
                with self.subTest(text=text, effects=effects):
                    texture = self.render(text, **effects)
                    self.assertFalse(texture.alpha.any())
                    self.assertGreaterEqual(texture.width, 1)
                    self.assertEqual(texture.height, self.render(like).height)
        self.assertFalse(self.render(" ", bounds="ink").alpha.any())

    def test_text_is_drawn_as_typed(self):
        self.write("file", "other text")
        for text in "%d coins %s%n", "<b>", "@file", "-5", "--help", "-", "[b]a", r"a\n", "atlas":
            with self.subTest(text=text):
                expected = [glyph["id"] for glyph in hb_shape(SANS, text, 16)[0]]
                self.assertEqual(self.render(text).each("id"), expected)

    def test_the_smallest_and_largest_sizes(self):
        self.assertEqual(self.render("Hello", size=0.01).width, 1)
        small = crop(self.render(".", size=256).alpha)
        large = self.render(".", size=4096, bounds="ink", channels="alpha").alpha
        self.assertAlmostEqual(large.sum() / small.sum(), 256, delta=2)
