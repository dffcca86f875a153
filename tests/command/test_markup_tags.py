"""Every standard tag of Godot 4's BBCode and of TextMeshPro, and tags that neither defines."""

import numpy as np
from PIL import Image
from small_fonts import solid_png
from support import ARABIC, HEBREW, INTER, ITALIC, JOB_FAILED, SANS, SPLEEN, CommandTest, crop
from support import read_png

SENTENCE = "Hum hum hum hum hum hum hum"

# The tag lists of the two manuals, each tag with a valid value.
GODOT_DRAWN = """b i u s code p center left right fill indent ul ol font=builtin:sans font_size=20
    opentype_features=tnum lang=de color=red bgcolor=red fgcolor=#f008 outline_size=4
    outline_color=red sub sup ruby=x""".split()
GODOT_VOID = """char=41 lb rb br lrm rlm lre rle lro rlo pdf alm lri rli fsi pdi zwj zwnj wj
    shy""".split()
GODOT_IGNORED = [
    "url",
    'url={"item": 3}',
    "hint=It's a tip",
    'hint="a ] b"',
    "wave amp=50.0 freq=5.0 connected=1",
    "tornado radius=10.0 freq=1.0",
    "shake rate=20.0 level=5",
    "fade start=4 length=14",
    "rainbow freq=1.0 sat=0.8 val=0.8",
    "pulse freq=1.0 color=#ffffff40 ease=-2.0",
]
GODOT_UNSUPPORTED = ["table=2", "cell", "dropcap font_size=40", "hr", "rt"]
TMP_DRAWN = """align=left allcaps alpha=#80 b color=red cspace=1 font=default font-weight=700 i
    indent=5 line-height=150% line-indent=5 lowercase margin=5 margin-left=5 margin-right=5 nobr
    mark noparse s size=20 smallcaps strikethrough u uppercase sub sup voffset=1em ruby=x""".split()
TMP_VOID = "br nbsp shy zwj zwsp pos=40 space=5".split()
TMP_IGNORED = ['a href="https://example.com/?a=b"', 'link="ID"', "link=7", "action=x"]
TMP_UNSUPPORTED = """gradient="Fire" mspace=1em page rotate=45 style="H1"
    width=60% scale=2 material=Glow cr""".split()


def enclose(tag, text, brackets):
    name = tag.split("=")[0].split()[0]
    return f"{brackets[0]}{tag}{brackets[1]}{text}{brackets[0]}/{name}{brackets[1]}"


class TagTest(CommandTest):
    def render_bbcode(self, text, **options):
        return self.render(text, markup=True, **options)

    def render_tmp(self, text, **options):
        return self.render(text, markup_syntax="tmp", **options)

    def assert_same(self, actual, expected):
        self.assert_pixels(actual.pixels, expected.pixels)

    def assert_rejected(self, text, causes, syntax="bbcode", **options):
        self.assert_fails(
            JOB_FAILED, causes, "-o", "a.png", "--", text, markup_syntax=syntax, **options
        )

    def get_line_lefts(self, texture):
        """The x of each line's leftmost glyph, from the left of the box."""
        return [
            round(min(g["x"] for g in texture.glyphs if g["line"] == line) - texture.box["x"])
            for line in range(len(texture.lines))
        ]


