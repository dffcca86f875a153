"""Engines that cannot shape draw examples/game's strings as texbake draws them."""

import csv
import json
import os
import shutil

import numpy as np
from atlases import cut, get_numeric_records, read_fnt
from harness import BLENDING, CORNER, GREY, HEIGHT, HERE, WIDTH, EngineTest, blank, paste, recipe
from PIL import Image
from scipy.ndimage import uniform_filter
from shaped import follow_pen
from support import ARABIC, CJK, DEVANAGARI, FONTS, SANS, SOURCE, TEXBAKE, THAI
from support import read_json, read_png

GAME = SOURCE / "examples/game"
PICTURE = SOURCE / "docs/images/localised.png"
LOCALES = {
    "en": [],
    "de": [],
    "ru": [],
    "ja": [CJK],
    "ar": [ARABIC],
    "hi": [DEVANAGARI],
    "th": [THAI],
}
COLUMNS = {"language": 20, "start": 150, "coins": 350, "hint": 520}
SCREEN = {"width": 810, "height": 552}
SHIFTING = 64  # of 255: the most that a shift of under a pixel may change the mean of three

FILLS = [
    ("%d of %s", "3 of Ada"),
    ("%2$s\ue000%1$d", "Ada\ue0003"),
    ("{hero} {2} %ld{hero:4}", "5%s{1} Ada 35%s{1}"),
    ("%@", "3"),
    ("{{hero}} {{ 2 }} %Id", "5%s{1} Ada 3"),
]


def get_rows(name):
    with open(GAME / name, encoding="utf-8", newline="") as table:
        return {row["key"]: row for row in csv.DictReader(table)}


ROWS = get_rows("menu.csv") | get_rows("story.csv")


