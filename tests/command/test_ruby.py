"""Ruby, superscripts and subscripts."""

import numpy as np
from atlases import cut, premultiply, stamp
from shaped import ShapedTest, follow_pen
from support import ARABIC, CJK, HEBREW, JOB_FAILED, PIXEL, SANS, CommandTest, crop

JAPANESE = {"font": CJK, "size": 40, "markup": True, "features": "-kern"}


def get_reading(layout):
    return [glyph for glyph in layout.glyphs if glyph.get("ruby")]


def get_base(layout):
    return [glyph for glyph in layout.glyphs if not glyph.get("ruby")]


class Ruby(CommandTest):
    def test_shorter_of_reading_and_base_is_centred(self):
        for text, reading_xs, base_xs, advance in (
            ("[ruby=まおう]魔王[/ruby]だ", [10, 30, 50], [0, 40, 80], 120),
            ("[ruby=うけたまわ]承[/ruby]る", [0, 20, 40, 60, 80], [30, 100], 140),
        ):
            with self.subTest(text):
                layout = self.lay_out(text, **JAPANESE)
                self.assertEqual([glyph["x"] for glyph in get_reading(layout)], reading_xs)
                self.assertEqual([glyph["x"] for glyph in get_base(layout)], base_xs)
                self.assertEqual(layout.advance, advance)
                self.assertEqual(sum(cluster["width"] for cluster in layout.clusters), advance)

    def test_reading_is_plain_text_at_half_the_size(self):
        texture = self.render("[ruby=まおう]　　[/ruby]", **JAPANESE)
        self.assert_pixels(crop(texture.alpha), crop(self.render("まおう", font=CJK, size=20).alpha))

    def test_letter_spacing_keeps_the_reading_centred(self):
        layout = self.lay_out("[ruby=まおう]魔王[/ruby]だ", letter_spacing=10, **JAPANESE)
        self.assertEqual([glyph["x"] for glyph in get_reading(layout)], [15, 35, 55])

    def test_right_to_left_base(self):
        options = {"font": [SANS, HEBREW], "size": 40, "markup": True}
        layout = self.lay_out("א [ruby=the longest reading]בג 12[/ruby] ד", **options)
        width = self.lay_out("the longest reading", size=20).advance
        base = [cluster for cluster in layout.clusters if layout.get_text(cluster) in "בג12"]
        left = min(cluster["x"] for cluster in base)
        self.assertAlmostEqual(get_reading(layout)[0]["x"], left, delta=0.01)
        right = max(cluster["x"] + cluster["width"] for cluster in base)
        self.assertAlmostEqual(right - left, width, delta=0.01)
        self.assertTrue(base[0]["right_to_left"])

    def test_base_is_never_split(self):
        text = "あ[ruby=まおう]大魔王[/ruby]い"
        for width in 40, 100, 130:
            layout = self.lay_out(text, width=width, **JAPANESE)
            lines = {c["line"] for c in layout.clusters if layout.get_text(c) in "大魔王"}
            self.assertEqual({glyph["line"] for glyph in get_reading(layout)}, lines)
            self.assertEqual(len(lines), 1)
        options = {"width": 150, "max_lines": 1, "overflow": "ellipsis", **JAPANESE}
        self.assertEqual(len(self.lay_out(text, **options).glyphs), 2)

    def test_justification_does_not_stretch_a_base(self):
        text = "あ[ruby=まおう]魔王[/ruby]いう"
        layout = self.lay_out(text, width=190, align="justify", **JAPANESE)
        self.assertEqual([glyph["x"] for glyph in get_base(layout)], [0, 55, 95, 150, 0])
        self.assertEqual([glyph["x"] for glyph in get_reading(layout)], [65, 85, 105])

    def test_line_grows_only_if_the_reading_exceeds_it(self):
        text = "魔\n[ruby=ま]魔[/ruby]"
        heights = [line["height"] for line in self.lay_out(text, **JAPANESE).lines]
        self.assertEqual(heights, [58, 68])
        padded = self.lay_out(text, line_height="84px", **JAPANESE)
        self.assertEqual([line["height"] for line in padded.lines], [84, 84])

    def test_pixel_font_keeps_hard_edges(self):
        texture = self.render("[ruby=abc]X[/ruby]x[sup]2[/sup]", font=PIXEL, size=8, markup=True)
        self.assertEqual(set(np.unique(texture.alpha)), {0, 255})

    def test_both_syntaxes_agree(self):
        expected = self.render("[ruby=まおう]魔[b]王[/b][/ruby]", **JAPANESE)
        actual = self.render('<ruby="まおう">魔<b>王</b></ruby>', markup_syntax="tmp", **JAPANESE)
        self.assert_pixels(actual.pixels, expected.pixels)

    def test_errors_name_the_cause(self):
        for text, cause in (
            ("[ruby]a[/ruby]", "needs a reading"),
            ("[ruby=x][/ruby]a", "has no base"),
            ("[ruby=x]a\nb[/ruby]", "line break"),
            ("[ruby=x\ny]a[/ruby]", "line break"),
            ("[ruby=x]a[ruby=y]b[/ruby][/ruby]", "inside another ruby"),
            ("[ruby=あ]a[/ruby]", "U+3042"),
        ):
            with self.subTest(text):
                self.assert_fails(JOB_FAILED, cause, text, "-o", "a.png", markup=True)