class StandardTags(TagTest):
    def test_drawn_tags_leave_no_bracket_in_picture(self):
        bracket_ids = set(self.lay_out("[]<>").each("id"))
        for render, paired, void, brackets in (
            (self.render_bbcode, GODOT_DRAWN, set(GODOT_VOID) - {"lb", "rb"}, "[]"),
            (self.render_tmp, TMP_DRAWN, TMP_VOID, "<>"),
        ):
            text = "".join(enclose(tag, "a", brackets) for tag in paired)
            text += "".join(f"{brackets[0]}{tag}{brackets[1]}" for tag in sorted(void))
            self.assertFalse(bracket_ids & set(render(text).each("id")))

    def test_animations_and_links_change_nothing(self):
        expected = self.render("AVA office")
        for tag in GODOT_IGNORED:
            with self.subTest(tag):
                self.assert_same(
                    self.render_bbcode(f"A{enclose(tag, 'VA of', '[]')}fice"), expected
                )
        for tag in TMP_IGNORED:
            with self.subTest(tag):
                self.assert_same(self.render_tmp(f"A{enclose(tag, 'VA of', '<>')}fice"), expected)

    def test_unsupported_tags_are_errors_even_if_unknown_tags_are_stripped(self):
        for syntax, tags in (
            ("bbcode", [f"[{tag}]" for tag in GODOT_UNSUPPORTED + ["font slant=1", "u color=red"]]),
            (
                "tmp",
                [f"<{tag}>" for tag in TMP_UNSUPPORTED + ["sprite=0 tint=1", "font-weight=100"]],
            ),
        ):
            for tag in tags:
                with self.subTest(tag):
                    causes = ["line 1, column 2", tag, "cannot be drawn"]
                    self.assert_rejected(f"a{tag}b", causes, syntax, unknown_tags="strip")

    def test_both_syntaxes_draw_same_picture(self):
        self.write("a.png", solid_png(8, 8, (0, 200, 0, 255)))
        options = {"font": [SANS, ITALIC], "icon": "a=a.png", "width": 120, "size": 20}
        for bbcode, tmp in [
            ("Hold [color=#fc0]X[/color]", "Hold <color=#fc0>X</color>"),
            ("[color=#f008]a[/color]b", "<#f008>a</color>b"),
            ("[b]a[i]b[/i][/b][i]c[/i][u]d[/u][s]e", "<b>a<I>b</b>c</i><u>d</u><s>e"),
            ("a[fgcolor=#ffff0040]b[/fgcolor][fgcolor=#f008]c", "a<mark>b</mark><mark=#f008>c"),
            ("[b]a[/b]b", "<font-weight=700>a</font-weight></b>b"),
            ("a[font size=34]b[/font]", "a<size=34>b</size>"),
            ("[font_size=30]a[font_size=10]b[font_size=16]c", "<size=150%>a<size=.5em>b<size=-4>c"),
            (
                "a[font=res://NotoSerif-Italic.tres]b[/font]c",
                'a<font="Noto Serif SDF">b<font=default>c',
            ),
            ("[font gl=4]office[/font]", "<cspace=0.2em>office"),
            ("a[img]res://ui/a.png[/img]", 'a<sprite="Buttons" name="a">'),
            (
                "[center]a[/center][right]b[/right]",
                '<align="center">a\n</align>b<align=right>\u200b',
            ),
            ("a[br]b[shy]c[char=a0][lb]b[rb]<b>", "a<br/>b<shy>c<nbsp>[b]<noparse><b></noparse>"),
            (f"[indent]{SENTENCE}", f"<indent=21>{SENTENCE}"),
            ("[color=green]a[color=purple]b", '<color=green>a<color="purple">b'),
        ]:
            with self.subTest(tmp):
                self.assert_same(
                    self.render_tmp(tmp, **options), self.render_bbcode(bbcode, **options)
                )

    def test_span_tags_match_options(self):
        text = "office 111 бгд"
        for tags, options in [
            ("[font size=34]", {"size": 34}),
            ("[font gl=3]", {"letter_spacing": 3}),
            ('[font otf="liga=0"][opentype_features=pnum]', {"features": "-liga,pnum"}),
            ("[lang=sr]", {"language": "sr"}),
            ("[p dir=rtl]", {"direction": "rtl"}),
            ("[p align=c]", {"align": "center"}),
            ("<line-height=150%>", {"line_height": 1.5}),
            ("<line-height=2em>", {"line_height": "32px"}),
            ("[outline_size=8][outline_color=red]", {"outline": 2, "outline_color": "red"}),
            ("<alpha=#80>", {"color": "#ffffff80"}),
        ]:
            with self.subTest(tags):
                render = self.render_tmp if tags[0] == "<" else self.render_bbcode
                expected = self.render(text, font=ITALIC, width=300, **options)
                self.assert_same(render(tags + text, font=ITALIC, width=300), expected)
                unstyled = self.render(text, font=ITALIC, width=300)
                self.assertFalse(np.array_equal(unstyled.pixels, expected.pixels))

    def test_features_end_with_their_tag(self):
        narrow, wide = (self.lay_out("1", font=INTER, features=f).advance for f in ("pnum", "tnum"))
        texture = self.render_bbcode("1[otf=tnum]1[/otf]1", font=INTER)
        np.testing.assert_allclose(texture.each("advance"), [narrow, wide, narrow], atol=0.01)

    def test_code_selects_monospaced_font(self):
        texture = self.render_bbcode("a[code]a[/code]a", font=[SANS, ITALIC, SPLEEN])
        self.assertEqual(texture.each("font_index"), [0, 2, 0])

    def test_color_names_follow_engine(self):
        for text, expected in [
            ("[color=green]", (0, 255, 0)),
            ("[color=WEB_GREEN]", (0, 128, 0)),
            ("[color=gray]", (190, 190, 190)),
            ("[color=maroon]", (176, 48, 96)),
            ("[color=crimson]", (220, 20, 60)),
            ("[color=Dark Red]", (139, 0, 0)),
            ("<color=orange>", (255, 128, 0)),
        ]:
            with self.subTest(text):
                render = self.render_tmp if text[0] == "<" else self.render_bbcode
                texture = render(text + "H", size=40)
                self.assertEqual(tuple(texture.pixels[texture.alpha == 255][0, :3]), expected)
        option = self.render("H", size=40, color="green")
        self.assertEqual(tuple(option.pixels[option.alpha == 255][0, :3]), (0, 128, 0))

    def test_letter_case_follows_language(self):
        for text, expected, language in [
            ("<uppercase>Straße</allcaps> é", "STRASSE é", "de"),
            ("<allcaps>iı", "İI", "tr"),
            ("<lowercase>ÉI", "éi", "fr"),
        ]:
            self.assert_same(self.render_tmp(text, language=language), self.render(expected))
        self.assert_same(
            self.render_tmp("<smallcaps>He\u0301, 1", size=30),
            self.render_tmp("H<size=24>E\u0301</size>, 1", size=30),
        )

    def test_textmeshpro_tags_need_not_close(self):
        text = "<b>" + "<color=red>a" * 100 + "</b>b"
        self.assert_same(self.render_tmp(text), self.render_tmp(f"<#f00><b>{'a' * 100}</b>b"))

    def test_invalid_values_are_errors(self):
        for tag, cause in [
            ("[char=d800]", "code point"),
            ("[char=110000]", "code point"),
            ("[ol type=x]", "1, a, A, i or I"),
            ("[lang=a b]", "language tag"),
            ("[otf=not a feature]", "OpenType features"),
            ("[p dir=up]", "ltr or rtl"),
            ("<align=flush>", "left, center"),
            ("<alpha=80>", "#00 to #FF"),
            ("<indent=10%>", "has a width"),
            ("<line-height=0>", "above 0"),
            ("<sprite=3>", "names no icon"),
        ]:
            with self.subTest(tag):
                self.assert_rejected(tag + "a", [tag, cause], "tmp" if tag[0] == "<" else "bbcode")