class Game(EngineTest):
    def setUp(self):
        super().setUp()
        self.start(
            *("cmake", "-G", "Ninja", "-S", GAME, "-B", "build", f"-DGAME_FONTS={FONTS}"),
            f"-DCMAKE_PROJECT_INCLUDE={SOURCE}/cmake/texbake_add_assets.cmake",
            f"-DTEXBAKE_HOST_COMMAND={TEXBAKE}",
        )
        self.start("cmake", "--build", "build")
        shutil.copytree(self.directory / "build/game", self.directory, dirs_exist_ok=True)
        self.base = get_numeric_records(read_fnt(self.directory / "ui.fnt"), "common")[0]["base"]

    def run_love(self, code, width=WIDTH, height=HEIGHT):
        shutil.copytree(HERE / "love", self.directory, dirs_exist_ok=True)
        self.write("recipe.lua", code)
        printed = self.start("love", ".", width, height, GREY)
        with Image.open(self.directory / "shot.png") as shot:
            return np.asarray(shot.convert("RGB"), int), printed

    def print_visual(self, stage, locale, key, values, left, top):
        text = read_json(self.directory / f"ui.strings.{locale}.json")[key]
        for placeholder, value in values.items():
            text = text.replace(placeholder, value)
        page = read_png(self.directory / "ui.png")
        for glyph, row, pen in follow_pen(self.directory / "ui.fnt", text):
            x, y = left + pen + glyph["xoffset"], top + 32 * row + glyph["yoffset"]
            paste(stage, cut(page, glyph), x, y)
        return stage

    def print_texture(self, stage, locale, key, left, top):
        """A value is drawn in the shared font."""
        texture = self.render(
            ROWS[key][locale].replace("%d", "[font=Noto Sans]42[/font]"),
            markup=True,
            font=[*LOCALES[locale], SANS],
            size=21,
            line_height="32px",
            language=locale,
            width=ROWS[key].get("width") or None,
        )
        x = left + self.line_start(locale, key) - texture.origin["x"]
        paste(stage, texture.pixels, x, top + self.base - texture.origin["y"])

    def line_start(self, locale, key):
        return read_json(self.directory / "ui.json")["locales"][locale]["strings"][key]["lines"][0][
            "x"
        ]

    def check_screen(self, shot):
        printed, rendered = blank(**SCREEN), blank(**SCREEN)
        for row, locale in enumerate(LOCALES):
            for key, x in COLUMNS.items():
                self.print_visual(printed, locale, key, {"%d": "42"}, x, 12 + 76 * row)
                self.print_texture(rendered, locale, key, x, 12 + 76 * row)
        self.assert_pixels(shot, printed, BLENDING)
        self.assert_alike(shot, rendered)

    def assert_alike(self, shot, rendered):
        # Scaled as if white stood on black.
        blurred = [uniform_filter(p * 255 / (255 - GREY), (3, 3, 1)) for p in (shot, rendered)]
        self.assert_pixels(*blurred, SHIFTING)

    def test_love_draws_every_language(self):
        shot, _ = self.run_love((GAME / "main.lua").read_text(encoding="utf-8"), **SCREEN)
        if os.environ.get("TEXBAKE_UPDATE_PICTURE"):
            shutil.copyfile(self.directory / "shot.png", PICTURE)
        self.check_screen(shot)
        with Image.open(PICTURE) as shown:
            # Other versions of the fonts and libraries may shade an edge differently.
            self.assertLess(np.abs(np.asarray(shown.convert("RGB"), int) - shot).mean(), 0.5)

    def test_pixi_draws_every_language(self):
        self.write("recipe.js", 'export { addScreen as addTitle } from "./screen.js";')
        (shot,), _ = self.browse("pixi", **SCREEN)
        self.check_screen(shot[..., :3])

    def test_the_recipes_give_each_placeholder_its_value(self):
        values = {"%1$s": "Ada", "%2$s": "Bo"}
        expected = self.print_visual(blank(), "ar", "duel", values, CORNER, CORNER)
        self.assert_pixels(self.run_love(recipe("LÖVE", "shaped"))[0], expected, BLENDING)
        self.write("recipe.js", recipe("Phaser", "shaped"))
        (shot,), _ = self.browse("phaser")
        self.assert_pixels(shot[..., :3], expected, BLENDING)

    def test_recipe_nests_a_plural_form_in_an_arabic_sentence(self):
        style = {"size": 24, "width": 300, "font": [SANS, ARABIC], "language": "ar"}
        table = SOURCE / "tests/docs/given/messages.csv"
        self.assert_succeeds(
            "--atlas", "-o", "ui.png", strings=table, locale="ar", format="fnt", **style
        )
        shot, _ = self.run_love(recipe("Plurals and nested strings in an engine", "shaped"))
        texture = self.render("وجدت 3 جواهر", **style)
        expected = blank()
        paste(expected, texture.pixels, CORNER - texture.box["x"], CORNER - texture.box["y"])
        self.assert_alike(shot, expected)

    def test_an_engine_keeps_shrunk_and_lowered_strings_in_their_boxes(self):
        text = "Load a saved game"
        self.write("ar.json", json.dumps({"duel": text}))  # what the recipes print
        for box in {"width": 110, "height": 44, "overflow": "shrink"}, {"valign": "bottom"}:
            style = {"size": 24, "height": 60, **box}
            self.assert_succeeds(
                "--atlas", "-o", "ui.png", strings="ar.json", format="fnt,xml", **style
            )
            texture = self.render(text, **style)
            expected = blank()
            paste(expected, texture.pixels, CORNER - texture.box["x"], CORNER - texture.box["y"])
            self.write("recipe.js", recipe("Phaser", "shaped"))
            (in_phaser,), _ = self.browse("phaser")
            for shot in self.run_love(recipe("LÖVE", "shaped"))[0], in_phaser[..., :3]:
                self.assert_alike(shot, expected)

    def test_fill_in_lua(self):
        fills = [*FILLS, ("%03d %1$.1f", "003 3.0")]
        calls = [f"print(fill([[{text}]], {{ 3, 'Ada', hero = '5%s{{1}}' }}))" for text, _ in fills]
        code = ['local fill = require("strings").fill', *calls, "love.load = os.clock"]
        _, printed = self.run_love("\n".join([*code, "love.draw = os.clock"]))
        self.assertEqual(printed.splitlines(), [filled for _, filled in fills])

    def test_fill_in_javascript(self):
        shutil.copyfile(GAME / "strings.js", self.directory / "strings.mjs")
        values = json.dumps({1: 3, 2: "Ada", "hero": "5%s{1}"})
        calls = [f"console.log(fill({json.dumps(text)}, {values}));" for text, _ in FILLS]
        self.write("run.mjs", "\n".join(['import { fill } from "./strings.mjs";', *calls]))
        self.assertEqual(
            self.start("node", "run.mjs").splitlines(), [filled for _, filled in FILLS]
        )
