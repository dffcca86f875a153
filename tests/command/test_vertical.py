"""--writing-mode vertical-rl, against hb-shape and against horizontal text that is rotated."""

import json
import subprocess

import numpy as np
from atlases import cut, premultiply, stamp
from jsonschema import validate
from PIL import Image
from shaped import ShapedTest, get_run
from support import ARABIC, CJK, EMOJI, JOB_FAILED, SANS, SOURCE, TERMINUS, UNIFONT, USAGE_ERROR
from support import FONTS, CommandTest, crop, format_options, get_ink_box, read_json

VERTICAL = {"writing_mode": "vertical-rl"}


def shape_vertically(font, text, size, **options):
    """Each glyph's id, and its origin from the top of the column's middle; and the advance."""
    steps = 65536
    settings = format_options(font_size=steps, no_glyph_names=True, direction="ttb", **options)
    output = subprocess.check_output(
        ["hb-shape", font, "--output-format=json", "--font-funcs=ot", *settings, "--text", text]
    )
    glyphs, pen, scale = [], 0, size / steps
    for glyph in json.loads(output):
        glyphs.append((glyph["g"], glyph["dx"] * scale, -(pen + glyph["dy"]) * scale))
        pen += glyph["ay"]
    return glyphs, -pen * scale


def get_rotated_flags(layout):
    return [glyph.get("rotated", False) for glyph in layout.glyphs]


