"""examples/field.glsl in Chromium, against the effects that texbake draws itself."""

from harness import BLENDING, CORNER, HEIGHT, TEXT, WIDTH, EngineTest, blank, get_images
from support import EMOJI, SANS, SOURCE

SCALE = 4
RANGE = 12
OUTLINE = 2
SHADOW = 2, 3
BASELINE = 50


def triangles(atlas, pens, text=TEXT, scale=SCALE):
    """The x, y, u and v of each corner."""
    page = atlas["pages"][0]
    for character, pen in zip(text, pens):
        for image in get_images(atlas, character):
            for right, down in (0, 0), (1, 0), (0, 1), (1, 0), (0, 1), (1, 1):
                x, y = right * image["width"], down * image["height"]
                yield [
                    (CORNER + pen + image["left"] + x) * scale,
                    (BASELINE + image["top"] + y) * scale,
                    (image["x"] + x) / page["width"],
                    (image["y"] + y) / page["height"],
                ]


def layer(color, spread=0, softness=0, offset=(0, 0)):
    return {
        "range": [RANGE],
        "color": color,
        "spread": [spread],
        "softness": [softness],
        "offset": [length * SCALE for length in offset],
    }


class Shader(EngineTest):
    def compare(self, layers, **style):
        (shot,), _ = self.browse(
            "shader",
            width=WIDTH * SCALE,
            height=HEIGHT * SCALE,
            source=(SOURCE / "examples/field.glsl").read_text(),
            corners=list(triangles(*self.bake_native(type="mtsdf", range=RANGE))),
            layers=layers,
        )
        expected = self.draw_string(blank(SCALE), TEXT, CORNER, BASELINE, SCALE, **style)
        self.assert_like(shot[..., :3], expected)

    def compare_effects(self, blur):
        layers = [
            layer([0, 0, 0, 1], OUTLINE, blur, SHADOW),
            layer([1, 0, 0, 1], OUTLINE),
            layer([1, 1, 1, 1]),
        ]
        shadow = ",".join(str(length * SCALE) for length in (*SHADOW, blur))
        self.compare(layers, outline=OUTLINE * SCALE, outline_color="#f00", shadow=shadow)

    def test_fill(self):
        self.compare([layer([1, 1, 1, 1])])

    def test_colour_glyph_beside_fields(self):
        atlas, _ = self.bake_native(type="mtsdf", font=[SANS, EMOJI], charset="U+1F600")
        (shot,), _ = self.browse(
            "shader",
            source=(SOURCE / "examples/field.glsl").read_text(),
            corners=list(triangles(atlas, [0], "😀", 1)),
            layers=[{**layer([1, 0, 0, 1]), "is_color": [1]}],
        )
        expected = self.draw_string(blank(), "😀", CORNER, BASELINE, font=EMOJI)
        self.assert_pixels(shot[..., :3], expected, BLENDING)

    def test_outline_and_shadow(self):
        self.compare_effects(0)

    def test_soft_shadow(self):
        self.compare_effects(2)
