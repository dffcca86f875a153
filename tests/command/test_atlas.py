"""What an atlas holds: its characters, their pictures and their kerning."""

import itertools
import json
import struct
import subprocess

import numpy as np
from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.ttLib import TTFont, newTable
from fontTools.ttLib.tables.DefaultTable import DefaultTable
from fontTools.ttLib.tables._k_e_r_n import KernTable_format_0

import small_fonts
from atlases import FILL, OUTLINE, SHADOW, AtlasTest, cut, premultiply
from support import ARABIC, CJK, DEVANAGARI, EMOJI, HEBREW, INTER, ROBOTO, SANS, TERMINUS
from support import JOB_FAILED, USAGE_ERROR, crop, noto

ASCII = "".join(map(chr, range(0x21, 0x7F)))


class Characters(AtlasTest):
    def test_default_is_ascii_with_the_box_and_the_space(self):
        atlas = self.bake()
        self.assertEqual("".join(atlas.by_character), "\0 " + ASCII)
        self.assertIsNone(atlas.image(" "))
        self.assertTrue(atlas.picture("\0")[..., 3].any())
        self.assertEqual(atlas.notes, "")

    def test_sources_combine(self):
        self.write("a.txt", "zy\ty\n")
        self.write("b.txt", "é")
        sources = {"chars": ["b", "a"], "chars_file": ["a.txt", "b.txt"]}
        atlas = self.bake(charset=["U+30-32, u+416", "U+3B1-U+3B2"], **sources)
        self.assertEqual(atlas.characters, "012abyzéαβЖ")

    def test_all_is_what_the_fonts_map(self):
        with TTFont(HEBREW) as font:
            codes = {code for code in font.getBestCmap() if code > 32} - {0xFEFF}
        self.assertEqual(set(map(ord, self.bake(font=HEBREW, charset="all").characters)), codes)

    def test_charset_reports_what_the_fonts_lack(self):
        atlas = self.bake(charset="U+41,U+5D0-5D1")
        self.assertEqual(atlas.characters, "A")
        self.assertRegex(atlas.notes, r"left out 2 .* U\+05D0 .* U\+05D1")
        self.assertEqual(self.bake(charset="U+5D0", quiet=True).notes, "")

    def test_missing_character(self):
        self.assert_atlas_fails(JOB_FAILED, ["U+05D0", "--missing"], chars="Aא")
        self.assertEqual(self.bake(chars="Aא", missing="box").characters, "A")
        skipping = self.bake(chars="Aא", missing="skip")
        self.assertIsNone(skipping.image("\0"))
        self.assertEqual(skipping.glyphs[0]["advance"], 0)

    def test_bad_charset(self):
        self.assert_atlas_fails(USAGE_ERROR, ["'latin9'", "latin1"], charset="latin9")
        for item in "U+", "U+42-41", "U+110000", "U+4G", "U+41-", "U+100000041":
            self.assert_atlas_fails(USAGE_ERROR, f"'{item}'", charset=item)
        self.assert_atlas_fails(JOB_FAILED, "UTF-8", "--chars", b"a\xe9")

    def test_list_in_any_unicode_encoding(self):
        for encoding, ending in itertools.product(["utf-8", "utf-8-sig", "utf-16"], ["\n", "\r\n"]):
            self.write("list.txt", f"aé{ending}€{ending}".encode(encoding))
            self.assertEqual(self.bake(chars_file="list.txt").characters, "aé€")

    def test_list_in_a_legacy_encoding(self):
        self.write("list.txt", "a\né€".encode("cp1252"))
        self.assert_atlas_fails(
            JOB_FAILED, ["list.txt", "line 2", "--encoding"], chars_file="list.txt"
        )
        self.assertEqual(self.bake(chars_file="list.txt", encoding="cp1252").characters, "aé€")

    def test_empty_list(self):
        self.write("list.txt", "")
        self.assert_atlas_fails(JOB_FAILED, "list.txt is empty", chars_file="list.txt")
        self.assertEqual(self.bake(chars_file="list.txt", chars="a").characters, "a")

    def test_beyond_the_basic_plane(self):
        self.assertEqual(self.bake(font=CJK, chars="吉𠮷吉").characters, "吉𠮷")

    def test_marks_have_no_advance_and_no_dotted_circle(self):
        atlas = self.bake(font=[SANS, DEVANAGARI], chars="\u0301\u0941\u093f", size=40)
        for mark in "\u0301\u0941":
            self.assertEqual(atlas.by_character[mark]["advance"], 0)
            self.assertLess(atlas.image(mark)["height"], 15)
            self.assertLess(atlas.image(mark)["left"], 0)
        self.assertLess(atlas.by_character["\u093f"]["advance"], 15)

    def test_invisible_characters_are_blank(self):
        atlas = self.bake(chars="\u200d\ufe0f\u00ad")
        self.assertEqual([glyph["advance"] for glyph in atlas.glyphs[2:]], [0, 0, 0])
        self.assertEqual(len(atlas.images), 1)

    def test_fallbacks_emoji_and_icons(self):
        self.write("a.png", small_fonts.solid_png(8, 8, (255, 0, 0, 255)))
        builder = small_fonts.create_font_builder({"A": small_fonts.rectangles((0, 0, 500, 500))})
        builder.setupCharacterMap({0xE000: "A"})
        self.write("pua.ttf", small_fonts.to_bytes(builder.font))
        fonts = [EMOJI, SANS, ARABIC, "pua.ttf"]
        atlas = self.bake(font=fonts, chars="1ب😀\ue000", icon='a"b=a.png', size=24)
        self.assertEqual(
            [atlas.by_character[c]["font_index"] for c in " 1ب😀\ue001"], [1, 1, 2, 0, -1]
        )
        self.assertEqual(atlas.icons, {'a"b': 0xE001})
        self.assertTrue((atlas.picture("\ue001") == (255, 0, 0, 255)).all())
        red, _, blue = atlas.picture("😀")[..., :3].mean((0, 1))
        self.assertGreater(red, blue + 100)


