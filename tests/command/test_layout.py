"""Alignment, spacing, and text that does not fit its box."""

import numpy as np

from support import ARABIC, CJK, DEVANAGARI, HEBREW, JOB_FAILED, PIXEL, SANS, CommandTest, crop

STORY = "The quick brown fox jumps over the lazy dog, again and again."
HEBREW_STORY = "השועל החום המהיר קופץ מעל הכלב העצלן שוב ושוב"


def margins(layout, width):
    """The room to the left and right of each line, for a box that starts with the image."""
    return np.array([(line["x"], width - line["x"] - line["width"]) for line in layout.lines])


class Alignment(CommandTest):
    def test_a_right_to_left_language_turns_a_line_that_starts_in_latin(self):
        for text, language, expected in [
            ("HP נמוך", None, False),
            ("HP נמוך", "de", False),
            ("HP נמוך", "he", True),
            ("Low HP", "he", False),
        ]:
            with self.subTest(text=text, language=language):
                layout = self.lay_out(text, font=[SANS, HEBREW], language=language)
                self.assertEqual(layout.lines[0]["right_to_left"], expected)
                self.assertEqual(layout.glyphs[0]["cluster"] > 0, expected)

    def test_each_alignment_in_each_direction(self):
        """Lines start on whole pixels."""
        for align, *left_shares in [
            (None, 0, 1),
            ("start", 0, 1),
            ("end", 1, 0),
            ("left", 0, 0),
            ("center", 0.5, 0.5),
            ("right", 1, 1),
        ]:
            for text, share in zip(["Hum\nHum hum", "שלום\nשלום שלום"], left_shares):
                for width in 200, None:
                    with self.subTest(align=align, text=text, width=width):
                        layout = self.lay_out(text, font=[SANS, HEBREW], width=width, align=align)
                        self.assertEqual(layout.width, width or np.ceil(layout.advance))
                        room = margins(layout, layout.width)
                        self.assert_pixels(room[:, 0], np.floor(share * room.sum(1)))

    def test_the_space_at_a_wrap_does_not_count(self):
        for align in "center", "right":
            texture = self.render("HHH HHH", width=50, align=align)
            self.assertEqual(texture.line_texts, ["HHH ", "HHH"])
            self.assert_pixels(*np.split(texture.alpha, 2))

    def test_justify_fills_all_but_a_paragraph_s_last_line(self):
        for text, font, start_side in [
            (STORY, SANS, 0),
            (HEBREW_STORY, HEBREW, 1),
            ("今日は晴れです。明日は雨が降るでしょう。", CJK, 0),
        ]:
            with self.subTest(text=text):
                layout = self.lay_out(f"{text}\n{text}", font=font, width=150, align="justify")
                for paragraph in np.split(margins(layout, 150), 2):
                    np.testing.assert_allclose(paragraph[:-1], 0, atol=0.02)
                    self.assertAlmostEqual(paragraph[-1, start_side], 0, delta=1)
                    self.assertGreater(paragraph[-1].sum(), 1)

    def test_justify_widens_just_the_spaces_and_equally(self):
        widths = [
            np.array(
                [
                    c["width"]
                    for c in self.lay_out("a b c dddddddddd", width=100, align=align).clusters
                ]
            )
            for align in ("left", "justify")
        ]
        extra = (100 - widths[0][:5].sum()) / 2
        np.testing.assert_allclose((widths[1] - widths[0])[:5], [0, extra, 0, extra, 0], atol=0.02)

    def test_vertical_alignment(self):
        natural = self.render("Hum\nHum").alpha
        spare = 100 - len(natural)
        for valign, above in (None, 0), ("top", 0), ("middle", spare // 2), ("bottom", spare):
            texture = self.render("Hum\nHum", height=100, valign=valign)
            self.assert_pixels(texture.alpha, np.pad(natural, ((above, spare - above), (0, 0))))


class Spacing(CommandTest):
    def test_line_height(self):
        for line_height, pitch in (None, 27.24), (1.5, 40.86), (0.5, 13.62), ("30px", 30):
            with self.subTest(line_height=line_height):
                layout = self.lay_out("a\nb\n\nc", size=20, line_height=line_height)
                (step,) = set(np.diff([line["baseline"] for line in layout.lines]))
                self.assertAlmostEqual(step, pitch, delta=1.2)
        self.assertEqual(self.lay_out("a\nb", line_height="30px").height, 60)

    def test_letter_spacing_goes_between_letters(self):
        plain = self.lay_out("AVE 1")
        for spacing in 3, 0.25, -1:
            spaced = self.lay_out("AVE 1", letter_spacing=spacing)
            moved = np.subtract(spaced.each("x"), plain.each("x")) - spaced.origin["x"]
            np.testing.assert_allclose(moved, spacing * np.arange(5), atol=0.01)
            self.assertAlmostEqual(spaced.advance, plain.advance + 4 * spacing, delta=0.01)

    def test_letter_spacing_opens_ligatures_and_keeps_marks_attached(self):
        self.assertEqual(len(self.lay_out("ffi").glyphs), 1)
        self.assertEqual(len(self.lay_out("ffi", letter_spacing=2).glyphs), 3)
        marked = "x\u0302\u0323"
        self.assertEqual(
            self.lay_out(marked + "a", letter_spacing=5).each("x")[:3],
            self.lay_out(marked).each("x"),
        )

    def test_letter_spacing_does_not_tear_joined_scripts(self):
        for font, word in (ARABIC, "مستقبل"), (DEVANAGARI, "किताब"):
            spaced = self.render(word, font=font, size=32, letter_spacing=4)
            self.assert_pixels(spaced.alpha, self.render(word, font=font, size=32).alpha)


class Overflow(CommandTest):
    def test_text_that_does_not_fit_is_an_error(self):
        for options, cause in [
            ({"max_lines": 2}, "--max-lines 2"),
            ({"height": 43}, "--height 43"),
            ({"height": 20, "overflow": "shrink", "min_size": 12}, "at size 12"),
            ({"height": 5, "overflow": "ellipsis"}, "--height 5"),
        ]:
            self.assert_fails(
                JOB_FAILED, ["does not fit", cause], STORY, "-o", "a.png", width=150, **options
            )

    def test_text_that_fits_is_left_alone(self):
        natural = self.render(STORY, width=150)
        box = {"width": 150, "height": natural.height, "max_lines": len(natural.lines)}
        for overflow in "error", "ellipsis", "shrink":
            texture = self.render(STORY, overflow=overflow, **box)
            self.assert_pixels(texture.alpha, natural.alpha)
            self.assertFalse(texture.truncated or texture.overflowed)

    def test_an_ellipsis_ends_the_last_line_that_fits(self):
        for width in range(40, 200, 23):
            for box in {"max_lines": 2}, {"height": 50}:
                with self.subTest(width=width, box=box):
                    texture = self.render(STORY, width=width, overflow="ellipsis", **box)
                    first, last = texture.line_texts
                    self.assertTrue(texture.truncated and STORY.startswith(first + last))
                    self.assertLessEqual(texture.advance, width)
                    typed = self.render(f"{first.strip()}\n{last.strip()}…", width=width)
                    self.assertEqual(texture.each("id"), typed.each("id"))

    def test_an_ellipsis_stands_for_later_paragraphs(self):
        cut = self.render("one\ntwo", max_lines=1, overflow="ellipsis")
        self.assert_pixels(cut.alpha, self.render("one…").alpha)

    def test_a_right_to_left_ellipsis_is_on_the_left(self):
        layout = self.lay_out(
            HEBREW_STORY, font=[SANS, HEBREW], width=90, max_lines=1, overflow="ellipsis"
        )
        self.assertEqual(layout.each("id")[:1], self.lay_out("…").each("id"))

    def test_shrink_takes_the_largest_size_that_fits(self):
        for box in {"width": 150, "height": 50}, {"width": 200, "max_lines": 1}, {"height": 18}:
            with self.subTest(box=box):
                shrunk = self.render(STORY, size=40, overflow="shrink", min_size=1, **box)
                self.assert_pixels(
                    shrunk.alpha, self.render(STORY, size=shrunk.size, **box).alpha, 64
                )
                self.assert_fails(
                    JOB_FAILED, "not fit", STORY, "-o", "a.png", size=shrunk.size + 0.5, **box
                )

    def test_shrink_keeps_a_word_whole(self):
        layout = self.lay_out("Einstellungen", size=24, width=100, height=200, overflow="shrink")
        self.assertEqual(len(layout.lines), 1)
        self.assertTrue(96 < layout.advance <= 100)

    def test_a_snapped_pixel_font_shrinks_to_an_even_size(self):
        shrunk = self.render(
            "Score", font=PIXEL, size=64, min_size=1, width=60, overflow="shrink", pixel="snap"
        )
        self.assert_pixels(
            crop(shrunk.alpha), crop(self.render("Score", font=PIXEL, size=24).alpha)
        )
