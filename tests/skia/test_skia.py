"""Every glyph of two COLRv1 fonts against Skia, which Chromium and Android draw them with."""

import numpy as np
from atlases import AtlasTest, cut, premultiply, stamp
from peer import FIRST_CODE_POINT, NABLA, NOTO, draw_with_skia, map_color_glyphs

SIZE = 32
MAX_BLOCK_ERROR = 40  # of 255, in any block
MAX_MEAN_ERROR = 8  # over the ink of any glyph


class Skia(AtlasTest):
    def compare_font(self, source, expected_count):
        font_path, cells_path = self.directory / "font.ttf", self.directory / "cells.rgba"
        count = map_color_glyphs(source, font_path)
        self.assertEqual(count, expected_count)
        draw_with_skia(font_path, SIZE, count, cells_path)
        cells = np.fromfile(cells_path, np.uint8).reshape(count, 2 * SIZE, 2 * SIZE, 4)
        charset = f"{FIRST_CODE_POINT}-{FIRST_CODE_POINT + count - 1}"
        atlas = self.bake(font=font_path, size=SIZE, charset=charset)
        images = {atlas.glyphs[image["glyph"]]["code_point"]: image for image in atlas.images}
        for code_point, cell in enumerate(cells, FIRST_CODE_POINT):
            expected = premultiply(cell.astype(int))
            canvas = np.zeros((4 * SIZE, 4 * SIZE, 4))
            if image := images.get(code_point):
                pixels = premultiply(cut(atlas.pixels[image["page"]], image))
                stamp(canvas, pixels, 3 * SIZE // 2 + image["left"], 5 * SIZE // 2 + image["top"])
            difference = canvas[SIZE:-SIZE, SIZE:-SIZE] - expected
            # The rasterizers shade edges differently, which mostly cancels in a block of 4 x 4.
            blocks = difference.reshape(SIZE // 2, 4, SIZE // 2, 4, 4).mean(axis=(1, 3))
            self.assertLessEqual(np.abs(blocks).max(), MAX_BLOCK_ERROR, f"U+{code_point:X}")
            mean_error = np.abs(difference).sum() / max(4 * np.count_nonzero(expected[..., 3]), 1)
            self.assertLessEqual(mean_error, MAX_MEAN_ERROR, f"U+{code_point:X}")

    def test_noto_color_emoji(self):
        self.compare_font(NOTO, 4012)

    def test_nabla(self):
        self.compare_font(NABLA, 210)
