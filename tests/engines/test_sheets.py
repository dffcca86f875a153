"""PixiJS and Phaser run the recipes of docs/localisation.md, and must draw a label as it is."""

import re

from harness import BLENDING, CORNER, SIZE, EngineTest, blank, paste
from support import ARABIC, SANS, SOURCE

MANUAL = (SOURCE / "docs/localisation.md").read_text(encoding="utf-8")
LOOK = {"size": SIZE, "color": "gold", "outline": 2}


def block(after):
    return re.search(rf"{after}.*?^```\w+\n(.*?)^```", MANUAL, re.M | re.S)[1]


class Sheets(EngineTest):
    def check(self, engine, recipe, more_rows="", **options):
        self.write("menu.csv", block(r"\A").replace("120,40", ",") + more_rows)
        self.write("recipe.js", recipe)
        options.update(strings="menu.csv", locale="ar", locale_font=f"ar={ARABIC}", sheet=True)
        self.assert_succeeds(output="labels", **options, **LOOK)
        label = self.render("اركض ثم اقفز", font=[ARABIC, SANS], language="ar", **LOOK)
        expected = blank()
        paste(expected, label.pixels[: len(expected) - CORNER], CORNER, CORNER)
        (shot,), _ = self.browse(engine)
        self.assert_pixels(shot[..., :3], expected, BLENDING)

    def test_pixi(self):
        self.check("pixi", block("^### PixiJS$"))

    def test_pixi_finds_a_label_on_a_later_page(self):
        recipe = block("^### PixiJS$").replace("ar.json", "ar_0.json")
        self.check("pixi", recipe, 'tall,,,"اقفز اقفز\nثم\nاركض",,,\n', max_size=220)
        self.assertIn('"hint"', (self.directory / "labels/ar_1.json").read_text(encoding="utf-8"))

    def test_phaser(self):
        self.check("phaser", block("^### Phaser$"))
