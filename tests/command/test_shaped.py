"""--atlas --strings: positioned runs in the native JSON, and visual strings for BMFont."""

import math
import unicodedata

import numpy as np
from atlases import cut, premultiply, stamp
from jsonschema import Draft202012Validator
from scipy.ndimage import uniform_filter
from shaped import ShapedTest, follow_pen, get_run
from support import ARABIC, CJK, DEVANAGARI, EMOJI, HEBREW, JOB_FAILED, SANS, SOURCE, THAI
from support import read_json

FONTS = [SANS, ARABIC, DEVANAGARI, THAI, HEBREW, EMOJI]
SAMPLES = {
    "ar": "مَرْحَبًا بك في Level 12، أيها المحارب الشجاع!",
    "hi": "काम पूरा हुआ, क्षत्रिय की शक्ति बढ़ी।",
    "th": "น้ำที่ป่าใหญ่ไหลผ่านสะพานเก่า",
    "he": "שָׁלוֹם (עולם) 42",
    "en": "AVATAR To. Wavy office e\u0301\u0302 👩‍🚀 and a long line of illegible little letters",
}


def is_private(character):
    return unicodedata.category(character) == "Co"


def round_half_up(value):
    return math.floor(value + 0.5)


class Runs(ShapedTest):
    def compare(self, locale, text, **style):
        """Gives the string as drawn from its run, and as a texture, both premultiplied."""
        atlas = self.bake_strings(locale, [text], format="json", **style)
        texture = self.render(text, **{"size": 24, "language": locale, **style})
        (string,) = atlas.strings
        self.assertEqual(len(string["lines"]), len(texture.lines))
        margin = 32
        left = margin + texture.origin["x"] - string["lines"][0]["x"]
        top = margin + texture.origin["y"] - string["lines"][0]["baseline"]
        canvas = np.zeros((texture.height + 2 * margin, texture.width + 2 * margin, 4))
        for image in sorted(atlas.images, key=lambda image: image["layer"]):
            pixels = premultiply(cut(atlas.pixels[image["page"]], image))
            for line in string["lines"]:
                for _, x, y, _ in (place for place in get_run(line) if place[0] == image["glyph"]):
                    row = top + line["baseline"] + round_half_up(y) + image["top"]
                    stamp(canvas, pixels, left + round_half_up(x) + image["left"], row)
        return canvas[margin:-margin, margin:-margin], premultiply(texture.pixels)

    def assert_within_half_a_pixel(self, drawn, expected):
        """Such a shift changes the mean of four pixels by an eighth, or twice that in a gap."""
        self.assert_pixels(*(uniform_filter(p, (1, 4, 1)) for p in (drawn, expected)), 64)

    def test_each_script_is_drawn_as_its_texture_is(self):
        for locale, text in SAMPLES.items():
            for box in {}, {"width": 150}, {"width": 170, "align": "justify"}:
                with self.subTest(locale, **box):
                    self.assert_within_half_a_pixel(*self.compare(locale, text, font=FONTS, **box))

    def test_joined_letters_are_exactly_where_the_texture_has_them(self):
        drawn, expected = self.compare("ar", "سلام على العالم", font=ARABIC)
        self.assert_pixels(drawn, expected, 64)  # the texture adds overlapping edges differently
        self.assertLess(np.abs(drawn - expected).mean(), 0.2)

    def test_markup_icons_and_effects(self):
        self.render("A", color="red")
        (self.directory / "out.png").rename(self.directory / "jump.png")
        text = "[b]Go[/b] [color=#40ff40][u]up[/u][/color] [img]jump[/img] "
        text += "[font_size=36][s]now[/s][/font_size]"
        for look in {}, {"outline": 2, "shadow": "2,3,0"}, {"gradient": "red,blue"}:
            with self.subTest(**look):
                style = {"markup": True, "icon": "jump=jump.png", **look}
                self.assert_within_half_a_pixel(*self.compare("en", text, **style))

    def test_a_pixel_font_matches_exactly(self):
        style = {"font": "builtin:pixel", "width": 90, "align": "center", "markup": True}
        self.assert_pixels(*self.compare("en", "Game [u]over[/u], try again", **style))

    def test_a_field_holds_the_shaped_glyph(self):
        for kind in "sdf", "msdf", "mtsdf":
            with self.subTest(kind):
                atlas = self.bake_strings("ar", ["لا"], font=ARABIC, type=kind)
                texture = self.render("لا", font=ARABIC, size=24, type=kind)
                shapes = [shape["id"] for shape in atlas.shapes]
                self.assertEqual((atlas.type, shapes), (kind, texture.each("id")))
                atlas = self.bake_strings("ar", ["ع"], font=ARABIC, type=kind, format="json")
                texture = self.render("ع", font=ARABIC, size=24, type=kind, bounds="ink")
                self.assert_pixels(cut(atlas.pixels[0], atlas.images[-1]), texture.pixels, 1)

    def test_only_what_the_strings_need_is_baked(self):
        atlas = self.bake_strings("en", ["aab", "ba"], format="json")
        self.assertEqual((atlas.characters, len(atlas.shapes)), ("", 2))
        self.assertCountEqual(self.list_outputs(), ["menu.csv", "ui.png", "ui.json"])

    def test_locales_have_their_own_fonts_directions_and_boxes(self):
        self.write_table([["key", "width", "en", "ar"], ["a", 60, "one two", "واحد اثنان"]])
        atlas = self.bake(strings="menu.csv", size=24, locale_font=f"ar={ARABIC}")
        self.assertEqual([each["right_to_left"] for each in atlas.locales.values()], [False, True])
        self.assertEqual({shape["font_index"] for shape in atlas.shapes}, {0, 1})
        for locale in atlas.locales.values():
            string = locale["strings"]["a"]
            self.assertEqual((string["width"], len(string["lines"])), (60, 2))

    def test_the_schema_describes_it(self):
        validator = Draft202012Validator(read_json(SOURCE / "docs/atlas.schema.json"))
        self.bake_strings(
            "ar", [SAMPLES["ar"], "%d {x}\n"], font=FONTS, outline=1, split_effects=True
        )
        atlas = read_json(self.directory / "ui.json")
        validator.validate(atlas)
        self.assertLessEqual(set(atlas), set(validator.schema["properties"]))
        del atlas["locales"]["ar"]["strings"]["k1"]["lines"][0]["placeholders"][0]["name"]
        self.assertFalse(validator.is_valid(atlas))

    def test_any_number_of_threads_gives_the_same_bytes(self):
        snapshots = []
        for threads in 1, 2, 5:
            self.bake_strings(
                "en", SAMPLES.values(), font=FONTS, outline=1, split_effects=True, threads=threads
            )
            snapshots.append(self.snapshot())
        self.assertEqual(snapshots, snapshots[:1] * 3)

    def test_keys_stay_text(self):
        key = 'a "b"\\/../é'
        self.write_table([["key", "en"], [key, "x"]])
        atlas = self.bake(strings="menu.csv", format="json,xml")
        self.assertEqual(list(atlas.locales["en"]["strings"]), [key])
        self.assertEqual(read_json(self.directory / "ui.strings.en.json"), {key: "x"})

    def test_a_failed_check_writes_nothing(self):
        self.write_table([["key", "ar"], ["hello", "سلام"]])
        result = self.run_command("--atlas", "-o", "ui.png", strings="menu.csv")
        self.assertEqual(result.returncode, JOB_FAILED)
        self.assertIn("menu.csv:2: 'hello' (ar)", result.stderr)
        self.assertEqual(list(self.snapshot()), ["menu.csv"])


