"""Colour, outlines against an exact dilation, and shadows against a true Gaussian."""

import numpy as np
from scipy import ndimage

from references import coverage, dilated_coverage
from support import INTER, SANS, CommandTest, crop, get_ink_box


def border(plane):
    return np.concatenate([plane[0], plane[-1], plane[:, 0], plane[:, -1]])


class Colors(CommandTest):
    def test_color_scales_the_coverage(self):
        plain = self.render("Hello", size=30).alpha
        for color, rgba in [
            ("#ff8800", (255, 136, 0, 255)),
            ("F80", (255, 136, 0, 255)),
            ("#0000ff80", (0, 0, 255, 128)),
            ("red", (255, 0, 0, 255)),
        ]:
            with self.subTest(color=color):
                texture = self.render("Hello", size=30, color=color, alpha="premultiplied")
                self.assert_pixels(
                    texture.pixels,
                    plain[..., None] * rgba[3] / 255**2 * np.array([*rgba[:3], 255]),
                    1,
                )

    def test_the_background_fills_the_padding_too(self):
        share = self.render("Hello", padding=3, pot=True).alpha[..., None] / 255
        texture = self.render("Hello", padding=3, pot=True, background="#204060")
        self.assert_pixels(texture.pixels, share * 255 + (1 - share) * [32, 64, 96, 255], 1)

    def test_a_gradient_runs_from_cap_height_to_baseline_on_each_line(self):
        texture = self.render("H\nH", size=100, gradient="#ff0000,#0000ff")
        left, top, _, _ = get_ink_box(texture.alpha)
        height = texture.origin["y"] - top
        for line in texture.lines:
            stem = texture.pixels[np.arange(-height, 0) + line["baseline"], left + 3]
            blue = np.linspace(0, 255, height)
            self.assert_pixels(stem[:, 2], blue, 4)
            self.assert_pixels(stem[:, 0], 255 - blue, 4)


class Outlines(CommandTest):
    def assert_dilated(self, texture, expected):
        errors = np.abs(texture.alpha - expected)
        # Outlines that meet leave no crease. A pixel in a right angle may be a quarter short.
        self.assertLessEqual(errors[expected == 255].max(), 20)
        self.assertLessEqual(errors.max(), 64)
        self.assertLessEqual(errors[(expected > 0) & (expected < 255)].mean(), 16)

    def test_an_outline_is_a_round_dilation(self):
        for size, radius in (14, 1), (32, 0.5), (32, 2), (32, 3.7), (32, 12), (90, 5), (20, 40):
            with self.subTest(size=size, radius=radius):
                texture = self.render("8%B0i.lHl", size=size, outline=radius, padding=2)
                self.assert_dilated(texture, dilated_coverage(SANS, texture, radius))

    def test_a_thick_outline_has_no_holes(self):
        texture = self.render("8%B0i.", size=32, outline=12)
        distance = ndimage.distance_transform_edt(coverage(SANS, texture) < 128)
        self.assertEqual(texture.alpha[distance <= 11].min(), 255)

    def test_overlapping_contours_leave_no_seam(self):
        texture = self.render("ae4&ÇØ", font=INTER, variations="wght=700", size=48, outline=2)
        bold = {"location": {"wght": 700}}
        self.assert_dilated(texture, dilated_coverage(INTER, texture, 2, **bold))
        self.assert_pixels(
            texture.pixels[..., 0] * texture.alpha / 255, coverage(INTER, texture, **bold), 24
        )

    def test_translucent_letters_that_overlap_are_even(self):
        look = {"color": "#ff000080", "outline_color": "#0000ff80", "outline": 6}
        texture = self.render("WAVE", size=64, letter_spacing=-14, alpha="premultiplied", **look)
        fill = coverage(SANS, texture)
        inside = ndimage.binary_erosion(fill == 255)
        rim = ndimage.binary_erosion((dilated_coverage(SANS, texture, 6) == 255) & (fill == 0))
        for region, color in (inside, (128, 0, 0, 128)), (rim, (0, 0, 128, 128)):
            self.assertGreater(region.sum(), 500)
            self.assertLessEqual(np.abs(texture.pixels[region] - color).max(), 1)

    def test_no_outline_covers_a_neighbour(self):
        for text, options in ("WAVE", {"letter_spacing": -6}), ("gy\nHl", {"line_height": 0.7}):
            texture = self.render(text, size=48, outline=8, **options)
            inside = ndimage.binary_erosion(coverage(SANS, texture) == 255)
            self.assertEqual(texture.pixels[inside].min(), 255)

    def test_effects_do_not_move_the_letters(self):
        plain = self.lay_out("Wave\nTwo", size=30)
        styled = self.lay_out("Wave\nTwo", size=30, outline=9, shadow="-7,-9,4")
        for axis in "xy":
            moved = np.subtract(styled.each(axis), plain.each(axis))
            np.testing.assert_allclose(moved, styled.origin[axis] - plain.origin[axis], atol=0.01)


class Shadows(CommandTest):
    def get_shadow(self, text, **options):
        """The text is blue and its shadow red, so that they can be told apart."""
        texture = self.render(
            text, shadow_color="red", alpha="premultiplied", color="blue", **options
        )
        return texture, texture.pixels[..., 0]

    def test_a_hard_shadow_is_a_shifted_copy(self):
        for x, y in (3, 4), (-5, 0), (0, -30):
            with self.subTest(x=x, y=y):
                texture, shadow = self.get_shadow("Hi g", size=30, shadow=f"{x},{y},0")
                fill = texture.pixels[..., 2]
                self.assert_pixels(crop(fill), crop(self.render("Hi g", size=30).alpha))
                self.assert_pixels(shadow, np.roll(fill, (y, x), (0, 1)) * (1 - fill / 255), 1)

    def test_blur_is_a_gaussian_of_the_outlined_shape(self):
        for outline in None, 4:
            shape = self.render("Hi o", size=48, outline=outline)
            for blur in 1, 2, 3, 5, 8, 21, 60:
                with self.subTest(outline=outline, blur=blur):
                    texture, shadow = self.get_shadow(
                        "Hi o", size=48, outline=outline, shadow=f"0,200,{blur}", padding=4
                    )
                    source = np.zeros(shadow.shape)
                    rows, columns = np.nonzero(shape.alpha)
                    x, y = (int(texture.origin[axis] - shape.origin[axis]) for axis in "xy")
                    source[rows + y + 200, columns + x] = shape.alpha[rows, columns]
                    expected = ndimage.gaussian_filter(source, blur / 2, mode="constant")
                    self.assert_pixels(shadow, expected, 13)  # CSS allows 5%
                    self.assertAlmostEqual(shadow.sum() / source.sum(), 1, delta=0.02)

    def test_a_glow_fades_out_inside_the_image(self):
        for shadow in "0,0,3", "4,-6,8", "0,0,40", "0,0,255":
            with self.subTest(shadow=shadow):
                texture = self.render("HH", size=60, outline=10, shadow=shadow)
                self.assertEqual(border(texture.alpha).max(), 0)

    def test_a_translucent_shadow(self):
        alpha = self.render("H", size=60, shadow="60,0,0", shadow_color="#00000060").alpha
        self.assertEqual(alpha[:, 60:].max(), 0x60)
