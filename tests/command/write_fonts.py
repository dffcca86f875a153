"""Writes a small font of each kind into the directory named, for the unit tests."""

import sys
from pathlib import Path

from fontTools.ttLib import TTCollection

import small_fonts
from small_fonts import make_subset, to_bytes
from support import ARABIC, INTER, SANS, SPLEEN


def main(directory):
    sans = make_subset(SANS, "SAV -…0" + "".join(map(chr, range(0x400, 0x420))))
    for name in sans.getGlyphOrder():
        if name.startswith(("uni04", "afii")):
            sans["glyf"][name] = small_fonts.rectangles()  # many glyphs, and little to draw
    collection = TTCollection()
    collection.fonts = [sans, sans]
    files = {
        "sans.ttf": to_bytes(sans),
        "collection.ttc": to_bytes(collection),
        "arabic.ttf": to_bytes(make_subset(ARABIC, "بَ ")),
        "cff.otf": to_bytes(make_subset(SPLEEN, "SA")),
        "variable.ttf": to_bytes(make_subset(INTER, "SA")),
        "hinted.ttf": small_fonts.hinted_font(),
        "colr.ttf": small_fonts.colr_font(0),
        "sbix.ttf": small_fonts.sbix_font(),
        "bitmap.bdf": small_fonts.bdf_font().encode(),
    }
    for sans.flavor in "woff", "woff2":
        files[f"sans.{sans.flavor}"] = to_bytes(sans)
    directory.mkdir(parents=True, exist_ok=True)
    for name, contents in files.items():
        (directory / name).write_bytes(contents)


main(Path(sys.argv[1]))