class VisualStrings(ShapedTest):
    def check_positions(self, atlas, index, slack):
        """An engine puts each picture where the run has it, or at most `slack` to one side."""
        images = {image["glyph"]: image for image in atlas.images}
        expected = [
            (images[shape], row, x, line["baseline"] + round_half_up(y))
            for row, line in enumerate(atlas.strings[index]["lines"])
            for shape, x, y, _ in get_run(line)
            if shape in images
        ]
        drawn = [
            c for c in follow_pen(self.directory / "ui.fnt", atlas.visual[index]) if c[0]["width"]
        ]
        self.assertEqual(len(drawn), len(expected))
        for (glyph, row, pen), (image, line, x, y) in zip(drawn, expected):
            self.assertEqual((glyph["x"], glyph["y"], row), (image["x"], image["y"], line))
            self.assertEqual(row * atlas.line_height + glyph["yoffset"], y + image["top"])
            self.assertLessEqual(abs(pen + glyph["xoffset"] - image["left"] - x), slack)

    def test_no_error_builds_up_along_a_line(self):
        texts = [" ".join([text] * 8) for text in SAMPLES.values()] + ["a\tb\n\n\tc"]
        for style in {}, {"width": 333, "align": "center"}, {"letter_spacing": 0.4, "size": 13.3}:
            atlas = self.bake_strings("en", texts, font=FONTS, charset="ascii", **style)
            self.assertIn("AV", atlas.pairs)
            for index in range(len(texts)):
                with self.subTest(index, **style):
                    self.check_positions(atlas, index, 0.5)

    def test_shrunk_lowered_and_tall_strings_keep_their_own_lines(self):
        for text, style in [
            ("Load a saved game", {"width": 110, "height": 44, "overflow": "shrink"}),
            ("Load", {"height": 60, "valign": "middle"}),
            ("[font_size=48]Big[/font_size]\nsmall", {"markup": True}),
        ]:
            with self.subTest(**style):
                atlas = self.bake_strings("en", [text], **style)
                baselines = [line["baseline"] for line in atlas.strings[0]["lines"]]
                texture = self.lay_out(text, size=24, **style)
                self.assertEqual(baselines, [line["baseline"] for line in texture.lines])
                self.check_positions(atlas, 0, 0.5)

    def test_plain_text_takes_the_engines_lines_where_they_fit(self):
        texts = ["سلام", "H\nH"]
        for height, is_plain in (None, True), (110, True), (70, False):
            atlas = self.bake_strings("en", texts, font=FONTS, height=height)
            self.assertGreater(atlas.line_height, 45)
            self.assertEqual(atlas.visual[1] == texts[1], is_plain)
            self.assertEqual(atlas.strings[1]["height"], height or 2 * atlas.line_height)
            self.assertLess(atlas.strings[1]["lines"][1]["baseline"], atlas.strings[1]["height"])
            self.check_positions(atlas, 1, 0.5)

    def test_a_value_cannot_leave_the_engines_lines(self):
        self.write_table([["key", "en", "ar"], ["k", "Load\n%d", "ع %d"]])
        for box in {}, {"valign": "bottom", "locale": "en"}:
            options = {"strings": "menu.csv", "font": FONTS, "size": 24, "height": 70, **box}
            for check in False, True:
                causes = ["'k' in en", "placeholder", "2 lines", "line height"]
                self.assert_atlas_fails(JOB_FAILED, causes, format="fnt", check=check, **options)
            self.assert_succeeds("--atlas", "-o", "ui.png", **options)

    def test_displaced_value_error_names_the_align_box(self):
        self.write_table([["key", "en"], ["k", "Gold %d"]])
        options = {"strings": "menu.csv", "format": "fnt", "height": 44, "line_height": "44px"}
        causes = ["'k' in en", "remove valign and the align box"]
        self.assert_atlas_fails(JOB_FAILED, causes, align_box="cap", **options)
        self.assert_succeeds("--atlas", "-o", "ui.png", **options)

    def test_shrinking_stops_at_lines_that_have_room_for_a_value(self):
        box = {"size": 20, "width": 160, "height": 44, "overflow": "shrink"}
        atlas = self.bake_strings("de", ["Goldmünzen gesamt: %d"], **box)
        self.assertEqual(len(atlas.strings[0]["lines"]), 1)

    def test_joined_letters_do_not_move_at_all(self):
        self.check_positions(self.bake_strings("ar", ["سلام على العالم " * 9], font=ARABIC), 0, 0)

    def test_only_lone_left_to_right_characters_keep_their_code_points(self):
        texts = ["काम", "שלום", "e\u0302\u0303", "ที่", "😀", "H", "ก"]
        *changed, latin, thai = self.bake_strings("en", texts, font=FONTS).visual
        self.assertEqual((latin, thai), ("H", "ก"))
        for character in "".join(changed):
            self.assertTrue(is_private(character) and ord(character) <= 0xFFFF)

    def test_one_code_point_has_one_picture_among_locales(self):
        self.write_table([["key", "ja", "zh-CN"], ["a", "直角", "直角"]])
        self.bake(strings="menu.csv", font=CJK, format="json,fnt")
        self.assertEqual(read_json(self.directory / "ui.strings.ja.json")["a"], "直角")
        self.assertTrue(
            all(map(is_private, read_json(self.directory / "ui.strings.zh-CN.json")["a"]))
        )

    def test_icons_keep_their_code_points(self):
        self.render("A")
        atlas = self.bake_strings("ar", ["سلام"], font=ARABIC, markup=True, icon="jump=out.png")
        self.assertNotIn(chr(atlas.icons["jump"]), atlas.visual[0])

    def test_running_out_of_code_points_is_an_error(self):
        colours = [[f"k{i}", f"[color=#{i:06x}].[/color]"] for i in range(6401)]
        options = {"strings": "menu.csv", "markup": True, "format": "fnt"}
        self.write_table([["key", "en"], *colours])
        self.assert_atlas_fails(JOB_FAILED, "6400 private-use code points", **options)
        self.write_table([["key", "en"], *colours[1:]])
        self.assert_succeeds("--atlas", "-o", "ui.png", **options)


