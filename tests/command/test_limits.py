"""Past a limit, by any way and in any mode, comes a refusal that names it, within 1 GiB."""

import json
import os
import struct
import zlib

import small_fonts
from project_support import make_project
from support import CJK, EMOJI, JOB_FAILED, SANS, USAGE_ERROR, CommandTest, limit_memory

MIB = 1 << 20
TABLE_MODES = [["-o", "out"], ["--sheet", "-o", "out"], ["--atlas", "-o", "out.png"]]


def png_of_size(side):
    """A PNG whose header claims that size."""
    data = bytearray(small_fonts.solid_png(1, 1, 255))
    struct.pack_into(">II", data, 16, side, side)
    struct.pack_into(">I", data, 29, zlib.crc32(data[12:29]))
    return bytes(data)


class LimitTest(CommandTest):
    def assert_exceeds_limit(self, limit, *arguments, status=JOB_FAILED, **options):
        with self.subTest(arguments=str(arguments)[:200], options=str(options)[:200]):
            before = set(self.directory.iterdir())
            result = self.run_command(*arguments, process=limit_memory(), **options)
            self.assertEqual(result.returncode, status, result.stderr)
            self.assertIn(limit, result.stderr)
            self.assertEqual(set(self.directory.iterdir()), before)

    def assert_exceeds_limit_in_every_mode(self, limit, text, modes=TABLE_MODES, **options):
        self.write("text.txt", text)
        self.write("table.csv", f'key,en\na,"{text}"\n')
        self.assert_exceeds_limit(limit, text_file="text.txt", output="out.png", **options)
        for mode in modes:
            self.assert_exceeds_limit(limit, *mode, strings="table.csv", **options)

    def assert_exceeds_limit_in_project(self, limit, **keys):
        self.write(
            "texbake.json", json.dumps(make_project({"name": "a", "output": "a.png", **keys}))
        )
        result = self.run_command(project="texbake.json", process=limit_memory())
        self.assertNotEqual(result.returncode, 0)
        self.assertIn(limit, result.stderr)
        self.assertFalse((self.directory / "a.png").exists())


class Inputs(LimitTest):
    def test_the_length_of_a_text(self):
        self.assert_exceeds_limit_in_every_mode("1 MiB", "a" * (MIB + 1))
        self.assert_exceeds_limit_in_project("1 MiB", text="a" * (MIB + 1))
        self.assert_exceeds_limit("1 MiB", text_file="-", stdin=b"a" * 5 * MIB, output="out.png")
        self.assert_exceeds_limit("1 MiB", text_file="/dev/zero", output="out.png")
        self.assert_succeeds(
            text_file="-", stdin=b"a" + b" " * (MIB - 2) + b"b\n", width=99, output="-"
        )

    def test_the_size_of_a_file(self):
        os.truncate(self.write("huge", ""), 256 * MIB + 1)
        for path in "huge", "/dev/zero":
            limit = f"{path} is larger than the limit of 256 MiB"
            self.assert_exceeds_limit(limit, "a", font=path, output="out.png")
            self.assert_exceeds_limit(limit, strings=path, output="out")
            self.assert_exceeds_limit("16 MiB", project=path)
        self.assert_exceeds_limit("256 MiB", "a", markup=True, icon="a=huge", output="out.png")
        self.assert_exceeds_limit("256 MiB", atlas=True, chars_file="huge", output="out.png")
        self.assert_exceeds_limit("256 MiB", info=True, font="huge")
        self.assert_exceeds_limit_in_project("256 MiB", text="a", font="huge")

    def test_a_font_that_unpacks_too_far(self):
        font = small_fonts.make_subset(SANS, "A")
        for font.flavor in "woff", "woff2":
            data = bytearray(small_fonts.to_bytes(font))
            struct.pack_into(">I", data, 16, 2048 * MIB)
            self.write("packed", data)
            self.assert_exceeds_limit(
                "unpacks to more than the limit of 256 MiB", "A", font="packed", output="-"
            )

    def test_a_picture_that_unpacks_too_far(self):
        self.write("icon.png", png_of_size(30000))
        self.assert_exceeds_limit(
            "4096 pixels", "a", markup=True, icon="a=icon.png", output="out.png"
        )
        font = small_fonts.sbix_font()
        header = small_fonts.solid_png(16, 16, (255, 0, 0, 255))[:33]
        self.write("pictures.ttf", font.replace(header, png_of_size(30000)[:33]))
        self.assert_exceeds_limit("256 MiB", "A", font="pictures.ttf", output="out.png")

    def test_markup(self):
        self.assert_exceeds_limit_in_every_mode("64 levels", "[b]" * 65 + "a", markup=True)
        self.assert_exceeds_limit_in_every_mode("4096", "[font_size=4097]a", markup=True)
        self.write("icon.png", small_fonts.solid_png(1, 1, 255))
        self.assert_exceeds_limit_in_every_mode(
            "4096", "[img=4097]a[/img]", markup=True, icon="a=icon.png"
        )

    def test_the_ranges_of_options(self):
        for limit, options in [
            ("4096", {"size": 4097}),
            ("16384", {"width": 16385}),
            ("512", {"outline": 513}),
            ("255", {"shadow": "0,0,256"}),
            ("256", {"type": "sdf", "range": 257}),
        ]:
            self.assert_exceeds_limit(limit, "a", output="out.png", status=USAGE_ERROR, **options)
        self.assert_exceeds_limit(
            "16384", atlas=True, max_size=16385, output="out.png", status=USAGE_ERROR
        )
        self.assert_exceeds_limit_in_project("4096", text="a", size=4097)


