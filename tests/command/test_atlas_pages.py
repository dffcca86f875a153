"""How an atlas is packed, and that threads change nothing."""

import os
import pty
import struct
import subprocess
import time

import numpy as np

from atlases import AtlasTest
from references import shrink
from support import CJK, EMOJI, JOB_FAILED, SANS, TEXBAKE, USAGE_ERROR, read_json


class Pages(AtlasTest):
    def assert_apart(self, atlas, spacing=2):
        """No two boxes are nearer than the spacing, and all ink is in a box."""
        taken = [np.zeros(np.add(page.shape[:2], spacing), int) for page in atlas.pixels]
        ink = [page[..., 3].copy() for page in atlas.pixels]
        for page, x, y, width, height in atlas.boxes:
            self.assertLessEqual(x + width, atlas.pages[page]["width"])
            self.assertLessEqual(y + height, atlas.pages[page]["height"])
            taken[page][slice(y, y + height + spacing), slice(x, x + width + spacing)] += 1
            ink[page][slice(y, y + height), slice(x, x + width)] = 0
        self.assertEqual([page.max() for page in taken], [1] * len(taken))
        self.assertFalse(any(page.any() for page in ink))

    def test_every_size_holds_every_glyph_whole(self):
        for size in range(8, 129):
            atlas = self.bake(size=size, chars="AW@gijq|_.,%", features="-kern")
            self.assertEqual((len(atlas.pages), len(atlas.images)), (1, 13))
            self.assert_apart(atlas)
            spacious = self.bake(size=size, chars="AW@gijq|_.,%", features="-kern", spacing=9)
            for character in atlas.characters:
                self.assert_pixels(atlas.picture(character), spacious.picture(character))

    def test_free_pages_are_nine_tenths_full(self):
        sets = [{"charset": "latin-ext", "size": size} for size in (8, 13, 24, 48, 100)]
        sets += [{"font": CJK, "charset": "U+4E00-4F2B", "size": 32}]
        sets += [{"charset": "latin-ext,cyrillic", "size": 20, "outline": 2}]
        for options in sets:
            atlas = self.bake(features="-kern", **options)
            self.assertGreaterEqual(len(atlas.glyphs), 300)
            used = sum((width + 2) * (height + 2) for *_, width, height in atlas.boxes)
            self.assertGreaterEqual(used / atlas.pixels[0][..., 3].size, 0.9, options)

    def test_spacing(self):
        for spacing in 0, 1, 7:
            self.assert_apart(self.bake(spacing=spacing), spacing)

    def test_powers_of_two(self):
        for max_size in 4096, 100:
            atlas = self.bake(size=30, pot=True, max_size=max_size)
            self.assert_apart(atlas)
            for side in atlas.pixels[0].shape[:2]:
                self.assertEqual(side & (side - 1), 0)
                self.assertLessEqual(side, max_size)

    def test_identical_images_are_stored_once(self):
        atlas = self.bake(chars="AАΑ")  # Latin, Cyrillic and Greek
        self.assertEqual((len(atlas.images), len(atlas.boxes)), (4, 2))

    def test_several_pages(self):
        atlas = self.bake(size=40, max_size=128)
        self.assertGreater(len(atlas.pages), 2)
        self.assertEqual(len({page.shape for page in atlas.pixels}), 1)
        self.assertLessEqual(max(atlas.pixels[0].shape), 128)
        names = [f"ui_{index}.png" for index in range(len(atlas.pages))]
        self.assertEqual([page["file"] for page in atlas.pages], names)
        self.assertEqual(self.list_outputs(), ["ui.json", *names])
        self.assert_apart(atlas)
        single = self.bake(size=40)
        for character in single.characters:
            self.assert_pixels(atlas.picture(character), single.picture(character))

    def test_too_large(self):
        self.assert_atlas_fails(JOB_FAILED, ["U+0057", "64"], chars="W", size=80, max_size=64)
        self.assert_atlas_fails(USAGE_ERROR, "spacing", max_size=8, spacing=8)
        self.assert_atlas_fails(JOB_FAILED, "2 GiB", padding=2000)
        self.assert_atlas_fails(JOB_FAILED, "1024", font=CJK, charset="U+4E00-5400", max_size=24)

    def test_no_mipmap_level_mixes_neighbours(self):
        atlas = self.bake(size=32, mipmaps=True)
        self.assertEqual(atlas.mip_levels, 4)
        height, width = atlas.pixels[0].shape[:2]
        for zoom in 2, 4, 8:
            alpha = shrink(atlas.pixels[0][..., 3], zoom)
            owners = np.zeros((height // zoom + 2, width // zoom + 2), int)
            reaches = []
            for _, x, y, w, h in atlas.boxes:
                rows = slice(y // zoom + 1, -(-(y + h) // zoom) + 1)
                columns = slice(x // zoom + 1, -(-(x + w) // zoom) + 1)
                owners[rows, columns] += 1
                reaches.append((rows, columns))
            self.assertFalse(alpha[owners[1:-1, 1:-1] == 0].any())
            for rows, columns in reaches:  # filtering reads one texel more on each side
                around = tuple(slice(part.start - 1, part.stop + 1) for part in (rows, columns))
                self.assertEqual(owners[around].sum(), owners[rows, columns].size)

    def test_ktx2_holds_only_the_safe_levels(self):
        self.assert_succeeds("--atlas", "-o", "ui.ktx2", size=32, mipmaps=True)
        atlas = read_json(self.directory / "ui.json")
        (levels,) = struct.unpack_from("<I", (self.directory / "ui.ktx2").read_bytes(), 40)
        self.assertEqual((levels, atlas["alpha"]), (atlas["mip_levels"], "premultiplied-linear"))


class Threads(AtlasTest):
    def test_same_bytes_on_any_number(self):
        options = {"font": [SANS, CJK, EMOJI], "charset": "latin1,kana,U+1F600-1F60F"}
        results = []
        for threads in 1, 8:
            self.bake(threads=threads, outline=1, max_size=256, format="json,fnt,xml", **options)
            results.append(self.snapshot())
        self.assertEqual(*results)

    def test_same_error_on_any_number(self):
        options = {"charset": "latin-ext", "size": 60, "max_size": 50}
        messages = {
            self.assert_atlas_fails(JOB_FAILED, "U+", threads=n, **options) for n in (1, 3, 8)
        }
        self.assertEqual(len(messages), 1)

    def read_terminal_output(self, pause, *arguments):
        """The command is kept waiting for its characters, so that it is slow on any machine."""
        reader, terminal = pty.openpty()
        self.addCleanup(os.close, reader)
        self.addCleanup(os.close, terminal)
        pipe = self.directory / "characters"
        os.mkfifo(pipe)
        command = [TEXBAKE, "--atlas", "--chars-file", pipe, "-o", "ui.png", *arguments]
        with subprocess.Popen(command, cwd=self.directory, stderr=terminal) as process:
            with pipe.open("w") as characters:
                time.sleep(pause)
                characters.write("abc")
        self.assertEqual(process.returncode, 0)
        os.write(terminal, b"$")
        shown = b""
        while not shown.endswith(b"$"):
            shown += os.read(reader, 4096)
        return shown.decode()

    def test_slow_job_shows_progress_and_clears_it(self):
        self.assertRegex(self.read_terminal_output(1.1), r"\A\rtexbake: glyphs 0/5.*\r +\r\$\Z")

    def test_quiet_shows_none(self):
        self.assertEqual(self.read_terminal_output(1.1, "--quiet"), "$")
