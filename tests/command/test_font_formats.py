"""Every kind of font file, and colour glyphs."""

import io

import numpy as np
from fontTools.ttLib import TTCollection, TTFont
from PIL import Image

import small_fonts
from references import enlarge, freetype_has
from support import CJK, EMOJI, INTER, ITALIC, JOB_FAILED, PIXEL, SANS, SPLEEN, TERMINUS
from support import USAGE_ERROR, CommandTest, crop, get_ink_box, noto


class Containers(CommandTest):
    def assert_same(self, texture, expected):
        self.assertEqual(texture.glyphs, expected.glyphs)
        self.assert_pixels(texture.pixels, expected.pixels)

    def test_the_built_in_fonts_are_the_files(self):
        for name, path in (None, SANS), ("builtin:sans", SANS), ("builtin:pixel", PIXEL):
            self.assert_same(self.render("AV fi", font=name), self.render("AV fi", font=path))

    def test_web_fonts_draw_and_shape_as_their_sources(self):
        text = "AV office"
        for path, variations in (SANS, None), (SPLEEN, None), (INTER, "wght=800"):
            font = small_fonts.make_subset(path, text)
            expected = self.render(
                text, font=self.write("plain", small_fonts.to_bytes(font)), variations=variations
            )
            for font.flavor in "woff", "woff2":
                with self.subTest(font=path.name, flavor=font.flavor):
                    packed = self.write("packed", small_fonts.to_bytes(font))
                    options = {"font": packed, "variations": variations}
                    if font.flavor == "woff2" and not freetype_has("USE_BROTLI"):
                        causes = ["packed", "WOFF2", "without Brotli"]
                        self.assert_fails(JOB_FAILED, causes, text, "-o", "a.png", **options)
                    else:
                        self.assert_same(self.render(text, **options), expected)

    def test_face_chooses_from_a_collection(self):
        collection = TTCollection()
        collection.fonts = [TTFont(SANS), TTFont(ITALIC)]
        path = self.write("both.ttc", small_fonts.to_bytes(collection))
        for face, source in (None, SANS), (0, SANS), (1, ITALIC):
            self.assert_same(
                self.render("AV fi", font=path, face=face), self.render("AV fi", font=source)
            )
        self.assert_fails(USAGE_ERROR, ["both.ttc", "2"], "a", "-o", "a.png", font=path, face=2)

    def test_face_and_variations_belong_to_the_font_before_them(self):
        chain = ["--font", INTER, "--variations", "wght=900", "--font", CJK, "--face", 2]
        latin, han = self.lay_out("W直", *chain).glyphs
        self.assertEqual(
            latin["advance"], self.lay_out("W", font=INTER, variations="wght=900").advance
        )
        self.assertEqual([han["id"]], self.lay_out("直", font=CJK, face=2).each("id"))
        self.assertNotEqual([han["id"]], self.lay_out("直", font=CJK).each("id"))

    def test_bdf(self):
        path = self.write("small.bdf", small_fonts.bdf_font())
        for zoom in 1, 2, 5:
            texture = self.render("SORK", font=path, size=8 * zoom)
            expected = np.pad(small_fonts.get_cells("SORK"), ((1, 2), (0, 1)))
            self.assert_pixels(texture.alpha, enlarge(expected, zoom))
            self.assertEqual(texture.origin["y"], 6 * zoom)
        self.assert_fails(JOB_FAILED, "U+0078", "x", "-o", "a.png", font=path)

    def test_otb_draws_the_strike_of_that_size(self):
        font = TTFont(TERMINUS)
        for strike, bitmaps in zip(font["EBLC"].strikes, font["EBDT"].strikeData):
            size = strike.bitmapSizeTable.ppemY
            with self.subTest(size=size):
                name = font.getBestCmap()[ord("g")]
                (box,) = [table.metrics for table in strike.indexSubTables if name in table.names]
                bits = np.unpackbits(np.frombuffer(bitmaps[name].imageData, np.uint8))
                expected = 255 * np.resize(bits, (box.height, box.width)).astype(int)
                texture = self.render("g", font=TERMINUS, size=size)
                self.assert_pixels(crop(texture.alpha), crop(expected))
                self.assertEqual(texture.advance, box.horiAdvance)


