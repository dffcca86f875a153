"""Real COLRv1 fonts with every colour glyph mapped to a code point, and Skia's images of them."""

import subprocess
from pathlib import Path

from fontTools.ttLib import TTFont
from fontTools.ttLib.tables._c_m_a_p import CmapSubtable

HERE = Path(__file__).resolve().parent
NOTO = HERE / "node_modules/@fontsource/noto-color-emoji/files"
NOTO /= "noto-color-emoji-emoji-400-normal.woff"
NABLA = HERE / "node_modules/@fontsource-variable/nabla/files/nabla-latin-full-normal.woff2"
FIRST_CODE_POINT = 0xF0000


def map_color_glyphs(source, output_path):
    """Writes a TTF whose private-use code points are the COLRv1 glyphs, and returns their count."""
    font = TTFont(source, recalcBBoxes=False)
    colr = font.reader["COLR"]

    def read_integer(offset, size):
        return int.from_bytes(colr[offset : offset + size], "big")

    base_glyph_list = read_integer(14, 4)
    records = range(
        base_glyph_list + 4, base_glyph_list + 4 + 6 * read_integer(base_glyph_list, 4), 6
    )
    glyph_ids = [read_integer(record, 2) for record in records]
    names = [font.getGlyphName(glyph_id) for glyph_id in glyph_ids if glyph_id != 0]  # .notdef
    subtable = CmapSubtable.newSubtable(12)
    subtable.platformID, subtable.platEncID, subtable.language = 3, 10, 0
    subtable.cmap = dict(enumerate(names, FIRST_CODE_POINT))
    font["cmap"].tables = [subtable]
    for tag in {"SVG ", "GSUB", "GPOS"} & set(font.keys()):
        del font[tag]
    font.flavor = None
    font.save(output_path)
    return len(names)


def draw_with_skia(font_path, size, count, *output_path):
    """Runs draw.js, and returns its CPU seconds."""
    arguments = [HERE / "draw.js", font_path, size, FIRST_CODE_POINT, count, *output_path]
    return float(subprocess.check_output(["node", *map(str, arguments)]))
