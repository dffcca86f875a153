"""Times every glyph of two COLRv1 fonts beside Skia, as the least CPU time of interleaved runs.

usage: compare.py PATH_TO_TEXBAKE_BENCH_COLR
"""

import subprocess
import sys

from peer import FIRST_CODE_POINT, NABLA, NOTO, draw_with_skia, map_color_glyphs

ROUND_COUNT = 3
FONT_PATH = "colr.ttf"


def draw_with_texbake(size, count):
    arguments = [sys.argv[1], FONT_PATH, size, FIRST_CODE_POINT, count]
    return float(subprocess.check_output(list(map(str, arguments))))


print("| font | glyphs | size | texbake, ms | Skia, ms | ratio |\n|---|---|---|---|---|---|")
for name, source in ("Noto Color Emoji", NOTO), ("Nabla", NABLA):
    count = map_color_glyphs(source, FONT_PATH)
    for size in 24, 64, 128, 256:
        rounds = [
            (draw_with_texbake(size, count), draw_with_skia(FONT_PATH, size, count))
            for _ in range(ROUND_COUNT)
        ]
        own, skia = (1000 * min(times) for times in zip(*rounds))
        print(f"| {name} | {count} | {size} | {own:.0f} | {skia:.0f} | {skia / own:.2f} |")