class Highlights(TagTest):
    def compose(self, texture, first, end, color, is_in_front=False):
        """Blends a rectangle over the line of glyphs `first` to `end` with Pillow."""
        left, right = texture.glyphs[first], texture.glyphs[end - 1]
        line = texture.lines[left["line"]]
        box = left["x"], line["y"], right["x"] + right["advance"], line["y"] + line["height"]
        text = Image.fromarray(texture.pixels.astype(np.uint8))
        rectangle = Image.new("RGBA", text.size)
        rectangle.paste(color, tuple(int(edge + 0.5) for edge in box))
        return Image.alpha_composite(*((text, rectangle) if is_in_front else (rectangle, text)))

    def test_highlight_lies_behind_or_over_effects(self):
        options = {"size": 30, "outline": 2, "shadow": "2,2,3", "width": 120}
        plain = self.render("Hum hum a b c", **options)
        background = Image.new("RGBA", (plain.width, plain.height), "navy")
        for tag in "bgcolor", "fgcolor":
            with self.subTest(tag):
                text = f"Hum hum [{tag}=#ff000080]a [url]b[/url][/{tag}] c"
                first = next(i for i, glyph in enumerate(plain.glyphs) if glyph["cluster"] == 8)
                expected = self.compose(plain, first, first + 3, (255, 0, 0, 128), tag == "fgcolor")
                expected = np.asarray(Image.alpha_composite(background, expected))
                actual = self.render_bbcode(text, background="navy", **options)
                self.assert_pixels(actual.pixels, expected, 2)

    def test_highlight_counts_as_ink_on_every_line(self):
        texture = self.render_bbcode("[bgcolor=red]\xa0\xa0\n\xa0\xa0", bounds="ink")
        self.assertEqual(texture.height, sum(line["height"] for line in texture.lines))
        self.assertTrue((texture.pixels == (255, 0, 0, 255)).all())

    def test_effects_that_would_be_lost_are_errors(self):
        for tag in "[bgcolor=red]", "[fgcolor=red]", "[outline_size=4]":
            self.assert_rejected(tag + "a", [tag, "distance field"], type="sdf")
        self.assert_rejected("<alpha=#80>a", "gradient", "tmp", gradient="red,blue")
        self.write("en.txt", "[bgcolor=red]a")
        self.assert_fails(
            JOB_FAILED, "highlight", atlas=True, strings="en.txt", markup=True, output="a.png"
        )


