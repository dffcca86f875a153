"""--scale gives the output of the same job with every length multiplied."""

import numpy as np
from PIL import Image

from project_support import ProjectTest, text_job
from support import USAGE_ERROR, is_manifest, read_json, read_png


def get_options(factor):
    return {
        "size": 12 * factor,
        "width": 60 * factor,
        "padding": 2 * factor,
        "letter_spacing": 0.5 * factor,
        "line_height": f"{20 * factor}px",
        "outline": factor,
        "shadow": f"{factor},{-factor},{factor}",
        "layer": [
            f"extrude offset={factor},{2 * factor} spread={factor}",
            f"fill paint=repeating-linear-gradient(red 0, blue {4 * factor}px)",
            f"bevel width={factor} blur={factor}",
        ],
    }


class Scale(ProjectTest):
    def list_files(self):
        paths = (
            path for path in self.directory.rglob("*") if path.is_file() and not is_manifest(path)
        )
        return sorted(path.relative_to(self.directory).as_posix() for path in paths)

    def test_every_length_of_a_texture_scales(self):
        text = "Level [font_size={}]up[/font_size] again"
        self.assert_succeeds(
            text.format(16),
            output="a.png",
            metrics="a.json",
            scale="1,2,3",
            markup=True,
            **get_options(1),
        )
        self.assertEqual(
            self.list_files(), [f"a{s}.{e}" for s in ("", "@2x", "@3x") for e in ("json", "png")]
        )
        for factor, name in (1, "a.png"), (2, "a@2x.png"), (3, "a@3x.png"):
            expected = self.render(text.format(16 * factor), markup=True, **get_options(factor))
            self.assert_pixels(read_png(self.directory / name), expected.pixels, 1)

    def test_an_image_paint_scales(self):
        tile = np.random.default_rng(1).integers(0, 256, (3, 5, 3), np.uint8)
        Image.fromarray(tile).save(self.directory / "tile.png")
        options = {"font": "builtin:pixel", "layer": "fill paint=url(tile.png)"}
        self.assert_succeeds("Hi", output="a.png", scale="1,2", **options)
        small, large = (read_png(self.directory / name) for name in ("a.png", "a@2x.png"))
        is_opaque = large[..., 3] == 255
        self.assert_pixels(large[is_opaque], small.repeat(2, 0).repeat(2, 1)[is_opaque])

    def test_a_shaped_atlas_scales_its_boxes_and_placeholders(self):
        for name, factor, scale in ("a", 1, 2), ("b", 2, None):
            self.write("t.csv", f"key,en,width\nk,You have %d coins left,{70 * factor}\n")
            self.assert_succeeds(
                atlas=True,
                strings="t.csv",
                output=f"{name}.png",
                scale=scale,
                size=12 * factor,
                placeholder_width=15 * factor,
            )
        actual, expected = (read_json(self.directory / name) for name in ("a@2x.json", "b.json"))
        self.assertEqual(actual["pages"][0]["file"], "a@2x.png")
        self.assertEqual(actual["locales"], expected["locales"])

    def test_labels_and_sheets_have_an_index_for_each_factor(self):
        self.write("t.csv", "key,en\nk,Hi\n")
        self.assert_succeeds(strings="t.csv", output="a", scale="1,1.5")
        self.assert_succeeds(strings="t.csv", output="b", scale="1.25", sheet=True)
        expected = "a/en/k.png a/en/k@1.5x.png a/index.json a/index@1.5x.json"
        expected += " b/en@1.25x.json b/en@1.25x.png b/index@1.25x.json t.csv"
        self.assertEqual(self.list_files(), expected.split())
        label = read_json(self.directory / "a/index@1.5x.json")["locales"]["en"]["strings"]["k"]
        self.assertEqual((label["file"], label["size"]), ("en/k@1.5x.png", 24))
        self.assertEqual(read_json(self.directory / "b/en@1.25x.json")["meta"]["scale"], "1.25")

    def test_a_run_keeps_the_files_of_other_factors(self):
        for scale in None, 2, 3:
            self.assert_succeeds(atlas=True, chars="A", output="a.png", scale=scale)
        self.assertEqual(len(self.list_files()), 6)

    def test_a_project_takes_a_number_or_an_array(self):
        self.project(text_job("a", scale=[1, 2]), text_job("b", scale=3))
        self.build()
        self.assertEqual(sorted(self.files()), ["a.png", "a@2x.png", "b@3x.png"])

    def test_bad_factors_are_usage_errors(self):
        for scale in "0", "2,2", "17", "2x":
            self.assert_fails(USAGE_ERROR, "--scale", "A", output="a.png", scale=scale)
        self.assert_fails(USAGE_ERROR, "standard output", "A", output="-", scale="1,2")
