"""Pixel fonts are recognised, and drawn as a bitmap font would be."""

import numpy as np
from scipy import ndimage

import small_fonts
from references import coverage, enlarge
from support import PIXEL, PROGGY, ROBOTO, SANS, SPLEEN, TERMINUS, UNIFONT, CommandTest, crop

DESIGN_SIZES = {PIXEL: 8, SPLEEN: 16, UNIFONT: 16, PROGGY: 16}
TEXT = "Score 100"


class PixelFonts(CommandTest):
    def assert_hard(self, texture):
        self.assertEqual(set(np.unique(texture.alpha)), {0, 255})

    def test_whole_multiples_are_exact_enlargements(self):
        for font, size in DESIGN_SIZES.items():
            with self.subTest(font=font.name):
                design = self.render(TEXT, font=font, size=size)
                self.assert_hard(design)
                for zoom in 2, 3:
                    large = self.render(TEXT, font=font, size=size * zoom)
                    self.assert_pixels(large.alpha, enlarge(design.alpha, zoom))
                    self.assertEqual(design.notes + large.notes, "")

    def test_the_design_size_gives_the_font_s_own_pixels(self):
        for font in PIXEL, SPLEEN:
            texture = self.render(TEXT, font=font, size=DESIGN_SIZES[font])
            self.assert_pixels(texture.alpha, 255 * (coverage(font, texture) > 127))

    def test_between_multiples_letters_are_hard_and_alike(self):
        for font, design in DESIGN_SIZES.items():
            for size in design * 1.5, design * 2.3:
                with self.subTest(font=font.name, size=size):
                    texture = self.render(
                        "S S  S   S", font=font, size=size, width=301, align="center"
                    )
                    self.assert_hard(texture)
                    starts = [
                        int(g["x"]) for g in texture.glyphs if texture.text[g["cluster"]] == "S"
                    ]
                    for letter in np.split(texture.alpha, starts, axis=1)[1:]:
                        self.assert_pixels(
                            crop(letter), crop(self.render("S", font=font, size=size).alpha)
                        )

    def test_no_row_or_column_is_lost_between_multiples(self):
        def distinct(plane):
            for _ in range(2):
                plane = plane[np.r_[True, (plane[1:] != plane[:-1]).any(1)]].T
            return plane

        design = distinct(crop(self.render(TEXT, font=PIXEL, size=8).alpha))
        for size in 8.5, 9, 10, 11, 12, 13, 14, 15, 21:
            with self.subTest(size=size):
                self.assert_pixels(
                    distinct(crop(self.render(TEXT, font=PIXEL, size=size).alpha)), design
                )

    def test_an_uneven_size_names_the_even_ones(self):
        self.assertIn("even at 16 and 32", self.render(TEXT, font=SPLEEN, size=24).notes)
        self.assertIn("below size 16", self.render(TEXT, font=SPLEEN, size=10).notes)
        self.assertEqual(self.render(TEXT, font=SPLEEN, size=24, quiet=True).notes, "")

    def test_default_size_is_a_multiple_of_the_design_size(self):
        font = self.write("pixel.ttf", small_fonts.pixel_font(1100, 100))
        texture = self.render("SORKS", font=font)
        self.assertEqual((texture.size, texture.notes), (11, ""))
        self.assert_pixels(crop(texture.alpha), small_fonts.get_cells("SORKS"))

    def test_snap_takes_the_nearest_multiple(self):
        for size, nearest in (3, 8), (11, 8), (13, 16), (25.5, 24):
            snapped = self.render(TEXT, font=PIXEL, size=size, pixel="snap")
            self.assert_pixels(snapped.alpha, self.render(TEXT, font=PIXEL, size=nearest).alpha)
            self.assertEqual(snapped.notes, "")

    def test_off_antialiases(self):
        texture = self.render(TEXT, font=PIXEL, size=13, pixel="off")
        self.assert_pixels(texture.alpha, coverage(PIXEL, texture), 16)
        self.assertEqual(texture.notes, "")

    def test_on_gives_any_font_hard_edges_and_keeps_thin_strokes(self):
        for size in 7, 13, 200:
            texture = self.render("i - i", font=SANS, size=size, pixel="on")
            self.assert_hard(texture)
            self.assertGreaterEqual(ndimage.label(texture.alpha, np.ones((3, 3)))[1], 3)
        expected = self.render(TEXT, font=PIXEL, size=16).alpha
        self.assert_pixels(self.render(TEXT, font=PIXEL, size=16, pixel="on").alpha, expected)
        self.assert_hard(self.render(TEXT, font=PIXEL, size=6, pixel="on"))

    def test_bmfont_file_disables_smoothing_for_hard_edges(self):
        for options, expected in [
            ({"font": PIXEL}, 0),
            ({"font": SANS, "pixel": "on"}, 0),
            ({"font": PIXEL, "pixel": "off"}, 1),
            ({"font": PIXEL, "type": "sdf"}, 1),
        ]:
            self.assert_succeeds("--atlas", "-o", "a.png", chars="a", format="fnt", **options)
            self.assertIn(f" smooth={expected} ", (self.directory / "a.fnt").read_text())

    def test_other_fonts_are_not_affected(self):
        for font in SANS, ROBOTO:
            off = self.render("HILT", font=font, size=21, pixel="off").alpha
            for mode in "auto", "snap":
                self.assert_pixels(self.render("HILT", font=font, size=21, pixel=mode).alpha, off)

    def test_imperfect_grids(self):
        for flaw, em, cell, stray in [
            ("none", 1024, 128, 0),
            ("points off the grid", 1000, 125, 5),
            ("rounded coordinates", 1000, 1000 / 12, 0),
            ("an em that is no whole number of cells", 1000, 80, 0),
            ("the same, close to a whole number", 1024, 100, 0),
            ("the same, rounded", 2048, 2048 / 9.5, 0),
        ]:
            font = self.write("pixel.ttf", small_fonts.pixel_font(em, cell, stray))
            for zoom in 1, 2, 7:
                with self.subTest(flaw=flaw, zoom=zoom):
                    texture = self.render("SORKS", font=font, size=zoom * em / cell)
                    self.assert_pixels(
                        crop(texture.alpha), enlarge(small_fonts.get_cells("SORKS"), zoom)
                    )

    def test_subset_without_ascii_letters_is_detected(self):
        font = self.write(
            "subset.ttf", small_fonts.to_bytes(small_fonts.make_subset(PIXEL, "AŠŽł"))
        )
        expected = self.render("ŠŽł", font=PIXEL, size=12)
        self.assert_pixels(self.render("ŠŽł", font=font, size=12).alpha, expected.alpha)

    def test_near_grid_design_has_hard_edges(self):
        for dilation, offset in (6, -22), (5, 30), (8, 0):
            font = self.write("near.ttf", small_fonts.build_near_grid_font(dilation, offset))
            for zoom in 1, 3:
                with self.subTest(dilation=dilation, offset=offset, zoom=zoom):
                    texture = self.render("SORKS", font=font, size=16 * zoom)
                    expected = enlarge(small_fonts.get_cells("SORKS"), zoom)
                    self.assert_pixels(crop(texture.alpha), expected)
                    self.assert_hard(self.render(".", font=font, size=16 * zoom))

    def test_synthetic_bold_keeps_counters_open(self):
        plain, bold = (
            self.render(tag + "0oB", font=PIXEL, size=8, markup=True, padding=1)
            for tag in ("", "[b]")
        )
        self.assertGreater(bold.alpha.sum(), plain.alpha.sum())
        self.assertEqual(ndimage.label(bold.alpha == 0)[1], ndimage.label(plain.alpha == 0)[1])

    def test_an_outline_is_square(self):
        for font, size, radius in (PIXEL, 8, 1), (PIXEL, 24, 3), (TERMINUS, 16, 2):
            texture = self.render(TEXT, font=font, size=size, outline=radius)
            fill = (texture.pixels == 255).all(2)
            self.assert_pixels(
                255 * crop(fill), crop(self.render(TEXT, font=font, size=size).alpha)
            )
            square = np.ones((2 * radius + 1,) * 2)
            self.assert_pixels(texture.alpha, 255 * ndimage.binary_dilation(fill, square))

    def test_every_option_keeps_hard_edges(self):
        text = (
            "[b]Bold[/b] [i]lean[/i] [u]under[/u] [s]struck[/s] [font_size=20]big[/font_size] one"
        )
        for font in PIXEL, TERMINUS:
            for options in [
                {"outline": 1.5, "shadow": "2,2,3"},
                {"width": 101, "align": "justify", "letter_spacing": 0.4, "line_height": 1.17},
                {"width": 101, "height": 121, "align": "center", "valign": "middle"},
                {"hinting": "light", "gamma": 2},
                {"hinting": "full"},
            ]:
                with self.subTest(font=font.name, options=options):
                    self.assert_hard(self.render(text, font=font, markup=True, **options))

    def test_a_pixel_fallback_is_hard_beside_a_smooth_font(self):
        alone = crop(self.render("关", font=UNIFONT).alpha)
        texture = self.render("a 关", font=[SANS, UNIFONT])
        self.assert_pixels(crop(texture.alpha[:, slice(int(texture.glyphs[2]["x"]), None)]), alone)