class Atlases(ShapedTest):
    def test_engine_draws_ruby_from_a_bmfont(self):
        text = "[ruby=まおう]魔王[/ruby]が[ruby=うけたまわ]承[/ruby]る"
        atlas = self.bake_strings("ja", [text], hinting="full", **JAPANESE)
        texture = self.render(text, language="ja", hinting="full", **JAPANESE)
        canvas = np.zeros((texture.height + 40, texture.width + 40, 4))
        for glyph, _, pen in follow_pen(self.directory / "ui.fnt", atlas.visual[0]):
            pixels = premultiply(cut(atlas.pixels[glyph["page"]], glyph))
            stamp(canvas, pixels, 20 + pen + glyph["xoffset"], 20 + glyph["yoffset"])
        self.assert_pixels(canvas[20:-20, 20:-20], premultiply(texture.pixels), 1)

    def get_baselines(self, atlas):
        return [[line["baseline"] for line in string["lines"]] for string in atlas.strings]

    def test_engine_line_height_includes_readings(self):
        ruby = "魔\n[ruby=ま]魔[/ruby]"
        atlas = self.bake_strings("ja", [ruby + "%d", ruby + "[sup]2[/sup]", "魔\n魔"], **JAPANESE)
        self.assertEqual(atlas.line_height, self.lay_out(ruby, **JAPANESE).lines[1]["height"])
        expected = [atlas.baseline, atlas.baseline + atlas.line_height]
        self.assertEqual(self.get_baselines(atlas), [expected] * 3)

    def test_ruby_keeps_its_own_lines_if_the_given_line_height_is_too_small(self):
        ruby = "魔\n[ruby=ま]魔[/ruby]"
        options = {"line_height": "44px", **JAPANESE}
        atlas = self.bake_strings("ja", [ruby], **options)
        self.assertEqual(atlas.line_height, 44)
        expected = [line["baseline"] for line in self.lay_out(ruby, **options).lines]
        self.assertEqual(self.get_baselines(atlas), [expected])

    def test_scripts_take_the_engine_baseline_and_leave_its_line_height(self):
        texts = ["سلام", "x", "x[sup]2[/sup]", "H[sub]2[/sub]O"]
        atlas = self.bake_strings("en", texts, font=[SANS, ARABIC], markup=True)
        self.assertEqual(self.get_baselines(atlas), [[atlas.baseline]] * 4)
        atlas = self.bake_strings("en", texts[1:], font=PIXEL, size=8, markup=True)
        self.assertEqual(atlas.line_height, self.lay_out("x", font=PIXEL, size=8).box["height"])

    def test_merged_outline_error_names_the_readings(self):
        self.write_table([["key", "ja"], ["k", "[ruby=まおう]魔王[/ruby]"]])
        options = {"strings": "menu.csv", "format": "fnt", "outline": 5, **JAPANESE}
        self.assert_atlas_fails(JOB_FAILED, ["readings of ja", "--split-effects"], **options)
        self.assert_succeeds("--atlas", "-o", "ui.png", split_effects=True, **options)

    def test_placeholder_in_ruby_is_an_error(self):
        for text in "[ruby={reading}]a[/ruby]", "[ruby=x]{name}[/ruby]":
            self.write_table([["key", "en"], ["greeting", text]])
            result = self.run_command("-o", "ui.png", atlas=True, strings="menu.csv", markup=True)
            self.assertEqual(result.returncode, JOB_FAILED)
            self.assertRegex(result.stderr, "greeting.*ruby.*placeholder")


class Scripts(CommandTest):
    def test_superscript_and_subscript_are_smaller_and_shifted(self):
        expected_advance = self.lay_out("2", size=26).advance
        for tag, shift in ("sup", -14), ("sub", 6):
            base, script = self.lay_out(f"x[{tag}]2[/{tag}]", size=40, markup=True).glyphs
            self.assertEqual(script["y"] - base["y"], shift)
            self.assertAlmostEqual(script["advance"], expected_advance, delta=0.001)

    def test_strike_follows_the_baseline_shift(self):
        for mode in "horizontal", "vertical-rl":
            options = {"markup_syntax": "tmp", "writing_mode": mode, "size": 40}
            expected = crop(self.render("<size=26><s>abc", **options).alpha)
            for tags in "<sup>", "<sub>", "<size=26><voffset=30>":
                with self.subTest(mode=mode, tags=tags):
                    self.assert_pixels(
                        crop(self.render(tags + "<s>abc", **options).alpha), expected
                    )

    def test_voffset_expands_its_line(self):
        layout = self.lay_out("x<voffset=1em>x", size=40, markup_syntax="tmp")
        self.assertEqual(layout.glyphs[0]["y"] - layout.glyphs[1]["y"], 40)
        self.assertEqual(layout.box["height"], self.lay_out("x", size=40).box["height"] + 40)
