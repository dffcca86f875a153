"""Each engine runs its recipe from docs/engines.md, and must draw what texbake draws."""

import re
import shutil

import numpy as np
from harness import BLENDING, CORNER, GREY, HEIGHT, HERE, SIZE, TEXT, WIDTH
from harness import EngineTest, blank, paste, get_pen_positions, recipe
from PIL import Image
from support import read_json, read_png

RASTERISING = 16  # of 255: a string's glyphs are drawn four times as wide, and an atlas's are not


class Recipe:
    """The tests of an engine whose draw() gives a picture of the stage."""

    applies_kerning = True

    def read_font(self, applies_kerning=True):
        """The baseline, and where ui.fnt's whole-pixel metrics put each character."""
        font = (self.directory / "ui.fnt").read_text(encoding="utf-8")
        glyphs = re.findall(r"^char id=(\d+) .*xadvance=(\d+)", font, re.M)
        pairs = re.findall(r"^kerning first=(\d+) second=(\d+) amount=(\S+)", font, re.M)
        advances = {int(code): int(advance) for code, advance in glyphs}
        kerning = {(int(first), int(second)): int(amount) for first, second, amount in pairs}
        return CORNER + int(re.search(r" base=(\d+)", font)[1]), CORNER + get_pen_positions(
            TEXT, advances, kerning if applies_kerning else {}
        )

    def check(self, **style):
        baseline, positions = self.read_font()
        shaped = self.lay_out(TEXT, size=SIZE, features="-liga")
        self.assertEqual(baseline, CORNER + shaped.origin["y"])
        self.assertLessEqual(np.abs(np.diff(positions) - np.diff(shaped.each("x"))).max(), 1)
        _, positions = self.read_font(self.applies_kerning)
        shot = self.draw()[..., :3]
        atlas = read_json(self.directory / "ui.json")
        self.assert_pixels(shot, self.draw_images(atlas, positions, baseline), BLENDING)
        self.assert_pixels(shot, self.draw_letters(positions, baseline, **style), RASTERISING)

    def test_kerned_text(self):
        self.bake()
        self.check()

    def test_outlined_text(self):
        style = {"color": "#ffd040", "outline": 2, "outline_color": "#401000"}
        self.bake(letter_spacing=0, **style)
        self.check(**style)

    def test_pixel_font_matches_the_string_texture_exactly(self):
        self.bake(font="builtin:pixel")
        baseline, _ = self.read_font()
        expected = self.draw_string(blank(), TEXT, CORNER, baseline, font="builtin:pixel")
        self.assert_pixels(self.draw()[..., :3], expected)


class SeveralPages:
    def test_several_pages(self):
        self.bake(max_size=128)
        self.assertTrue((self.directory / "ui_2.png").exists())
        self.check()


class Love(Recipe, SeveralPages, EngineTest):
    def test_no_outline_covers_a_fill(self):
        for font, size, text in ("builtin:pixel", 16, "minimum"), (
            "builtin:sans",
            SIZE,
            "AVATAR fjord",
        ):
            with self.subTest(font):
                counts = []
                for outline in 0, 4:
                    options = {"font": font, "size": size, "outline": outline, "chars": text}
                    self.assert_succeeds("--atlas", output="ui.png", format="fnt", **options)
                    counts.append(np.count_nonzero((self.draw(text) == 255).all(axis=2)))
                self.assertGreater(counts[0], 0)
                self.assertEqual(counts[1], counts[0])

    def draw(self, text=TEXT):
        shutil.copytree(HERE / "love", self.directory, dirs_exist_ok=True)
        self.write("recipe.lua", recipe("LÖVE").replace(TEXT, text))
        self.start("love", ".", WIDTH, HEIGHT, GREY)
        with Image.open(
            self.directory / "shot.png"
        ) as shot:  # greyscale or indexed, if that will do
            return np.asarray(shot.convert("RGB"), int)

    def test_a_bake_without_fnt_leaves_no_descriptor_that_draws_fragments(self):
        self.bake()
        old_font = (self.directory / "ui.fnt").read_bytes()
        expected = self.draw()
        self.assert_succeeds("--atlas", "--size=48", "--charset=latin1", "-o", "ui.png")
        self.assertFalse((self.directory / "ui.fnt").exists())
        self.write("ui.fnt", old_font)  # shows what leaving it would have drawn
        self.assertGreater(np.abs(self.draw() - expected).max(), 128)
        self.bake()
        self.check()


class Godot3(Recipe, SeveralPages, EngineTest):
    def draw(self):
        shutil.copytree(HERE / "godot", self.directory, dirs_exist_ok=True)
        self.write("recipe.gd", recipe("Godot 3"))
        self.start("godot3-server", "--editor", "--quit")  # imports the pages
        self.start(
            "godot3-runner", "--audio-driver", "Dummy", "-s", "capture.gd", WIDTH, HEIGHT, GREY
        )
        return read_png(self.directory / "shot.png")


class Phaser(Recipe, EngineTest):
    def draw(self):
        self.write("recipe.js", recipe("Phaser"))
        (shot,), _ = self.browse("phaser")
        return shot


class Pixi(Recipe, SeveralPages, EngineTest):
    def draw_scaled(self, scales):
        self.write("recipe.js", recipe("PixiJS"))
        return self.browse("pixi", scales)[0]

    def draw(self):
        return self.draw_scaled([1])[0]

    def check_field(self, scales):
        baseline, positions = self.read_font()
        for scale, shot in zip(scales, self.draw_scaled(scales)):
            with self.subTest(scale=scale):
                # PixiJS's shader applies this gamma to white text.
                expected = self.draw_letters(positions, baseline, scale, gamma=2.2)
                self.assert_like(shot[..., :3], expected)

    def test_msdf_at_several_scales(self):
        self.bake(type="msdf")
        self.check_field([1, 2, 4, 8])

    def test_sdf(self):
        self.bake(type="sdf", channels="alpha")
        self.check_field([1, 2])


class Three(EngineTest):
    def test_msdf_at_several_scales(self):
        atlas, _ = self.bake_native(type="msdf", format="json,msdf-json")
        self.write("recipe.js", recipe("three.js"))
        # Each scale is reduced from this one, because a string texture rounds glyph positions.
        large = self.draw_string(blank(8), TEXT, CORNER, CORNER + round(atlas["ascent"]), 8)
        scales = [1, 2, 4, 8]
        for scale, shot in zip(scales, self.browse("three", scales)[0]):
            with self.subTest(scale=scale):
                factor = 8 // scale
                expected = large.reshape(HEIGHT * scale, factor, -1, factor, 3).mean(axis=(1, 3))
                self.assert_like(shot[..., :3], expected)

    def test_ktx2_keeps_its_colors(self):
        style = {"size": SIZE, "color": "#c08040", "outline": 2, "outline_color": "#2060a0"}
        self.assert_succeeds(TEXT, alpha="straight", output="title.ktx2", **style)
        self.write("recipe.js", recipe("KTX2 in three.js"))
        (shot,), _ = self.browse("three")
        expected = blank()
        paste(expected, self.render(TEXT, **style).pixels, CORNER, CORNER)
        self.assert_pixels(shot[..., :3], expected, BLENDING)
