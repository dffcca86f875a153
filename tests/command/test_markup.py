"""BBCode tags, bold and italic, and inline icons."""

import numpy as np
from PIL import Image

from small_fonts import png, solid_png
from support import (
    ARABIC,
    HEBREW,
    INTER,
    ITALIC,
    JOB_FAILED,
    SANS,
    CommandTest,
    crop,
    get_ink_box,
    noto,
)

GREEN = (0, 200, 0, 255)


class MarkupTest(CommandTest):
    def render_markup(self, text, **options):
        return self.render(text, markup=True, **options)


class Tags(MarkupTest):
    def test_escapes(self):
        self.assert_pixels(
            self.render_markup("[lb]b[rb] a][br]c").pixels, self.render("[b] a]\nc").pixels
        )

    def test_colours_nest(self):
        texture = self.render_markup(
            "H[color=red]H[color=#00f]H[/color]H[/color]H", size=40, color="#00ff00"
        )
        stems = [texture.pixels[int(g["y"]) - 5, int(g["x"]) + 5, :3] for g in texture.glyphs]
        self.assertEqual(np.argmax(stems, 1).tolist(), [1, 0, 2, 0, 1])
        self.assertEqual(np.sum(stems), 5 * 255)

    def test_a_colour_change_keeps_kerning_and_joining(self):
        for font, before, inside, after in (SANS, "A", "V", "AT"), (ARABIC, "مس", "تق", "بل"):
            for opening, closing in ("[color=red]", "[/color]"), ("[u]", "[/u]"):
                tagged = self.render_markup(
                    before + opening + inside + closing + after, font=font, size=40
                )
                plain = self.render(before + inside + after, font=font, size=40)
                for key in "id", "x":
                    self.assertEqual(tagged.each(key), plain.each(key))

    def test_a_colour_change_opens_a_ligature(self):
        for text in "f[color=red]i[/color]", "[color=red]f[/color]i":
            texture = self.render_markup(text, size=40)
            colors = {tuple(pixel) for pixel in texture.pixels[texture.alpha == 255]}
            self.assertLessEqual({(255, 0, 0, 255), (255, 255, 255, 255)}, colors)

    def test_letters_join_across_a_change_of_size(self):
        tagged = self.render_markup("مس[font_size=30]تق[/font_size]بل", font=ARABIC)
        self.assertEqual(tagged.each("id"), self.lay_out("مستقبل", font=ARABIC).each("id"))

    def test_font_size_raises_just_its_line(self):
        texture = self.render_markup("a[font_size=48]a[/font_size]a\na")
        small, large, *_ = texture.glyphs
        self.assertAlmostEqual(large["advance"], 3 * small["advance"], delta=0.01)
        self.assertEqual(small["y"], large["y"])
        heights = [self.lay_out("a", size=size).height for size in (48, 16)]
        self.assertEqual([line["height"] for line in texture.lines], heights)

    def test_font_names_a_file_or_a_family(self):
        for name in ITALIC, ITALIC.name, ITALIC.stem, "Noto Serif", '"Noto Serif"':
            layout = self.render_markup(f"a[font={name}]a[/font]a", font=[SANS, ITALIC])
            self.assertEqual(layout.each("font_index"), [0, 1, 0])

    def test_underline_and_strike_are_unbroken(self):
        for tag, lowest, highest in ("u", -8, 0), ("s", 8, 18):
            texture = self.render_markup(f"[{tag}]o o[color=red] o[/color][/{tag}] o", size=40)
            end = int(texture.glyphs[5]["x"])
            (rows,) = np.nonzero((texture.alpha[:, :end] == 255).all(1))
            self.assertTrue(
                len(rows)
                and all(lowest <= texture.origin["y"] - rows)
                and all(texture.origin["y"] - rows <= highest)
            )
            self.assertFalse(texture.alpha[:, end + 3].any())

    def test_alignment_tags_take_whole_lines(self):
        text = "Hum hum hum hum hum"
        for tag, align in {
            "left": "left",
            "center": "center",
            "right": "right",
            "fill": "justify",
        }.items():
            tagged = self.render_markup(f"[{tag}]{text}[/{tag}]", width=100, align="end")
            self.assert_pixels(tagged.alpha, self.render(text, width=100, align=align).alpha)
        for text in "a[right]b[/right]c", "a\n[right]b[/right]\nc":
            lines = self.render_markup(text, width=100).lines
            self.assertEqual([line["x"] > 50 for line in lines], [False, True, False])

    def test_the_end_closes_open_tags(self):
        self.assert_pixels(
            self.render_markup("[b][u]a").pixels, self.render_markup("[b][u]a[/u][/b]").pixels
        )

    def test_errors_give_the_position(self):
        for text, position, cause in [
            ("a\néé[glow]c[/glow]", "line 2, column 3", "[glow] is not a known tag"),
            ("a\r\n[/b]", "line 2, column 1", "closes nothing"),
            ("[b][i]a[/b]", "line 1, column 8", "does not close"),
            ("[b=1]a", "line 1, column 1", "takes no value"),
            ("a[color=reed]", "line 1, column 2", "needs a colour"),
            ("a[color]", "line 1, column 2", "needs a colour"),
            ("[font_size=0]a", "line 1, column 1", "needs a size"),
            ("[font_size=nan]a", "line 1, column 1", "needs a size"),
            ("[font_size=4097]a", "line 1, column 1", "4096"),
            ("[font=Arial]a", "line 1, column 1", "one of the fonts"),
            ("a [img]b[/img]", "line 1, column 3", "names no icon"),
            ("[img]b", "line 1, column 1", "[/img]"),
            ("[img=big]b[/img]", "line 1, column 1", "needs a size"),
            ("[b]" * 65, "line 1, column 193", "64 levels"),
        ]:
            with self.subTest(text=text):
                self.assert_fails(JOB_FAILED, [position, cause], text, "-o", "a.png", markup=True)
        self.render_markup("[b]" * 64 + "a")


