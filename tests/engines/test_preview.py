"""The page that --preview writes, opened as a file in Chromium."""

import re

import numpy as np
from harness import BLENDING, CORNER, GREY, SIZE, TEXT, EngineTest, blank, get_images, paste
from support import EMOJI, SANS, crop, get_ink_box


def flatten(pixels):
    """What is drawn, over the stage's grey and without the empty margins."""
    stage = blank(1, pixels.shape[1], pixels.shape[0])
    paste(stage, pixels, 0, 0)
    left, top, right, bottom = get_ink_box(pixels[..., 3])
    return stage[top:bottom, left:right]


class Preview(EngineTest):
    def show(self, text=TEXT, scales=(1,), **options):
        self.atlas, _ = self.bake_native(preview="preview.html", **options)
        return self.browse("preview", scales, text=text)

    def test_draws_typed_text_as_texbake_does(self):
        """A pixel font stands on whole pixels, so the two agree exactly."""
        style = {"font": "builtin:pixel", "color": "red", "outline": 8, "shadow": "4,8,0"}
        text = "AVATAR\tTo.\nWavy café"
        (plain, zoomed), _ = self.show(text, (1, 3), **style)
        self.assert_pixels(flatten(plain), flatten(self.render(text, size=SIZE, **style).pixels))
        self.assert_pixels(zoomed, plain.repeat(3, axis=0).repeat(3, axis=1))

    def test_kerns_from_every_kind_of_page(self):
        atlas, pens = self.bake_native()
        stage = self.draw_images(atlas, (pens + CORNER + 0.5).astype(int), CORNER + SIZE)
        expected = crop(stage[..., 0] - GREY) + GREY
        for options in (
            {},
            {"alpha": "premultiplied"},
            {"alpha": "premultiplied-linear"},
            {"channels": "alpha"},
        ):
            with self.subTest(**options):
                (shot,), _ = self.show(**options)
                self.assert_pixels(flatten(shot)[..., 0], expected, BLENDING)

    def test_fields_stay_sharp(self):
        expected = self.render("AVATAR", size=SIZE * 8).alpha
        for kind in "sdf", "msdf", "mtsdf":
            with self.subTest(kind):
                (shot,), _ = self.show("AVATAR", (8,), type=kind)
                alpha = shot[..., 3]
                self.assertAlmostEqual(alpha.sum() / expected.sum(), 1, delta=0.02)
                soft = [np.count_nonzero(plane % 255) for plane in (alpha, expected)]
                self.assertLess(soft[0], soft[1] * 1.1)

    def test_draws_colour_glyphs_beside_fields(self):
        options = {"font": [SANS, EMOJI], "charset": "U+1F600"}
        (shot,), _ = self.show("😀", type="msdf", **options)
        expected = self.render("😀", size=SIZE, font=EMOJI).pixels
        self.assert_pixels(flatten(shot), flatten(expected), BLENDING)

    def test_shows_every_page_with_its_boxes(self):
        _, found = self.show(max_size=64)
        self.assertGreater(len(self.atlas["pages"]), 1)
        shown = [
            (page, *map(int, box))
            for page, path in enumerate(found["boxes"])
            for box in re.findall(r"M(\d+) (\d+)h(\d+)v(\d+)", path)
        ]
        keys = "page", "x", "y", "width", "height"
        self.assertCountEqual(
            shown, [tuple(map(image.get, keys)) for image in self.atlas["images"]]
        )
        self.assertEqual(found["requests"], ["file"])

    def test_hovering_over_a_glyph_shows_its_details(self):
        atlas, _ = self.bake_native(preview="preview.html")
        (image,) = get_images(atlas, "W")
        width, height = image["width"], image["height"]
        center = image["x"] + width / 2, image["y"] + height / 2
        _, found = self.browse("preview", text="A", hover=center)
        advance = atlas["glyphs"][image["glyph"]]["advance"]
        self.assertIn(
            f"W  U+0057, fill, {width} × {height}, advance {advance}", found["captions"][0]
        )

    def test_names_stay_text(self):
        self.render("A")
        name = "<!--<script>&amp;<b>\"'"
        icon = "</script><script>throw 1</script>=out.png"
        _, found = self.show("A∑", name=name, icon=icon)
        self.assertEqual(found["name"], name)
        self.assertTrue(found["captions"][0].startswith(f"{name}.png, "))
        self.assertEqual(found["notice"], "Not in the atlas: U+2211")
