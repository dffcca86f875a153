"""Where lines break, and the order of what is on them."""

from references import hb_shape
from support import ARABIC, CJK, DEVANAGARI, EMOJI, HEBREW, SANS, THAI, CommandTest

CHAIN = [SANS, HEBREW, ARABIC]


def left_to_right(layout):
    clusters = sorted(layout.clusters, key=lambda cluster: cluster["x"])
    return "".join(map(layout.get_text, clusters))


class Direction(CommandTest):
    def test_numbers_and_latin_inside_hebrew(self):
        layout = self.lay_out("שלב 12 (HP)", font=CHAIN)
        self.assertEqual(left_to_right(layout), ")HP( 12 " + "שלב"[::-1])
        self.assertEqual(layout.each("id")[1:3], self.lay_out("HP").each("id"))
        for glyph, bracket in (layout.glyphs[0], "("), (layout.glyphs[3], ")"):
            self.assertEqual(
                [glyph["id"]], self.lay_out(bracket, font=CHAIN[glyph["font_index"]]).each("id")
            )

    def test_direction_overrides_the_first_letter(self):
        self.assertEqual(left_to_right(self.lay_out("ab!", direction="rtl")), "!ab")
        self.assertEqual(left_to_right(self.lay_out("אב!", font=CHAIN, direction="ltr")), "בא!")

    def test_each_paragraph_has_its_own_direction(self):
        layout = self.lay_out("ab\nאב\n12", font=CHAIN, width=100)
        self.assertEqual([line["right_to_left"] for line in layout.lines], [False, True, False])

    def test_an_isolate_keeps_a_name_from_taking_the_number(self):
        order = left_to_right(self.lay_out("a \u2068אב\u2069 12", font=CHAIN))
        self.assertEqual(order.replace("\u2068", "").replace("\u2069", ""), "a בא 12")


class Breaks(CommandTest):
    def test_japanese_punctuation_stays_with_its_neighbour(self):
        text = "今日は晴れ。明日は「雨」です。"
        for width in range(60, 161):
            layout = self.lay_out(text, font=CJK, size=19, width=width)
            self.assertEqual("".join(layout.line_texts), text)
            self.assertLessEqual(layout.advance, width)
            for line in layout.line_texts:
                self.assertNotRegex(line, "^[。」]|「$")

    def test_language_selects_breaking_rules(self):
        self.assertEqual(self.lay_out("あキャラ", font=CJK, width=33).line_texts[0], "あ")
        self.assertEqual(
            self.lay_out("あキャラ", font=CJK, width=33, language="ja").line_texts[0], "あキ"
        )

    def test_thai_breaks_between_words(self):
        words = "วัน นี้ อากาศ ดี มาก เรา จะ ไป เที่ยว ทะเล ด้วย กัน".split()
        for width in range(50, 200, 15):
            lines = self.lay_out("".join(words), font=THAI, width=width).line_texts
            self.assertGreater(len(lines), 1)
            for line in lines:
                self.assertRegex(line, f"^({'|'.join(words)})+$")

    def test_a_soft_hyphen_shows_only_at_a_break(self):
        text = "Donau\xaddampf\xadschiff\xadfahrts\xadkapitän"
        for width in range(60, 260, 13):
            with self.subTest(width=width):
                texture = self.render(text, width=width)
                *broken, last = texture.line_texts
                self.assertTrue(all(line.endswith("\xad") for line in broken))
                typed = "-\n".join([*broken, last]).replace("\xad", "")
                self.assertLessEqual(texture.advance, width)
                self.assert_pixels(texture.alpha, self.render(typed, width=width).alpha)

    def test_a_long_word_is_split_and_nothing_lost(self):
        for width, per_line in (100, 6), (1, 1):
            texture = self.render("W" * 40, width=width)
            self.assertEqual("".join(texture.line_texts), "W" * 40)
            self.assertEqual(set(map(len, texture.line_texts[:-1])), {per_line})
            self.assertEqual(len(texture.glyphs), 40)
            self.assertAlmostEqual(
                texture.alpha.sum() / self.render("W").alpha.sum(), 40, delta=0.2
            )

    def test_a_cluster_is_never_split(self):
        clusters = ["e\u0301", "👨\u200d👩\u200d👧", "🇩🇪", "🇫🇷", "क्षि", "x"]
        layout = self.lay_out("".join(clusters), font=[SANS, DEVANAGARI, EMOJI], width=1)
        self.assertEqual(layout.line_texts, clusters)

    def test_each_line_is_shaped_without_the_next(self):
        for text in "AVAVAVAVAV", "fifififififififi", "AT-AT-AT-AT":
            for width in 25, 31, 42:
                texture = self.render(text, width=width)
                self.assert_pixels(
                    texture.alpha, self.render("\n".join(texture.line_texts), width=width).alpha
                )

    def test_break_controls(self):
        for text, lines in [
            ("aa bb\xa0cc", ["aa ", "bb\xa0cc"]),
            ("aa bb\u200bcc", ["aa bb\u200b", "cc"]),
            ("aa bb-\u2060c", ["aa ", "bb-\u2060c"]),
            ("aa        bbbb", ["aa        ", "bbbb"]),
        ]:
            self.assertEqual(self.lay_out(text, width=50).line_texts, lines)

    def test_text_that_just_fits_stays_on_one_line(self):
        for text in "Start game", "AV To", "Options  ":
            width = self.lay_out(text.strip(), size=23).width
            self.assertEqual(len(self.lay_out(text, size=23, width=width).lines), 1)
            self.assertEqual(len(self.lay_out(text, size=23, width=width - 1).lines), 2)


class Controls(CommandTest):
    def test_every_line_ending_is_alike(self):
        expected = self.render("a\nb").alpha
        for ending in "\r\n", "\r", "\x85", "\u2028", "\u2029":
            texture = self.render(f"a{ending}b")
            self.assert_pixels(texture.alpha, expected)
            self.assertEqual(texture.line_texts, ["a", "b"])

    def test_tabs_go_to_stops(self):
        def last_x(text):
            return self.lay_out(text).glyphs[-1]["x"]

        stop = last_x("\tb")
        self.assertGreater(stop, hb_shape(SANS, "  ", 16)[1])
        for text, stops in ("a\tb", 1), ("ii\tb", 1), ("a\t\tb", 2), ("WWW\tb", 2), ("xx\na\tb", 1):
            self.assertAlmostEqual(last_x(text), stops * stop, delta=0.01)

    def test_a_non_breaking_hyphen_falls_back_to_a_hyphen(self):
        drawn = self.render("a\u2011b", font="builtin:pixel")
        self.assert_pixels(drawn.alpha, self.render("a-b", font="builtin:pixel").alpha)

    def test_invisible_characters_draw_no_box(self):
        for font in "builtin:sans", "builtin:pixel":
            expected = self.render("HH", font=font).alpha
            for code in "\u200d\u200c\u200b\ufeff\u200e\u2060\ufe0f\xad":
                with self.subTest(font=font, code=ascii(code)):
                    self.assert_pixels(self.render(f"{code}H{code}H", font=font).alpha, expected)