class Glyphs(CommandTest):
    def test_upright_glyphs_are_those_of_hb_shape(self):
        for language, text, features in (
            ("ja", "「ゲーム」は、ちょっと難しい。（続く）〜", None),
            ("ja", "「ゲーム」は、ちょっと難しい。", "vpal"),
            ("zh-TW", "《遊戲》結束，請再試一次。", None),
            ("ko", "새로운모험을시작합니다", None),
        ):
            with self.subTest(text, features=features):
                options = {"language": language, "features": features}
                layout = self.lay_out(text, font=CJK, size=30, **options, **VERTICAL)
                expected, advance = shape_vertically(CJK, text, 30, **options)
                self.assertEqual(layout.each("id"), [glyph[0] for glyph in expected])
                origin = layout.origin["x"], layout.origin["y"]
                actual = np.transpose([layout.each("x"), layout.each("y")]) - origin
                np.testing.assert_allclose(actual, [glyph[1:] for glyph in expected], atol=0.02)
                self.assertAlmostEqual(layout.advance, advance, delta=0.02)
                self.assertFalse(any(get_rotated_flags(layout)))

    def test_rotated_text_is_horizontal_text_turned_clockwise(self):
        for text, options in (
            ("AVATAR office", {}),
            ("مرحبا بك", {"font": ARABIC}),
            ("Wavy", {"outline": 2.5, "gradient": "red,blue", "bold": True, "italic": True}),
            ("Wavy", {"layer": "fill paint=linear-gradient(30deg, red, blue)"}),
            ("Pixel", {"font": TERMINUS, "outline": 1}),
            ("Field", {"type": "sdf"}),
        ):
            with self.subTest(text, **options):
                options = {"size": 32, "bounds": "ink", **options}
                horizontal = self.render(text, **options)
                vertical = self.render(text, **options, **VERTICAL)
                self.assertTrue(all(get_rotated_flags(vertical)))
                expected = np.rot90(premultiply(horizontal.pixels), -1)
                self.assert_pixels(premultiply(vertical.pixels), expected, 1)

    def test_bracket_with_no_vertical_form_is_rotated(self):
        self.assertEqual(get_rotated_flags(self.lay_out("「ー", font=CJK, **VERTICAL)), [False] * 2)
        layout = self.lay_out("「ーあ", font=UNIFONT, **VERTICAL)
        self.assertEqual(get_rotated_flags(layout), [True, True, False])

    def test_chinese_quotation_marks_become_corner_brackets(self):
        options = {"font": CJK, "face": 2, "language": "zh-CN"}
        expected, _ = shape_vertically(CJK, "“你”", 16, face_index=2, language="zh-CN")
        layout = self.lay_out("“你”", **options, **VERTICAL)
        self.assertEqual(layout.each("id"), [glyph[0] for glyph in expected])
        self.assertTrue(all(get_rotated_flags(self.lay_out("don’t", **options, **VERTICAL))))

    def test_short_numbers_are_set_across(self):
        for text, expected_ems in ("第1章", 3), ("第12章", 3), ("何!?", 2), ("12", 1):
            with self.subTest(text):
                texture = self.render(text, font=CJK, size=40, **VERTICAL)
                self.assertFalse(any(get_rotated_flags(texture)))
                self.assertAlmostEqual(texture.advance, 40 * expected_ems, delta=0.05)
        left, top, right, bottom = get_ink_box(texture.alpha)
        self.assertAlmostEqual((left + right) / 2, texture.origin["x"], delta=1.5)
        self.assertAlmostEqual((top + bottom) / 2, 20, delta=1.5)
        for text in "123", "3.5", "Level 12", "12 gems", "PS5":
            with self.subTest(text):
                self.assertTrue(all(get_rotated_flags(self.lay_out(text, font=CJK, **VERTICAL))))

    def test_wide_digits_are_reduced_to_the_column(self):
        wide = FONTS / "truetype/dejavu/DejaVuSans-Bold.ttf"
        texture = self.render("88", font=wide, size=40, **VERTICAL)
        self.assertLessEqual(crop(texture.alpha).shape[1], 45)
        self.assertAlmostEqual(texture.advance, 40, delta=0.05)

    def test_emoji_and_icons_are_upright_and_centred(self):
        Image.new("RGBA", (8, 4), "red").save(self.directory / "icon.png")
        options = {"font": [SANS, EMOJI], "size": 32, "markup": True, "icon": "a=icon.png"}
        for text in "🎯", "[img=24x12]a[/img]":
            with self.subTest(text):
                vertical = self.render(text, **options, **VERTICAL)
                self.assert_pixels(crop(vertical.alpha), crop(self.render(text, **options).alpha))
                left, _, right, _ = get_ink_box(vertical.alpha)
                self.assertAlmostEqual((left + right) / 2, vertical.origin["x"], delta=2)
        self.assertEqual(vertical.advance, 12)

    def test_underline_is_on_the_right_except_in_chinese(self):
        for language, side in ("ja", 1), ("zh-TW", -1):
            options = {"font": CJK, "size": 40, "language": language, "markup": True, **VERTICAL}
            texture = self.render("[u]　　[/u]", **options)
            left, top, right, bottom = get_ink_box(texture.alpha)
            self.assertEqual((top, bottom), (0, 80))
            self.assertAlmostEqual((left + right) / 2 - texture.origin["x"], 21 * side, delta=1)


