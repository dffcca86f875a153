"""A string as a distance field, against an exact distance transform of Cairo's filling."""

import numpy as np
from PIL import Image
from scipy import ndimage

import small_fonts
from references import enlarge, fill_outlines
from support import ARABIC, EMOJI, INTER, ITALIC, JOB_FAILED, SANS, USAGE_ERROR
from support import CommandTest, crop

ZOOM = 15  # odd, so that a sample lies at each texel's centre
CENTRES = (slice(ZOOM // 2, None, ZOOM),) * 2


def signed_distance(inside):
    """In texels, positive inside."""
    transform = ndimage.distance_transform_edt
    return np.where(inside, transform(inside) - 0.5, 0.5 - transform(~inside)) / ZOOM


def sample_as_shader(texture):
    """Whether each sample is inside: the median of the colours, filtered bilinearly."""
    height, width = texture.alpha.shape
    red, green, blue = (
        np.asarray(Image.fromarray(channel).resize((width * ZOOM, height * ZOOM), Image.BILINEAR))
        > 127.5
        for channel in texture.pixels[..., :3].astype(np.float32).transpose(2, 0, 1)
    )
    return red & green | green & blue | blue & red


class Fields(CommandTest):
    def samples(self, **options):
        """Each has contours or letters that overlap, which must leave no seam."""
        for font, text, weight in (
            (INTER, "ae4&ÇØ", 700),
            (ARABIC, "مستقبل", 0),
            (ITALIC, "Jiff", 0),
        ):
            location = {"wght": weight} if weight else None
            variations = f"wght={weight}" if weight else None
            texture = self.render(text, font=font, variations=variations, size=40, **options)
            yield texture, signed_distance(fill_outlines(font, texture, ZOOM, location))

    def test_alpha_is_the_true_distance(self):
        for kind, span in ("sdf", None), ("sdf", 12), ("mtsdf", 6):
            for texture, distance in self.samples(type=kind, range=span):
                with self.subTest(type=kind, range=span, text=texture.text):
                    step = 255 / (span or 4)
                    expected = np.clip(127.5 + distance[CENTRES] * step, 0, 255)
                    self.assert_pixels(texture.alpha, expected, 0.15 * step)

    def test_the_median_rebuilds_the_outline(self):
        for kind in "sdf", "msdf", "mtsdf":
            for texture, distance in self.samples(type=kind):
                with self.subTest(type=kind, text=texture.text):
                    wrong = sample_as_shader(texture) != (distance > 0)
                    self.assertLessEqual(np.abs(distance[wrong]).max(), 0.6)
                    self.assertLessEqual(wrong.sum() / (distance > 0).sum(), 0.04)

    def test_long_text_matches_the_same_text_in_short_pieces(self):
        """A text of more than 64 glyphs is merged from its glyphs' fields; a shorter one is not."""
        for font, line in (
            (SANS, "[u]Wavy[/u] AVATAR ffi"),
            (ITALIC, "Jiffy j'f"),
            (ARABIC, "مستقبل لا"),
        ):
            options = {"font": font, "markup": True, "size": 22, "line_height": "50px"}
            for kind in "sdf", "mtsdf", "msdf":
                with self.subTest(font=font.name, type=kind):
                    short = self.render(line, type=kind, **options)
                    long = self.render("\n".join([line] * 8), type=kind, **options)
                    self.assert_pixels(long.alpha, np.tile(short.alpha, (8, 1)), 3)
                    expected = sample_as_shader(short)
                    long.pixels, long.alpha = long.pixels[-50:], long.alpha[-50:]
                    wrong = sample_as_shader(long) != expected
                    self.assertLess(wrong.sum(), 0.002 * expected.sum())
                    self.assertFalse(ndimage.binary_erosion(wrong, iterations=2).any())

    def test_msdf_keeps_corners_that_sdf_rounds(self):
        errors = {}
        for kind in "sdf", "msdf":
            texture = self.render("HELT", size=32, type=kind)
            errors[kind] = (sample_as_shader(texture) != fill_outlines(SANS, texture, ZOOM)).sum()
        self.assertLess(errors["msdf"], errors["sdf"] / 2)

    def test_channels(self):
        sdf, msdf, mtsdf = (
            self.render("Ag", type=kind).pixels for kind in ("sdf", "msdf", "mtsdf")
        )
        self.assert_pixels(sdf, np.dstack([sdf[..., 3]] * 4))
        self.assertEqual(msdf[..., 3].min(), 255)
        self.assert_pixels(mtsdf, np.dstack([msdf[..., :3], sdf[..., 3]]), 1)
        self.assert_pixels(self.render("Ag", type="sdf", channels="alpha").pixels, sdf[..., 3])

    def test_every_container_holds_the_same_bytes(self):
        expected = self.render("Ag", type="mtsdf").pixels.astype(np.uint8).tobytes()
        for name in "a.rgba", "a.ktx2":
            self.assert_succeeds("Ag", "-o", name, type="mtsdf")
            self.assertTrue((self.directory / name).read_bytes().endswith(expected))

    def test_the_image_holds_the_whole_range(self):
        tight = self.render("Jiff", font=ITALIC, type="sdf", range=16)
        padded = self.render("Jiff", font=ITALIC, type="sdf", range=16, padding=10)
        self.assert_pixels(padded.alpha, np.pad(tight.alpha, 10), 1)

    def test_blank_text_is_all_outside(self):
        for kind in "sdf", "msdf":
            self.assertFalse(self.render(" ", type=kind).pixels[..., :3].any())

    def test_emphasis_is_part_of_the_shape(self):
        job = {"text": "[b]b[/b][i]i[/i][u]gy[/u][s]s[/s]", "markup": True, "size": 40}
        ink = self.render(**job).alpha.sum() / 255
        self.assertAlmostEqual(
            sample_as_shader(self.render(type="msdf", **job)).sum() / ZOOM**2 / ink,
            1,
            delta=0.04,
        )

    def test_a_bitmap_font_gives_the_field_of_its_pixels(self):
        font = self.write("small.bdf", small_fonts.bdf_font())
        inside = self.render("SORK", font=font, size=32, type="sdf").alpha > 127
        self.assert_pixels(255 * crop(inside), enlarge(small_fonts.get_cells("SORK"), 4))

    def test_what_a_field_cannot_hold(self):
        job = ["-o", "a.png", "--type", "msdf"]
        for option, cause in [
            ("--outline=2", ["--outline", "shader"]),
            ("--shadow=1,1,1", ["--shadow", "shader"]),
            ("--gamma=2", ["--gamma", "shader"]),
            ("--color=red", ["--color", "shader"]),
            ("--gradient=red,blue", ["--gradient", "shader"]),
            ("--background=red", ["--background", "shader"]),
            ("--alpha=premultiplied", "--alpha"),
            ("--channels=alpha", "--channels"),
        ]:
            with self.subTest(option=option):
                self.assert_fails(USAGE_ERROR, cause, "a", *job, option)
        self.assert_fails(USAGE_ERROR, ["--range", "--type"], "a", "-o", "a.png", range=8)
        self.assert_fails(JOB_FAILED, [EMOJI.name, "distance field"], "🎯", *job, font=EMOJI)

    def test_check_rejects_colour_glyphs_in_labels_only(self):
        self.write("menu.csv", "key,en\ntarget,🎯\n")
        options = {"strings": "menu.csv", "check": True, "type": "sdf", "font": EMOJI}
        result = self.run_command(**options)
        self.assertEqual(result.returncode, JOB_FAILED)
        self.assertRegex(result.stderr, "menu.csv:2: 'target'.*distance field")
        self.assert_succeeds(atlas=True, **options)