class Images(LimitTest):
    def test_the_side_of_an_image(self):
        self.write("icon.png", small_fonts.solid_png(1, 1, 255))
        for text, options in [
            ("a\n" * 1000, {}),
            ("WMBQRS", {"size": 4096, "outline": 512}),
            ("[font_size=4096]WMBQRS", {"markup": True}),
            ("[img=4096]a[/img]" * 5, {"markup": True, "icon": "a=icon.png"}),
            ("😀😁😂😃😄", {"font": EMOJI, "size": 4096, "outline": 512}),
            ("WMBQRS", {"size": 4096, "type": "msdf"}),
            ("a", {"padding": 8200, "pot": True}),
            ("Q", {"size": 4096, "shadow": "16000,0,255"}),
            ("a" * 5000, {"width": 99, "height": 99, "overflow": "ellipsis", "padding": 8200}),
        ]:
            self.assert_exceeds_limit_in_every_mode("16384", text, TABLE_MODES[:1], **options)
        self.assert_exceeds_limit_in_project("16384", text="WMBQRS", size=4096)

    def test_an_image_may_reach_the_limit(self):
        self.assertEqual(self.render("a", width=16384).width, 16384)
        self.assertEqual(self.render("a", width=16384, size=200, align="right").width, 16384)

    def test_the_longest_text_at_the_largest_size(self):
        self.assert_exceeds_limit_in_every_mode("pixels across", "W" * MIB, size=4096)

    def test_a_label_that_no_sheet_holds(self):
        rows = (f"k{i},{chr(0x4E00 + i) * 3}\n" for i in range(3000))
        self.write("table.csv", "key,ja\n" + "".join(rows))
        self.assert_exceeds_limit(
            "--max-size", strings="table.csv", sheet=True, font=CJK, size=2000, output="out"
        )

    def test_a_large_glyph_with_long_level_edges(self):
        large = self.render("丙之乎", font=CJK, size=2000).alpha
        small = self.render("丙之乎", font=CJK, size=100).alpha
        self.assertAlmostEqual(large.sum() / small.sum() / 400, 1, delta=0.01)


class Atlases(LimitTest):
    def make_oversized(self, limit, **options):
        self.assert_exceeds_limit(limit, atlas=True, output="out.png", **options)

    def test_the_pixels_of_an_atlas(self):
        for options in [
            {"font": CJK, "size": 1000},
            {"font": CJK, "size": 200, "type": "msdf"},
            {"font": CJK, "outline": 100, "format": "fnt"},
            {"font": CJK, "shadow": "0,0,100"},
            {"font": CJK, "size": 120, "padding": 50},
            {"font": EMOJI, "size": 1000},
            {"size": 4096, "max_size": 16384},
        ]:
            self.make_oversized("2 GiB", charset="all", **options)
        self.assert_exceeds_limit_in_project("2 GiB", atlas=True, charset="all", size=1000)

    def test_the_pixels_of_a_shaped_atlas(self):
        self.write(
            "table.csv", "key,ja\n" + "".join(f"k{c},{c:c}\n" for c in range(0x4E00, 0x5800))
        )
        self.make_oversized("2 GiB", strings="table.csv", font=CJK, size=1000)

    def test_the_number_of_pages(self):
        self.make_oversized("1024 pages", font=CJK, charset="all", size=48, max_size=128)
        self.make_oversized("1024", font=CJK, charset="U+4E00-5300", size=32, max_size=50)

    def test_a_glyph_that_no_page_holds(self):
        self.make_oversized("maximum page size of 4096", size=4096, outline=512)