class Paragraphs(TagTest):
    def test_indents_and_margins_narrow_lines(self):
        expected = self.render(SENTENCE, width=100)
        for tags, lefts in [
            ("<indent=30>", [30] * 4),
            ("<margin-left=30>", [30] * 4),
            ("<margin-right=30>", [0] * 4),
            ("<margin left=10 right=20>", [10] * 4),
            ("<margin=15>", [15] * 4),
        ]:
            with self.subTest(tags):
                texture = self.render_tmp(tags + SENTENCE, width=130)
                self.assertEqual(self.get_line_lefts(texture), lefts)
                self.assert_pixels(crop(texture.alpha), crop(expected.alpha))

    def test_line_indent_applies_to_first_lines(self):
        texture = self.render_tmp("<line-indent=10%>Hum hum hum\nhum", width=100)
        self.assertEqual(self.get_line_lefts(texture), [10, 0, 10])

    def test_indent_inside_line_hangs(self):
        texture = self.render_tmp(f"1.<indent=30>{SENTENCE}", width=130)
        self.assertEqual(texture.glyphs[2]["x"], 30)
        self.assertEqual(self.get_line_lefts(texture), [0, 30, 30, 30])

    def test_space_and_position_move_pen(self):
        texture = self.render_tmp("l<space=2em>l<pos=50%>l", width=200)
        first = texture.glyphs[0]["advance"]
        np.testing.assert_allclose(texture.each("x"), [0, first + 32, 100], atol=0.01)
        self.assert_rejected("אב<pos=50>ג", "right-to-left", "tmp", font=HEBREW)

    def test_nobr_moves_whole_phrase(self):
        texture = self.render_tmp("Hum <nobr>hum hum</nobr>", width=100)
        self.assertEqual(self.get_line_lefts(texture), [0, 0])
        self.assertEqual(texture.line_texts, ["Hum ", "hum hum"])

    def test_list_markers(self):
        for tag, markers in [
            ("ul", "• • •"),
            ("ul bullet=*", "* * *"),
            ("ol", "1. 2. 3."),
            ("ol type=A", "A. B. C."),
            ("ol type=i", "i. ii. iii."),
        ]:
            with self.subTest(tag):
                texture = self.render_bbcode("x" + enclose(tag, "\nl\r\nl[br]l\nl\n", "[]") + "x")
                expected = "x\n{}\xa0l\n{}\xa0l\nl\n{}\xa0l\nx".format(*markers.split())
                self.assertEqual(texture.each("id"), self.lay_out(expected).each("id"))
                self.assertEqual(len(texture.lines), 6)
                (letter,) = self.lay_out("l").each("id")
                self.assertEqual(len({g["x"] for g in texture.glyphs if g["id"] == letter}), 1)

    def test_long_and_nested_lists_count_separately(self):
        items = "l\n" * 27
        for tag, last in ("a", "aa."), ("I", "XXVII."), ("1", "27."):
            texture = self.render_bbcode(f"[ol type={tag}]l[ol]l\nl[/ol]{items[2:]}[/ol]")
            ids = [g["id"] for g in texture.glyphs if g["line"] == len(texture.lines) - 1]
            self.assertEqual(ids, self.lay_out(f"{last}\xa0l").each("id"))

    def test_wrapped_list_item_aligns_with_its_first_line(self):
        texture = self.render_bbcode(f"[ul]{SENTENCE}[/ul]", width=120)
        self.assertEqual(set(self.get_line_lefts(texture)[1:]), {round(texture.glyphs[2]["x"])})

    def test_right_to_left_list_indents_from_right(self):
        texture = self.render_bbcode("[ul]مرحبا بالعالم[/ul]", font=[SANS, ARABIC], width=70)
        (bullet,) = self.lay_out("•").each("id")
        rightmost = [g for g in texture.glyphs if g["line"] == 0][-1]
        self.assertEqual(rightmost["id"], bullet)
        last = texture.glyphs[-1]
        self.assertEqual(last["line"], 1)
        self.assertAlmostEqual(last["x"] + last["advance"] - texture.box["x"], 70 - 17, delta=1)


