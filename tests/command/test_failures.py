"""A job that fails says why in one line, and leaves the old outputs as they were."""

import io
import random

from fontTools.ttLib import TTFont

import small_fonts
from support import ARABIC, JOB_FAILED, SANS, CommandTest, get_unprivileged_settings


class FailureTest(CommandTest):
    def setUp(self):
        super().setUp()
        self.write("old.png", "old image")
        self.write("old.json", "old metrics")

    def fails(self, causes, *arguments, **options):
        return self.assert_fails(
            JOB_FAILED, causes, *arguments, output="old.png", metrics="old.json", **options
        )


class BadFonts(FailureTest):
    def test_a_missing_font_or_a_directory(self):
        (self.directory / "fonts").mkdir()
        self.fails(["absent.ttf", "No such file"], "a", font="absent.ttf")
        self.fails(["absent.ttf", "No such file"], "a", font=[SANS, "absent.ttf"])
        self.fails(["fonts", "directory"], "a", font="fonts")

    def test_an_unreadable_font(self):
        self.write("locked.ttf", SANS.read_bytes()).chmod(0)
        result = self.run_command(
            "a", "-o", "a.png", font="locked.ttf", process=get_unprivileged_settings()
        )
        self.assertEqual(result.returncode, JOB_FAILED)
        self.assertRegex(result.stderr, "locked.ttf.*Permission denied")

    def test_files_that_are_not_fonts(self):
        for contents in b"", b"<!DOCTYPE html>", random.Random(1).randbytes(4096):
            self.write("bad.ttf", contents)
            self.fails("bad.ttf", "a", font="bad.ttf")

    def test_truncated_fonts(self):
        font = small_fonts.make_subset(SANS, "Hello")
        for font.flavor in None, "woff", "woff2":
            whole = small_fonts.to_bytes(font)
            for size in 11, 100, len(whole) // 2, len(whole) - 20:
                with self.subTest(flavor=font.flavor, size=size):
                    self.write("cut.ttf", whole[:size])
                    self.fails("cut.ttf", "Hello", font="cut.ttf")

    def test_a_corrupt_glyph(self):
        data = bytearray(small_fonts.pixel_font(1024, 128))
        font = TTFont(io.BytesIO(data))
        start = font.reader.tables["glyf"].offset + font["loca"][font.getGlyphID("K")]
        data[start] = 0x7F  # the count of contours
        self.write("bad.ttf", data)
        self.fails("bad.ttf", "K", font="bad.ttf")

    def test_random_damage_gives_a_picture_or_an_error(self):
        generator = random.Random(1)
        for whole in [
            small_fonts.to_bytes(small_fonts.make_subset(SANS, "SORA")),
            small_fonts.pixel_font(1024, 128),
            small_fonts.colr_font(0),
            small_fonts.sbix_font(),
            small_fonts.bdf_font().encode(),
        ]:
            for _ in range(20):
                data = bytearray(whole)
                for _ in range(6):
                    data[generator.randrange(len(data))] = generator.randrange(256)
                self.write("bad.ttf", data)
                result = self.run_command(
                    "SORA", "-o", "-", font="bad.ttf", missing="box", outline=1, quiet=True
                )
                self.assertRegex(
                    f"{result.returncode} {result.stderr}", r"\A(0 |1 texbake: .+\n)\Z"
                )


class BadText(FailureTest):
    def test_invalid_utf8(self):
        for bad in b"\xff", b"\xc0\xaf", b"\xe2\x82", b"\xed\xa0\x80", b"\xf4\x90\x80\x80":
            self.fails(["UTF-8", "offset 2"], b"ab" + bad)

    def test_missing_characters_are_named_once_each(self):
        message = self.fails(["builtin:sans", "U+5173 '关'", "U+1F3AF '🎯'", "--font"], "a关🎯关")
        self.assertEqual(message.count("U+5173"), 1)
        self.fails(["no font", "U+5173"], "a关", font=[SANS, ARABIC])
        self.fails("and more", "".join(map(chr, range(0x4E00, 0x4F00))))

    def test_a_missing_character_can_be_a_box_or_skipped(self):
        boxed = self.render("H关H", missing="box")
        self.assertEqual(boxed.each("id")[1], 0)
        self.assertGreater(boxed.alpha.sum(), self.render("H H").alpha.sum() * 1.2)
        skipped = self.render("H关H", missing="skip")
        self.assert_pixels(skipped.alpha, self.render("HH").alpha)
        for texture in boxed, skipped:
            self.assertEqual(texture.missing, [{"code_point": 0x5173, "offset": 1}])
