"""With one image for each glyph, no glyph's effects may cover the fill of an earlier one."""

import numpy as np
from atlases import cut, get_numeric_records, read_fnt
from shaped import ShapedTest, follow_pen
from support import ARABIC, DEVANAGARI, INTER, ITALIC, JOB_FAILED, SANS, THAI
from support import read_json, read_png

PIXEL_FONT = {"font": "builtin:pixel", "size": 16}


def get_advances(path):
    return {glyph["id"]: glyph["xadvance"] for glyph in get_numeric_records(read_fnt(path), "char")}


class SpacingTest(ShapedTest):
    def load_masks(self):
        """Maps each code point to the pixels of its white fill and of its whole image."""
        page = read_png(self.directory / "ui.png")
        self.masks = {}
        for glyph in get_numeric_records(read_fnt(self.directory / "ui.fnt"), "char"):
            pixels = cut(page, glyph)
            offset = complex(glyph["xoffset"], glyph["yoffset"])
            self.masks[glyph["id"]] = [
                {complex(x, y) + offset for y, x in np.argwhere(mask)}
                for mask in ((pixels[..., 0] > 8) & (pixels[..., 3] > 0), pixels[..., 3] > 0)
            ]

    def count_covered_pixels(self, text):
        """Follows an engine's pen, and counts the fill pixels that later images overlap."""
        common = get_numeric_records(read_fnt(self.directory / "ui.fnt"), "common")[0]
        fills, count = set(), 0
        for glyph, row, pen in follow_pen(self.directory / "ui.fnt", text):
            origin = complex(pen, row * common["lineHeight"])
            fill, image = ({point + origin for point in mask} for mask in self.masks[glyph["id"]])
            count += len(fills & image)
            fills |= fill
        return count


class PlainAtlas(SpacingTest):
    def test_no_pair_is_covered(self):
        characters = "AVTafijlmnruvy_.]7"
        text = " ".join(first + second for first in characters for second in characters)
        for options in [
            {**PIXEL_FONT, "outline": 4},
            {"size": 20, "outline": 1},
            {"size": 20, "outline": 3.5},
            {"size": 20, "outline": 2, "font": ITALIC},
            {"size": 20, "outline": 2, "font": INTER, "features": "-kern"},
        ]:
            with self.subTest(**options):
                self.bake(format="json,fnt", **options)
                self.load_masks()
                self.assertEqual(self.count_covered_pixels(text), 0)

    def test_a_shadow_to_the_left_and_the_next_line_count_too(self):
        self.bake(format="json,fnt", shadow="-4,0,0", shadow_color="black", **PIXEL_FONT)
        self.load_masks()
        self.assertEqual(self.count_covered_pixels("minimum"), 0)
        self.bake(format="json,fnt", outline=8, **PIXEL_FONT)
        self.load_masks()
        self.assertEqual(self.count_covered_pixels("gypsy\nHELLO"), 0)

    def test_advances_widen_only_as_far_as_needed(self):
        options = {"format": "json,fnt,msdf-json", "chars": "minu", **PIXEL_FONT}
        plain = self.bake(**options)
        expected = get_advances(self.directory / "ui.fnt")
        # The font leaves 2 pixels between letters.
        for extra, effects in [
            (0, {"outline": 2}),
            (2, {"outline": 4}),
            (0, {"shadow": "4,4,2"}),
            (0, {"outline": 4, "letter_spacing": 0}),
            (0, {"outline": 4, "split_effects": True}),
        ]:
            with self.subTest(**effects):
                self.assertEqual(self.bake(**options, **effects).glyphs, plain.glyphs)
                advances = get_advances(self.directory / "ui.fnt")
                self.assertEqual(advances, {key: value + extra for key, value in expected.items()})
                for glyph in read_json(self.directory / "ui.msdf.json")["glyphs"]:
                    self.assertAlmostEqual(16 * glyph["advance"], advances[glyph["unicode"]], 2)

    def test_the_worst_pair_does_not_loosen_all_text(self):
        self.bake(format="json,fnt", size=32)
        plain = get_advances(self.directory / "ui.fnt")
        self.bake(format="json,fnt", size=32, outline=2)
        self.assertLessEqual(get_advances(self.directory / "ui.fnt")[ord("n")] - plain[ord("n")], 2)

    def test_letters_that_join_are_rejected(self):
        for font, charset in (ARABIC, "U+FE70-FEFC"), (DEVANAGARI, "U+905-939"):
            options = {"font": font, "charset": charset, "outline": 2, "format": "json,fnt"}
            self.assert_atlas_fails(JOB_FAILED, "--split-effects", **options)
            self.bake(split_effects=True, **options)


class ShapedAtlas(SpacingTest):
    def test_no_string_is_covered(self):
        texts = ["minimum", "AVATAR office", "Coins: %d"]
        for options in {**PIXEL_FONT, "outline": 3}, {"outline": 3}:
            with self.subTest(**options):
                atlas = self.bake_strings("en", texts, **options)
                self.assertEqual(atlas.notes, "")
                self.load_masks()
                for text in atlas.visual:
                    self.assertEqual(self.count_covered_pixels(text.replace("%d", "1470")), 0)

    def test_a_string_that_the_spacing_makes_overflow_is_rejected(self):
        width = self.lay_out("minimum", **PIXEL_FONT).box["width"]
        options = {"strings": "menu.csv", "width": width, "max_lines": 1, "outline": 4}
        self.write_table([["key", "en"], ["k", "minimum"]])
        self.bake(**options, **PIXEL_FONT)
        result = self.run_command("--atlas", output="ui.png", format="fnt", **options, **PIXEL_FONT)
        self.assertEqual(result.returncode, JOB_FAILED)
        self.assertIn("'k' (en)", result.stderr)

    def test_letters_that_join_are_rejected(self):
        for locale, font, text in (
            ("ar", ARABIC, "نعم"),
            ("hi", DEVANAGARI, "नया"),
            ("th", THAI, "ที่"),
        ):
            with self.subTest(locale):
                self.write_table([["key", locale], ["k", text]])
                options = {"font": [font, SANS], "outline": 3, "format": "json,fnt"}
                self.assert_atlas_fails(
                    JOB_FAILED, "--split-effects", strings="menu.csv", **options
                )
                self.bake(strings="menu.csv", split_effects=True, **options)