class Columns(CommandTest):
    TEXT = "吾輩は猫である。名前はまだ無い。"

    def lay_out_columns(self, **options):
        return self.lay_out(self.TEXT, **{"font": CJK, "size": 20, **VERTICAL, **options})

    def test_columns_wrap_to_the_height_from_the_right(self):
        layout = self.lay_out_columns(height=145, line_height="30px")
        self.assertEqual(layout.line_texts, ["吾輩は猫であ", "る。名前はまだ", "無い。"])
        self.assertEqual((layout.box["width"], layout.box["height"]), (90, 145))
        self.assertEqual([line["x"] for line in layout.lines], [60, 30, 0])
        self.assertEqual([line["baseline"] for line in layout.lines], [75, 45, 15])
        self.assertEqual([line["height"] for line in layout.lines], [120, 140, 60])
        box = [layout.clusters[7][key] for key in ("x", "y", "width", "height")]
        self.assertEqual(box, [30, 20, 30, 20])
        self.assertEqual(layout.writing_mode, "vertical-rl")
        metrics = {key: value for key, value in vars(layout).items() if key != "text"}
        validate(metrics, read_json(SOURCE / "docs/metrics.schema.json"))

    def test_align_moves_along_and_valign_across(self):
        box = {"height": 400, "width": 100, "line_height": "30px"}
        for align, valign, expected in (
            ("start", "top", (70, 0)),
            ("center", "middle", (35, 40)),
            ("end", "bottom", (0, 80)),
        ):
            (line,) = self.lay_out_columns(align=align, valign=valign, **box).lines
            self.assertEqual((line["x"], line["y"]), expected)
        self.assert_fails(
            USAGE_ERROR, "--width", "a", "-o", "a.png", valign="top", height=9, **VERTICAL
        )

    def test_overflow_is_across_the_width(self):
        box = {"height": 100, "width": 60}
        options = {"font": CJK, "size": 20, **box, **VERTICAL}
        self.assert_fails(
            JOB_FAILED, "4 columns and 116 x 100", self.TEXT, "-o", "a.png", **options
        )
        cut_off = self.lay_out_columns(overflow="ellipsis", **box)
        self.assertEqual((len(cut_off.lines), cut_off.truncated), (2, True))
        shrunk = self.lay_out_columns(overflow="shrink", **box)
        self.assertEqual((shrunk.box["width"], shrunk.box["height"]), (60, 100))
        self.assertTrue(10 <= shrunk.size < 20 and not shrunk.overflowed)


class Atlases(ShapedTest):
    def test_shaped_atlas_draws_as_the_texture_does(self):
        text = "第12章「[ruby=まおう]魔王[/ruby]」の[u]城A[/u]へ、ー"
        options = {"font": CJK, "size": 32, "markup": True, "height": 200, **VERTICAL}
        atlas = self.bake_strings("ja", [text], format="json", hinting="full", **options)
        texture = self.render(text, language="ja", hinting="full", **options)
        (string,) = atlas.strings
        margin = 32
        right = margin + texture.box["x"] + string["width"]
        canvas = np.zeros((texture.height + 2 * margin, texture.width + 2 * margin, 4))
        for line in string["lines"]:
            for glyph, x, y, _ in get_run(line):
                for image in (image for image in atlas.images if image["glyph"] == glyph):
                    pixels = premultiply(cut(atlas.pixels[image["page"]], image))
                    column = right - int(np.floor(line["baseline"] + y + 0.4999)) + image["left"]
                    row = margin + texture.box["y"] + int(np.floor(x + 0.5)) + image["top"]
                    stamp(canvas, pixels, column, row)
        self.assert_pixels(canvas[margin:-margin, margin:-margin], premultiply(texture.pixels), 64)
        self.assertEqual((atlas.version, atlas.writing_mode), (2, "vertical-rl"))

    def test_horizontal_formats_are_refused(self):
        for name in "fnt", "xml", "msdf-json":
            causes = [name, "only horizontal text"]
            self.assert_fails(
                JOB_FAILED, causes, "-o", "ui.png", atlas=True, format=name, **VERTICAL
            )

    def test_labels_are_the_textures(self):
        self.write_table([["key", "ja"], ["title", "魔王の城"]])
        options = {"font": CJK, "size": 24, "outline": 2, **VERTICAL}
        self.assert_succeeds("-o", "labels/", strings="menu.csv", **options)
        index = read_json(self.directory / "labels/index.json")
        validate(index, read_json(SOURCE / "docs/labels.schema.json"))
        label = index["locales"]["ja"]["strings"]["title"]
        self.assertEqual(label["writing_mode"], "vertical-rl")
        self.render("魔王の城", language="ja", **options)
        expected = (self.directory / "out.png").read_bytes()
        self.assertEqual((self.directory / "labels" / label["file"]).read_bytes(), expected)
