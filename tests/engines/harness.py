"""Running engines and the browser, and composing the pictures that they should draw."""

import json
import os
import re
import shlex
import shutil
import subprocess
from pathlib import Path

import numpy as np
from support import SOURCE, CommandTest, read_json, read_png

HERE = Path(__file__).resolve().parent
TEXT = "AVATAR To. Wavy café, 1234"  # what each recipe draws,
SIZE = 32  # at this size,
CORNER = 20  # this far from the left and the top
WIDTH, HEIGHT, GREY = 520, 88, 96  # of the stage
BLENDING = 2  # of 255: an engine rounds when it premultiplies, and again when it blends


def recipe(heading, page="engines"):
    """The first block of code under a heading of the manual."""
    manual = (SOURCE / f"docs/{page}.md").read_text(encoding="utf-8")
    return re.search(rf"^#+ {heading}$.*?^```\w+\n(.*?)^```", manual, re.M | re.S)[1]


def blank(scale=1, width=WIDTH, height=HEIGHT):
    return np.full((height * scale, width * scale, 3), float(GREY))


def paste(stage, pixels, left, top):
    """Draws straight RGBA over the stage."""
    alpha = pixels[..., 3:] / 255
    region = stage[top : top + pixels.shape[0], left : left + pixels.shape[1]]
    region[:] = region * (1 - alpha) + pixels[..., :3] * alpha


def get_pen_positions(text, advances, kerning):
    """Where each character stands, by tables whose keys are code points."""
    codes = [ord(character) for character in text]
    steps = [advances[a] + kerning.get((a, b), 0) for a, b in zip(codes, codes[1:])]
    return np.cumsum([0, *steps])


def get_images(atlas, character):
    glyphs = atlas["glyphs"]
    return [
        image for image in atlas["images"] if glyphs[image["glyph"]]["code_point"] == ord(character)
    ]


class EngineTest(CommandTest):
    def bake(self, **options):
        """Runs the manual's command, with more options, and with the native JSON too."""
        _, *command = shlex.split(recipe("Atlases in game engines"))
        self.assert_succeeds(*(word.replace("fnt", "json,fnt") for word in command), **options)

    def bake_native(self, name="ui", **options):
        """Gives the JSON, and where it puts each character of TEXT."""
        self.assert_succeeds("-o", f"{name}.png", atlas=True, size=SIZE, chars=TEXT, **options)
        atlas = read_json(self.directory / f"{name}.json")
        advances = {glyph["code_point"]: glyph["advance"] for glyph in atlas["glyphs"]}
        kerning = {(pair["first"], pair["second"]): pair["amount"] for pair in atlas["kerning"]}
        return atlas, get_pen_positions(TEXT, advances, kerning)

    def start(self, *command):
        """Runs a program that keeps its settings in the test's directory."""
        directories = ["XDG_CACHE_HOME", "XDG_CONFIG_HOME", "XDG_DATA_HOME"]
        result = subprocess.run(
            [str(word) for word in command],
            cwd=self.directory,
            env={**os.environ, **dict.fromkeys(directories, str(self.directory / ".settings"))},
            capture_output=True,
            encoding="utf-8",
            timeout=120,
        )
        self.assertEqual(result.returncode, 0, result.stdout + result.stderr)
        return result.stdout

    def browse(self, kind, scales=(1,), **job):
        """Gives an RGBA picture for each scale, and what else the browser found."""
        stage = {"kind": kind, "width": WIDTH, "height": HEIGHT, "grey": GREY, "scales": scales}
        self.write("job.json", json.dumps({**stage, **job}))
        findings = json.loads(self.start("node", HERE / "capture.js", shutil.which("chromium")))
        return [read_png(self.directory / f"shot_{i}.png") for i in range(len(scales))], findings

    def draw_images(self, atlas, positions, baseline):
        """Puts each character of TEXT on a stage, from its layers in the native JSON."""
        stage = blank()
        pages = [read_png(self.directory / page["file"]) for page in atlas["pages"]]
        for character, x in zip(TEXT, positions):
            for image in get_images(atlas, character):
                texels = pages[image["page"]][image["y"] :, image["x"] :]
                texels = texels[: image["height"], : image["width"]]
                paste(stage, texels, x + image["left"], baseline + image["top"])
        return stage

    def draw_letters(self, positions, baseline, scale=1, **style):
        """The same with no atlas: each character is a string texture of its own."""
        stage = blank(scale)
        for character, x in zip(TEXT, positions):
            self.draw_string(stage, character, x, baseline, scale, **style)
        return stage

    def draw_string(self, stage, text, x, baseline, scale=1, **style):
        line = self.render(text, size=SIZE * scale, features="-liga", **style)
        paste(stage, line.pixels, x * scale - line.origin["x"], baseline * scale - line.origin["y"])
        return stage

    def assert_like(self, actual, expected):
        """For fields, which approximate. Of the pixels that either has drawn, bounds the mean error
        and that of all but the worst hundredth, which lie in gaps narrower than a texel."""
        self.assertEqual(actual.shape, expected.shape)
        is_drawn = (actual != GREY).any(axis=2) | (expected != GREY).any(axis=2)
        errors = np.abs(actual - expected).max(axis=2)[is_drawn]
        self.assertLessEqual(errors.mean(), 4)
        self.assertLessEqual(np.percentile(errors, 99), 64)