class Placeholders(ShapedTest):
    def found(self, locale, texts, **options):
        """What is left of each visual string without its private-use characters and spaces."""
        atlas = self.bake_strings(locale, texts, font=FONTS, **options)
        return ["".join(c for c in text if not is_private(c) and c != " ") for text in atlas.visual]

    def test_they_stay_whole_and_are_numbered_where_the_order_changes(self):
        texts = ["فاز %s على %.1f", "فاز %2$s على %1$s", "{a} و {b_2:03d}", "لديك %ld"]
        self.assertEqual(self.found("ar", texts), ["%2$.1f%1$s", "%1$s%2$s", "{b_2:03d}{a}", "%ld"])
        self.assertEqual(self.found("hi", ["%s ने %d"]), ["%s%d"])
        self.assertEqual(self.found("ar", ["فاز %s\nعلى %s"]), ["%s\n%s"])

    def test_they_stand_where_numbers_would(self):
        for text in (
            "ع {1}:{2}",
            "ع {1}/{2} ع",
            "ع {1} {2}",
            "ع {1}-{2}",
            "ש {1}-{2}",
            "ע x{1} {2}%",
        ):
            with self.subTest(text):
                filled = text.replace("{", "").replace("}", "")
                glyphs = self.lay_out(filled, font=FONTS).each("cluster")
                order = [filled.encode()[at : at + 1] for at in glyphs]
                expected = [int(digit) for digit in order if digit.isdigit()]
                (found,) = self.found("ar", [text])
                self.assertEqual([int(c) for c in found if c.isdigit()], expected)

    def test_the_forms_of_other_libraries(self):
        texts = ["{{name}}", "{{ n }}", "{player.name}", "%(gold)03d", "%Id"]
        atlas = self.bake_strings("en", texts)
        self.assertEqual(atlas.visual, texts)
        names = [string["lines"][0]["placeholders"][0]["name"] for string in atlas.strings]
        self.assertEqual(names, ["name", "n", "player.name", "gold", "1"])

    def test_no_other_text_can_pass_for_one(self):
        for text in self.found("en", ["50% off", "{ a } { }", "%%d", "%", "{", "{...}", "%(a) s"]):
            self.assertNotRegex(text, "[%{}]")

    def test_a_doubled_percent_sign_is_one(self):
        strings = self.bake_strings("en", ["%d%%", "%%"], placeholder_width=10).strings
        sign = self.lay_out("%", size=24).advance
        for string, width in zip(strings, (10 + sign, sign)):
            self.assertAlmostEqual(string["lines"][0]["width"], width, 2)

    def test_wrapping_and_checks_reserve_the_stated_width(self):
        text = "a {a_very_long_name_indeed} b"
        for room, line_count in (40, 1), (95, 3):
            atlas = self.bake_strings("en", [text], width=100, placeholder_width=room)
            lines = atlas.strings[0]["lines"]
            self.assertEqual(len(lines), line_count)
            self.assertEqual(lines[line_count // 2]["placeholders"][0]["width"], room)
        for room, status in (40, 0), (95, JOB_FAILED):
            box = {"width": 100, "max_lines": 1, "placeholder_width": room}
            result = self.run_command("--atlas", "--check", strings="menu.csv", **box)
            self.assertEqual(result.returncode, status, result.stderr)

    def test_the_room_does_not_follow_the_size_of_the_text(self):
        texts = ["a very long line with %d", "[font_size=12]%d[/font_size]"]
        box = {"width": 160, "max_lines": 1, "overflow": "shrink", "min_size": 1, "markup": True}
        for string in self.bake_strings("en", texts, placeholder_width=50, **box).strings:
            self.assertEqual(string["lines"][0]["placeholders"][0]["width"], 50)

    def test_values_have_ascii_and_what_the_job_adds(self):
        printable = "".join(map(chr, range(0x21, 0x7F)))
        for options, added in ({}, ""), ({"chars": "€"}, "€"), ({"charset": "U+416"}, "Ж"):
            atlas = self.bake_strings("en", ["%d"], format="json", **options)
            self.assertEqual(atlas.characters, printable + added)


class Raylib(ShapedTest):
    """raylib ignores kerning, and replaces an advance of 0 with the image's width."""

    def test_strings_need_no_kerning_or_zero_advance(self):
        for locale, text in SAMPLES.items():
            with self.subTest(locale):
                atlas = self.bake_strings(locale, [text], font=FONTS, charset="ascii")
                self.assertTrue(atlas.kerning)
                raylib_pen = 0
                for glyph, _, pen in follow_pen(self.directory / "ui.fnt", atlas.visual[0]):
                    self.assertEqual(raylib_pen, pen)
                    raylib_pen += glyph["xadvance"] or glyph["width"]
                self.assertGreater(raylib_pen, 0)
