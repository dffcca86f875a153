"""--glyph: PNG files drawn as characters."""

import numpy as np
from PIL import Image

from atlases import AtlasTest, cut, get_numeric_records, read_fnt
from project_support import ProjectTest, text_job
from support import EMOJI, JOB_FAILED, TERMINUS, USAGE_ERROR, crop, read_json, read_png

HEIGHT = 30


def scale_pixels(pixels, factor):
    return pixels.repeat(factor, axis=0).repeat(factor, axis=1)


class ImageGlyphTest(AtlasTest, ProjectTest):
    def write_image(self, name, width, height=HEIGHT, seed=0):
        """Writes opaque noise, and returns its pixels."""
        pixels = np.random.default_rng([width, seed]).integers(0, 256, (height, width, 4))
        pixels[..., 3] = 255
        Image.fromarray(pixels.astype(np.uint8)).save(self.directory / name)
        return pixels

    def setUp(self):
        super().setUp()
        self.images = {
            str(digit): self.write_image(f"{digit}.png", 9 + digit) for digit in range(10)
        }
        self.glyphs = [f"{digit}={digit}.png" for digit in self.images]

    def join_images(self, text):
        return np.hstack([self.images[digit] for digit in text])

    def test_texture_is_the_images_side_by_side(self):
        texture = self.render("2048", glyph=self.glyphs)
        self.assert_pixels(texture.pixels, self.join_images("2048"))
        self.assertEqual((texture.size, texture.notes), (HEIGHT, ""))

    def test_images_ignore_size_font_and_emphasis(self):
        for options in [
            {"size": 11.3},
            {"size": 90, "bold": True, "italic": True},
            {"font": "builtin:sans", "hinting": "full"},
            {"font": "builtin:pixel", "size": 20, "pixel": "snap"},
            {"font": "builtin:sans", "pixel": "off", "size": 17.7},
            {"font": "builtin:sans", "pixel": "on"},
        ]:
            with self.subTest(options):
                texture = self.render("731", glyph=self.glyphs, bounds="ink", **options)
                self.assert_pixels(texture.pixels, self.join_images("731"))

    def test_translucent_pixels_keep_their_alpha(self):
        pixels = self.images["1"].copy()
        pixels[..., 3] = 128
        Image.fromarray(pixels.astype(np.uint8)).save(self.directory / "1.png")
        texture = self.render("1", glyph=self.glyphs)
        self.assert_pixels(texture.alpha, pixels[..., 3])
        self.assert_pixels(texture.pixels, pixels, tolerance=1)

    def test_scale_and_size_tags_enlarge_pixel_art_exactly(self):
        self.assert_succeeds("42", "-o", "a.png", glyph=self.glyphs, scale="2,3")
        for factor in 2, 3:
            expected = scale_pixels(self.join_images("42"), factor)
            self.assert_pixels(read_png(self.directory / f"a@{factor}x.png"), expected)
        texture = self.render("[font_size=60]42[/font_size]", glyph=self.glyphs, markup=True)
        self.assert_pixels(texture.pixels, scale_pixels(self.join_images("42"), 2))

    def test_named_font_keeps_its_line_metrics_and_spaces(self):
        options = {"font": "builtin:sans", "size": 20}
        plain = self.render("a b", **options)
        self.assert_pixels(self.render("a b", glyph=self.glyphs, **options).pixels, plain.pixels)
        mixed = self.lay_out("1 2", glyph=self.glyphs, **options)
        self.assertEqual(mixed.each("advance"), [10, plain.each("advance")[1], 11])
        self.assertEqual((mixed.ascent, mixed.descent), (HEIGHT, plain.descent))

    def test_default_space_keeps_the_line_height(self):
        texture = self.render("1 2", glyph=self.glyphs)
        self.assertEqual((texture.each("advance"), texture.height), ([10, 8, 11], HEIGHT))

    def test_space_can_have_an_image(self):
        layout = self.lay_out("a b", glyph=" =3.png", font="builtin:sans")
        self.assertEqual(layout.each("advance")[1], 12)

    def test_other_characters_use_the_default_font(self):
        expected = self.render("Hit", size=HEIGHT)
        self.assert_pixels(
            self.render("Hit", glyph=self.glyphs).pixels[..., 3].sum(0), expected.alpha.sum(0)
        )

    def test_image_precedes_an_emoji_font(self):
        for text in "😀", "❤️":
            glyph = ["U+1F600=0.png", "❤=0.png"]
            texture = self.render(text, glyph=glyph, font=EMOJI, bounds="ink")
            self.assert_pixels(texture.pixels, self.images["0"])

    def test_equals_sign_can_have_an_image(self):
        self.assert_pixels(self.render("=", glyph="==5.png").pixels, self.images["5"])

    def test_descent_moves_the_baseline(self):
        texture = self.render("8", glyph=self.glyphs, glyph_descent=7)
        self.assert_pixels(texture.pixels, self.images["8"])
        self.assertEqual((texture.origin["y"], texture.descent), (HEIGHT - 7, 7))

    def test_letter_spacing_and_outline(self):
        texture = self.render(
            "01", glyph=self.glyphs, letter_spacing=7, outline=2, outline_color="red"
        )
        expected = np.zeros((HEIGHT + 4, 9 + 7 + 10 + 4, 4), int)
        expected[:, :13] = expected[:, 16:] = (255, 0, 0, 255)
        expected[2:-2, 2:11] = self.images["0"]
        expected[2:-2, 18:-2] = self.images["1"]
        self.assert_pixels(texture.alpha, expected[..., 3])
        self.assert_pixels(texture.pixels * (expected[..., 3:] > 0), expected)

    def test_upright_images_stack_in_vertical_text(self):
        options = {"size": 12, "writing_mode": "vertical-rl", "bounds": "ink"}
        texture = self.render("力1力", glyph=["力=1.png", "1=1.png"], **options)
        self.assert_pixels(texture.pixels, np.vstack([self.images["1"]] * 3))

    def test_bitmap_font_advances_downwards_in_vertical_text(self):
        layout = self.lay_out("©©", font=TERMINUS, size=16, writing_mode="vertical-rl")
        self.assertEqual((layout.each("advance"), layout.height), ([16, 16], 32))

    def test_digits_become_a_bmfont(self):
        self.assert_succeeds("--atlas", "-o", "ui.png", glyph=self.glyphs, format="fnt")
        records = read_fnt(self.directory / "ui.fnt")
        (common,) = get_numeric_records(records, "common")
        self.assertEqual((common["lineHeight"], common["base"]), (HEIGHT, HEIGHT))
        characters = {chr(record["id"]): record for record in get_numeric_records(records, "char")}
        self.assertEqual("".join(characters), "\0 0123456789")
        for digit, pixels in self.images.items():
            record = characters[digit]
            self.assert_pixels(cut(read_png(self.directory / "ui.png"), record), pixels)
            metrics = [record[key] for key in ("xoffset", "yoffset", "xadvance")]
            self.assertEqual(metrics, [0, 0, pixels.shape[1]])

    def test_atlas_has_every_image_and_a_line_that_fits_them(self):
        atlas = self.bake(glyph=self.glyphs, font="builtin:sans", chars="x")
        self.assertEqual(atlas.characters, "0123456789x")
        self.assertEqual(atlas.baseline, HEIGHT)

    def test_atlas_is_the_same_on_any_thread_count(self):
        options = {"glyph": self.glyphs, "charset": "latin1", "outline": 2, "format": "json,fnt"}
        outputs = []
        for thread_count in 1, 4:
            atlas = self.bake(threads=thread_count, **options)
            self.assert_pixels(atlas.picture("7"), self.images["7"])
            outputs.append(self.files("."))
        self.assertEqual(*outputs)

    def test_labels_and_shaped_atlas(self):
        self.write("t.csv", "key,en,de\n" + "".join(f"k{i},{i},{i + 1}\n" for i in range(60)))
        options = {"strings": "t.csv", "glyph": self.glyphs, "threads": 3}
        self.assert_succeeds("-o", "out/", locale_font="de=builtin:pixel", bounds="ink", **options)
        self.assert_pixels(read_png(self.directory / "out/en/k57.png"), self.join_images("57"))
        self.assert_pixels(read_png(self.directory / "out/de/k57.png"), self.join_images("58"))
        self.assert_succeeds("--atlas", "-o", "ui.png", **options)
        images = read_json(self.directory / "ui.json")["images"]
        page = read_png(self.directory / "ui.png")
        baked = {cut(page, image).tobytes() for image in images}
        self.assertLessEqual({pixels.tobytes() for pixels in self.images.values()}, baked)

    def test_project_rebuilds_only_when_an_image_changes(self):
        self.project(text_job("7", glyph={"7": "7.png"}), text_job("b"))
        self.assertEqual(self.build("--depfile", "ui.d"), ["7", "b"])
        self.assertIn("7.png", (self.directory / "ui.d").read_text().replace("out/7.png", ""))
        self.assertEqual(self.build(), [])
        pixels = self.write_image("7.png", 16, seed=1)
        self.assertEqual(self.build(), ["7"])
        self.assert_pixels(read_png(self.directory / "out/7.png"), pixels)

    def test_missing_character_draws_a_box(self):
        self.assertGreater(
            crop(self.render("\u0e01", glyph=self.glyphs, missing="box").alpha).size, 100
        )

    def test_invalid_options_are_rejected(self):
        self.write("bad.png", "text")
        for status, cause, options in [
            (USAGE_ERROR, "one character", {"glyph": "12=1.png"}),
            (USAGE_ERROR, "one character", {"glyph": "1="}),
            (USAGE_ERROR, "one character", {"glyph": "U+110000=1.png"}),
            (USAGE_ERROR, "U+000A is not a printable", {"glyph": "U+A=1.png"}),
            (USAGE_ERROR, "U+0031 has more than one", {"glyph": ["1=1.png", "U+31=2.png"]}),
            (USAGE_ERROR, "descent is 31", {"glyph": "1=1.png", "glyph_descent": 31}),
            (USAGE_ERROR, "without --glyph", {"glyph_descent": 1}),
            (JOB_FAILED, "bad.png is not a PNG", {"glyph": ["0=0.png", "1=bad.png"]}),
            (JOB_FAILED, "absent.png", {"glyph": "1=absent.png"}),
            (JOB_FAILED, "distance field", {"glyph": "1=1.png", "type": "sdf"}),
        ]:
            with self.subTest(options):
                self.assert_fails(status, cause, "1", "-o", "out.png", **options)