class BoldAndItalic(MarkupTest):
    def test_the_options_match_the_tags(self):
        tagged = self.render("[b][i]Hello", markup=True).pixels
        self.assert_pixels(self.render("Hello", bold=True, italic=True).pixels, tagged)

    def test_by_axis(self):
        for tags, variations in (
            ("[b]", "wght=700"),
            ("[i]", "slnt=-10"),
            ("[b][i]", "wght=700,slnt=-10"),
        ):
            expected = self.render("Wave", font=INTER, variations=variations, size=30)
            self.assert_pixels(
                self.render_markup(tags + "Wave", font=INTER, size=30).alpha, expected.alpha
            )

    def test_by_a_font_of_the_family(self):
        styles = {"": "Regular", "[b]": "Bold", "[i]": "Italic", "[i][b]": "BoldItalic"}
        family = [noto(f"Serif-{style}") for style in styles.values()]
        for tags, font in zip(styles, family):
            expected = self.render("Hum", font=font, size=30)
            self.assert_pixels(
                crop(self.render_markup(tags + "Hum", font=family, size=30).alpha),
                crop(expected.alpha),
            )

    def test_another_family_s_bold_is_not_taken(self):
        self.assertEqual(
            self.render_markup("[b]a", font=[SANS, noto("Serif-Bold")]).each("font_index"), [0]
        )

    def test_synthetic_bold_is_heavier_and_wider(self):
        plain, bold = self.render_markup("lol", size=60), self.render_markup("[b]lol", size=60)
        self.assertTrue(1.2 < bold.alpha.sum() / plain.alpha.sum() < 1.8)
        self.assertGreater(bold.advance, plain.advance)

    def test_synthetic_italic_leans_and_keeps_its_weight(self):
        plain, italic = self.render_markup("l", size=100), self.render_markup("[i]l", size=100)
        stem = crop(italic.alpha)[1:-1]
        centres = stem @ np.arange(stem.shape[1]) / stem.sum(1)
        self.assertTrue(0.15 < (centres[0] - centres[-1]) / len(stem) < 0.3)
        self.assertAlmostEqual(italic.alpha.sum() / plain.alpha.sum(), 1, delta=0.01)


class Icons(MarkupTest):
    def setUp(self):
        super().setUp()
        self.write("a.png", solid_png(64, 32, GREEN))

    def render_with_icon(self, text, **options):
        """The texture, and the box of what is green in it."""
        texture = self.render_markup(text, icon="a=a.png", **options)
        return texture, get_ink_box((texture.pixels == GREEN).all(2))

    def test_an_icon_sits_on_the_baseline_between_its_neighbours(self):
        texture, (left, top, right, bottom) = self.render_with_icon(
            "H[img]a[/img]H", size=32, color="red"
        )
        self.assertEqual(bottom, texture.origin["y"])
        self.assertTrue(22 <= bottom - top <= 35)
        self.assertAlmostEqual(right - left, 2 * (bottom - top), delta=1)
        np.testing.assert_allclose(texture.each("x")[1:], [left, right], atol=1)
        self.assertEqual(texture.each("font_index"), [0, -1, 0])

    def test_sizes(self):
        for size, expected in ("20", (20, 10)), ("10x30", (10, 30)), ("x100", (200, 100)):
            texture, (left, top, right, bottom) = self.render_with_icon(f"H\n[img={size}]a[/img]")
            self.assertEqual((right - left, bottom - top), expected)
            self.assertGreaterEqual(top, texture.lines[1]["y"])

    def test_at_its_own_size_every_kind_of_png_is_unchanged(self):
        noise = np.random.default_rng(1).integers(1, 256, (8, 12, 4), np.uint8)
        self.write("noise.png", png(noise))
        for mode in "RGBA", "RGB", "LA", "L", "P", "1":
            with self.subTest(mode=mode), Image.open(self.directory / "noise.png") as image:
                icon = image.convert(mode)
                icon.save(self.directory / "a.png")
                drawn = self.render_markup(
                    "[img=12]a[/img]", icon="a=a.png", bounds="ink", alpha="premultiplied"
                )
                self.assert_pixels(
                    drawn.pixels, np.asarray(icon.convert("RGBA").convert("RGBa")), 1
                )

    def test_an_icon_wraps_like_a_word(self):
        icon = "[img=30]a[/img]"
        for text, lines in [
            (f"Press {icon} now", ["Press ", f"{icon} now"]),
            (f"Go {icon} now", [f"Go {icon} ", "now"]),
            (f"Hum {icon}.", ["Hum ", f"{icon}."]),
        ]:
            self.assertEqual(self.render_with_icon(text, width=70)[0].line_texts, lines)

    def test_an_icon_follows_right_to_left_text(self):
        texture, _ = self.render_with_icon("לחץ [img]a[/img]", font=HEBREW)
        self.assertEqual(texture.glyphs[0]["font_index"], -1)

    def test_a_bad_file_is_named(self):
        self.write("text.png", "not a picture")
        self.write("cut.png", solid_png(64, 64, GREEN)[:-40])
        for name in "absent.png", "text.png", "cut.png":
            self.assert_fails(
                JOB_FAILED, name, "[img]a[/img]", "-o", "b.png", markup=True, icon=f"a={name}"
            )