class UnknownTags(TagTest):
    def test_unpaired_brackets_are_text(self):
        expected = self.render_bbcode("Tap [lb]Q[rb] to [b]parry[/b]")
        self.assert_same(self.render_bbcode("Tap [Q] to [b]parry[/b]"), expected)
        for text in "[B] [I]", "a[b", "[]", "[a\nb]", "[left click]", "[/help]", "[[1/2]]", "[x='":
            with self.subTest(text):
                self.assert_same(self.render_bbcode(text), self.render(text))
        for text in "1 < 2 > 0", "<3", "<Enter>", "<#1>", "[b]a[/b]":
            with self.subTest(text):
                self.assert_same(self.render_tmp(text), self.render(text))

    def test_paired_tags_follow_option(self):
        for syntax, text, stripped in [
            ("bbcode", "[Q] [ghost span=3]Boo[/ghost]", "[Q] Boo"),
            ("tmp", "<Q> <wave=3>Boo</wave>", "<Q> Boo"),
        ]:
            self.assert_rejected(text, ["column 5", "not a known tag", "unknown-tags"], syntax)
            for choice, expected in ("strip", stripped), ("text", text):
                texture = self.render(text, markup_syntax=syntax, unknown_tags=choice)
                self.assert_same(texture, self.render(expected))


class Tables(TagTest):
    def check_table(self, text, **options):
        self.write("t.csv", f"key,en\nhint,{text}\n")
        return self.assert_succeeds(strings="t.csv", output="out/", **options).stderr

    def test_textmeshpro_tags_are_drawn_with_option(self):
        self.assertEqual(self.check_table("Hold <color=#fc0>X</color>", markup_syntax="tmp"), "")
        expected = self.render_bbcode("Hold [color=#fc0]X[/color]")
        self.assert_pixels(read_png(self.directory / "out/en/hint.png"), expected.pixels)

    def test_unread_tags_get_note_that_names_option(self):
        for text, options, advice in [
            ("Hold <color=#fc0>X</color>", {}, "--markup-syntax tmp"),
            ("Hold <sprite name=x>", {"markup": True}, "--markup-syntax tmp"),
            ("[b]Hold[/b]", {}, "--markup reads"),
            ("[b]Hold[/b]", {"markup_syntax": "tmp"}, "--markup-syntax bbcode"),
        ]:
            with self.subTest(text):
                self.assertRegex(self.check_table(text, **options), f"'hint'.*{advice}")
        self.assertEqual(self.check_table("Press <A> or [s] <3"), "")