class Pictures(AtlasTest):
    """Pixel fonts and full hinting put a texture's glyphs on whole pixels, as an atlas's are."""

    def assert_draws_as_texture(self, text, tolerance, **options):
        atlas = self.bake(chars=text, **options)
        texture = self.render(text, **options)
        drawn = atlas.draw(text, texture.alpha.shape, texture.origin)
        self.assert_pixels(drawn, premultiply(texture.pixels), tolerance)
        return atlas, texture

    def test_metrics_are_those_of_a_texture(self):
        options = {"size": 21.5, "letter_spacing": 1.25, "line_height": 1.5}
        atlas, texture = self.bake(chars="g", **options), self.render("g", **options)
        self.assertEqual(atlas.line_height, texture.height)
        self.assertEqual(atlas.baseline, texture.origin["y"])
        self.assertEqual((atlas.ascent, atlas.descent), (texture.ascent, texture.descent))
        self.assertAlmostEqual(atlas.by_character["g"]["advance"] - 1.25, texture.advance, 3)

    def test_letter_spacing_spares_marks_and_joining_letters(self):
        options = {"font": [SANS, ARABIC], "chars": "\u0301aب"}
        plain, spaced = (self.bake(letter_spacing=s, **options).glyphs for s in (0, 3))
        added = [round(b["advance"] - a["advance"], 3) for a, b in zip(plain, spaced)]
        self.assertEqual(added, [3, 3, 3, 0, 0])

    def test_whole_pixel_text_is_identical(self):
        self.assert_draws_as_texture("AVATAR, To.", 0, font="builtin:pixel", size=16)
        self.assert_draws_as_texture("Wavy", 0, font="builtin:pixel", size=20, outline=1)
        self.assert_draws_as_texture("Wavy", 0, font=TERMINUS, size=24)
        self.assert_draws_as_texture("H i, T o", 0, size=19, hinting="full")

    def test_variable_axes(self):
        light, bold = (
            self.bake(font=INTER, variations=f"wght={weight}", chars="H", size=40)
            for weight in (100, 900)
        )
        self.assertGreater(bold.picture("H")[..., 3].sum(), 3 * light.picture("H")[..., 3].sum())

    def test_layers_add_up_to_the_texture(self):
        effects = {"outline": 2.5, "outline_color": "blue", "shadow": "3,-2,4"}
        fills = [{"color": "red"}, {"gradient": "gold,red"}]
        for fill in fills:
            atlas, _ = self.assert_draws_as_texture(
                "Q", 4, size=40, hinting="full", **effects, **fill
            )
            self.assertEqual([i["layer"] for i in atlas.images[3:]], [SHADOW, OUTLINE, FILL])

    def test_outline_does_not_shine_through_a_translucent_fill(self):
        atlas = self.bake(chars="I", size=80, outline=2, color="#ffffff80")
        ring = atlas.picture("I", OUTLINE)[..., 3]
        self.assertEqual(ring[ring.shape[0] // 2, ring.shape[1] // 2], 0)
        self.assertEqual(ring.max(), 255)

    def test_padding_changes_nothing_that_is_drawn(self):
        plain, padded = (self.bake(size=24, outline=1, padding=p) for p in (0, 4))
        self.assertEqual(padded.image("A")["width"], plain.image("A")["width"] + 8)
        place = "AVTo. jq", (40, 120), {"x": 4, "y": 28}
        self.assert_pixels(padded.draw(*place), plain.draw(*place))

    def test_fields_are_those_of_a_texture(self):
        for kind in "sdf", "msdf", "mtsdf":
            options = {"type": kind, "range": 6, "size": 32}
            atlas = self.bake(chars="A", **options)
            self.assertEqual((atlas.type, atlas.range, atlas.alpha), (kind, 6, "data"))
            self.assert_pixels(atlas.picture("A"), self.render("A", bounds="ink", **options).pixels)
            self.assertEqual(atlas.pixels[0][..., 3].min(), 255 if kind == "msdf" else 0)

    def test_fields_refuse_colour(self):
        self.assert_atlas_fails(USAGE_ERROR, "shader", type="sdf", outline=1)
        self.assert_atlas_fails(USAGE_ERROR, "--range", range=4)
        self.assert_atlas_fails(USAGE_ERROR, "one channel", type="msdf", channels="alpha")

    def test_fields_store_colour_glyphs_and_icons_as_premultiplied_images(self):
        self.render("?", color="#ff000080")
        options = {"font": [SANS, EMOJI], "chars": "B😀", "icon": "mark=out.png", "size": 32}
        coverage = self.bake(alpha="premultiplied", **options)
        self.assertEqual(coverage.version, 1)
        for kind in "sdf", "msdf", "mtsdf":
            with self.subTest(kind):
                fields = self.bake(type=kind, size=32, chars="B")
                mixed = self.bake(type=kind, **options)
                self.assertEqual((fields.version, mixed.version), (1, 2))
                self.assert_pixels(mixed.picture("B"), fields.picture("B"))
                self.assertNotIn("is_color", mixed.by_character["B"])
                for character in "😀\ue000":
                    self.assertIs(mixed.by_character[character]["is_color"], True)
                    self.assert_pixels(mixed.picture(character), coverage.picture(character))
                    image = mixed.image(character)
                    self.assertEqual(image["top"], coverage.image(character)["top"])
                is_unused = np.ones(mixed.pixels[0].shape[:2], bool)
                for image in mixed.images:
                    cut(is_unused, image)[:] = False
                self.assertFalse(mixed.pixels[0][is_unused].any())

    def test_colour_beside_fields_needs_a_format_that_can_describe_it(self):
        options = {"type": "sdf", "font": EMOJI, "chars": "😀"}
        for name in "fnt", "xml", "msdf-json":
            self.assert_atlas_fails(JOB_FAILED, [name, "colour glyphs"], format=name, **options)
        self.assert_atlas_fails(JOB_FAILED, "RGBA", channels="alpha", **options)

    def test_one_channel(self):
        grey = self.bake(channels="alpha")
        self.assertEqual(grey.channels, "alpha")
        self.assert_pixels(grey.pixels[0], self.bake().pixels[0][..., 3])

    def test_images_are_tight(self):
        atlas = self.bake(size=30, shadow="4,4")
        for character, layer in itertools.product(ASCII, (SHADOW, FILL)):
            alpha = atlas.picture(character, layer)[..., 3]
            self.assertEqual(crop(alpha).shape, alpha.shape)


class Kerning(AtlasTest):
    def shaped_pairs(self, path, characters, size):
        """From hb-shape: how much farther apart each two stand than by their advances."""
        texts = [*characters, *map("".join, itertools.product(characters, repeat=2))]
        options = ["--output-format=json", "--features=-liga,-clig,-calt", "--font-funcs=ot"]
        source = self.write("pairs.txt", "\n".join(texts) + "\n")
        lines = subprocess.check_output(["hb-shape", path, *options, f"--text-file={source}"])
        shaped = dict(zip(texts, map(json.loads, lines.splitlines())))
        with TTFont(path, fontNumber=0, lazy=True) as font:
            scale = size / font["head"].unitsPerEm
        pairs = {}
        for text, glyphs in shaped.items():
            if len(text) == 2 == len(glyphs):
                units = glyphs[0]["ax"] - glyphs[0]["dx"] + glyphs[1]["dx"]
                pairs[text] = (units - shaped[text[0]][0]["ax"]) * scale
        return {text: amount for text, amount in pairs.items() if amount}

    def assert_kerning(self, path, characters):
        expected = self.shaped_pairs(path, " " + characters, 32)
        atlas = self.bake(font=path, chars=characters, size=32, pixel="off")
        self.assertTrue(expected)
        self.assertEqual(list(atlas.pairs), sorted(expected))
        np.testing.assert_allclose(
            list(atlas.pairs.values()), [expected[p] for p in atlas.pairs], 0, 1e-4
        )

    def test_gpos_fonts(self):
        for path in noto("Sans-Regular"), ROBOTO, INTER:
            self.assert_kerning(path, ASCII + "Äïľ’”")

    def test_kana(self):
        self.assert_kerning(CJK, "アイノトリ、。の漢字")

    def small_font(self):
        letters = {letter: small_fonts.rectangles((0, 0, 500, 500)) for letter in "ABC"}
        return small_fonts.create_font_builder(letters).font

    def test_kern_table(self):
        font = self.small_font()
        pairs = KernTable_format_0()
        pairs.coverage, pairs.kernTable = 1, {("A", "B"): -125, ("C", "A"): 75}
        font["kern"] = newTable("kern")
        font["kern"].version, font["kern"].kernTables = 0, [pairs]
        self.assert_kerning(self.write("kern.ttf", small_fonts.to_bytes(font)), "ABC")

    def test_kerning_against_every_unlisted_glyph(self):
        font = self.small_font()
        addOpenTypeFeaturesFromString(font, "feature kern { pos [A] [B] -100; } kern;")
        by_second_class = font["GPOS"].table.LookupList.Lookup[0].SubTable[0].Class1Record[0]
        by_second_class.Class2Record[0].Value1.XAdvance = 50
        path = self.write("classes.ttf", small_fonts.to_bytes(font))
        self.assert_kerning(path, "ABC")

    def test_rules_other_than_plain_pairs(self):
        for name, rules in {
            "exception": "pos A B 0; pos [A C] [B C] -100;",
            "context": "pos A' 70 B; pos C C' <40 0 0 0>;",
            "second value": "pos A <0 0 50 0> B <30 0 0 0>; pos B C 50;",
            "nested pair": "pos A' lookup NESTED;",
            "equal values in two lookups": "lookup L { pos A B 50; } L; pos [A C] [B] 50;",
        }.items():
            with self.subTest(name):
                font = self.small_font()
                nested = "lookup NESTED { pos [A B] [C] -100; } NESTED;"
                addOpenTypeFeaturesFromString(font, f"{nested} feature kern {{ {rules} }} kern;")
                self.assert_kerning(self.write("rules.ttf", small_fonts.to_bytes(font)), "ABC")

    def test_unsorted_kern_table(self):
        font = self.small_font()
        font["kern"] = DefaultTable("kern")
        a, b, c = map(font.getGlyphID, "ABC")
        records = struct.pack(">" + "HHh" * 3, c, a, 50, b, a, 50, a, b, 50)
        font["kern"].data = struct.pack(">9H", 0, 1, 0, 14 + len(records), 1, 3, 12, 1, 6) + records
        self.assert_kerning(self.write("kern.ttf", small_fonts.to_bytes(font)), "ABC")

    def test_right_to_left_pairs_are_as_seen(self):
        atlas = self.bake(font=HEBREW, charset="U+5D0-5EA", size=64)
        pair, amount = min(atlas.pairs.items(), key=lambda item: item[1])
        advances = sum(atlas.by_character[character]["advance"] for character in pair)
        shaped = self.lay_out(pair[::-1], font=HEBREW, size=64)
        self.assertLess(amount, 0)
        self.assertAlmostEqual(advances + amount, shaped.advance, 3)

    def test_can_be_turned_off(self):
        self.assertEqual(self.bake(features="-kern").kerning, [])