class ColorGlyphs(CommandTest):
    def test_each_emoji_sequence_is_one_picture_an_em_high(self):
        for emoji in "🎯", "👨\u200d👩\u200d👧", "🇩🇪", "1\ufe0f\u20e3", "👍🏽", "❤\ufe0f":
            with self.subTest(emoji=emoji):
                texture = self.render("Hi " + emoji, font=[SANS, EMOJI], size=24)
                (glyph,) = [glyph for glyph in texture.glyphs[3:] if glyph["advance"]]
                self.assertEqual((glyph["font_index"], len(texture.clusters)), (1, 4))
                picture = texture.pixels[:, slice(int(glyph["x"]), None)]
                self.assertTrue(20 <= len(crop(picture[..., 3])) <= 30)
                self.assertGreater(np.ptp(picture[picture[..., 3] == 255][:, :3]), 100)

    def test_cbdt_is_the_font_s_picture_scaled(self):
        font = TTFont(EMOJI)
        data = font["CBDT"].strikeData[0][font.getBestCmap()[ord("🎯")]].imageData
        source = Image.open(io.BytesIO(data)).convert("RGBA").convert("RGBa")
        pixels = np.asarray(source).astype(int)
        for size in 16, 24, 109, 300:
            with self.subTest(size=size):
                drawn = self.render("🎯", font=EMOJI, size=size, alpha="premultiplied").pixels
                shares = drawn.sum((0, 1)) / pixels.sum((0, 1)) / (size / 109) ** 2
                np.testing.assert_allclose(shares, 1, atol=0.06)
        native = self.render("🎯", font=EMOJI, size=109, alpha="premultiplied", bounds="ink")
        self.assert_pixels(native.pixels, np.asarray(source.crop(get_ink_box(pixels[..., 3]))), 1)

    def test_presentation_selectors_choose_the_font(self):
        symbols = noto("SansSymbols2-Regular")
        for chain in [symbols, EMOJI], [EMOJI, symbols]:
            for selector, font in ("\ufe0f", EMOJI), ("\ufe0e", symbols):
                glyph = self.lay_out("❤" + selector, font=chain).glyphs[0]
                self.assertEqual(chain[glyph["font_index"]], font)

    def test_digits_stay_text_behind_an_emoji_font(self):
        self.assertEqual(self.lay_out("1#", font=[EMOJI, SANS]).each("font_index"), [1, 1])

    def test_pictures_take_the_text_s_alpha_but_not_its_colour(self):
        plain = self.render("🎯", font=EMOJI, size=32, alpha="premultiplied").pixels
        faded = self.render("🎯", font=EMOJI, size=32, alpha="premultiplied", color="#00ff0080")
        self.assert_pixels(faded.pixels, plain * 128 / 255, 1)

    def test_sbix_scales_down_the_next_larger_strike(self):
        path = self.write("sbix.ttf", small_fonts.sbix_font())
        for size, color in (
            (16, (255, 0, 0)),
            (32, (255, 0, 0)),
            (40, (0, 0, 255)),
            (256, (0, 0, 255)),
        ):
            with self.subTest(size=size):
                texture = self.render("A", font=path, size=size)
                x, y, side = texture.origin["x"], texture.origin["y"], size // 2
                self.assertEqual(get_ink_box(texture.alpha > 127), (x, y - side, x + side, y))
                self.assertEqual(tuple(texture.pixels[y - side // 2, side // 2]), (*color, 255))
                self.assertEqual(texture.advance, size)

    def test_colr_layers_take_the_palette_or_the_text_s_colour(self):
        path = self.write("colr.ttf", small_fonts.colr_font(0))
        texture = self.render("A", font=path, size=20, color="#00ff00", bounds="ink")
        self.assert_pixels(
            texture.pixels, enlarge(np.array([[(255, 0, 0, 255), (0, 255, 0, 255)]]), 10)
        )

    def test_a_huge_colr_glyph_is_blamed_on_its_size(self):
        path = self.write("colr.ttf", small_fonts.colr_font(0, em=200))
        self.assert_fails(
            JOB_FAILED, ["too large", "4096"], "A", "-o", "a.png", font=path, size=4096
        )

    def test_pictures_get_outlines_and_shadows(self):
        for font in small_fonts.colr_font(0), small_fonts.sbix_font():
            path = self.write("color.ttf", font)
            height, width = self.render("A", font=path, size=32, bounds="ink").alpha.shape
            styled = self.render("A", font=path, size=32, outline=3, shadow="0,5,0")
            self.assertEqual(crop(styled.alpha > 127).shape, (height + 11, width + 6))
