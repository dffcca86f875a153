"""Godot 4 and raylib run their recipes from docs/engines.md, and must draw what texbake draws."""

import json
import os
import shutil
import sysconfig
from pathlib import Path

import test_recipes
from atlases import cut
from harness import BLENDING, CORNER, GREY, HEIGHT, TEXT, WIDTH
from harness import EngineTest, blank, paste, recipe
from shaped import follow_pen
from support import ARABIC, DEVANAGARI, SANS, THAI, read_json, read_png

HERE = Path(__file__).resolve().parent
PREFIX = Path(os.environ["TEXBAKE_SID_PREFIX"])
MULTIARCH = sysconfig.get_config_var("MULTIARCH")
LIBRARIES = PREFIX / "usr/lib" / MULTIARCH
# Sid's programs need its C library. The system's directory comes last, and supplies Mesa.
LOADER = [
    next(LIBRARIES.glob("ld-linux*")),
    "--library-path",
    f"{LIBRARIES}:{LIBRARIES}/pulseaudio:/usr/lib/{MULTIARCH}",
]


class ShapedStrings:
    """The tests of an engine whose draw_text(text) gives a picture of the stage."""

    separator = " "

    def test_shaped_strings_need_no_kerning_or_zero_advance(self):
        """The expected picture follows the BMFont rules, with kerning."""
        table = {"title": f"AVATAR To. Wavy.{self.separator}بِسْمِ الله कुंजी ที่นี่"}
        self.write("en.json", json.dumps(table))
        fonts = [SANS, ARABIC, DEVANAGARI, THAI]
        options = {"size": 24, "font": fonts, "charset": "ascii", "line_height": "32px"}
        self.assert_succeeds(
            atlas=True, strings="en.json", format="fnt", output="ui.png", **options
        )
        text = read_json(self.directory / "ui.strings.en.json")["title"]
        expected, page = blank(), read_png(self.directory / "ui.png")
        for glyph, row, pen in follow_pen(self.directory / "ui.fnt", text):
            left, top = CORNER + pen + glyph["xoffset"], CORNER + 32 * row + glyph["yoffset"]
            paste(expected, cut(page, glyph), left, top)
        self.assert_pixels(self.draw_text(text)[..., :3], expected, BLENDING)


class Godot4(test_recipes.Recipe, test_recipes.SeveralPages, ShapedStrings, EngineTest):
    def run_script(self, script, scales=(1,)):
        for name in "project.godot", "capture.gd":
            shutil.copy(HERE / name, self.directory)
        self.write("recipe.gd", script)
        godot = [*LOADER, PREFIX / "usr/bin/godot", "--audio-driver", "Dummy"]
        self.start(*godot, "--headless", "--import")
        self.start(*godot, "--script", "capture.gd", "--", WIDTH, HEIGHT, GREY, *scales)
        return [read_png(self.directory / f"shot_{i}.png") for i in range(len(scales))]

    def draw(self):
        return self.run_script(recipe("Godot 4"))[0]

    def draw_text(self, text):
        return self.run_script(recipe("Godot 4").replace(TEXT, text).replace("32", "24"))[0]

    def test_msdf_at_several_scales(self):
        self.bake(type="msdf", range=4)
        baseline, positions = self.read_font()
        scales = [1, 2, 4]
        for scale, shot in zip(scales, self.run_script(recipe("MSDF in Godot 4"), scales)):
            with self.subTest(scale=scale):
                self.assert_like(shot[..., :3], self.draw_letters(positions, baseline, scale))


class Raylib(test_recipes.Recipe, ShapedStrings, EngineTest):
    applies_kerning = False
    separator = "\n"

    def draw(self):
        return self.draw_text(TEXT)

    def draw_text(self, text):
        self.write("recipe.c", recipe("raylib").replace(TEXT, text.replace("\n", "\\n")))
        shutil.copy(PREFIX / "usr/include/raylib.h", self.directory)
        shutil.copy(HERE / "capture.c.in", self.directory / "capture.c")
        sources = ["-I.", "recipe.c", "capture.c", LIBRARIES / "libraylib.so"]
        self.start("gcc", "-std=c23", *sources, "-Wl,--allow-shlib-undefined", "-o", "capture")
        self.start(*LOADER, "./capture", WIDTH, HEIGHT, GREY)
        return read_png(self.directory / "shot.png")
