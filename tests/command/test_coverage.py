"""The pixels of plain text, against Cairo's filling of the outlines that fontTools reads."""

import numpy as np

import small_fonts
from references import coverage
from support import ARABIC, CJK, DEVANAGARI, INTER, ITALIC, ROBOTO, SANS, CommandTest, get_ink_box


class Coverage(CommandTest):
    def assert_covers(self, texture, expected):
        errors = np.abs(texture.alpha - expected)
        self.assertLessEqual(errors.max(), 24)
        self.assertLessEqual(errors[expected > 0].mean(), 3)

    def test_outlines(self):
        for font, text, size in [
            (SANS, "Hamburg 0123 @&g", 11),
            (SANS, "Quartz, Ж!", 24.5),
            (SANS, "Sg", 150),
            (ROBOTO, "AVTo. office", 32),
            (ITALIC, "J f y", 48),
            (CJK, "関卡の鬱", 32),
        ]:
            with self.subTest(font=font.name, size=size):
                texture = self.render(text, font=font, size=size)
                self.assert_covers(texture, coverage(font, texture))

    def test_joined_letters_leave_no_seam(self):
        for font, text in (ARABIC, "مستقبل"), (DEVANAGARI, "कमलनयन"):
            with self.subTest(text=text):
                texture = self.render(text, font=font, size=41)
                expected = coverage(font, texture)
                self.assertGreaterEqual(texture.alpha[expected == 255].min(), 240)
                self.assertLessEqual(np.abs(texture.alpha - expected)[expected > 0].mean(), 4)

    def test_variable_outlines_are_the_union_of_their_contours(self):
        for weight in 300, 700, 800:
            with self.subTest(weight=weight):
                texture = self.render("ae4&ÇØ", font=INTER, variations=f"wght={weight}", size=32)
                self.assert_covers(texture, coverage(INTER, texture, location={"wght": weight}))

    def test_gamma_is_a_power_of_coverage(self):
        plain = self.render("Hamburg", size=20).alpha
        for gamma in 0.5, 1, 2.2:
            with self.subTest(gamma=gamma):
                alpha = self.render("Hamburg", size=20, gamma=gamma).alpha
                self.assert_pixels(alpha, 255 * (plain / 255) ** (1 / gamma), 1)

    def test_light_hinting_fits_heights_and_keeps_advances(self):
        plain = self.render("ETZ", size=13)
        light = self.render("ETZ", size=13, hinting="light")
        self.assertEqual(light.glyphs, plain.glyphs)
        self.assertLess(plain.alpha[get_ink_box(plain.alpha)[1]].max(), 128)
        self.assertGreater(light.alpha[get_ink_box(light.alpha)[1]].max(), 224)

    def test_full_hinting_runs_the_instructions(self):
        font = self.write("hinted.ttf", small_fonts.hinted_font())
        for hinting, height in ("none", 10), ("full", 12):
            _, top, _, bottom = get_ink_box(
                self.render("A", font=font, size=20, hinting=hinting).alpha
            )
            self.assertEqual(bottom - top, height)

    def test_full_hinting_puts_glyphs_on_whole_pixels(self):
        positions = self.lay_out("Hamburg AV", size=13, hinting="full").each("x")
        self.assertEqual(positions, [round(x) for x in positions])
